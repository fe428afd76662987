//! `blobtile scan`.

use std::path::{Component, Path, PathBuf};

use super::art::OutArgs;
use super::console::print;
use super::shell::path_word;
use super::{Console, Outcome};
use crate::diagnostic::{Diagnostic, Error, Result, error};
use crate::disk::DiskFiles;
use crate::import::load;
use crate::import::scan::{Hints, Report, Scanned, manifest, scan};
use crate::import::tileset_file::{Imported, is_tileset, says_so_itself};
use crate::name::Name;
use crate::spec::{Options, TerrainOptions, TerrainSpec};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A picture with any number of terrains, or a Tiled or Godot tileset
    file: PathBuf,
    #[command(flatten)]
    out: OutArgs,
    /// Prints the terrains and their tiles as JSON
    #[arg(long)]
    json: bool,
    /// What the outputs are called; by default the file's name
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
    /// A tile's size; found in the picture by default
    #[arg(long, value_name = "N|WxH", value_parser = checked("tile-size"))]
    tile_size: Option<String>,
    /// The pixels between tiles; found in the picture by default
    #[arg(long, value_name = "N", value_parser = checked("gap"))]
    gap: Option<String>,
    /// The pixels above and to the left of the first tile; found in the picture by default
    #[arg(long, value_name = "N", value_parser = checked("margin"))]
    margin: Option<String>,
    /// The part of the picture to scan, in pixels
    #[arg(long, value_name = "X,Y,W,H", value_parser = checked("crop"))]
    crop: Option<String>,
    /// A colour to make transparent
    #[arg(long, value_name = "RRGGBB", value_parser = checked("transparent"))]
    transparent: Option<String>,
}

/// Lets through the texts that the option of this name takes in other commands.
fn checked(key: &'static str) -> impl Fn(&str) -> Result<String> + Clone {
    move |text| Options::default().set(key, text).map(|()| text.into())
}

impl Args {
    fn options(&self) -> Result<Options> {
        let mut options = Options::default();
        let texts = [
            ("tile-size", &self.tile_size),
            ("gap", &self.gap),
            ("margin", &self.margin),
            ("crop", &self.crop),
            ("transparent", &self.transparent),
        ];
        for (key, text) in texts {
            text.iter().try_for_each(|text| options.set(key, text))?;
        }
        Ok(options)
    }
}

pub(super) fn run(args: &Args, console: &Console) -> Outcome {
    let name = args.name.as_deref().map_or_else(|| TerrainSpec::new(&args.file).terrain_name(), str::parse)?;
    let out = args.out.open(&[], Some(&args.file));
    let art = path_from(&out.folder, &args.file)?;
    let (report, manifest) = match is_tileset(&args.file) {
        true => scan_tileset(args, &name, &art, console).map_err(|error| error.in_file(&args.file))?,
        false => scan_picture(args, &name, &art)?,
    };
    if report.terrains().next().is_none() {
        if args.json {
            print(format!("{:#}\n", report.json(None)))?;
        }
        return Err(nothing_found(args).into());
    }
    out.protect(report.pictures.iter().map(|scanned| &*scanned.path));
    let paths = out.write(&[
        (format!("{}.scan.png", name.stem()), report.picture().to_png()),
        (format!("{}.toml", name.stem()), manifest.into_bytes()),
    ])?;
    say_report(&report, &args.file, &paths[0], &paths[1], console);
    console.note(out.take_notes());
    if args.json { print(format!("{:#}\n", report.json(Some(&paths[1])))) } else { Ok(()) }
}

/// The report and the manifest's text. `art` is the picture's path from the manifest's folder.
fn scan_picture(args: &Args, name: &Name, art: &str) -> Result<(Report, String)> {
    let options = args.options()?;
    let TerrainOptions { tile_size, gap, crop, transparent, .. } = options.terrain;
    let mut file = load(&DiskFiles, &args.file)?;
    if let Some(key) = transparent {
        file.clear_colour(key);
    }

    let hints = Hints { tile_size, gap, margin: options.pack.margin, crop, is_animated: file.frames.len() > 1 };
    let picture = file.frames.swap_remove(file.frames.iter().position(|frame| !frame.is_blank()).unwrap_or(0));
    let terrains = scan(&picture, &hints).map_err(|error| error.in_file(&args.file))?;
    let scanned = Scanned::numbered(&args.file, picture, name, terrains);
    let manifest = manifest::of_picture(name, art, &scanned.terrains, transparent);
    Ok((Report { pictures: vec![scanned] }, manifest))
}

/// The same for a tileset.
fn scan_tileset(args: &Args, name: &Name, art: &str, console: &Console) -> Result<(Report, String)> {
    let mut options = args.options()?;
    let transparent = options.terrain.transparent.take();
    if let Some((key, _)) = options.terrain.texts().into_iter().chain(options.pack.texts()).next() {
        return Err(says_so_itself(key));
    }
    let imported = Imported::read(&args.file, transparent, &DiskFiles)?;
    console.note(imported.left_out()?.map(|note| Diagnostic::new(note).in_file(&args.file)));
    Ok((imported.report(), manifest::of_tileset(name, art, &imported.packs(name, None)?, transparent)))
}

fn nothing_found(args: &Args) -> Error {
    let advice = match args.tile_size {
        None => "if you know the size of its tiles, give `tile-size`",
        Some(_) => "if it holds one, write a layout file for it; `blobtile layouts island` shows what such a file says",
    };
    error!("no terrain was found; {advice}").in_file(&args.file)
}

fn say_report(report: &Report, file: &Path, picture: &Path, manifest: &Path, console: &Console) {
    let (all, sure) = (report.terrains().count(), report.terrains().filter(|(_, terrain)| terrain.is_sure()).count());
    let count = if all == 1 { "1 terrain".into() } else { format!("{all} terrains") };
    console.say(&format!("{}: {count} -> {}, {}", file.display(), picture.display(), manifest.display()));
    for (number, (name, terrain)) in (1..).zip(report.terrains()) {
        console.say(&format!("{number:4}  {name}: {}", terrain.summary()));
        terrain.doubt.iter().for_each(|doubt| console.say(&format!("        not sure: {doubt}")));
        terrain.notes.iter().for_each(|note| console.say(&format!("        {note}")));
    }
    console.say(match sure {
        0 => "Look at the picture, take the # off the right terrains and their pack in the manifest, and then run:",
        _ if sure < all => "Those that are not sure stand in the manifest as comments. Build the others:",
        _ => "Build:",
    });
    console.say(&format!("  blobtile build {}", path_word(manifest)));
}

/// A file's path from a folder that may not exist yet, with the slashes that every system reads.
fn path_from(folder: &Path, file: &Path) -> Result<String> {
    let (folder, real_file) = (real_path(folder), real_path(file));
    let shared = folder.components().zip(real_file.components()).take_while(|(a, b)| a == b).count();
    let way_up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let path: PathBuf =
        if shared == 0 { real_file.clone() } else { way_up.chain(real_file.components().skip(shared)).collect() };
    let text =
        path.to_str().ok_or_else(|| error!("its path is not Unicode, so no manifest can name it").in_file(file))?;
    Ok(if shared == 0 { text.into() } else { text.replace(std::path::MAIN_SEPARATOR, "/") })
}

/// The path from the root, with the links in its folders followed as far as they exist.
fn real_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let real = |folder: &Path| Some(folder.canonicalize().ok()?.join(path.strip_prefix(folder).ok()?));
    path.ancestors().filter(|folder| folder.is_dir()).find_map(real).unwrap_or_else(|| path.clone())
}
