//! `blobtile render`.

use std::path::{Path, PathBuf};

use super::art::{ArtArgs, OutArgs, destination};
use super::console::{Report, print};
use super::{Console, Outcome};
use crate::diagnostic::{Result, error, gather};
use crate::disk::DiskFiles;
use crate::input::{self, has_extension};
use crate::map::file::{MAX_CELLS, MapFile};
use crate::map::{AutotileMap, EMPTY, Outside};
use crate::pipeline::{Composed, Composition, compose};
use crate::raster::Size;
use crate::render::TiledMap;
use crate::spec::{self, PackSpec};
use crate::tileset::{Kind, Tileset};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    out: OutArgs,
    /// The map: text with a character for each cell, or a .csv; by default one that shows all 47 tiles
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Prints each cell's index in the sheet as CSV instead, -1 for empty
    #[arg(long)]
    indices: bool,
    /// What lies past the map's edge
    #[arg(long, value_enum, default_value_t, value_name = "RULE")]
    outside: Edge,
    /// The values of empty cells, as in 0,-1; in a text map, their characters
    #[arg(long, value_name = "VALUE", requires = "map", allow_hyphen_values = true)]
    empty: Option<String>,
    /// Draws a random Wang tiling of this many tiles instead of a map
    #[arg(long, value_name = "WxH", value_parser = spec::size, conflicts_with_all = ["map", "outside"])]
    wang: Option<Size>,
    /// Decides the variants, and the Wang tiling
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The frame of an animation to draw, from 0
    #[arg(long, value_name = "N", default_value_t = 0)]
    frame: u32,
    #[command(flatten)]
    art: ArtArgs,
}

/// What lies past a map's edge, as the flag spells it.
#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Edge {
    /// Nothing, so terrain at the edge gets a border.
    #[default]
    Empty,
    /// Terrain, which every cell at the edge joins.
    Terrain,
    /// The opposite edge of the map.
    Wrap,
}

pub(super) fn run(args: &Args, console: &Console) -> Outcome {
    if let Some(size) = args.wang.filter(|size| size.area() as u64 > MAX_CELLS) {
        return Err(error!("--wang {size} is past the limit of {MAX_CELLS} cells").into());
    }
    let specs = args.art.specs_or_packs(&console.invocation)?;
    let mut map = None;
    if let Some(path) = &args.map {
        let MapFile { map: read, empty } =
            read_map(path, args.empty.as_deref()).map_err(|error| error.in_file(path))?;
        let hint = if read.cells().contains(&EMPTY) { "" } else { ", but it has none; --empty names others" };
        console.say(&format!("{}: {}x{} cells; {empty}{hint}", path.display(), read.width(), read.height()));
        map = Some(read);
    }
    let map = map.as_ref();

    let out = args.out.open(&specs, args.map.as_deref());
    let outcome = console.batch(&specs, |spec| {
        let composition = compose(spec, &DiskFiles)?;
        out.protect(composition.inputs());
        let sheets = paintable(&composition);
        if sheets.is_empty() && (args.indices || args.map.is_some() || args.wang.is_some()) {
            return Err(spec.blame(error!("its terrains have no tiles of their own, so only its own scene can be drawn")).into());
        }
        if args.indices {
            let ([terrain], [_]) = (&sheets[..], &specs[..]) else {
                let several = "--indices prints one terrain's map, but the art holds several; give one, or pick a block with --crop";
                return Err(error!("{several}").into());
            };
            let tiled = args.tiled(map, spec, &terrain.tileset).map_err(|error| composition.blame(terrain, error))?;
            tiled.to_csv(args.seed).try_for_each(print)?;
            return Ok(Report::new(&composition, composition.notes(), "stdout"));
        }
        let mut pictures = gather(sheets.iter().map(|terrain| {
            let png = args.picture(map, spec, &terrain.tileset).map_err(|error| composition.blame(terrain, error));
            png.map(|png| (args.art.picture_name(spec, &terrain.name, "map"), png))
        }))?;
        if args.map.is_none() && args.wang.is_none() && (args.art.manifest().is_some() || sheets.is_empty()) {
            pictures.push((format!("{}.scene.png", spec.name.stem()), composition.scene(args.frame)?.to_png()));
        }
        Ok(Report::new(&composition, composition.notes(), &destination(&out.write(&pictures)?)))
    });
    console.note(out.take_notes());
    outcome
}

/// The sheets that a map can be drawn with. Terrains that meet are drawn together, and loose tiles not at all.
fn paintable(composition: &Composition) -> Vec<&Composed> {
    let all = &composition.terrains;
    let met: Vec<_> =
        all.iter().filter(|own| own.tileset.meeting.is_some()).flat_map(|set| &set.tileset.terrains).collect();
    let is_paintable = |own: &&Composed| match own.tileset.kind {
        Kind::Terrain | Kind::Fill => !met.contains(&&own.name),
        Kind::Set | Kind::Loose => own.tileset.meeting.is_some(),
    };
    all.iter().filter(is_paintable).collect()
}

impl Args {
    /// The user's map or the sample, with as many terrains as a tileset has.
    fn map_for(&self, map: Option<&AutotileMap>, spec: &PackSpec, tileset: &Tileset) -> AutotileMap {
        let terrains = tileset.terrains.len().max(2);
        let outside = [Outside::Empty, Outside::Terrain, Outside::Wrap][self.outside as usize];
        match map {
            Some(map) => map.renumbered(terrains as u8 - 1, outside),
            None if tileset.meeting.is_some() => AutotileMap::meeting_sample(terrains).renumbered(u8::MAX, outside),
            None => spec.options.sample_for(tileset.matching).map().renumbered(1, outside),
        }
    }

    fn tiled<'a>(&self, map: Option<&AutotileMap>, spec: &PackSpec, tileset: &'a Tileset) -> Result<TiledMap<'a>> {
        match self.wang {
            Some(size) => TiledMap::of_wang(size, self.seed, tileset),
            None => TiledMap::of_map(&self.map_for(map, spec, tileset), tileset),
        }
    }

    /// A picture past the limits is refused before its tiles are chosen.
    fn picture(&self, map: Option<&AutotileMap>, spec: &PackSpec, tileset: &Tileset) -> Result<Vec<u8>> {
        if let Some(size) = self.wang.or(map.map(|map| Size::new(map.width(), map.height()))) {
            let subject = self.map.as_ref().map_or("--wang".into(), |path| path.display().to_string());
            TiledMap::measure(tileset.shape, size.width, size.height).map_err(|error| error.about(subject))?;
        }
        self.tiled(map, spec, tileset)?.to_png(self.frame, self.seed)
    }
}

fn read_map(path: &Path, empty: Option<&str>) -> Result<MapFile> {
    let read = if has_extension(path, &["csv", "tsv"]) { MapFile::numbered_csv } else { MapFile::numbered_text };
    read(&input::read(&DiskFiles, path)?, empty)
}
