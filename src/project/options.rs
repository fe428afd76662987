//! The options, defined once: each is a flag, a manifest key and an entry in the manifest's schema.

use super::value::{Engines, Form, LayoutName, TileSize, Times, Value, Weights, Whole};
use crate::collision::Collision;
use crate::error::{Result, did_you_mean, error};
use crate::mosaic::Padding;
use crate::name::Name;
use crate::raster::{MAX_FRAMES, MAX_SIDE, Rect};
use crate::recolor::Colour;
use crate::source::Slicing;

type Pixels = Whole<0, MAX_SIDE>;
type Count = Whole<1, MAX_FRAMES>;

/// A manifest key.
pub(crate) struct Key {
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    pub(crate) forms: &'static [Form],
}

macro_rules! options {
    ($($heading:literal { $(#[doc = $help:literal] $key:literal $placeholder:literal $field:ident: $type:ty,)* })*) => {
        /// How art is read, and what is made of it. The options are the command's flags, without their dashes.
        #[derive(Clone, Debug, Default)]
        #[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
        pub struct Options {
            $($(
                #[cfg_attr(feature = "cli", arg(
                    long = $key, value_name = $placeholder, value_parser = <$type as Value>::parse,
                    help = $help.trim_start(), help_heading = $heading,
                ))]
                pub(crate) $field: Option<$type>,
            )*)*
        }

        impl Options {
            pub(crate) const KEYS: &[Key] = &[$($(Key { name: $key, help: $help, forms: <$type>::FORMS },)*)*];

            pub(crate) fn set(&mut self, key: &str, text: &str) -> Result<()> {
                match key {
                    $($($key => self.$field = Some(<$type>::parse(text)?),)*)*
                    _ => return Err(error!("there is no such option{}", did_you_mean(key, Self::KEYS.iter().map(|key| key.name)))),
                }
                Ok(())
            }
        }
    };
}

options! {
    "Reading the art" {
        /// The art's layout: a name from `blobtile layouts`, or a .toml file
        "from" "LAYOUT" from: LayoutName,
        /// A whole tile's size in the art; tiles are square unless this says otherwise
        "tile-size" "N|WxH" tile_size: TileSize,
        /// Where a drawn tile divides into quarters; its middle by default
        "cut" "X,Y" cut: (u32, u32),
        /// The part of a larger picture to read, in pixels
        "crop" "X,Y,W,H" crop: Rect,
        /// The pixels between the art's cells
        "gap" "N" gap: Pixels,
        /// A colour to make transparent
        "transparent" "RRGGBB" transparent: Colour,
        /// How many blocks stand side by side, as an animation
        "frames" "N" frames: Count,
        /// How long frames show: one time, or one for each; the file's own, or 200, by default
        "frame-ms" "MS,.." frame_ms: Times,
        /// How many blocks stand below one another, as variants
        "variants" "N" variants: Count,
        /// How often each variant is picked; equally by default
        "weights" "W,.." weights: Weights,
    }
    "What is made" {
        /// What the outputs are called; by default the file's name without its layout
        "name" "NAME" name: Name,
        /// The sheet's layout; blob by default
        "to" "LAYOUT" to: LayoutName,
        /// Enlarges the tiles by a whole number
        "scale" "N" scale: Whole<1, 512>,
        /// Transparent pixels around the sheet
        "margin" "N" margin: Pixels,
        /// Transparent pixels between tiles
        "spacing" "N" spacing: Pixels,
        /// Repeats each tile's border pixels outward, against bleeding seams
        "extrude" "N" extrude: Pixels,
        /// Any of godot, tiled, unity, ldtk (the default four) and godot3; or none
        "engines" "ENGINE,.." engines: Engines,
        /// Collision shapes: none (the default), box or outline
        "collision" "KIND" collision: Collision,
    }
}

impl Options {
    /// Sets an option to the text that its flag would take.
    pub fn with(mut self, option: &str, value: &str) -> Result<Self> {
        self.set(option, value).map_err(|error| error.about(option))?;
        Ok(self)
    }

    pub(crate) fn slicing(&self) -> Slicing {
        Slicing {
            tile_size: self.tile_size.map(|size| size.0),
            cut: self.cut,
            crop: self.crop,
            gap: pixels(self.gap),
            frames: self.frames.map(|count| count.0),
            variants: self.variants.map(|count| count.0),
        }
    }

    pub(crate) fn padding(&self) -> Padding {
        Padding { margin: pixels(self.margin), spacing: pixels(self.spacing), extrude: pixels(self.extrude) }
    }

    pub(crate) fn scale(&self) -> u32 {
        self.scale.map_or(1, |scale| scale.0)
    }
}

fn pixels(option: Option<Pixels>) -> u32 {
    option.map_or(0, |pixels| pixels.0)
}
