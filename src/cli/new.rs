//! `blobtile new`.

use std::path::{Path, PathBuf};

use super::shell::path_word;
use super::{Console, Outcome};
use crate::diagnostic::{Result, error};
use crate::disk::{DiskFiles, Out};
use crate::drawing::Projection;
use crate::import::load;
use crate::input::{is_layout_file, layout_named};
use crate::layout::AnyLayout;
use crate::name::Name;
use crate::raster::{Picture, Size};
use crate::spec::{TileSize, Value};
use crate::starter::{Starter, Style, Wishes};

#[derive(clap::Args)]
pub(super) struct Args {
    /// What the terrain is called; the art is NAME.LAYOUT.png
    name: String,
    /// The art's layout: a name from `blobtile layouts`, or a .toml file
    #[arg(long, value_name = "LAYOUT", default_value = "minitiles")]
    from: String,
    /// A whole tile's size; 16, 32x16 for a diamond, or the texture's size, by default
    #[arg(long, value_name = "N|WxH", value_parser = TileSize::parse)]
    tile_size: Option<Size>,
    /// A seamless picture to fill the terrain with
    #[arg(long, value_name = "FILE")]
    texture: Option<PathBuf>,
    /// The map's grid: square, or isometric for art drawn as diamonds
    #[arg(long, value_name = "KIND", default_value = "square", value_parser = Projection::parse)]
    grid: Projection,
    /// How many pixels of a block's sides hang below its ground
    #[arg(long, value_name = "N", default_value = "0")]
    skirt: u32,
    /// Also writes NAME.face.png, a strip so many pixels high to hang below open south sides
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    face_height: Option<u32>,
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
    let wishes = Wishes {
        tile: args.tile_size,
        texture: texture.as_ref(),
        style,
        projection: args.grid,
        skirt: args.skirt,
        face_height: args.face_height,
    };
    let starter = Starter::new(&layout, wishes)?;

    // A built-in layout's name in the file's would overrule a layout file that happens to be called the same.
    let is_ambiguous = is_layout_file(&args.from) && AnyLayout::find(layout.name()).is_some();
    let stem = if is_ambiguous { name.stem().into() } else { format!("{}.{}", name.stem(), layout.name()) };
    let mut files = vec![(format!("{stem}.png"), starter.art.to_plain_png())];
    files.push((format!("{stem}.guide.png"), starter.guide.to_png()));
    files.extend(starter.face.map(|face| (format!("{}.face.png", name.stem()), face.to_plain_png())));
    let paths = Out::new(args.out.as_deref().unwrap_or(Path::new("")), false, []).create(&files)?;

    let (art, guide, tile) = (paths[0].display(), paths[1].display(), starter.tile);
    console.say(&format!("{art}: {}, {tile} tiles; {guide} explains it", layout.name()));
    console.note(starter.notes);
    let arguments = arguments_to_read(args, &paths, tile);
    console
        .say(&format!("See it as you paint:\n  blobtile preview {arguments}\nMake its pack:\n  blobtile {arguments}"));
    Ok(())
}

/// What another command must be told to read the art. `paths` are those of the art, the guide and any face.
fn arguments_to_read(args: &Args, paths: &[PathBuf], tile: Size) -> String {
    let mut arguments = path_word(&paths[0]);
    if is_layout_file(&args.from) {
        arguments += &format!(" --from {}", path_word(Path::new(&args.from)));
    }
    if args.grid != Projection::Square {
        arguments += &format!(" --grid {}", args.grid.key());
    }
    // An unusual size could be taken for smaller tiles with padding.
    if tile.width != tile.height || !tile.width.is_multiple_of(8) || args.grid != Projection::Square {
        arguments += &format!(" --tile-size {tile}");
    }
    if args.skirt > 0 {
        arguments += &format!(" --skirt {}", args.skirt);
    }
    if let Some(face) = paths.get(2) {
        arguments += &format!(" --face {}", path_word(face));
    }
    arguments
}

/// Reads a texture, taking the first frame of an animation.
fn texture(path: &Path) -> Result<Picture> {
    let texture = load(&DiskFiles, path)?.frames.swap_remove(0);
    if texture.is_blank() { Err(error!("the texture is wholly transparent; choose another")) } else { Ok(texture) }
}
