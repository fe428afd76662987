//! A colour as users write it.

use std::fmt;
use std::str::FromStr;

use super::Rgba;
use crate::diagnostic::{Error, Result, error};

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub(crate) fn of([r, g, b, _]: Rgba) -> Self {
        Self([r, g, b])
    }

    pub(crate) fn with_alpha(self, alpha: u8) -> Rgba {
        let [r, g, b] = self.0;
        [r, g, b, alpha]
    }
}

impl FromStr for Colour {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (digits, mut rgb) = (text.trim(), [0; 3]);
        hex::decode_to_slice(digits.strip_prefix('#').unwrap_or(digits), &mut rgb)
            .map_err(|_| error!("{text:?} is no colour; write six hex digits, like ff00ff"))?;
        Ok(Self(rgb))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", hex::encode(self.0))
    }
}
