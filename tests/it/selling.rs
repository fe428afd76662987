//! What a pack needs to be sold: further files, editions, palettes, covers and a bundle.

use blobtile::generate::{Manifest, MemoryFiles, make};
use image::{Rgba, RgbaImage};

use crate::support::{Sandbox, in_repository};

const TERRAIN: &str = "[[pack.terrain]]\nart = 'a.wolf.png'\n";
const SUMMER: [[u8; 3]; 3] = [[0, 200, 0], [0, 100, 0], [9, 9, 9]];
const AUTUMN: [[u8; 3]; 2] = [[200, 100, 0], [100, 50, 0]];

fn striped(width: u32, height: u32, colours: &[[u8; 3]]) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, _| {
        let [r, g, b] = colours[x as usize % colours.len()];
        Rgba([r, g, b, 255])
    })
}

/// A shop with one piece of art in the summer's colours, and one pack p with these keys.
fn shop(keys: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.save("a.wolf.png", &striped(4, 20, &SUMMER));
    describe(&sandbox, keys);
    sandbox
}

fn describe(sandbox: &Sandbox, keys: &str) {
    sandbox.write("blobtile.toml", format!("[[pack]]\nname = 'p'\n{keys}\n{TERRAIN}"));
}

fn sheet(sandbox: &Sandbox, zip: &str) -> RgbaImage {
    image::load_from_memory(&sandbox.unzip(zip)["a.png"]).unwrap().into_rgba8()
}

