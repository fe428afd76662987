//! Unity: a Rule Tile for each terrain, and the metas that slice its sheet.

use super::description::repeated;
use super::escape::quoted;
use super::{Description, Terrain, Texts};
use crate::autotile::{Direction, Mask};
use crate::collision::Collision;

pub(super) const MAX_TEXTURE: u32 = 16_384;
/// Unity picks a random sprite by Perlin noise, which seldom reaches the ends of the list, so the list of variants
/// stands several times. The template's scale keeps cells off the noise's lattice, where it is always the same.
const ROUNDS: usize = 3;

pub(super) fn files(pack: &Description) -> Texts {
    let files = |terrain: &Terrain| {
        let (sheet, asset) = (terrain.file(), format!("{}.asset", terrain.name.stem()));
        // From names alone, so that levels keep their tiles when the art changes.
        let guid = |file: &str| pack.identity_of(file)[..32].to_owned();
        [
            (format!("{sheet}.meta"), sheet_meta(pack, terrain, &guid(&sheet))),
            (
                format!("{asset}.meta"),
                format!(include_str!("../../templates/unity/asset.meta.txt"), guid = guid(&asset)),
            ),
            (asset, rule_tile(pack, terrain, &guid(&sheet))),
        ]
    };
    pack.terrains.iter().flat_map(files).collect()
}

pub(super) fn durations(terrain: &Terrain) -> Vec<f64> {
    terrain.frame_ms.iter().copied().map(f64::from).collect()
}

/// Unity numbers sprites in twos from 21300000. Each block has room for the largest layout and each variant for the most
/// frames, so that adding either moves no id.
fn sprite_id(cell: u32, variant: u32, frame: u32) -> u64 {
    21_300_000 + 2 * (u64::from(variant) << 22 | u64::from(frame) << 12 | u64::from(cell))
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

fn sheet_meta(pack: &Description, terrain: &Terrain, guid: &str) -> String {
    let (mut names, mut sprites, mut ids) = (String::new(), String::new(), String::new());
    for (variant, cell, _) in pack.tiles_of(terrain) {
        for frame in 0..terrain.frames() {
            let (id, place) = (sprite_id(cell, variant, frame), pack.place(cell, variant, frame));
            let name = scalar(&match (variant, frame) {
                (0, 0) => format!("{}_{cell}", terrain.name.stem()),
                _ => format!("{}_{cell}_v{variant}_f{frame}", terrain.name.stem()),
            });
            put!(names, "  - first:\n      213: {id}\n    second: {name}\n");
            put!(ids, "      {name}: {id}\n");
            put!(
                sprites,
                include_str!("../../templates/unity/sprite.txt"),
                name = name,
                x = place.x,
                y = terrain.size.height - place.y - place.size.height,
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
        pixels_per_unit = pack.tile.width,
        max_size = terrain.size.width.max(terrain.size.height).next_power_of_two().max(2048),
    )
}

fn rule_tile(pack: &Description, terrain: &Terrain, guid: &str) -> String {
    let collider = match terrain.shapes.kind {
        Collision::None => 0,
        Collision::Outline => 1,
        Collision::Box => 2,
    };
    // Sprites are picked evenly and shown equally long, so weights and times become repeats.
    let (output, sequence): (u8, Vec<_>) = match (terrain.frames(), terrain.variants()) {
        (1, 1) => (0, vec![(0, 0)]),
        (1, _) => (1, repeated(&terrain.weights).repeat(ROUNDS).into_iter().map(|variant| (variant, 0)).collect()),
        _ => (2, repeated(&durations(terrain)).into_iter().map(|frame| (terrain.first_variant(), frame)).collect()),
    };
    let speed = if output == 2 {
        (1000.0 * sequence.len() as f64 / durations(terrain).iter().sum::<f64>()) as f32
    } else {
        1.0
    }
    .to_string();
    let reference =
        |cell, (variant, frame)| format!("{{fileID: {}, guid: {guid}, type: 3}}", sprite_id(cell, variant, frame));

    let mut rules = String::new();
    for (id, &(cell, pattern)) in pack.tiles.iter().enumerate() {
        let (mut sprites, mut neighbours, mut positions) = (String::new(), String::new(), String::new());
        sequence.iter().for_each(|&sprite| sprites.extend(["    - ", &reference(cell, sprite), "\n"]));
        for neighbour in Direction::ALL {
            if let Some(is_terrain) = pack.demand(pattern, neighbour) {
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
    let (name, lone) = (scalar(terrain.name.stem()), reference(pack.lookup.index(Mask(0)), sequence[0]));
    format!(include_str!("../../templates/unity/asset.txt"), name = name, sprite = lone, collider = collider) + &rules
}
