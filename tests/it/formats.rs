//! Picture formats: pixels come out as drawn, and palettes keep their order.

mod profiles;

use std::io::Cursor;

use image::{Delay, DynamicImage, Frame, Rgba, RgbaImage};
use png::{BitDepth, ColorType};

use crate::support::Sandbox;
use crate::support::pictures::{assert_looks_same, join, noise};
use crate::support::rules::sheet_of;

const WIDTH: u32 = 40;
const HEIGHT: u32 = 8;

pub(crate) fn png_file(
    (width, height): (u32, u32),
    colour: ColorType,
    depth: BitDepth,
    palette: &[u8],
    alphas: &[u8],
    data: &[u8],
) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if !palette.is_empty() {
        encoder.set_palette(palette);
    }
    if !alphas.is_empty() {
        encoder.set_trns(alphas);
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    file
}

/// A PNG's palette as RGBA, and its indices; `None` if it has none.
pub(crate) fn indexed(file: &[u8]) -> Option<(Vec<[u8; 4]>, Vec<u8>)> {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    let (info, bits) = (reader.info(), reader.info().bit_depth as usize);
    let alpha = |entry: usize| info.trns.as_ref().and_then(|alphas| alphas.get(entry).copied()).unwrap_or(255);
    let palette = info
        .palette
        .as_ref()?
        .chunks(3)
        .enumerate()
        .map(|(entry, rgb)| [rgb[0], rgb[1], rgb[2], alpha(entry)])
        .collect();
    Some((palette, (0..bytes.len() * 8).step_by(bits).map(|bit| bytes[bit / 8] << (bit % 8) >> (8 - bits)).collect()))
}

/// The data of each chunk of one kind in a PNG.
pub(crate) fn chunks<'a>(file: &'a [u8], kind: &str) -> Vec<&'a [u8]> {
    let (mut found, mut rest) = (Vec::new(), &file[8..]);
    while let Some((length, _)) = rest.split_first_chunk() {
        let length = u32::from_be_bytes(*length) as usize;
        found.extend((&rest[4..8] == kind.as_bytes()).then(|| &rest[8..][..length]));
        rest = &rest[12 + length..];
    }
    found
}

/// A PNG's bits for each pixel, and the filter of each of its rows.
fn filters(file: &[u8]) -> (usize, Vec<u8>) {
    let reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let (info, stream) = (reader.info(), chunks(file, "IDAT").concat());
    let mut rows = vec![0; info.raw_row_length() * info.height as usize];
    assert_eq!(zlib_rs::decompress_slice(&mut rows, &stream, Default::default()).1, zlib_rs::ReturnCode::Ok);
    (info.bits_per_pixel(), rows.into_iter().step_by(info.raw_row_length()).collect())
}

fn made_of(sandbox: &Sandbox, name: &str, file: &[u8], flags: &str) -> RgbaImage {
    sandbox.write(name, file);
    sandbox.succeeds(&format!("sheet {name} --from minitiles --name a {flags}"));
    sandbox.load("out/a.png")
}

#[test]
fn png_of_every_colour_type_and_depth_is_read() {
    use BitDepth::{Eight, Four, One, Sixteen, Two};
    let sandbox = Sandbox::new();
    for (colour, depths) in [
        (ColorType::Grayscale, &[One, Two, Four, Eight, Sixteen][..]),
        (ColorType::GrayscaleAlpha, &[Eight, Sixteen]),
        (ColorType::Rgb, &[Eight, Sixteen]),
        (ColorType::Rgba, &[Eight, Sixteen]),
        (ColorType::Indexed, &[One, Two, Four, Eight]),
    ] {
        for &depth in depths {
            let length = (WIDTH * HEIGHT) as usize * colour.samples() * depth as usize / 8;
            let random = noise(WIDTH, 2 * HEIGHT, 1).into_raw();
            // Both bytes of a wide channel are alike, so that every way of narrowing it agrees.
            let data: Vec<_> = (0..length).map(|i| random[if depth == Sixteen { i / 2 } else { i }]).collect();
            let (palette, alphas) = match colour {
                ColorType::Indexed => (&random[..3 << depth as u8], &random[..2]),
                ColorType::Grayscale if depth == Two => (&[][..], &[0, 1][..]),
                _ => (&[][..], &[][..]),
            };
            let file = png_file((WIDTH, HEIGHT), colour, depth, palette, alphas, &data);
            let expected = sheet_of(&image::load_from_memory(&file).unwrap().into_rgba8(), "minitiles");
            assert_looks_same(&made_of(&sandbox, "a.png", &file, ""), &expected);
        }
    }
}

