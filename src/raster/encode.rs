//! Writing a PNG from rows that are made on demand, so that the whole picture is never in memory.

use std::cell::RefCell;
use std::ops::Range;

use zlib_rs::adler32::{adler32, adler32_combine};
use zlib_rs::{Deflate, DeflateConfig, DeflateFlush};

use super::{Indexed, Picture, Profile, Rgba, Size};
use crate::{parallel, seal};

/// Bands of about this many bytes are compressed apart. The size is fixed, so the bytes are the same on any machine.
const BAND: usize = 1 << 18;
/// In bits. A small sheet fits the small one, and clearing the large one would be much of its cost.
const WINDOWS: [i32; 2] = [13, 15];
const FILTER_NONE: u8 = 0;
const FILTER_UP: u8 = 2;

/// A sealed PNG. `draw` fills a row with indices if there is a palette, and with RGBA bytes if not.
pub(crate) fn encode(
    size: Size,
    palette: Option<&[Rgba]>,
    profile: Option<&Profile>,
    draw: impl Fn(u32, &mut [u8]) + Sync,
) -> Vec<u8> {
    let mut file = body(size, palette, profile, draw);
    let keyword = b"Software\0";
    let start = open_chunk(&mut file, b"tEXt", keyword.len() + seal::placeholder().len());
    file.extend(keyword);
    file.extend(seal::mark(&file).as_bytes());
    close_chunk(&mut file, start);
    file.extend(seal::PNG_END);
    file
}

impl Picture {
    /// A sealed PNG, indexed if it can be.
    pub(crate) fn to_png(&self) -> Vec<u8> {
        self.with_rows(|palette, draw| encode(self.size(), palette, self.profile(), draw))
    }

    /// A PNG that does not say it is ours, for a picture that is the user's from the start.
    pub(crate) fn to_plain_png(&self) -> Vec<u8> {
        [&self.with_rows(|palette, draw| body(self.size(), palette, self.profile(), draw)), seal::PNG_END].concat()
    }

    fn with_rows(&self, write: impl FnOnce(Option<&[Rgba]>, &(dyn Fn(u32, &mut [u8]) + Sync)) -> Vec<u8>) -> Vec<u8> {
        let indexed = Indexed::new(&[self], self.palette(), false);
        let lines = indexed.as_ref().map_or(self.lines(), |indexed| indexed.lines(0));
        let draw = |y: u32, row: &mut [u8]| row.copy_from_slice(&lines.from(y)[..row.len()]);
        write(indexed.as_ref().map(|indexed| &*indexed.palette), &draw)
    }
}

/// All of a PNG up to the end of its pixels.
fn body(
    size: Size,
    palette: Option<&[Rgba]>,
    profile: Option<&Profile>,
    draw: impl Fn(u32, &mut [u8]) + Sync,
) -> Vec<u8> {
    // Some readers mishandle rows that end within a byte.
    let fits = |colours: usize, bits: &usize| colours <= 1 << bits && (size.width as usize * bits).is_multiple_of(8);
    let bits = palette.map_or(32, |palette| [1, 2, 4].into_iter().find(|bits| fits(palette.len(), bits)).unwrap_or(8));
    let rows = Rows { width: size.width as usize, bits, draw };
    let band_height = (BAND / rows.length()).max(1) as u32;
    let band = |&top: &u32| rows.compress(top..size.height.min(top + band_height), size.height);
    let tops: Vec<_> = (0..size.height).step_by(band_height as usize).collect();
    let bands = parallel::map(&tops, band);
    let compressed: usize = bands.iter().map(|band| band.compressed.len()).sum();

    let mut file = Vec::with_capacity(compressed + 1200);
    file.extend(b"\x89PNG\r\n\x1a\n");
    let format = if palette.is_some() { [bits as u8, 3, 0, 0, 0] } else { [8, 6, 0, 0, 0] };
    chunk(&mut file, b"IHDR", &[&size.width.to_be_bytes()[..], &size.height.to_be_bytes(), &format].concat());
    for (kind, data) in profile.into_iter().flat_map(Profile::chunks) {
        chunk(&mut file, kind, data);
    }
    if let Some(palette) = palette {
        chunk(&mut file, b"PLTE", &palette.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect::<Vec<_>>());
        if let Some(last) = palette.iter().rposition(|colour| colour[3] != 255) {
            chunk(&mut file, b"tRNS", &palette[..=last].iter().map(|colour| colour[3]).collect::<Vec<_>>());
        }
    }
    let start = open_chunk(&mut file, b"IDAT", 2 + compressed + 4);
    file.extend([0x78, 0x01]);
    let mut checksum = 1;
    for band in bands {
        file.extend(band.compressed);
        checksum = adler32_combine(checksum, band.checksum, band.length as u64);
    }
    file.extend(checksum.to_be_bytes());
    close_chunk(&mut file, start);
    file
}

fn chunk(file: &mut Vec<u8>, kind: &[u8; 4], data: &[u8]) {
    let start = open_chunk(file, kind, data.len());
    file.extend(data);
    close_chunk(file, start);
}

fn open_chunk(file: &mut Vec<u8>, kind: &[u8; 4], length: usize) -> usize {
    file.extend((length as u32).to_be_bytes());
    file.extend(kind);
    file.len() - kind.len()
}

