//! As much of the ICC format as it takes to recognise sRGB, and to restate a grey profile for colour pictures.
//!
//! Offsets and tag names are those of the specification ICC.1.

use std::borrow::Cow;

const HEADER: usize = 128;
/// A row of the tag table holds a name, an offset and a length.
const TABLE_ROW: usize = 12;
/// The tags of red, green and blue, and where sRGB has those colours in XYZ under D50.
const SRGB_PRIMARIES: [(&[u8; 4], [f64; 3]); 3] = [
    (b"rXYZ", [0.43607, 0.22249, 0.01392]),
    (b"gXYZ", [0.38515, 0.71687, 0.09708]),
    (b"bXYZ", [0.14307, 0.06061, 0.71410]),
];
const CURVES: [&[u8; 4]; 3] = [b"rTRC", b"gTRC", b"bTRC"];
/// The light that sRGB gives at some levels. They are written out so that no machine's `powf` decides our bytes.
const SRGB_CURVE: [(f64, f64); 5] = [(0.1, 0.01002), (0.25, 0.05088), (0.5, 0.21404), (0.75, 0.52252), (1.0, 1.0)];
/// The same curve as a formula's parameters.
const SRGB_PARAMETERS: [f64; 5] = [2.4, 1.0 / 1.055, 0.055 / 1.055, 1.0 / 12.92, 0.04045];
/// Makers of sRGB profiles round differently, by less than this.
const TOLERANCE: f64 = 0.001;
/// The number 1 in the format's fixed-point form.
const ONE: f64 = 65_536.0;

#[derive(Clone, Copy)]
pub(super) struct Icc<'a>(&'a [u8]);

impl<'a> Icc<'a> {
    /// `None` unless the bytes start with a whole profile.
    pub(super) fn new(bytes: &'a [u8]) -> Option<Self> {
        let bytes = bytes.get(..number(bytes, 0)? as usize)?;
        (bytes.len() > HEADER && &bytes[36..40] == b"acsp").then_some(Self(bytes))
    }

    /// The profile for RGB pixels that shows the art as this one does.
    pub(super) fn for_rgb(self) -> Option<Cow<'a, [u8]>> {
        match &self.0[16..24] {
            b"RGB XYZ " | b"RGB Lab " => Some(self.0.into()),
            b"GRAYXYZ " => self.grey_as_rgb().map(Cow::Owned),
            _ => None,
        }
    }

    pub(super) fn is_srgb(self) -> bool {
        let has_primary = |(name, xyz): &(&[u8; 4], [f64; 3])| self.tag(name).is_some_and(|tag| holds(tag, 8, xyz));
        // A viewer prefers a lookup table to the primaries and curves.
        self.tag(b"A2B0").is_none()
            && SRGB_PRIMARIES.iter().all(has_primary)
            && CURVES.iter().all(|name| self.tag(name).is_some_and(is_srgb_curve))
    }

    fn tag(self, name: &[u8; 4]) -> Option<&'a [u8]> {
        let count = number(self.0, HEADER)? as usize;
        let row =
            self.0[HEADER + 4..].as_chunks::<TABLE_ROW>().0.iter().take(count).find(|row| row.starts_with(name))?;
        self.0.get(number(row, 4)? as usize..)?.get(..number(row, 8)? as usize)
    }

    /// PNG forbids a grey profile in a colour picture. Its curve on all three channels gives the same greys.
    fn grey_as_rgb(self) -> Option<Vec<u8>> {
        let mut tags = Vec::new();
        for name in [b"desc", b"cprt", b"wtpt"] {
            tags.extend(self.tag(name).map(|data| (name, data.to_vec())));
        }
        for ((primary, xyz), curve) in SRGB_PRIMARIES.into_iter().zip(CURVES) {
            let xyz = xyz.map(|value| ((value * ONE).round() as u32).to_be_bytes());
            tags.push((primary, [b"XYZ \0\0\0\0", xyz.as_flattened()].concat()));
            tags.push((curve, self.tag(b"kTRC")?.to_vec()));
        }
        let mut profile = [&self.0[..HEADER], &(tags.len() as u32).to_be_bytes()].concat();
        let (data_start, mut all_data) = (profile.len() + TABLE_ROW * tags.len(), Vec::new());
        for (name, data) in tags {
            let [offset, length] = [data_start + all_data.len(), data.len()].map(|value| (value as u32).to_be_bytes());
            profile.extend([*name, offset, length].as_flattened());
            all_data.extend(data);
            all_data.resize(all_data.len().next_multiple_of(4), 0);
        }
        profile.extend(all_data);
        let length = profile.len() as u32;
        profile[..4].copy_from_slice(&length.to_be_bytes());
        profile[12..20].copy_from_slice(b"mntrRGB ");
        // These bytes are a checksum of the grey profile, and zeros say that there is none.
        profile[84..100].fill(0);
        Some(profile)
    }
}

fn is_srgb_curve(tag: &[u8]) -> bool {
    if tag.starts_with(b"para\0\0\0\0\0\x03") {
        return holds(tag, 12, &SRGB_PARAMETERS);
    }
    let is_near = |&(level, light): &(f64, f64)| look_up(tag, level).is_some_and(|own| (own - light).abs() < TOLERANCE);
    tag.starts_with(b"curv") && SRGB_CURVE.iter().all(is_near)
}

/// The value of a curve that is a table, at a level from 0 to 1.
fn look_up(tag: &[u8], level: f64) -> Option<f64> {
    let table = tag.get(12..)?.as_chunks().0.get(..number(tag, 8)? as usize)?;
    let last_step = table.len().checked_sub(2)?;
    let place = level * (last_step + 1) as f64;
    let step = last_step.min(place as usize);
    let [low, high] = [step, step + 1].map(|entry| f64::from(u16::from_be_bytes(table[entry])) / f64::from(u16::MAX));
    Some(low + (high - low) * (place - step as f64))
}

/// Whether the fixed-point numbers from `start` on are these.
fn holds(tag: &[u8], start: usize, values: &[f64]) -> bool {
    let is_at = |(at, value): (usize, &f64)| {
        number(tag, at).is_some_and(|own| (f64::from(own.cast_signed()) / ONE - value).abs() < TOLERANCE)
    };
    (start..).step_by(4).zip(values).all(is_at)
}

fn number(bytes: &[u8], at: usize) -> Option<u32> {
    bytes.get(at..)?.first_chunk().copied().map(u32::from_be_bytes)
}
