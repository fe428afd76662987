//! `blobtile sheet`: every layout, in and out, held against the plain rules.

use std::collections::HashSet;

use image::{Rgba, RgbaImage};

use crate::support::Sandbox;
use crate::support::pictures::{assert_looks_same, crop, join, noise};
use crate::support::rules::{self, Grid, sheet_of};

impl Sandbox {
    /// The sheet that the command makes of a picture.
    #[track_caller]
    pub(crate) fn sheet(&self, art: &RgbaImage, flags: &str) -> RgbaImage {
        self.save("a.png", art);
        self.succeeds(&format!("sheet a.png {flags}"));
        self.load("out/a.png")
    }
}

#[test]
fn every_layout_is_read_by_the_one_rule() {
    let (sandbox, blob) = (Sandbox::new(), Grid::named("blob"));
    for grid in Grid::all().iter().filter(|grid| grid.unit != "corners" && grid.name != "fill") {
        let odd = (grid.unit == "tiles").then_some((5, 7));
        for (width, height) in
            [(2, 2), (6, 6)].into_iter().chain(odd).chain((grid.name != "quarters-4").then_some((8, 4)))
        {
            let art = grid.probe(width, height, 1);
            let sheet = sandbox.sheet(&art, &format!("--from {} --tile-size {width}x{height}", grid.name));
            assert_looks_same(&sheet, &blob.lay_out(&grid.compose(&art, None)));
        }
    }
}

#[test]
fn every_layout_of_tiles_is_written() {
    let (sandbox, from) = (Sandbox::new(), Grid::named("island-hole"));
    let art = from.probe(6, 6, 2);
    let tiles = from.compose(&art, Some((2, 5)));
    for grid in Grid::all().iter().filter(|grid| grid.unit == "tiles") {
        assert_looks_same(
            &sandbox.sheet(&art, &format!("--from island-hole --cut 2,5 --to {}", grid.name)),
            &grid.lay_out(&tiles),
        );
    }
    sandbox.refuses("sheet a.png --from island-hole --to quarters-5", &["quarters-5", "not written"]);
}

#[test]
fn the_default_sheet_holds_the_masks_ascending_and_an_empty_cell() {
    let ascending: Vec<_> = rules::masks().into_iter().map(Some).chain([None]).collect();
    assert_eq!(Grid::named("blob").masks(), ascending);
    assert_eq!(Sandbox::new().sheet(&noise(80, 16, 1), "--from minitiles").dimensions(), (192, 64));
}

#[test]
fn a_dual_grid_paints_the_same_map_half_a_tile_off() {
    let sandbox = Sandbox::new();
    sandbox.save("a.minitiles.png", &noise(35, 7, 3));
    sandbox.succeeds("render a.minitiles.png --cut 2,4");
    sandbox.succeeds("render a.minitiles.png --cut 2,4 --to dual-grid -o dual");
    let (blob, dual) = (sandbox.load("out/a.map.png"), sandbox.load("dual/a.map.png"));
    assert_eq!(dual.dimensions(), (blob.width() + 7, blob.height() + 7));
    assert_looks_same(&crop(&dual, 5, 3, blob.width(), blob.height()), &blob);
}

#[test]
fn our_own_finished_sheet_gives_itself_back() {
    let sandbox = Sandbox::with_starter_art();
    sandbox.succeeds("sheet art/grass.quarters-20.png --to godot -o godot");
    sandbox.succeeds("sheet art/grass.quarters-20.png");
    sandbox.succeeds("sheet out/grass.png --from blob -o again");
    sandbox.succeeds("sheet godot/grass.png --from godot -o back");
    assert_eq!(sandbox.read("again/grass.png"), sandbox.read("out/grass.png"));
    assert_eq!(sandbox.read("back/grass.png"), sandbox.read("out/grass.png"));
}

#[test]
fn no_visible_pixel_is_absent_from_the_art() {
    let art = noise(32, 8, 4);
    let drawn: HashSet<_> = art.pixels().collect();
    let sheet = Sandbox::new().sheet(&art, "--from quarters-4 --scale 2 --extrude 1");
    assert!(sheet.pixels().all(|pixel| pixel[3] == 0 || drawn.contains(pixel)));
}

