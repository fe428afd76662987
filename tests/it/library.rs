//! The library, as build scripts and games call it.

use std::collections::BTreeMap;
use std::path::Path;

use blobtile::generate::{
    Collision, Engine, Manifest, MemoryFiles, Options, PackSpec, Size, TerrainSpec, compose, make,
};
use blobtile::{AutotileMap, Layout, Mask, Outside};

use crate::support::pictures::{assert_looks_same, noise};
use crate::support::{Sandbox, in_repository};

fn in_memory(sandbox: &Sandbox) -> MemoryFiles {
    sandbox.files("").into_iter().collect()
}

#[test]
fn the_repositorys_manifest_built_in_memory_gives_the_bytes_that_build_writes() {
    let sandbox = Sandbox::new();
    sandbox.copy_from_repository("templates/art", "templates/art");
    sandbox.write("blobtile.toml", std::fs::read(in_repository("blobtile.toml")).unwrap());
    let files = in_memory(&sandbox);
    sandbox.succeeds("build");
    let manifest = Manifest::read("blobtile.toml", &files).unwrap();
    assert!(manifest.packs.len() >= 8);
    for spec in &manifest.packs {
        let zip = make(spec, &files).unwrap().to_zip().unwrap();
        assert!(zip == sandbox.read(&format!("out/{}.zip", spec.stem())), "{}", spec.stem());
    }
}

#[test]
fn typed_options_do_what_flags_do_and_meet_the_same_limits() {
    let sandbox = Sandbox::new();
    sandbox.save("a.png", &noise(40, 6, 1));
    let files = in_memory(&sandbox);
    sandbox.succeeds("a.png --from minitiles --tile-size 4x6 --frames 2 --frame-ms 30,60 --extrude 1 --engines tiled --collision box");
    let options = Options::default().from("minitiles").tile_size(Size::new(4, 6)).frames(2).frame_ms(&[30, 60]);
    let options = options.extrude(1).engines(&[Engine::Tiled]).collision(Collision::Box);
    let made = |options: &Options| make(&PackSpec::of_file("a.png", options)?, &files);
    assert!(made(&options).unwrap().to_zip().unwrap() == sandbox.read("out/a.zip"));

    for (wrong, option) in [
        (options.clone().frames(0), "frames"),
        (options.clone().margin(u32::MAX), "margin"),
        (options.weights(&[f64::NAN]), "weights"),
    ] {
        assert_eq!(made(&wrong).unwrap_err().option(), Some(option));
    }
    assert!(make(&PackSpec::new("empty").unwrap(), &files).unwrap_err().message().contains("no terrain"));
}

#[test]
fn a_sheet_gives_its_pixels_timing_and_shapes() {
    let sandbox = Sandbox::new();
    sandbox.save("a.minitiles.png", &noise(40, 4, 1));
    let spec = PackSpec::new("p").unwrap().margin(1).extrude(1);
    let spec = spec.terrain(TerrainSpec::new("a.minitiles.png").frames(2).frame_ms(&[70]).collision(Collision::Box));
    let sheet = compose(&spec, &in_memory(&sandbox)).unwrap().sheets().unwrap().remove(0);
    let pixels = image::RgbaImage::from_raw(sheet.size().width, sheet.size().height, sheet.pixels()).unwrap();
    assert_looks_same(&pixels, &image::load_from_memory(sheet.png()).unwrap().into_rgba8());
    assert_eq!((sheet.tile_size(), sheet.frame_ms()), (Size::new(4, 4), &[70, 70][..]));
    let tile = sheet.tiles().nth(13).unwrap();
    assert_eq!((tile.mask, &tile.frames[..]), (Some(Mask(64)), &[8, 80].map(|x| Size::new(4, 4).at(x, 8))[..]));
    assert_eq!(tile.shapes, [[(0.0, 0.0), (4.0, 0.0), (4.0, 4.0), (0.0, 4.0)]]);
}

#[test]
fn faults_notes_findings_and_inputs_are_values() {
    let sandbox = Sandbox::with_starter_art();
    let mut torn = sandbox.load("art/dirt.minitiles.png");
    image::imageops::replace(&mut torn, &image::RgbaImage::new(3, 3), 74, 10);
    sandbox.save("torn.png", &torn);
    sandbox.save("tuft.png", &image::imageops::crop_imm(&torn, 0, 0, 16, 16).to_image());
    sandbox.write("mine.toml", "tiles = [[0, 17, 68, 85, 255]]");
    let pack = "[[pack]]\n[[pack.terrain]]\nart = 'torn.png'\nfrom = 'mine.toml'\nfix = { 0 = 'tuft.png' }\nweights = [1, 2]\n";
    sandbox.write("good.toml", pack);
    sandbox.write("bad.toml", "[[pack]]\nscal = 2\n[[pack.terrain]]\nart = 'art/blocks/waves.rpgmaker-a2.png'\n");
    let files = in_memory(&sandbox);

    let pack = make(&Manifest::read("good.toml", &files).unwrap().packs[0], &files).unwrap();
    assert_eq!(pack.inputs(), ["good.toml", "mine.toml", "torn.png", "tuft.png"].map(Path::new));
    assert!(matches!(pack.notes(), [note] if note.message().contains("`weights` does nothing")));
    let findings = pack.composition().findings();
    assert!(
        matches!(&findings[..], [only] if only.file == Path::new("torn.png") && (74..77).contains(&only.x)),
        "{findings:?}"
    );

    let error = Manifest::read("bad.toml", &files).unwrap_err();
    let [key, art] = error.all().collect::<Vec<_>>()[..] else { panic!("{error}") };
    assert_eq!([key.line(), art.line()], [2, 4].map(|line| Some((Path::new("bad.toml"), line))));
    assert_eq!(art.file(), Some(Path::new("art/blocks/waves.rpgmaker-a2.png")));
    assert_eq!(art.remedies()[0], [("frames", "4".to_owned())]);
    assert!(!error.to_string().contains("--"), "{error}");
}

#[test]
fn drained_tiles_keep_a_drawn_map_right_in_every_kind_of_layout() {
    for (layout, outside) in [
        ("blob", Outside::Empty),
        ("edge16", Outside::Wrap),
        ("dual-grid", Outside::Empty),
        ("dual-grid", Outside::Wrap),
    ] {
        let (lookup, mut rng) = (Layout::built_in(layout).unwrap().lookup().unwrap(), fastrand::Rng::with_seed(1));
        let (mut map, mut drawn) = (AutotileMap::from_cells(20, 3, vec![0; 60], outside).unwrap(), BTreeMap::new());
        for _ in 0..200 {
            map.set(rng.u32(..20), rng.u32(..3), rng.u8(..3));
            drawn.extend(map.drain_tiles(&lookup).map(|tile| ((tile.x, tile.y), [tile.index(1), tile.index(2)])));
            for (x, y) in (0..4).flat_map(|y| (0..21).map(move |x| (x, y))) {
                let expected = [1, 2].map(|terrain| map.sheet_index(&lookup, terrain, x, y));
                assert_eq!(drawn.get(&(x, y)).copied().unwrap_or_default(), expected, "{layout} at {x},{y}");
            }
        }
    }
}

#[cfg(debug_assertions)]
#[test]
#[should_panic(expected = "drain_tiles")]
fn a_cells_mask_is_no_tile_of_a_dual_grid() {
    Layout::built_in("dual-grid").unwrap().lookup().unwrap().index(Mask(28));
}
