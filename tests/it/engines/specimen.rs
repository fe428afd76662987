//! The packs that every engine is tried with, and the tiles that the rules give for their art.

use image::RgbaImage;
use image::imageops::{FilterType, resize};

use super::field::Field;
use crate::support::Sandbox;
use crate::support::pictures::{crop, join};
use crate::support::rules::{Grid, Tiles, masks, paint, reduce};

/// Where packs are unpacked.
pub(super) const HOME: &str = "mon jeu/tuiles d'été";
const AWKWARD_NAMES: [&str; 6] = ["\"a\" <b> & 'c'", "#1 at 100%", "[x] {y}, %20; $z!", "forêt d'été", "草地", "no"];

#[derive(Clone)]
pub(super) struct Terrain {
    pub(super) name: String,
    pub(super) frame_ms: Vec<u32>,
    pub(super) weights: Vec<u32>,
    pub(super) over: Option<String>,
    /// Decides its art, which is noise.
    pub(super) seed: u64,
}

impl Terrain {
    pub(super) fn named(name: &str) -> Self {
        let seed = name.bytes().fold(0_u64, |seed, byte| seed.wrapping_mul(257).wrapping_add(byte.into()));
        Self { name: name.into(), frame_ms: vec![200], weights: vec![1], over: None, seed }
    }

    pub(super) fn animated(self, frame_ms: &[u32]) -> Self {
        Self { frame_ms: frame_ms.into(), ..self }
    }

    pub(super) fn varied(self, weights: &[u32]) -> Self {
        Self { weights: weights.into(), ..self }
    }

    pub(super) fn over(self, base: &str) -> Self {
        Self { over: Some(base.into()), ..self }
    }

    fn options(&self) -> toml::Table {
        let (frame_ms, weights) = (self.frame_ms.clone(), self.weights.clone());
        let (frames, variants) = (frame_ms.len(), weights.len());
        let mut options = toml::Table::new();
        if frames > 1 {
            options.extend(toml::toml! { frames = frames frame-ms = frame_ms });
        }
        if variants > 1 {
            options.extend(toml::toml! { variants = variants weights = weights });
        }
        options.extend(self.over.clone().map(|base| ("over".into(), base.into())));
        options
    }
}

#[derive(Clone)]
pub(super) struct Specimen {
    pub(super) name: String,
    /// Bases come first.
    pub(super) terrains: Vec<Terrain>,
    options: toml::Table,
    /// In the art.
    tile: (u32, u32),
}

/// Between them they use every option that an engine has to follow.
pub(super) fn all() -> Vec<Specimen> {
    let one = Terrain::named;
    let layouts = ["godot", "gamemaker", "cr31", "edge16", "edge16-solid", "dual-grid"];
    let mut all = vec![
        Specimen::plain("plain").sized(16, 16),
        Specimen::plain("scaled").with("scale = 3\nextrude = 1"),
        Specimen::plain("oblong").sized(10, 6).with("margin = 3\nspacing = 1\nextrude = 2"),
        Specimen::plain("wide-margin").with("margin = 21\nspacing = 1"),
        Specimen::single(one("waves").animated(&[100, 250, 50])).with("extrude = 1"),
        Specimen::single(one("meadow").varied(&[6, 3, 0, 1])),
        Specimen::single(one("reeds").animated(&[120, 120]).varied(&[0, 1, 3])).with("to = 'cr31'\nmargin = 9"),
        Specimen::single(one("moss").varied(&[1, 4])).with("to = 'dual-grid'\nextrude = 1"),
        Specimen::of(
            "several",
            [one("sand"), one("tall_grass").varied(&[1, 7]), one("rock & é").varied(&[5, 0, 1]).animated(&[80, 160])],
        ),
        chain("chain"),
        chain("chain16").with("to = 'edge16-solid'"),
        chain("dual-chain").with("to = 'dual-grid'"),
        Specimen::of("outside", (1..=32).map(|block| one(&format!("outside-{block:02}"))))
            .with("from = 'rpgmaker-a2-sheet'"),
    ];
    all.extend(layouts.map(|to| Specimen::plain(to).with(&format!("to = '{to}'"))));
    all.extend(AWKWARD_NAMES.map(Specimen::plain));
    all
}

pub(super) fn chain(name: &str) -> Specimen {
    let one = Terrain::named;
    Specimen::of(name, [one("water"), one("dirt").over("water"), one("grass").varied(&[2, 1]).over("dirt")])
}