#[test]
fn bmp_tga_and_webp_are_read_whatever_the_file_is_called() {
    let (sandbox, art) = (Sandbox::new(), noise(WIDTH, HEIGHT, 2));
    for (format, name) in [("bmp", "a.png"), ("tga", "a.TGA"), ("webp", "a")] {
        sandbox.save(&format!("saved.{format}"), &art);
        assert_looks_same(
            &made_of(&sandbox, name, &sandbox.read(&format!("saved.{format}")), ""),
            &sheet_of(&art, "minitiles"),
        );
    }
    sandbox.write("photo.png", b"\xff\xd8\xff\xe0\0\x10JFIF\0");
    sandbox.refuses("photo.png", &["photo.png", "JPEG", "save it as PNG"]);
}

#[test]
fn indexed_art_keeps_its_indices_in_every_format() {
    // Entries 2 and 5 are one colour, which only the indices tell apart.
    let palette = [[9, 9, 9], [200, 0, 0], [0, 200, 0], [0, 0, 200], [1, 2, 3], [0, 200, 0], [7, 7, 70], [8, 80, 8]];
    let indices: Vec<u8> = noise(WIDTH, HEIGHT, 3).pixels().map(|pixel| pixel[0] % 7).collect();
    let mut gif = Vec::new();
    let frame = gif::Frame::from_indexed_pixels(WIDTH as u16, HEIGHT as u16, indices.clone(), None);
    gif::Encoder::new(&mut gif, WIDTH as u16, HEIGHT as u16, palette.as_flattened())
        .unwrap()
        .write_frame(&frame)
        .unwrap();
    let mut bmp = Vec::new();
    image::codecs::bmp::BmpEncoder::new(&mut bmp)
        .encode_with_palette(&indices, WIDTH, HEIGHT, image::ExtendedColorType::L8, Some(&palette))
        .unwrap();
    let tga_header = [0, 1, 1, 0, 0, 8, 0, 24, 0, 0, 0, 0, WIDTH as u8, 0, HEIGHT as u8, 0, 8, 0x20];
    let tga = [&tga_header, palette.map(|[r, g, b]| [b, g, r]).as_flattened(), &indices].concat();
    let png = png_file((WIDTH, HEIGHT), ColorType::Indexed, BitDepth::Eight, palette.as_flattened(), &[], &indices);

    let sandbox = Sandbox::new();
    for (name, file) in [("a.png", png), ("a.gif", gif), ("a.bmp", bmp), ("a.tga", tga)] {
        made_of(&sandbox, name, &file, "--to minitiles");
        assert_eq!(
            indexed(&sandbox.read("out/a.png")).unwrap(),
            (palette.map(|[r, g, b]| [r, g, b, 255]).into(), indices.clone()),
            "{name}"
        );
        made_of(&sandbox, name, &file, "");
        assert_eq!(indexed(&sandbox.read("out/a.png")).unwrap().0[7..], [[8, 80, 8, 255], [0; 4]], "{name}");
    }
}

#[test]
fn a_full_palette_gives_its_last_unused_place_or_the_sheet_is_rgba() {
    let (sandbox, palette) = (Sandbox::new(), (0..=255).flat_map(|i| [i, 0, 0]).collect::<Vec<u8>>());
    let art = |index: fn(u32) -> u8| {
        png_file(
            (WIDTH, HEIGHT),
            ColorType::Indexed,
            BitDepth::Eight,
            &palette,
            &[],
            &(0..WIDTH * HEIGHT).map(index).collect::<Vec<_>>(),
        )
    };
    made_of(&sandbox, "a.png", &art(|i| if [7, 200].contains(&(i as u8)) { 0 } else { i as u8 }), "");
    let kept = indexed(&sandbox.read("out/a.png")).unwrap().0;
    assert_eq!((kept.len(), kept[7], kept[200], kept[255]), (256, [7, 0, 0, 255], [0; 4], [255, 0, 0, 255]));

    sandbox.write("a.png", art(|i| i as u8));
    assert!(sandbox.succeeds("sheet a.png --from minitiles").stderr.contains("RGBA"));
    assert_eq!(indexed(&sandbox.read("out/a.png")), None);
    sandbox.succeeds("sheet a.png --from minitiles --to cr31");
    assert!(indexed(&sandbox.read("out/a.png")).is_some());
}

