//! Sizes and rectangles in pixels, and their limits.

use std::fmt;

use crate::diagnostic::{Result, error};

pub(crate) const MAX_SIDE: u32 = 32_768;
pub(crate) const MAX_PIXELS: u64 = 1 << 27;
/// The most frames, and the most variants, that a terrain may have.
pub(crate) const MAX_FRAMES: u32 = 1024;

/// A size in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// From left to right.
    pub width: u32,
    /// From top to bottom.
    pub height: u32,
}

impl Size {
    /// A size of that width and height.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// The size of a picture that is yet to be allocated, if it is within the limits. `what` opens the message.
    pub(crate) fn checked(width: u64, height: u64, what: &str) -> Result<Self> {
        if width.max(height) > MAX_SIDE.into() {
            return Err(error!("{what} {width}x{height}, past the limit of {MAX_SIDE} px a side"));
        }
        if width * height > MAX_PIXELS {
            return Err(error!("{what} {width}x{height}, past the limit of {MAX_PIXELS} pixels"));
        }
        Ok(Self::new(width as u32, height as u32))
    }

    /// Fails if so many frames of this size are past the limits.
    pub(super) fn check_frames(self, frames: usize) -> Result<()> {
        if frames > MAX_FRAMES as usize {
            return Err(error!("the animation is past the limit of {MAX_FRAMES} frames"));
        }
        if self.area() as u64 * frames as u64 > MAX_PIXELS {
            return Err(error!("{frames} frames of {self} are past the limit of {MAX_PIXELS} pixels"));
        }
        Ok(())
    }

    pub(crate) const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub(crate) const fn times(self, across: u32, down: u32) -> Self {
        Self::new(self.width * across, self.height * down)
    }

    /// A rectangle of this size, with its top left corner there.
    pub const fn at(self, x: u32, y: u32) -> Rect {
        Rect { x, y, size: self }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A part of a picture, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// Its left edge.
    pub x: u32,
    /// Its top edge.
    pub y: u32,
    /// Its size.
    pub size: Size,
}

impl Rect {
    pub(crate) const fn moved(self, dx: u32, dy: u32) -> Self {
        self.size.at(self.x + dx, self.y + dy)
    }

    pub(crate) fn fits_in(self, size: Size) -> bool {
        self.x.saturating_add(self.size.width) <= size.width && self.y.saturating_add(self.size.height) <= size.height
    }
}