impl Specimen {
    pub(super) fn of(name: &str, terrains: impl IntoIterator<Item = Terrain>) -> Self {
        let options = toml::toml! { from = "minitiles" to = "blob" };
        Self { name: name.into(), terrains: terrains.into_iter().collect(), options, tile: (8, 8) }
    }

    pub(super) fn single(terrain: Terrain) -> Self {
        Self::of(&terrain.name.clone(), [terrain])
    }

    pub(super) fn plain(name: &str) -> Self {
        Self::single(Terrain::named(name))
    }

    /// With more options, as a manifest spells them.
    pub(super) fn with(mut self, options: &str) -> Self {
        self.options.extend(options.parse::<toml::Table>().unwrap());
        self
    }

    pub(super) fn sized(self, width: u32, height: u32) -> Self {
        Self { tile: (width, height), ..self.with(&format!("tile-size = '{width}x{height}'")) }
    }

    fn is(&self, key: &str, value: &str) -> bool {
        self.options[key].as_str() == Some(value)
    }

    pub(super) fn is_dual(&self) -> bool {
        self.is("to", "dual-grid")
    }

    fn is_whole_sheet(&self) -> bool {
        self.is("from", "rpgmaker-a2-sheet")
    }

    pub(super) fn tile_size(&self) -> (u32, u32) {
        let scale = self.options.get("scale").map_or(1, |scale| scale.as_integer().unwrap() as u32);
        (self.tile.0 * scale, self.tile.1 * scale)
    }

    /// The bits of a raw mask that choose a tile.
    pub(super) fn pattern(&self, raw: u8) -> u8 {
        match self.options["to"].as_str().unwrap() {
            "dual-grid" => raw & 170,
            "edge16" | "edge16-solid" => raw & 85,
            _ => reduce(raw),
        }
    }

    /// Where its pack lies in a sandbox.
    pub(super) fn folder(&self) -> String {
        format!("{HOME}/{}", stem(&self.name))
    }

    /// The pack's own file for an engine.
    pub(super) fn file(&self, engine: &str, ending: &str) -> String {
        format!("{}/{engine}/{}{ending}", self.folder(), stem(&self.name))
    }

    /// What to paint with each terrain. A base reaches a cell beyond what lies on it; other terrains lie side by side.
    pub(super) fn fields(&self) -> Vec<Field> {
        let count = self.terrains.len();
        if self.terrains.iter().any(|terrain| terrain.over.is_some()) {
            // Spread out, so that each base has shores of its own.
            let scattered =
                Field(Field::random(12, 8, 2).0.iter().map(|(x, y)| (5 * x + y % 3, 6 * y + x % 4)).collect());
            let top = Field(&Field::thorough().0 | &scattered.moved(0, 84).0).moved(count as i32, count as i32);
            let fields: Vec<_> = std::iter::successors(Some(top), |field| Some(field.grown())).take(count).collect();
            return fields.into_iter().rev().collect();
        }
        let field = |place: usize| match count {
            ..=4 => Field::thorough().moved(63 * place as i32, 0),
            _ => Field::random(8, 8, place as u64).moved(8 * place as i32, 0),
        };
        // Terrains that touch must not join, but the tiles of a dual grid would overlap.
        assert!(count == 1 || !self.is_dual());
        (0..count).map(field).collect()
    }

    fn grid(&self) -> Grid {
        Grid::named(if self.is_whole_sheet() { "rpgmaker-a2" } else { "minitiles" })
    }

    /// Pixels are clear or opaque, which every engine draws exactly.
    fn block(&self, terrain: &Terrain, variant: usize, frame: usize) -> RgbaImage {
        let seed = terrain.seed ^ (variant as u64) << 56 ^ (frame as u64) << 48;
        let mut block = self.grid().probe(self.tile.0, self.tile.1, seed);
        block.pixels_mut().for_each(|pixel| if pixel[3] < 64 { pixel.0 = [0; 4] } else { pixel[3] = 255 });
        block
    }

    fn art(&self, terrain: &Terrain) -> RgbaImage {
        let row = |variant| (0..terrain.frame_ms.len()).map(|frame| self.block(terrain, variant, frame)).collect();
        join(&(0..terrain.weights.len()).map(row).collect::<Vec<_>>())
    }