#[test]
fn only_the_colours_that_reach_the_sheet_decide_whether_it_is_indexed() {
    let (sandbox, hidden) = (Sandbox::new(), noise(64, 96, 4));
    let art = RgbaImage::from_fn(64, 96, |x, y| match (x, y) {
        (..32, ..32) => hidden[(x, y)],
        (_, 90..) => Rgba([hidden[(x, y)][0], hidden[(x, y)][1], 0, 0]),
        _ => Rgba([x as u8, 0, 0, 255]),
    });
    assert_looks_same(&sandbox.sheet(&art, "--from rpgmaker-a2"), &sheet_of(&art, "rpgmaker-a2"));
    assert_eq!(indexed(&sandbox.read("out/a.png")).unwrap().0.len(), 65);
}

#[test]
fn animated_gif_and_png_bring_their_frames_and_times() {
    let frames = [1, 2, 3].map(|seed| {
        let picks = noise(WIDTH, HEIGHT, seed);
        RgbaImage::from_fn(WIDTH, HEIGHT, |x, y| Rgba([picks[(x, y)][0] & 0xe0, 9, 9, 255]))
    });
    let times = [100, 250, 50];
    let (mut gif, mut apng) = (Vec::new(), Vec::new());
    let timed = frames
        .iter()
        .zip(times)
        .map(|(frame, ms)| Frame::from_parts(frame.clone(), 0, 0, Delay::from_numer_denom_ms(ms, 1)));
    image::codecs::gif::GifEncoder::new(&mut gif).encode_frames(timed).unwrap();
    let mut encoder = png::Encoder::new(&mut apng, WIDTH, HEIGHT);
    encoder.set_color(ColorType::Rgb);
    encoder.set_animated(3, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    for (frame, ms) in frames.iter().zip(times) {
        writer.set_frame_delay(ms as u16, 1000).unwrap();
        writer.write_image_data(&DynamicImage::from(frame.clone()).into_rgb8()).unwrap();
    }
    writer.finish().unwrap();

    let (sandbox, expected) =
        (Sandbox::new(), join(&[frames.iter().map(|frame| sheet_of(frame, "minitiles")).collect()]));
    for (name, file) in [("a.minitiles.gif", gif), ("a.minitiles.png", apng)] {
        assert_looks_same(&made_of(&sandbox, name, &file, ""), &expected);
        for (flags, times) in [("", times), ("--frame-ms 70", [70; 3]), ("--frame-ms 10,20,30", [10, 20, 30])] {
            sandbox.succeeds(&format!("{name} --folder {flags}"));
            assert_eq!(sandbox.json("out/a/a.json")["terrains"][0]["frame_ms"], serde_json::json!(times));
        }
        sandbox.refuses(&format!("{name} --frames 2"), &["3 frames of its own"]);
        sandbox.refuses(&format!("{name} --frame-ms 1,2"), &["2 times for 3 frames"]);
    }
}

#[test]
fn no_png_has_a_row_that_ldtk_would_misread() {
    let sandbox = Sandbox::with_starter_art();
    // Upright stripes make every row like the one above it, which is where a filter pays.
    for colours in [1, 3, 15, 100, 300] {
        let colour = |x: u32| Rgba([(x % colours) as u8, (x % colours / 256) as u8, 9, 255]);
        let stripes = RgbaImage::from_fn(640, 128, |x, _| if x % 2 == 0 { colour(x / 2) } else { Rgba([0; 4]) });
        sandbox.save(&format!("stripes/s{colours}.minitiles.png"), &stripes);
    }
    for command in [
        "sheet stripes -o out/stripes",
        "art/grass.quarters-20.png --folder --extrude 1",
        "sheet art -o out/sheets",
        "render art -o out/maps",
        "new fresh -o out/new",
    ] {
        sandbox.succeeds(command);
    }
    let mut depths = std::collections::BTreeSet::new();
    for (name, file) in sandbox.files("out").iter().filter(|(name, _)| name.ends_with(".png")) {
        let (bits, filters) = filters(file);
        let unfiltered = match bits {
            ..8 => &filters[..],
            8 => &filters[..1],
            _ => &[],
        };
        assert!(unfiltered.iter().all(|&filter| filter == 0), "{name} has {bits} bits and the filters {filters:?}");
        depths.insert(bits);
    }
    assert_eq!(Vec::from_iter(depths), [1, 2, 4, 8, 32]);
}
