//! Unity: a Rule Tile for each terrain, and the metas that slice its sheet.

use super::engine::Exporter;
use super::escape::quoted;
use super::example::Example;
use super::model::{Choice, lone_tile};
use super::readme::Steps;
use super::repeats::{inexact_weights, repeated, repeats};
use super::{PackModel, PackSheet, Texts};
use crate::autotile::Direction;
use crate::tileset::{Collision, Tile};

/// Unity picks a random sprite by Perlin noise, which seldom reaches the ends of the list, so the list of variants
/// stands several times. The template's scale keeps cells off the noise's lattice, where it is always the same.
const ROUNDS: usize = 3;

pub(super) struct Unity;

impl Exporter for Unity {
    fn key(&self) -> &'static str {
        "unity"
    }

    fn title(&self) -> &'static str {
        "Unity"
    }

    fn objection(&self, pack: &PackModel) -> Option<String> {
        pack.is_dual().then(|| "it has no corner-matching tiles for a dual grid".into())
    }

    fn compromises(&self, pack: &PackModel) -> Vec<&'static str> {
        let (animated, still): (Vec<_>, Vec<_>) = pack.sheets.iter().partition(|sheet| sheet.is_animated());
        let has_varied_animation = animated.iter().any(|sheet| sheet.has_variants());
        let has_uneven_times = animated.iter().any(|sheet| !repeats(&durations(sheet)).1);
        let all = [
            has_varied_animation.then_some("has no variants of an animation, so it plays only the first one in use"),
            has_uneven_times
                .then_some("shows all frames equally long, so it gets the nearest timing by repeating them"),
            inexact_weights(still),
        ];
        all.into_iter().flatten().collect()
    }

    fn steps(&self, pack: &PackModel) -> Steps {
        let cell = pack.cell;
        vec![
            Some("Install 2D Tilemap Extras in the Package Manager.".into()),
            Some(
                "Copy the `unity` folder into Assets with your file manager, so that its `.meta` files come along."
                    .into(),
            ),
            Some("Drag each `.asset` Rule Tile onto a Tile Palette, and paint on a Tilemap.".into()),
            (cell.width != cell.height)
                .then(|| format!("Set the Grid's Cell Size to 1 by {}.", cell.height as f32 / cell.width as f32)),
            pack.has_collision().then(|| "Add a Tilemap Collider 2D to the Tilemap.".into()),
            pack.stacking_step("Tilemap"),
        ]
    }

    fn files(&self, pack: &PackModel, _: &Example) -> Texts {
        // From names alone, so that levels keep their tiles when the art changes.
        let guid = |file: &str| pack.identity_of(file)[..32].to_owned();
        let mut files = Texts::new();
        for sheet in &pack.sheets {
            let (picture, asset) = (sheet.file(), format!("{}.asset", sheet.name.stem()));
            let asset_meta = format!(include_str!("../../templates/unity/asset.meta.txt"), guid = guid(&asset));
            files.push((format!("{picture}.meta"), sheet_meta(pack, sheet, &guid(&picture))));
            files.push((format!("{asset}.meta"), asset_meta));
            files.push((asset, rule_tile(pack, sheet, &guid(&picture))));
        }
        files
    }
}

fn durations(sheet: &PackSheet) -> Vec<f64> {
    sheet.frame_ms().iter().copied().map(f64::from).collect()
}

/// One frame of one tile.
#[derive(Clone, Copy)]
struct Sprite {
    cell: u32,
    variant: u32,
    frame: u32,
}

impl Sprite {
    fn of(sheet: &PackSheet, tile: &Tile, frame: u32) -> Self {
        let cells = sheet.tileset.layout.cells.len() as u32;
        Self { cell: tile.slot % cells, variant: tile.slot / cells, frame }
    }

    /// Unity numbers sprites in twos from 21300000. Each frame has room for the largest layout and each variant for the
    /// most frames, so that adding either moves no id.
    fn id(self) -> u64 {
        21_300_000 + 2 * (u64::from(self.variant) << 22 | u64::from(self.frame) << 12 | u64::from(self.cell))
    }

    fn name(self, sheet: &PackSheet) -> String {
        scalar(&match self {
            Self { cell, variant: 0, frame: 0 } => format!("{}_{cell}", sheet.name.stem()),
            Self { cell, variant, frame } => format!("{}_{cell}_v{variant}_f{frame}", sheet.name.stem()),
        })
    }