#[test]
fn scale_enlarges_and_transparent_clears() {
    let mut art = noise(20, 4, 5);
    let mut clear = art.clone();
    for x in 0..20 {
        (art[(x, 1)], clear[(x, 1)]) = (Rgba([255, 0, 255, 255]), Rgba([0; 4]));
    }
    let small = sheet_of(&clear, "minitiles");
    let expected = RgbaImage::from_fn(3 * small.width(), 3 * small.height(), |x, y| small[(x / 3, y / 3)]);
    assert_looks_same(&Sandbox::new().sheet(&art, "--from minitiles --scale 3 --transparent #FF00ff"), &expected);
}

#[test]
fn padding_spreads_tiles_and_repeats_their_borders() {
    let (sandbox, art) = (Sandbox::new(), noise(80, 16, 6));
    let tight = sheet_of(&art, "minitiles");
    for (margin, spacing, extrude) in [(0, 0, 1), (3, 0, 0), (0, 2, 0), (20, 3, 2)] {
        let step = 16 + 2 * extrude + spacing;
        let source = |at: u32, count: u32| {
            let (tile, within) = (at.checked_sub(margin)? / step, (at - margin) % step);
            (tile < count && within < step - spacing).then(|| 16 * tile + within.saturating_sub(extrude).min(15))
        };
        let length = |count: u32| 2 * margin + count * step - spacing;
        let expected = RgbaImage::from_fn(length(12), length(4), |x, y| {
            source(x, 12).zip(source(y, 4)).map_or(Rgba([0; 4]), |at| tight[at])
        });
        assert_looks_same(
            &sandbox
                .sheet(&art, &format!("--from minitiles --margin {margin} --spacing {spacing} --extrude {extrude}")),
            &expected,
        );
    }
    assert_eq!(sandbox.sheet(&art, "--from minitiles --extrude 1").dimensions(), (216, 72));
}

#[test]
fn sheets_of_many_bands_and_any_number_of_colours_decode_as_drawn() {
    let sandbox = Sandbox::new();
    for (colours, side) in [(1, 8), (3, 8), (3, 5), (15, 112), (16, 9), (255, 80), (256, 16), (4000, 48)] {
        let (palette, picks) = (noise(colours, 1, 7), noise(5 * side, side, 8));
        let art =
            RgbaImage::from_fn(5 * side, side, |x, y| palette[(u32::from_le_bytes(picks[(x, y)].0) % colours, 0)]);
        assert_looks_same(&sandbox.sheet(&art, "--from minitiles"), &sheet_of(&art, "minitiles"));
    }
}

#[test]
fn a_stand_in_and_a_differing_twin_are_mentioned_once_and_only_when_they_matter() {
    let sandbox = Sandbox::new();
    ["a", "b"].iter().for_each(|name| sandbox.save(&format!("art/{name}.island.png"), &noise(12, 12, 9)));
    assert_eq!(sandbox.succeeds("sheet art").stderr.matches("stand in").count(), 1);
    assert!(!sandbox.succeeds("sheet art --to edge16-solid").stderr.contains("note"));

    let ring = Grid::named("island-ring");
    let art = ring.probe(4, 4, 9);
    sandbox.save("differing.island-ring.png", &art);
    sandbox.save("alike.island-ring.png", &ring.lay_out(&ring.compose(&art, None)));
    assert!(sandbox.succeeds("sheet differing.island-ring.png").stderr.contains("31, 124, 199, 241"));
    assert!(!sandbox.succeeds("sheet alike.island-ring.png").stderr.contains("note"));
}