fn close_chunk(file: &mut Vec<u8>, start: usize) {
    file.extend(zlib_rs::crc32::crc32(0, &file[start..]).to_be_bytes());
}

struct Band {
    compressed: Vec<u8>,
    checksum: u32,
    length: usize,
}

struct Rows<F> {
    width: usize,
    /// For each pixel.
    bits: usize,
    draw: F,
}

/// What a thread keeps from band to band: setting these up costs more than compressing a small sheet.
#[derive(Default)]
struct Scratch {
    /// One for each of the `WINDOWS`. Making them anew would also leave holes in the heap that nothing fills.
    compressors: [Option<Deflate>; 2],
    filtered: Vec<u8>,
    compressed: Vec<u8>,
}

impl<F: Fn(u32, &mut [u8])> Rows<F> {
    /// A row's bytes in the file, with the one that names its filter.
    fn length(&self) -> usize {
        1 + self.width * self.bits / 8
    }

    fn compress(&self, rows: Range<u32>, height: u32) -> Band {
        thread_local!(static SCRATCH: RefCell<Scratch> = RefCell::default());
        // A sync flush ends a band on a whole byte, so that the next can simply follow.
        let flush = if rows.end == height { DeflateFlush::Finish } else { DeflateFlush::SyncFlush };
        SCRATCH.with_borrow_mut(|Scratch { compressors, filtered, compressed }| {
            filtered.resize(rows.len() * self.length(), 0);
            self.filter(rows, filtered);
            let window = usize::from(height as usize * self.length() >= 1 << WINDOWS[0]);
            let (bits, compressor) = (WINDOWS[window], &mut compressors[window]);
            let config =
                DeflateConfig { level: 2, window_bits: -bits, mem_level: bits - 7, ..DeflateConfig::default() };
            compressor.iter_mut().for_each(Deflate::reset);
            let compressor = compressor.get_or_insert_with(|| Deflate::new_with_config(config));
            compressed.resize(zlib_rs::compress_bound(filtered.len()) + 16, 0);
            compressor.compress(filtered, compressed, flush).expect("the compressor was just reset");
            assert_eq!(compressor.total_in(), filtered.len() as u64);
            let compressed = compressed[..compressor.total_out() as usize].to_vec();
            Band { compressed, checksum: adler32(1, filtered), length: filtered.len() }
        })
    }

    fn filter(&self, rows: Range<u32>, filtered: &mut [u8]) {
        let mut indices = vec![0; if self.bits < 8 { self.width } else { 0 }];
        let mut draw = |y: u32, row: &mut [u8]| {
            (self.draw)(y, if self.bits < 8 { &mut indices } else { &mut *row });
            pack(&indices, self.bits, row);
        };
        let (mut row, mut above) = (vec![0; self.length() - 1], vec![0; self.length() - 1]);
        if rows.start > 0 && self.bits >= 8 {
            draw(rows.start - 1, &mut above);
        }
        for (y, line) in rows.zip(filtered.chunks_exact_mut(self.length())) {
            draw(y, &mut row);
            if self.takes_up_filter(y, &row, &above) {
                line[0] = FILTER_UP;
                line[1..].iter_mut().zip(row.iter().zip(&above)).for_each(|(byte, (a, b))| *byte = a.wrapping_sub(*b));
            } else {
                line[0] = FILTER_NONE;
                line[1..].copy_from_slice(&row);
            }
            std::mem::swap(&mut row, &mut above);
        }
    }

    /// Colours compress best as differences from the row above. Indices do so only if few of them differ.
    ///
    /// LDtk's decoder undoes a filter on as many bytes as the row has pixels, so it fails on any filtered row below
    /// 8 bits. It also doubles the indices of a first row that has the Up filter.
    fn takes_up_filter(&self, y: u32, row: &[u8], above: &[u8]) -> bool {
        match self.bits {
            32 => true,
            8 => y > 0 && 4 * differences(row, above) < differences(row, &row[1..]),
            _ => false,
        }
    }
}

/// Counted in bytes, a block at a time, so that the compiler can compare many at once.
fn differences(a: &[u8], b: &[u8]) -> usize {
    let in_block = |(a, b): (&[u8], &[u8])| a.iter().zip(b).map(|(a, b)| u8::from(a != b)).sum::<u8>();
    a.chunks(224).zip(b.chunks(224)).map(|block| usize::from(in_block(block))).sum()
}

/// Puts several indices in each byte, the first in its highest bits. One multiplication moves them all into place.
fn pack(indices: &[u8], bits: usize, packed: &mut [u8]) {
    fn each<const N: usize>(indices: &[u8], packed: &mut [u8], gather: impl Fn([u8; N]) -> u8) {
        packed.iter_mut().zip(indices.as_chunks().0).for_each(|(byte, &group)| *byte = gather(group));
    }
    match bits {
        1 => each(indices, packed, |group| (u64::from_le_bytes(group).wrapping_mul(0x8040_2010_0804_0201) >> 56) as u8),
        2 => each(indices, packed, |group| (u32::from_le_bytes(group).wrapping_mul(0x4010_0401) >> 24) as u8),
        4 => each(indices, packed, |group| (u16::from_le_bytes(group).wrapping_mul(0x1001) >> 8) as u8),
        _ => {}
    }
}
