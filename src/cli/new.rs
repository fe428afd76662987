//! `blobtile new`.

use std::path::{Path, PathBuf};

use super::shell::path_word;
use super::{Console, Outcome};
use crate::diagnostic::{Result, error};
use crate::disk::{DiskFiles, Out};
use crate::import::load;
use crate::input::{is_layout_file, layout_named};
use crate::layout::AnyLayout;
use crate::name::Name;
use crate::raster::{Picture, Size};
use crate::spec::{TileSize, Value};
use crate::starter::{Starter, Style};

#[derive(clap::Args)]
pub(super) struct Args {
    /// What the terrain is called; the art is NAME.LAYOUT.png
    name: String,
    /// The art's layout: a name from `blobtile layouts`, or a .toml file
    #[arg(long, value_name = "LAYOUT", default_value = "minitiles")]
    from: String,
    /// A whole tile's size; 16, or the texture's size, by default
    #[arg(long, value_name = "N|WxH", value_parser = TileSize::parse)]
    tile_size: Option<Size>,
    /// A seamless picture to fill the terrain with
    #[arg(long, value_name = "FILE")]
    texture: Option<PathBuf>,
    /// The radius of outer corners, in pixels; a quarter of a tile by default
    #[arg(long, value_name = "N")]
    radius: Option<u32>,
    /// The clear pixels between the terrain and a tile's open sides; a sixteenth of a tile by default
    #[arg(long, value_name = "N")]
    inset: Option<u32>,
    /// The width of the dark outline, in pixels; 0 for neither outline nor bevel
    #[arg(long, value_name = "N")]
    outline: Option<u32>,
    /// The folder for the art and its guide, instead of the current one
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub(super) fn run(args: &Args, console: &Console) -> Outcome {
    let name: Name = args.name.strip_suffix(".png").unwrap_or(&args.name).parse()?;
    let layout = layout_named(&DiskFiles, &args.from)?;
    let texture = args.texture.as_deref().map(|path| texture(path).map_err(|error| error.in_file(path))).transpose()?;
    let style = Style { inset: args.inset, radius: args.radius, outline: args.outline };
    let starter = Starter::new(&layout, args.tile_size, texture.as_ref(), style)?;

    // A built-in layout's name in the file's would overrule a layout file that happens to be called the same.
    let is_own_layout = is_layout_file(&args.from);
    let is_ambiguous = is_own_layout && AnyLayout::find(layout.name()).is_some();
    let stem = if is_ambiguous { name.stem().into() } else { format!("{}.{}", name.stem(), layout.name()) };
    let files =
        [(format!("{stem}.png"), starter.art.to_plain_png()), (format!("{stem}.guide.png"), starter.guide.to_png())];
    let paths = Out::new(args.out.as_deref().unwrap_or(Path::new("")), false, []).create(&files)?;

    let (art, guide, tile) = (paths[0].display(), paths[1].display(), starter.tile);
    console.say(&format!("{art}: {}, {tile} tiles; {guide} explains it", layout.name()));
    console.note(starter.notes);
    let mut arguments = path_word(&paths[0]);
    if is_own_layout {
        arguments += &format!(" --from {}", path_word(Path::new(&args.from)));
    }
    if tile.width != tile.height {
        arguments += &format!(" --tile-size {tile}");
    }
    console
        .say(&format!("See it as you paint:\n  blobtile preview {arguments}\nMake its pack:\n  blobtile {arguments}"));
    Ok(())
}

/// Reads a texture, taking the first frame of an animation.
fn texture(path: &Path) -> Result<Picture> {
    let texture = load(&DiskFiles, path)?.frames.swap_remove(0);
    if texture.is_blank() { Err(error!("the texture is wholly transparent; choose another")) } else { Ok(texture) }
}
