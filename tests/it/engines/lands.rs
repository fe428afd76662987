//! Packs of every kind of terrain, and what `render` draws with them. Map editors and Phaser must draw the same.

use image::RgbaImage;

use crate::support::Sandbox;
use crate::support::pictures::{assert_looks_same, crop, noise};

/// A map, row by row. In a land of one terrain 1 is that terrain, and where terrains meet each has its place.
pub(super) type Cells = Vec<Vec<u8>>;

/// Every land's pack is called `land`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Land {
    /// The pack's own lines in a manifest.
    options: &'static str,
    /// The lines of each terrain.
    terrains: &'static [&'static str],
    pub(super) is_dual: bool,
}

const SEA: &str = "art = 'sea.fill.png'";
const SAND: &str = "art = 'sand.dual-grid.png'";
const GRASS: &str = "art = 'grass.minitiles.png'";
const ROCK: &str = "art = 'rock.dual-grid.png'";
const BLOCK: &str = "art = 'art/blocks/block.minitiles.png'\ngrid = 'isometric'\ntile-size = '32x16'\nskirt = 12";

pub(super) const BLOBS: Land = Land { options: "extrude = 1\nmargin = 9", terrains: &[GRASS], is_dual: false };
pub(super) const FILL: Land = Land { options: "", terrains: &[SEA], is_dual: false };
pub(super) const CORNERS: Land = Land { options: "", terrains: &[SAND], is_dual: true };
pub(super) const OPAQUE: Land = Land { options: "", terrains: &["art = 'road.dual-grid.png'"], is_dual: true };
pub(super) const DUAL_FILL: Land = Land { options: "to = 'dual-grid'", terrains: &[SEA], is_dual: true };
pub(super) const THREE_MEET: Land =
    Land { options: "meet = ['sea', 'sand', 'grass']", terrains: &[SEA, SAND, GRASS], is_dual: true };
pub(super) const FOUR_MEET: Land =
    Land { options: "meet = ['sea', 'sand', 'grass', 'rock']", terrains: &[SEA, SAND, GRASS, ROCK], is_dual: true };
pub(super) const DIAMONDS: Land = Land { options: "", terrains: &[BLOCK], is_dual: false };
pub(super) const DUAL_DIAMONDS: Land = Land { options: "to = 'dual-grid'", terrains: &[BLOCK], is_dual: true };
pub(super) const CLIFF: Land = Land {
    options: "",
    terrains: &["art = 'art/blocks/cliff.minitiles.png'\nface = 'art/blocks/cliff.face.png'"],
    is_dual: false,
};

/// Sand that can be walked on, over a sea that blocks.
pub(super) const SHORE: &str = "[[pack.terrain]]\nart = 'sea.fill.png'\ncollision = 'box'\n\
    [[pack.terrain]]\nart = 'grass.minitiles.png'\nname = 'sand'\nover = 'sea'\n";
/// The same with a base that has edges of its own.
pub(super) const LAKE: &str = "[[pack.terrain]]\nart = 'grass.minitiles.png'\nname = 'sea'\ncollision = 'box'\n\
    [[pack.terrain]]\nart = 'grass.minitiles.png'\nname = 'sand'\nover = 'sea'\n";
/// A terrain with every kind of game data, with slopes that join it and props that do not.
pub(super) const PLAYGROUND: &str = "[[pack.terrain]]\nart = 'grass.minitiles.png'\ncollision = 'box'\n\
    navigation = true\noccluder = 'box'\none-way = true\ncollision-layer = 3\nz-index = -2\ny-sort = 4\n\
    data = { footstep = \"<soft> \\\"&\\\"\\nwet\", cost = 2, grip = 0.5, swim = false, gold = 5000000000 }\n\
    [[pack.tiles]]\nart = 'loose.png'\nname = 'slopes'\njoins = 'grass'\ncollision = 'box'\n\
    [[pack.tiles]]\nart = 'loose.png'\nname = 'props'\n";

/// The properties of that terrain's tiles, as editors are to read them.
pub(super) fn playground_properties() -> serde_json::Value {
    serde_json::json!({
        "navigation": true, "occluder": "box", "one-way": true, "collision-layer": 3, "z-index": -2, "y-sort": 4,
        "footstep": "<soft> \"&\"\nwet", "cost": 2, "grip": 0.5, "swim": false, "gold": 5_000_000_000_u64,
    })
}

/// Builds the pack `land` for one engine, in `out/land`. `lines` follow its name in the manifest.
pub(super) fn build(engine: &str, lines: &str) -> Sandbox {
    let sandbox = Sandbox::with_starter_art();
    sandbox.save("sea.fill.png", &art(1, 1, 0, 0));
    sandbox.save("grass.minitiles.png", &art(5, 1, 1, 64));
    sandbox.save("road.dual-grid.png", &art(4, 4, 2, 0));
    sandbox.save("loose.png", &art(2, 1, 3, 0));
    for (file, seed) in [("sand.dual-grid.png", 4), ("rock.dual-grid.png", 5)] {
        let mut corners = art(4, 4, seed, 64);
        // The tile with no terrain.
        image::imageops::replace(&mut corners, &RgbaImage::new(8, 8), 0, 24);
        sandbox.save(file, &corners);
    }
    sandbox.write("blobtile.toml", format!("[[pack]]\nname = 'land'\nengines = ['{engine}']\n{lines}"));
    sandbox.succeeds("build --folder");
    sandbox
}

/// Tiles of 8 px of noise. Pixels are clear or opaque, which every engine draws exactly.
fn art(columns: u32, rows: u32, seed: u64, clear_share: u8) -> RgbaImage {
    let mut art = noise(8 * columns, 8 * rows, seed);
    art.pixels_mut().for_each(|pixel| if pixel[3] < clear_share { pixel.0 = [0; 4] } else { pixel[3] = 255 });
    art
}

impl Land {
    pub(super) fn build(self, engine: &str) -> Sandbox {
        let terrains: String = self.terrains.iter().map(|lines| format!("[[pack.terrain]]\n{lines}\n")).collect();
        build(engine, &format!("{}\n{terrains}", self.options))
    }

    pub(super) fn meets(self) -> bool {
        self.terrains.len() > 1
    }

    /// A random map that reaches all its edges.
    pub(super) fn cells(self) -> Cells {
        let mut rng = fastrand::Rng::with_seed(7);
        let highest = if self.meets() { self.terrains.len() as u8 - 1 } else { 2 };
        let mut cell = || if self.meets() { rng.u8(..=highest) } else { rng.u8(..=highest).min(1) };
        (0..12).map(|_| (0..16).map(|_| cell()).collect()).collect()
    }
}

/// What `render` draws of a map.
pub(super) fn render(sandbox: &Sandbox, cells: &Cells) -> RgbaImage {
    let digits = |row: &Vec<u8>| row.iter().map(u8::to_string).collect::<String>() + "\n";
    sandbox.write("map.txt", cells.iter().map(digits).collect::<String>());
    sandbox.succeeds("render blobtile.toml --map map.txt -o rendered");
    let pictures: Vec<_> = sandbox.files("rendered").into_keys().filter(|name| name.ends_with(".map.png")).collect();
    assert_eq!(pictures.len(), 1);
    sandbox.load(&format!("rendered/{}", pictures[0]))
}

/// Tiled's pictures end at a map's last cell, and `render`'s go on to show what hangs below it.
#[track_caller]
pub(super) fn assert_same_ground(actual: &RgbaImage, rendered: &RgbaImage) {
    assert!(rendered.height() - actual.height() <= 24);
    assert_looks_same(actual, &crop(rendered, 0, 0, rendered.width(), actual.height()));
}