    /// How a Rule Tile refers to it. `guid` is its sheet's.
    fn reference(self, guid: &str) -> String {
        format!("{{fileID: {}, guid: {guid}, type: 3}}", self.id())
    }
}

/// Plain where YAML cannot take it for anything but text.
fn scalar(text: &str) -> String {
    let is_word = text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.bytes().all(|b| b.is_ascii_alphanumeric() || b"_-".contains(&b));
    let is_keyword = ["true", "false", "yes", "no", "on", "off", "y", "n", "null"]
        .iter()
        .any(|word| word.eq_ignore_ascii_case(text));
    if is_word && !is_keyword { text.into() } else { quoted(text) }
}

fn sheet_meta(pack: &PackModel, sheet: &PackSheet, guid: &str) -> String {
    let (mut names, mut sprites, mut ids) = (String::new(), String::new(), String::new());
    for (tile, _) in sheet.painted() {
        for frame in 0..sheet.geometry.frames {
            let (sprite, place) = (Sprite::of(sheet, tile, frame), sheet.geometry.place(tile.slot, frame));
            let (id, name) = (sprite.id(), sprite.name(sheet));
            put!(names, "  - first:\n      213: {id}\n    second: {name}\n");
            put!(ids, "      {name}: {id}\n");
            put!(
                sprites,
                include_str!("../../templates/unity/sprite.txt"),
                name = name,
                x = place.x,
                y = sheet.size.height - place.y - place.size.height,
                width = place.size.width,
                height = place.size.height,
                // Unity spells the id's hex digits in reverse here.
                reversed = (0..16).fold(0, |reversed, digit| reversed << 4 | id >> (4 * digit) & 15),
                id = id,
            );
        }
    }
    format!(
        include_str!("../../templates/unity/png.meta.txt"),
        guid = guid,
        names = names,
        sprites = sprites,
        ids = ids,
        pixels_per_unit = pack.cell.width,
        max_size = sheet.size.width.max(sheet.size.height).next_power_of_two().max(2048),
    )
}

/// A rule's kind of output (single, random or animation) and its sprites. Those are picked evenly and shown equally
/// long, so weights and times become repeats.
fn output(sheet: &PackSheet, choice: &Choice<'_>) -> (u8, Vec<Sprite>) {
    if sheet.is_animated() {
        let frames = repeated(&durations(sheet)).into_iter();
        return (2, frames.map(|frame| Sprite::of(sheet, choice.first_in_use(), frame)).collect());
    }
    if let [only] = choice.tiles[..] {
        return (0, vec![Sprite::of(sheet, only, 0)]);
    }
    let picks = repeated(&choice.weights()).repeat(ROUNDS).into_iter();
    (1, picks.map(|pick| Sprite::of(sheet, choice.tiles[pick as usize], 0)).collect())
}

fn rule_tile(pack: &PackModel, sheet: &PackSheet, guid: &str) -> String {
    let collider = match pack.terrain_of(sheet).game.collision {
        Collision::None => 0,
        Collision::Outline | Collision::Rim => 1,
        Collision::Box => 2,
    };
    let times = durations(sheet);
    let frames_a_second = 1000.0 * repeated(&times).len() as f64 / times.iter().sum::<f64>();
    let speed = if sheet.is_animated() { frames_a_second as f32 } else { 1.0 }.to_string();

    let (choices, mut rules) = (sheet.choices(), String::new());
    for (id, choice) in choices.iter().enumerate() {
        let (mut sprites, mut neighbours, mut positions) = (String::new(), String::new(), String::new());
        let (output, sequence) = output(sheet, choice);
        for sprite in sequence {
            sprites.extend(["    - ", &sprite.reference(guid), "\n"]);
        }
        for neighbour in Direction::ALL {
            if let Some(is_terrain) = pack.demand(choice.rule, neighbour) {
                // Little-endian words: 1 is This and 2 NotThis. Unity's y points up.
                neighbours += if is_terrain { "01000000" } else { "02000000" };
                put!(positions, "    - {{x: {}, y: {}, z: 0}}\n", neighbour.step().0, -neighbour.step().1);
            }
        }
        put!(
            rules,
            include_str!("../../templates/unity/rule.txt"),
            id = id,
            sprites = sprites,
            speed = speed,
            output = output,
            collider = collider,
            neighbours = neighbours,
            positions = positions,
        );
    }
    let (name, lone) = (scalar(sheet.name.stem()), output(sheet, lone_tile(&choices)).1[0].reference(guid));
    format!(include_str!("../../templates/unity/asset.txt"), name = name, sprite = lone, collider = collider) + &rules
}