fn colours(picture: &RgbaImage) -> Vec<[u8; 3]> {
    let visible = picture.pixels().filter(|pixel| pixel[3] > 0).map(|pixel| [pixel[0], pixel[1], pixel[2]]);
    visible.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

#[test]
fn a_pack_carries_its_licence_its_description_and_all_but_hidden_files() {
    let keys = "license = 'CC-BY-4.0'\nlicense-file = 'legal/COPYING'\ninclude = ['props', \"src\\art.aseprite\", 'src/.palette']";
    let sandbox = shop(&format!("{keys}\ndescription = '''\nMossy *rocks*\nand ferns.\n\nNew in 2.\n'''"));
    let shipped = ["legal/COPYING", "props/a.png", "props/trees/b.png", "src/art.aseprite", "src/.palette"];
    for file in shipped.iter().chain(&["props/.env", "props/.git/config", "props/trees/Thumbs.db"]) {
        sandbox.write(file, file);
    }
    sandbox.succeeds("build");
    let pack = sandbox.unzip("out/p.zip");
    for file in shipped {
        assert_eq!(pack[file.trim_start_matches("legal/").trim_start_matches("src/")], file.as_bytes());
    }
    assert_eq!(pack.keys().filter(|name| name.starts_with("props")).count(), 2);
    let readme = String::from_utf8_lossy(&pack["README.md"]);
    for words in ["Mossy \\*rocks\\* and ferns.\n\nNew in 2.\n", "CC-BY-4.0; see COPYING", "`props/`"] {
        assert!(readme.contains(words), "{readme}");
    }

    let memory: MemoryFiles = sandbox.files("").into_iter().collect();
    let made = make(&Manifest::read("blobtile.toml", &memory).unwrap().packs[0], &memory).unwrap();
    assert!(made.to_zip().unwrap() == sandbox.read("out/p.zip"));
    assert!(made.inputs().iter().any(|input| input.ends_with("trees/b.png")));
}

#[test]
fn a_licence_that_names_a_file_ships_it() {
    let sandbox = shop("license = 'LICENSE.txt'");
    assert!(sandbox.succeeds("build").stderr.contains("no such file"));
    sandbox.write("LICENSE.txt", "Do as you like.");
    sandbox.succeeds("build");
    assert_eq!(sandbox.unzip("out/p.zip")["LICENSE.txt"], b"Do as you like.");
}

#[test]
fn a_file_that_is_missing_or_would_displace_another_is_refused_at_its_line() {
    let sandbox = shop("");
    for file in ["readme.md", "p.json", "godot", "x/notes.txt", "y/notes.txt", "a.png/inner"] {
        sandbox.write(file, file);
    }
    for (include, words) in [
        ("'gone'", "no such file"),
        ("'readme.md'", "in the place of readme.md"),
        ("'p.json'", "in the place of p.json"),
        ("'godot'", "in the place of godot"),
        ("'a.png'", "in the place of a.png/inner"),
        ("['x/notes.txt', 'y/notes.txt']", "as notes.txt too"),
        ("'.'", "its own name"),
    ] {
        describe(&sandbox, &format!("include = {include}"));
        sandbox.refuses("build", &["blobtile.toml:3", words]);
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(".", sandbox.path("x/again")).unwrap();
        describe(&sandbox, "include = 'x'");
        sandbox.refuses("build", &["limit of 32 folders"]);
    }
}

#[test]
fn palettes_of_every_kind_give_the_same_sheet_and_the_missed_colours_are_named() {
    let sandbox = shop("");
    sandbox.write("old.hex", "\u{feff}00C800\r\n#006400\r\n\r\nff00ff\r\n");
    sandbox.write("new.gpl", "GIMP Palette\nName: Autumn\n#\n200 100   0\tleaf\n100 50 0 255 shade\n1 1 1\n");
    sandbox.save("old.png", &striped(4, 2, &SUMMER[..2]));
    sandbox.save("new.png", &striped(4, 2, &AUTUMN));
    sandbox.save("strip.png", &striped(2, 1, &AUTUMN));
    sandbox.save("three.png", &striped(3, 1, &[AUTUMN[0], AUTUMN[1], [1; 3]]));
    for pair in ["old.hex,new.gpl", "old.png,new.png", "old.png,strip.png", "old.hex,three.png"] {
        let run = sandbox.succeeds(&format!("a.wolf.png --palette {pair}"));
        assert!(run.stderr.contains("misses 1 of its 3 colours: #090909\n"), "{}", run.stderr);
        assert_eq!(colours(&sheet(&sandbox, "out/a.zip")), [SUMMER[2], AUTUMN[1], AUTUMN[0]], "{pair}");
    }
    let both = "a.wolf.png --palette old.png,new.png --recolor 090909=090909 --recolor 006400=ffffff";
    assert!(!sandbox.succeeds(both).stderr.contains("misses"));
    assert_eq!(colours(&sheet(&sandbox, "out/a.zip")), [SUMMER[2], AUTUMN[0], [255; 3]]);

    sandbox.save("mixed.png", &striped(4, 2, &SUMMER));
    sandbox.write("bad.gpl", "GIMP Palette\n1 2 300\n");
    for (pair, words) in [
        ("old.hex,new.png", "has 3 colours, but new.png has 2"),
        ("old.png,mixed.png", "#00c800 of old.png is both #00c800 and #090909"),
        ("old.hex,bad.gpl", "bad.gpl: line 2"),
        ("old.hex", "name two files"),
    ] {
        sandbox.refuses(&format!("a.wolf.png --palette {pair}"), &[words]);
    }
}

const EDITIONS: &str = "scale = 2\n[[pack.editions]]\nsummer = {}\nautumn = { palette = ['old.hex', 'new.hex'] }\n\
    [[pack.editions]]\nsmall = {}\nlarge = { scale = 3, engines = ['tiled'] }";

fn shop_with_editions() -> Sandbox {
    let sandbox = shop(EDITIONS);
    sandbox.write("old.hex", "00c800\n006400\n");
    sandbox.write("new.hex", "c86400\n643200\n");
    sandbox
}

fn zips(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    sandbox.files(folder).into_keys().filter(|name| name.ends_with(".zip")).collect()
}

#[test]
fn editions_multiply_and_each_is_the_pack_that_its_options_would_make() {
    let sandbox = shop_with_editions();
    sandbox.succeeds("build");
    assert_eq!(
        zips(&sandbox, "out"),
        ["p-autumn-large.zip", "p-autumn-small.zip", "p-summer-large.zip", "p-summer-small.zip"]
    );
    let keys = "name = 'p-autumn-large'\nscale = 6\nengines = ['tiled']\npalette = ['old.hex', 'new.hex']";
    sandbox.write("plain.toml", format!("[[pack]]\n{keys}\n{TERRAIN}"));
    sandbox.succeeds("build plain.toml -o plain");
    assert!(sandbox.read("plain/p-autumn-large.zip") == sandbox.read("out/p-autumn-large.zip"));

    sandbox.succeeds("build --only P-summer-small -o one");
    assert_eq!(zips(&sandbox, "one"), ["p-summer-small.zip"]);
    sandbox.succeeds("build --only p -o all");
    assert!(sandbox.files("all") == sandbox.files("out"));
}

#[test]
fn a_mistake_in_an_edition_is_shown_at_its_line() {
    let sandbox = shop("");
    let many = (0..17).map(|number| format!("e{number} = {{}}\n")).collect::<String>();
    for (table, words) in [
        ("big = 2", "toml:4: an edition is a name"),
        ("big = { scael = 2 }", "did you mean scale"),
        ("'a/b' = {}", "toml:4"),
        ("x = { palette = ['gone.hex', 'gone.hex'] }", "toml:4: gone.hex"),
        ("", "no edition"),
        (&format!("{many}[[pack.editions]]\n{many}"), "limit of 256 editions"),
    ] {
        describe(&sandbox, &format!("[[pack.editions]]\n{table}"));
        sandbox.refuses("build", &[words]);
    }
}

#[test]
fn the_bundle_holds_every_pack_whole_and_is_never_made_without_one() {
    let sandbox = shop_with_editions();
    sandbox.write(
        "blobtile.toml",
        format!("bundle = 'all'\n[defaults]\nversion = '2'\n{}", sandbox.text("blobtile.toml")),
    );
    assert!(
        sandbox.succeeds("build --only p-summer-small -o jobs").stderr.contains("all-2.zip is neither made nor listed")
    );
    assert_eq!(zips(&sandbox, "jobs"), ["p-summer-small-2.zip"]);
    sandbox.succeeds("build --only p-summer-large --only p-autumn-small --only p-autumn-large -o jobs");
    sandbox.succeeds("build --prune");
    assert!(sandbox.files("jobs") == sandbox.files("out"));

    let mut expected = std::collections::BTreeMap::new();
    for zip in &zips(&sandbox, "out")[1..] {
        let folder = zip.trim_end_matches(".zip");
        expected.extend(
            sandbox.unzip(&format!("out/{zip}")).into_iter().map(|(name, bytes)| (format!("{folder}/{name}"), bytes)),
        );
    }
    assert!(sandbox.unzip("out/all-2.zip") == expected);
    let sums = sandbox.text("out/SHA256SUMS");
    assert!(sums.lines().count() == 5 && sums.lines().all(|line| line.ends_with(".zip")));
    sandbox.write("new.hex", "000000\n111111\n");
    assert!(!sandbox.succeeds("build").stderr.contains("no longer"));
    sandbox.write("blobtile.toml", sandbox.text("blobtile.toml").replace("'all'", "'P-summer-small'"));
    sandbox.refuses("build", &["toml:1", "another name"]);
}

#[test]
fn each_pack_has_its_page_and_a_cover_that_moves_if_its_art_does() {
    use image::AnimationDecoder;
    let sandbox = shop("frames = 2\nframe-ms = [100, 250]");
    sandbox.save(
        "a.wolf.png",
        &RgbaImage::from_fn(8, 20, |x, _| Rgba(if x < 4 { [255, 0, 0, 255] } else { [0, 0, 255, 255] })),
    );
    sandbox.succeeds("build");
    assert!(sandbox.read("out/pages/p.html") == sandbox.unzip("out/p.zip")["preview.html"]);
    let cover = sandbox.load("out/pages/p.png");
    assert!(
        cover.dimensions() == (630, 500) && cover.pixels().all(|pixel| pixel[3] == 255) && colours(&cover).len() == 2
    );
    let gif = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(sandbox.read("out/pages/p.gif"))).unwrap();
    let frames = gif.into_frames().collect_frames().unwrap();
    let shown: Vec<_> =
        frames.iter().map(|frame| (frame.buffer()[(315, 250)].0, frame.delay().numer_denom_ms().0)).collect();
    assert_eq!(shown, [([255, 0, 0, 255], 100), ([0, 0, 255, 255], 250)]);
    assert!(*frames[0].buffer() == cover);

    // Large tiles are shrunk to fit, and still leave a border.
    sandbox.save("a.wolf.png", &striped(4, 20, &SUMMER[..1]));
    describe(&sandbox, "scale = 12");
    sandbox.succeeds("build");
    let large = sandbox.load("out/pages/p.png");
    assert!(large[(315, 250)].0 == [0, 200, 0, 255] && (0..500).all(|y| large[(629, y)] == cover[(0, 0)]));
    assert_eq!(sandbox.files("out/pages").into_keys().collect::<Vec<_>>(), ["p.html", "p.png"]);
}

