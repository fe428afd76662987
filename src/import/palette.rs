//! The colours to swap, from an old palette and a new one.

use std::path::{Path, PathBuf};

use indexmap::{IndexMap, IndexSet};

use super::load;
use crate::diagnostic::{Result, error};
use crate::input::{self, Files, has_extension};
use crate::raster::{Colour, Picture};

enum Palette {
    /// From a `.hex` or `.gpl` file.
    List(Vec<Colour>),
    /// A strip of swatches, or the art itself.
    Picture(Picture),
}

/// Pairs the colours of two pictures of one size pixel by pixel, and those of any other two palettes in their order.
pub(super) fn swaps(files: &dyn Files, [old_path, new_path]: &[PathBuf; 2]) -> Result<Vec<(Colour, Colour)>> {
    let (old_name, new_name) = (old_path.display(), new_path.display());
    let pairs = match (Palette::read(files, old_path)?, Palette::read(files, new_path)?) {
        (Palette::Picture(old), Palette::Picture(new)) if old.size() == new.size() => {
            let (old, new) = (old.pixels(), new.pixels());
            let visible = old.iter().zip(new.iter()).filter(|(old, new)| old[3] > 0 && new[3] > 0);
            visible.map(|(old, new)| (Colour::of(*old), Colour::of(*new))).collect::<IndexSet<_>>()
        }
        (old, new) => {
            let (old, new) = (old.into_list(), new.into_list());
            if old.len() != new.len() {
                return Err(error!(
                    "{old_name} has {} colours, but {new_name} has {}; they are paired in order, so give each the same number",
                    old.len(),
                    new.len()
                ));
            }
            old.into_iter().zip(new).collect()
        }
    };
    let mut swaps = IndexMap::new();
    for (old, new) in pairs {
        if let Some(other) = swaps.insert(old, new) {
            return Err(error!(
                "{old} of {old_name} is both {other} and {new} in {new_name}; a colour can become only one other"
            ));
        }
    }
    if swaps.is_empty() {
        return Err(error!("{old_name} and {new_name} hold no colours to pair"));
    }
    Ok(swaps.into_iter().collect())
}

impl Palette {
    fn read(files: &dyn Files, path: &Path) -> Result<Self> {
        if !has_extension(path, &["hex", "gpl"]) {
            return Ok(Self::Picture(load(files, path)?.frames.swap_remove(0)));
        }
        let text = input::read_text(files, path)?;
        let colour_in = if has_extension(path, &["gpl"]) { gimp_colour } else { hex_colour };
        let mut colours = Vec::new();
        for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
            colours.extend(
                colour_in(line.trim()).map_err(|error| error.about(format_args!("line {number}")).in_file(path))?,
            );
        }
        Ok(Self::List(colours))
    }

    /// A picture gives each visible colour once, in reading order.
    fn into_list(self) -> Vec<Colour> {
        match self {
            Self::List(colours) => colours,
            Self::Picture(picture) => {
                let pixels = picture.pixels();
                let colours: IndexSet<_> =
                    pixels.iter().filter(|pixel| pixel[3] > 0).map(|&pixel| Colour::of(pixel)).collect();
                colours.into_iter().collect()
            }
        }
    }
}

fn hex_colour(line: &str) -> Result<Option<Colour>> {
    if line.is_empty() { Ok(None) } else { line.parse().map(Some) }
}

/// A GIMP palette has a heading, comments, and lines of red, green and blue, after which may come alpha and a name.
fn gimp_colour(line: &str) -> Result<Option<Colour>> {
    if line.is_empty()
        || ["GIMP Palette", "Name:", "Columns:", "Channels:", "#"].iter().any(|start| line.starts_with(start))
    {
        return Ok(None);
    }
    let channels: Vec<u8> = line.split_whitespace().take(3).filter_map(|word| word.parse::<u8>().ok()).collect();
    let channels =
        channels.try_into().map_err(|_| error!("write red, green and blue from 0 to 255, like 62 137 72"))?;
    Ok(Some(Colour(channels)))
}
