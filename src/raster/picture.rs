//! A picture in memory, and the exact operations on it.

use std::borrow::Cow;

use super::{Palette, Rect, Size};

/// Red, green, blue and straight alpha.
pub(crate) type Rgba = [u8; 4];
pub(crate) const CLEAR: Rgba = [0; 4];

/// Rows of RGBA pixels, or of indices into a palette. An RGBA pixel that cannot be seen is always [`CLEAR`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Picture {
    size: Size,
    bytes: Vec<u8>,
    palette: Option<Palette>,
}

impl Picture {
    pub(crate) fn from_rgba(size: Size, mut bytes: Vec<u8>) -> Self {
        assert_eq!(bytes.len(), 4 * size.area());
        for pixel in bytes.as_chunks_mut::<4>().0 {
            *pixel = as_seen(*pixel);
        }
        Self { size, bytes, palette: None }
    }

    /// `None` if an index lies past the palette.
    pub(crate) fn from_indices(size: Size, bytes: Vec<u8>, palette: Palette) -> Option<Self> {
        assert_eq!(bytes.len(), size.area());
        let highest = bytes.iter().fold(0, |highest, &index| highest.max(index));
        (usize::from(highest) < palette.len()).then_some(Self { size, bytes, palette: Some(palette) })
    }

    pub(crate) fn from_fn(size: Size, mut pixel: impl FnMut(u32, u32) -> Rgba) -> Self {
        let mut pixels = Vec::with_capacity(size.area());
        (0..size.height).for_each(|y| pixels.extend((0..size.width).map(|x| pixel(x, y))));
        Self::from_rgba(size, pixels.into_flattened())
    }

    pub(crate) fn blank(size: Size) -> Self {
        Self { size, bytes: vec![0; 4 * size.area()], palette: None }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn palette(&self) -> Option<&Palette> {
        self.palette.as_ref()
    }

    /// Its indices if it has a palette, else its RGBA bytes.
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn pixel(&self, x: u32, y: u32) -> Rgba {
        let place = y as usize * self.size.width as usize + x as usize;
        match &self.palette {
            Some(palette) => as_seen(palette[self.bytes[place] as usize]),
            None => self.bytes.as_chunks().0[place],
        }
    }

    /// Its colours, row by row.
    pub(crate) fn pixels(&self) -> Cow<'_, [Rgba]> {
        match &self.palette {
            Some(palette) => self.bytes.iter().map(|&index| as_seen(palette[index as usize])).collect(),
            None => Cow::Borrowed(self.bytes.as_chunks().0),
        }
    }

    pub(crate) fn into_rgba(self) -> Self {
        if self.palette.is_none() {
            return self;
        }
        Self { size: self.size, bytes: self.pixels().into_owned().into_flattened(), palette: None }
    }

    /// Whether nothing can be seen in a part of it.
    pub(crate) fn is_blank_in(&self, area: Rect) -> bool {
        self.rows_of(area).all(|row| match &self.palette {
            Some(palette) => row.iter().all(|&index| palette[index as usize][3] == 0),
            None => row.iter().all(|&byte| byte == 0),
        })
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.is_blank_in(self.size.at(0, 0))
    }

    /// Whether two parts of it, of one size, look the same.
    pub(crate) fn looks_same_in(&self, a: Rect, b: Rect) -> bool {
        self.crop(a).pixels() == self.crop(b).pixels()
    }

    pub(crate) fn crop(&self, area: Rect) -> Self {
        let mut bytes = Vec::with_capacity(area.size.area() * self.depth());
        self.rows_of(area).for_each(|row| bytes.extend_from_slice(row));
        Self { size: area.size, bytes, palette: self.palette.clone() }
    }