#[test]
fn the_catalogue_has_its_title_says_what_each_pack_is_and_sorts_as_people_do() {
    let sandbox = shop("");
    let packs =
        [("Zebra", "to = 'gamemaker'"), ("cave 10", "to = 'edge16'"), ("Éclair", "collision = 'box'"), ("Cave 2", "")];
    let packs = packs.map(|(name, keys)| format!("[[pack]]\nname = '{name}'\n{keys}\n{TERRAIN}")).concat();
    sandbox.write("blobtile.toml", format!("title = 'Moss & <Stone>'\n{packs}"));
    sandbox.succeeds("build");
    let page = sandbox.text("out/index.html");
    assert!(
        page.contains("<title>Moss &amp; &lt;Stone&gt;</title>") && page.contains("<h1>Moss &amp; &lt;Stone&gt;</h1>")
    );
    let cards: Vec<_> = page.split("<article").skip(1).collect();
    for (card, words) in cards.iter().zip([
        [">Cave 2<", "47-tile blob"],
        [">cave 10<", "match at their sides"],
        [">Éclair<", "Collision</dt><dd>box"],
        [">Zebra<", "GameMaker"],
    ]) {
        assert!(words.iter().all(|word| card.contains(word)), "{words:?}");
    }
    assert_eq!((cards.len(), page.matches("GameMaker").count(), page.matches("<dd>none").count()), (4, 1, 3));
}

#[test]
fn the_sample_is_the_map_of_the_examples_and_the_cover() {
    let sandbox = shop("sample = 'ledges'");
    sandbox.succeeds("build");
    let level = String::from_utf8(sandbox.unzip("out/p.zip")["tiled/p.example.tmx"].clone()).unwrap();
    let cells = level.split_once("csv\">").unwrap().1.split('<').next().unwrap().split(',');
    let painted: String = cells.map(|tile| if tile.trim() == "0" { '.' } else { '#' }).collect();
    assert_eq!(painted, std::fs::read_to_string(in_repository("examples/ledges.txt")).unwrap().replace('\n', ""));
    describe(&sandbox, "");
    sandbox.succeeds("build -o island");
    assert!(sandbox.read("out/pages/p.png") != sandbox.read("island/pages/p.png"));
}