#[test]
fn the_files_name_says_the_layout_before_a_from_for_many() {
    let (sandbox, wolf, mini) = (Sandbox::new(), noise(4, 20, 1), noise(20, 4, 2));
    sandbox.save("art/Fore\u{302}t noire.WOLF.PNG", &wolf);
    sandbox.save("art/sand.png", &mini);
    let run = sandbox.succeeds("sheet art --from minitiles -o o/p");
    assert!(
        run.stdout.is_empty()
            && run.stderr.replace('\\', "/").contains("art/sand.png: minitiles, 4x4 tiles -> o/p/sand.png\n")
    );
    assert_looks_same(&sandbox.load("o/p/Forêt noire.png"), &sheet_of(&wolf, "wolf"));
    assert_looks_same(&sandbox.load("o/p/sand.png"), &sheet_of(&mini, "minitiles"));
    sandbox.refuses(&["sheet", "art/Fore\u{302}t noire.WOLF.PNG", "--from", "minitiles"], &["wolf", "minitiles"]);
}

#[test]
fn a_users_layout_is_read_and_written() {
    let (sandbox, art) = (Sandbox::new(), noise(20, 4, 3));
    sandbox.write("mine.toml", "\u{feff}# Mine\r\ntiles = [[255, 85, \".\"], [68, 17, 0]]\r\n");
    let tile = |at: u32| crop(&art, 4 * at, 0, 4, 4);
    let mine = join(&[vec![tile(4), tile(3), RgbaImage::new(4, 4)], vec![tile(2), tile(1), tile(0)]]);
    assert_looks_same(&sandbox.sheet(&art, "--from minitiles --to mine.toml"), &mine);
    sandbox.save("b.mine.png", &mine);
    sandbox.succeeds("sheet b.mine.png --from mine.toml");
    assert_looks_same(&sandbox.load("out/b.png"), &sheet_of(&art, "minitiles"));
    sandbox.refuses("pack b.mine.png --from mine.toml --to mine.toml", &["every neighbourhood"]);
}

#[test]
fn a_users_layout_may_derive_from_any_corner() {
    let (sandbox, art) = (Sandbox::new(), noise(15, 3, 4));
    sandbox.write(
        "se.toml",
        "derive = \"mirror\"\nquarters = [[\"se solid\", \"SE inner\", \"SE h_edge\", \"SE v_edge\", \"SE outer\"]]",
    );
    assert_looks_same(
        &sandbox.sheet(&image::imageops::rotate180(&art), "--from se.toml"),
        &sheet_of(&art, "quarters-5"),
    );
}

#[test]
fn a_faulty_layout_is_refused_with_its_line_or_its_missing_quarters() {
    let sandbox = Sandbox::new();
    sandbox.save("a.png", &noise(8, 4, 1));
    for (text, saying) in [
        ("tiles = [[0, 255]]", "NW v_edge, NE v_edge"),
        ("quarters = [[\"NW outer\"]]", "NE outer"),
        ("tiles = [\n[0, 17],\n[68],\n]", "line 3"),
        ("tiles = [[0, 3]]", "the tile that it draws is 1"),
        ("tiles = [[256]]", "0 to 255"),
        ("quarters = [[\"NW outter\"]]", "did you mean outer"),
        ("\ntils = [[0]]", "line 2: unknown field `tils`"),
        ("tiles = []", "1 to 4096 cells"),
        ("", "exactly one of"),
    ] {
        sandbox.write("mine.toml", text);
        sandbox.refuses("sheet a.png --from mine.toml", &["mine.toml", saying]);
    }
}

#[test]
fn layouts_lists_every_layout_file_and_draws_each() {
    let sandbox = Sandbox::new();
    let list = sandbox.succeeds("layouts").stdout;
    for grid in Grid::all() {
        assert!(list.lines().any(|line| line.starts_with(&format!("{} ", grid.name))), "{}", grid.name);
    }
    let drawn = sandbox.succeeds("layouts rpgmaker-wall").stdout;
    let first_row: Vec<_> = drawn.lines().skip(2).take(5).collect();
    assert_eq!(
        first_row,
        ["········ ········", "··██████ ██████··", "··██████ ██████··", "··██████ ██████··", "28       112"]
    );
    assert!(sandbox.succeeds("layouts rpgmaker-a4-sheet").stdout.contains("48  rpgmaker-wall at column 14, row 13"));
}