    /// A terrain's tiles, by pattern.
    pub(super) fn tiles(&self, terrain: &Terrain, variant: usize, frame: usize) -> Tiles {
        let ((width, height), block) = (self.tile_size(), self.block(terrain, variant, frame));
        let scale = width / self.tile.0;
        let block = match scale {
            1 => block,
            _ => resize(&block, block.width() * scale, block.height() * scale, FilterType::Nearest),
        };
        let blobs = self.grid().compose(&block, None);
        let tile = |pattern: u8| {
            if !self.is_dual() {
                return blobs[&if self.is("to", "edge16-solid") { reduce(pattern | 170) } else { pattern }].clone();
            }
            // The middle of a map of two cells by two.
            let corners = [(128, (0, 0)), (2, (1, 0)), (32, (0, 1)), (8, (1, 1))];
            let map = Field(corners.iter().filter(|corner| pattern & corner.0 != 0).map(|corner| corner.1).collect());
            let rows = [0, 1].map(|y| [0, 1].map(|x| map.has(x, y).then(|| reduce(map.raw_mask((x, y))))).into());
            crop(&paint(&blobs, &rows), width / 2, height / 2, width, height)
        };
        let mut tiles: Tiles = self.patterns().into_iter().map(|pattern| (pattern, tile(pattern))).collect();
        if let Some(base) = self.terrains.iter().find(|base| Some(&base.name) == terrain.over.as_ref()) {
            let fill = &self.tiles(base, 0, 0)[&self.pattern(255)];
            for tile in tiles.values_mut() {
                tile.pixels_mut().zip(fill.pixels()).filter(|(top, _)| top[3] == 0).for_each(|(top, low)| *top = *low);
            }
        }
        tiles
    }

    /// Those of the tiles that show terrain.
    pub(super) fn patterns(&self) -> Vec<u8> {
        let candidates = if self.is_dual() { (1..=255).collect() } else { masks() };
        candidates.into_iter().filter(|&mask| self.pattern(mask) == mask).collect()
    }

    /// Saves its art, and gives the words that run a verb on it. Several terrains take a manifest, and so `build`.
    pub(super) fn command(&self, sandbox: &Sandbox, verb: &str) -> Vec<String> {
        let mut options = self.options.clone();
        options.insert("name".into(), self.name.clone().into());
        if self.is_whole_sheet() {
            let rows = self.terrains.chunks(8).map(|row| row.iter().map(|terrain| self.art(terrain)).collect());
            sandbox.save("art.png", &join(&rows.collect::<Vec<_>>()));
        } else if self.terrains.len() == 1 && self.terrains[0].name == self.name {
            sandbox.save("art.png", &self.art(&self.terrains[0]));
            options.extend(self.terrains[0].options());
        } else {
            let lines =
                |table: toml::Table| table.iter().map(|(key, value)| format!("{key} = {}\n", json(value))).collect();
            let mut manifest: Vec<String> = vec!["[[pack]]\n".into(), lines(options)];
            for terrain in &self.terrains {
                sandbox.save(&format!("{}.png", terrain.name), &self.art(terrain));
                manifest
                    .extend([format!("[[pack.terrain]]\nart = '{}.png'\n", terrain.name), lines(terrain.options())]);
            }
            sandbox.write("blobtile.toml", manifest.concat());
            return vec!["build".into()];
        }
        let flags = options.iter().map(|(key, value)| match value.as_str() {
            Some(text) => format!("--{key}={text}"),
            None => format!("--{key}={}", json(value).replace(['[', ']', '"'], "")),
        });
        [verb.into(), "art.png".into()].into_iter().chain(flags).collect()
    }

    /// Makes the pack, and unpacks it over whatever is in its folder. Returns what the run said.
    pub(super) fn build(&self, sandbox: &Sandbox) -> String {
        let run = sandbox.succeeds(&self.command(sandbox, "pack").iter().map(String::as_str).collect::<Vec<_>>());
        for (file, bytes) in sandbox.unzip(&format!("out/{}.zip", stem(&self.name))) {
            sandbox.write(&format!("{}/{file}", self.folder()), bytes);
        }
        run.stderr
    }
}

/// TOML spells strings, numbers and lists as JSON does.
fn json(value: &toml::Value) -> String {
    serde_json::to_string(value).unwrap()
}

/// A name as it stands in file names.
pub(super) fn stem(name: &str) -> String {
    name.replace(['<', '>', ':', '"', '|', '?', '*'], "_")
}

/// Replaces something that a file must hold.
#[track_caller]
pub(super) fn spoil(sandbox: &Sandbox, file: &str, right: &str, wrong: &str) {
    let text = sandbox.text(file);
    assert!(text.contains(right), "{right:?} is not in {file}");
    sandbox.write(file, text.replace(right, wrong));
}