    /// Copies another picture's pixels into this RGBA one, transparent ones too.
    pub(crate) fn paste(&mut self, other: &Self, x: u32, y: u32) {
        assert!(self.palette.is_none() && other.size.at(x, y).fits_in(self.size));
        let rows = self.bytes.as_chunks_mut().0.chunks_exact_mut(self.size.width as usize).skip(y as usize);
        for (row, new) in rows.zip(other.pixels().chunks_exact(other.size.width as usize)) {
            row[x as usize..][..new.len()].copy_from_slice(new);
        }
    }

    /// A picture whose every pixel is copied from the place in this one that `source` names.
    pub(crate) fn rearranged(&self, size: Size, source: impl Fn(u32, u32) -> (u32, u32)) -> Self {
        fn gather<T: Copy>(pixels: &[T], width: u32, size: Size, source: impl Fn(u32, u32) -> (u32, u32)) -> Vec<T> {
            let mut gathered = Vec::with_capacity(size.area());
            for y in 0..size.height {
                let places = (0..size.width).map(|x| source(x, y));
                gathered.extend(places.map(|(x, y)| pixels[y as usize * width as usize + x as usize]));
            }
            gathered
        }
        let bytes = match self.palette {
            Some(_) => gather(&self.bytes, self.size.width, size, source),
            None => gather(self.bytes.as_chunks::<4>().0, self.size.width, size, source).into_flattened(),
        };
        Self { size, bytes, palette: self.palette.clone() }
    }

    pub(crate) fn enlarged(&self, scale: u32) -> Self {
        let columns: Vec<_> = (0..self.size.width * scale).map(|x| x / scale).collect();
        self.rearranged(self.size.times(scale, scale), |x, y| (columns[x as usize], y / scale))
    }

    /// Changes every colour. Indices stay as they are.
    pub(crate) fn map_colours(&mut self, change: impl Fn(Rgba) -> Rgba) {
        match &mut self.palette {
            Some(palette) => *palette = palette.iter().map(|&colour| change(colour)).collect(),
            None => self.bytes.as_chunks_mut().0.iter_mut().for_each(|pixel| *pixel = as_seen(change(*pixel))),
        }
    }

    /// Makes one palette entry transparent, if there is such an entry.
    pub(crate) fn clear_entry(&mut self, entry: u8) {
        if let Some(palette) = &mut self.palette {
            let alpha = |index: usize, alpha: u8| if index == usize::from(entry) { 0 } else { alpha };
            *palette = palette.iter().enumerate().map(|(index, &[r, g, b, a])| [r, g, b, alpha(index, a)]).collect();
        }
    }

    /// This picture drawn on another of the same size.
    pub(crate) fn over(&self, base: &Self) -> Self {
        let pixels: Vec<_> = self.pixels().iter().zip(&*base.pixels()).map(|(&top, &base)| over(top, base)).collect();
        Self::from_rgba(self.size, pixels.into_flattened())
    }

    fn depth(&self) -> usize {
        if self.palette.is_some() { 1 } else { 4 }
    }

    fn rows_of(&self, area: Rect) -> impl Iterator<Item = &[u8]> {
        let (depth, width) = (self.depth(), self.size.width as usize);
        let start = move |y: u32| (y as usize * width + area.x as usize) * depth;
        (area.y..area.y + area.size.height).map(move |y| &self.bytes[start(y)..][..area.size.width as usize * depth])
    }
}

pub(super) fn as_seen(pixel: Rgba) -> Rgba {
    let packed = u32::from_le_bytes(pixel);
    if packed >> 24 == 0 { 0 } else { packed }.to_le_bytes()
}

/// Source-over in whole numbers, so that it rounds the same way everywhere.
fn over(top: Rgba, base: Rgba) -> Rgba {
    match top[3] {
        0 => return base,
        255 => return top,
        _ => {}
    }
    let (upper, lower) = (u32::from(top[3]) * 255, u32::from(base[3]) * u32::from(255 - top[3]));
    let total = upper + lower;
    let mix = |i: usize| ((u32::from(top[i]) * upper + u32::from(base[i]) * lower + total / 2) / total) as u8;
    [mix(0), mix(1), mix(2), ((total + 127) / 255) as u8]
}
