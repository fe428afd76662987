//! Aseprite files, built here byte by byte from the format's description.

use image::{Rgba, RgbaImage};

use crate::formats::indexed;
use crate::support::Sandbox;
use crate::support::pictures::{assert_looks_same, join};

const SIDE: u16 = 4;
const VISIBLE: u16 = 1;
const RED: [u8; 4] = [200, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 200, 255];

type Chunk = (u16, Vec<u8>);

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub(crate) fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut buffer = vec![0; zlib_rs::compress_bound(bytes.len())];
    zlib_rs::compress_slice(&mut buffer, bytes, Default::default()).0.to_vec()
}

/// Each frame is its time and its chunks.
fn sprite(depth: u16, flags: u16, frames: &[(u16, Vec<Chunk>)]) -> Vec<u8> {
    let mut file = words(&[0, 0, 0xa5e0, frames.len() as u16, SIDE, SIDE, depth, flags]);
    file.resize(128, 0);
    for (ms, chunks) in frames {
        let chunk =
            |(kind, data): &Chunk| [&(data.len() as u32 + 6).to_le_bytes()[..], &words(&[*kind]), data].concat();
        let body: Vec<_> = chunks.iter().flat_map(chunk).collect();
        file.extend(
            [&(body.len() as u32 + 16).to_le_bytes()[..], &words(&[0xf1fa, chunks.len() as u16, *ms, 0, 0, 0]), &body]
                .concat(),
        );
    }
    file
}

/// `kind` is 0 for pixels, 1 for a group and 2 for a tilemap.
fn layer(name: &str, flags: u16, kind: u16, level: u16, opacity: u16) -> Chunk {
    (0x2004, [&words(&[flags, kind, level, 0, 0, 0, opacity, 0, name.len() as u16]), name.as_bytes(), &[0; 4]].concat())
}

fn cel(layer: u16, kind: u16, z_index: u16, body: &[u8]) -> Chunk {
    (0x2005, [&words(&[layer, 0, 0])[..], &[255], &words(&[kind, z_index]), &[0; 5], body].concat())
}

fn flat(layer: u16, pixel: &[u8]) -> Chunk {
    cel(layer, 2, 0, &[words(&[SIDE, SIDE]), zlib(&pixel.repeat(16))].concat())
}

fn palette(colours: &[[u8; 4]]) -> Chunk {
    let entries = colours.iter().flat_map(|&[r, g, b, a]| [0, 0, r, g, b, a]);
    (
        0x2019,
        words(&[colours.len() as u16, 0, 0, 0, colours.len() as u16 - 1, 0, 0, 0, 0, 0])
            .into_iter()
            .chain(entries)
            .collect(),
    )
}

/// A tileset of an empty tile and a red one, and a layer that shows one tile.
fn tilemap(tile: u32) -> Vec<Chunk> {
    let pixels = zlib(&[[0; 4].repeat(16), RED.repeat(16)].concat());
    let tileset =
        [&words(&[0, 0, 6, 0, 2, 0, SIDE, SIDE, 1])[..], &[0; 16], &(pixels.len() as u32).to_le_bytes(), &pixels]
            .concat();
    let masks = [0x1fff_ffff_u32, 1 << 31, 1 << 30, 1 << 29].map(u32::to_le_bytes);
    let map = [&words(&[1, 1, 32]), masks.as_flattened(), &[0; 10], &zlib(&tile.to_le_bytes())].concat();
    vec![(0x2023, tileset), layer("map", VISIBLE, 2, 0, 255), cel(0, 3, 0, &map)]
}

/// The sprite's own frames, side by side.
fn drawn(sandbox: &Sandbox, file: &[u8]) -> RgbaImage {
    sandbox.write("a.rpgmaker-wall.aseprite", file);
    sandbox.succeeds("sheet a.rpgmaker-wall.aseprite --to rpgmaker-wall");
    sandbox.load("out/a.png")
}

fn all(pixel: [u8; 4]) -> RgbaImage {
    RgbaImage::from_pixel(SIDE.into(), SIDE.into(), Rgba(pixel))
}

pub(crate) fn samples() -> [Vec<u8>; 2] {
    let linked = cel(0, 1, 0, &words(&[0]));
    let indexed = vec![palette(&[RED, BLUE, RED]), layer("a", VISIBLE, 0, 0, 255), flat(0, &[1])];
    [sprite(32, 1, &[(100, tilemap(1)), (50, vec![linked])]), sprite(8, 1, &[(100, indexed)])]
}

/// A red sprite with one chunk more.
pub(crate) fn with_chunk(chunk: Chunk) -> Vec<u8> {
    sprite(32, 1, &[(100, vec![chunk, layer("a", VISIBLE, 0, 0, 255), flat(0, &RED)])])
}

#[test]
fn hidden_layers_hidden_groups_and_reference_layers_are_left_out() {
    const REFERENCE: u16 = 64;
    let layers = [
        ("base", VISIBLE, 0, 0),
        ("off", 0, 0, 0),
        ("ref", VISIBLE | REFERENCE, 0, 0),
        ("group", 0, 1, 0),
        ("in", VISIBLE, 0, 1),
    ];
    // Without the header's flag, opacity is not valid and counts as full.
    let mut chunks: Vec<_> =
        layers.iter().map(|&(name, flags, kind, level)| layer(name, flags, kind, level, 0)).collect();
    chunks.extend([flat(0, &RED), flat(1, &BLUE), flat(2, &BLUE), flat(4, &BLUE), (0x7777, vec![1, 2, 3])]);
    assert_looks_same(&drawn(&Sandbox::new(), &sprite(32, 0, &[(100, chunks)])), &all(RED));
}

#[test]
fn frames_keep_their_times_and_linked_tilemap_cels_are_drawn() {
    let sandbox = Sandbox::new();
    assert_looks_same(&drawn(&sandbox, &samples()[0]), &join(&[vec![all(RED), all(RED)]]));
    sandbox.succeeds("a.rpgmaker-wall.aseprite --folder");
    assert_eq!(sandbox.json("out/a/a.json")["terrains"][0]["frame_ms"], serde_json::json!([100, 50]));
}

#[test]
fn an_indexed_sprite_keeps_its_palette_order() {
    let sandbox = Sandbox::new();
    drawn(&sandbox, &samples()[1]);
    assert_eq!(indexed(&sandbox.read("out/a.png")).unwrap(), (vec![[200, 0, 0, 0], BLUE, RED], vec![1; 16]));
}

#[test]
fn an_indexed_sprite_shows_the_highest_index_as_its_export_does() {
    const BACKGROUND: u16 = 8;
    const GLASS: [u8; 4] = [0, 90, 0, 128];
    let sandbox = Sandbox::new();
    let row = |layer, indices: [u8; 4]| cel(layer, 0, 0, &[words(&[SIDE, SIDE]), indices.repeat(4)].concat());
    // The top layer is faint and multiplies, and its cel is faint too. It has an index past the palette.
    let (mut top, mut top_cel) = (layer("top", VISIBLE, 0, 0, 60), row(1, [2, 9, 3, 0]));
    (top.1[10], top_cel.1[6]) = (1, 60);
    for (flags, alpha) in [(VISIBLE, 0), (VISIBLE | BACKGROUND, 255)] {
        let base = layer("base", flags, 0, 0, 255);
        let chunks = vec![palette(&[RED, BLUE, GLASS, BLUE]), base, top.clone(), row(0, [1, 1, 1, 0]), top_cel.clone()];
        drawn(&sandbox, &sprite(8, 1, &[(100, chunks)]));
        let expected = (vec![[200, 0, 0, alpha], BLUE, GLASS, BLUE], [2, 1, 3, 0].repeat(4));
        assert_eq!(indexed(&sandbox.read("out/a.png")).unwrap(), expected);
    }
}

#[test]
fn the_old_kinds_of_palette_are_read() {
    for (kind, levels, colour) in [(0x0004, [1, 2, 200], [1, 2, 200, 255]), (0x0011, [0, 32, 63], [0, 130, 255, 255])] {
        let old = (kind, [&[1, 0, 1, 1][..], &levels].concat());
        let file = sprite(8, 1, &[(100, vec![old, layer("a", VISIBLE, 0, 0, 255), flat(0, &[1])])]);
        assert_looks_same(&drawn(&Sandbox::new(), &file), &all(colour));
    }
}

#[test]
fn what_cannot_be_drawn_exactly_is_refused_by_name() {
    let (sandbox, plain) = (Sandbox::new(), layer("top", VISIBLE, 0, 0, 255));
    let lifted = cel(0, 0, 1, &[words(&[1, 1]), RED.into()].concat());
    let huge = cel(0, 2, 0, &[words(&[65_535, 65_535]), zlib(&[0; 64])].concat());
    let overlong = cel(0, 2, 0, &[words(&[1, 1]), zlib(&[0; 4096])].concat());
    for (file, saying) in [
        (sprite(32, 1, &[(100, vec![plain.clone(), lifted])]), "\"top\" has a z-index"),
        (sprite(32, 3, &[(100, vec![layer("fog", VISIBLE, 1, 0, 128)])]), "\"fog\" has an opacity"),
        (sprite(32, 1, &[(100, tilemap(1 | 1 << 31))]), "\"map\" has flipped tiles"),
        (sprite(8, 1, &[(100, vec![palette(&[RED])]), (100, vec![palette(&[BLUE])])]), "frame 2 has a palette"),
        (sprite(32, 1, &[(100, vec![plain.clone(), huge])]), "past the limit"),
        (sprite(32, 1, &[(100, vec![plain.clone(), overlong])]), "damaged"),
        (sprite(32, 1, &[(100, vec![plain, flat(9, &RED)])]), "damaged"),
        (sprite(32, 1, &[(100, tilemap(2))]), "damaged"),
        (sprite(32, 1, &[]), "no frames"),
    ] {
        sandbox.write("a.ase", file);
        sandbox.refuses("a.ase --from rpgmaker-wall", &["a.ase", saying]);
    }
}

#[test]
fn in_a_folder_the_sprite_is_used_rather_than_its_export() {
    let sandbox = Sandbox::new();
    sandbox.write("art/a.aseprite", &samples()[1]);
    sandbox.save("art/a.png", &all(RED));
    let run = sandbox.succeeds("sheet art --from rpgmaker-wall --to rpgmaker-wall");
    assert!(run.stderr.contains("a.aseprite is used, not"), "{}", run.stderr);
    assert_looks_same(&sandbox.load("out/a.png"), &all(BLUE));
}

/// Four frames, each with its number from 1 for its red and ten times that for its time.
///
/// A tag is its name, its first and last frame from 1, and its direction.
fn tagged(tags: &[(&str, u16, u16, u8)]) -> Vec<u8> {
    let mut chunk = words(&[tags.len() as u16, 0, 0, 0, 0]);
    for &(name, first, last, direction) in tags {
        let length = words(&[name.len() as u16]);
        chunk.extend([&words(&[first - 1, last - 1])[..], &[direction], &[0; 12], &length, name.as_bytes()].concat());
    }
    let mut frames: Vec<_> = (1..=4).map(|number| (10 * number, vec![flat(0, &[number as u8, 0, 0, 255])])).collect();
    frames[0].1.splice(0..0, [layer("a", VISIBLE, 0, 0, 255), (0x2018, chunk)]);
    sprite(32, 1, &frames)
}

#[test]
fn a_tag_plays_its_frames_in_its_direction() {
    let sandbox = Sandbox::new();
    let two = [("water", 1, 2, 0), ("Lava", 3, 4, 1)];
    for (tags, flags, played, is_noted) in [
        (&[("a", 1, 4, 0)][..], "", &[1, 2, 3, 4][..], false),
        (&[("a", 1, 4, 1)], "", &[4, 3, 2, 1], false),
        (&[("a", 1, 4, 2)], "", &[1, 2, 3, 4, 3, 2], false),
        (&[("a", 1, 4, 3)], "", &[4, 3, 2, 1, 2, 3], false),
        (&[("a", 1, 3, 2)], "", &[1, 2, 3, 2], true),
        (&[("a", 3, 9, 2)], "", &[3, 4], true),
        (&two, "--tag water", &[1, 2], false),
        (&two, "--tag lava", &[4, 3], false),
    ] {
        sandbox.write("a.rpgmaker-wall.ase", tagged(tags));
        let run = sandbox.succeeds(&format!("sheet a.rpgmaker-wall.ase --to rpgmaker-wall {flags}"));
        assert_eq!(run.stderr.contains("leaves out"), is_noted, "{tags:?}: {}", run.stderr);
        let frames = played.iter().map(|&number| all([number, 0, 0, 255])).collect();
        assert_looks_same(&sandbox.load("out/a.png"), &join(&[frames]));
        sandbox.succeeds(&format!("a.rpgmaker-wall.ase --folder --engines godot {flags}"));
        let times: Vec<_> = played.iter().map(|number| 10 * number).collect();
        assert_eq!(sandbox.json("out/a/a.json")["terrains"][0]["frame_ms"], serde_json::json!(times));
    }
}

#[test]
fn a_tag_that_is_unclear_is_asked_for() {
    let sandbox = Sandbox::new();
    let two = [("water", 1, 2, 0), ("lava", 3, 4, 0)];
    for (tags, flags, saying) in [
        (&two[..], "", &["2 tags", "--tag water", "--tag lava"][..]),
        (&two, "--tag watre", &["did you mean water?", "--tag lava"]),
        (&[], "--tag water", &["has no Aseprite tags"]),
        (&[("Loop", 1, 2, 0), ("Loop", 3, 4, 0)], "--tag Loop", &["rename them"]),
        (&[("late", 7, 9, 0)], "", &["covers none of the 4 frames"]),
    ] {
        sandbox.write("a.ase", tagged(tags));
        sandbox.refuses(&format!("sheet a.ase --from rpgmaker-wall {flags}"), saying);
    }
}
