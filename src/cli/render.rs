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
use crate::pipeline::compose;
use crate::raster::Size;
use crate::render::TiledMap;
use crate::spec;
use crate::tileset::Tileset;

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
    let mut map = match &args.map {
        Some(path) => {
            let MapFile { map, empty } = read_map(path, args.empty.as_deref()).map_err(|error| error.in_file(path))?;
            let hint = if map.cells().contains(&EMPTY) { "" } else { ", but it has none; --empty names others" };
            console.say(&format!("{}: {}x{} cells; {empty}{hint}", path.display(), map.width(), map.height()));
            map
        }
        None => AutotileMap::sample(),
    };
    let outside = [Outside::Empty, Outside::Terrain, Outside::Wrap][args.outside as usize];
    if outside != Outside::Empty {
        // Changing the map's rule would record its whole edge as edited, which on a thin map takes much memory.
        map = AutotileMap::from_cells(map.width(), map.height(), map.cells().to_vec(), outside)?;
    }

    let out = args.out.open(&specs, args.map.as_deref());
    let outcome = console.batch(&specs, |spec| {
        let composition = compose(spec, &DiskFiles)?;
        if args.indices {
            let ([terrain], [_]) = (&composition.terrains[..], &specs[..]) else {
                let several = "--indices prints one terrain's map, but the art holds several; give one, or pick a block with --crop";
                return Err(error!("{several}").into());
            };
            let tiled = args.tiled(&map, &terrain.tileset).map_err(|error| composition.blame(terrain, error))?;
            tiled.to_csv(args.seed).try_for_each(print)?;
            return Ok(Report::new(&composition, composition.notes(), "stdout"));
        }
        let pictures = gather(composition.terrains.iter().map(|terrain| {
            let png = args.picture(&map, &terrain.tileset).map_err(|error| composition.blame(terrain, error));
            png.map(|png| (args.art.picture_name(spec, &terrain.name, "map"), png))
        }))?;
        Ok(Report::new(&composition, composition.notes(), &destination(&out.write(&pictures)?)))
    });
    console.note(out.take_notes());
    outcome
}

impl Args {
    fn tiled<'a>(&self, map: &AutotileMap, tileset: &'a Tileset) -> Result<TiledMap<'a>> {
        match self.wang {
            Some(size) => TiledMap::of_wang(size, self.seed, tileset),
            None => TiledMap::of_map(map, tileset),
        }
    }

    /// A picture past the limits is refused before its tiles are chosen.
    fn picture(&self, map: &AutotileMap, tileset: &Tileset) -> Result<Vec<u8>> {
        let size = self.wang.unwrap_or(Size::new(map.width(), map.height()));
        TiledMap::measure(tileset.cut.tile, size.width, size.height).map_err(|error| match &self.map {
            Some(path) => error.about(path.display()),
            None => error.about(if self.wang.is_some() { "--wang" } else { "the map" }),
        })?;
        self.tiled(map, tileset)?.to_png(self.frame, self.seed)
    }
}

fn read_map(path: &Path, empty: Option<&str>) -> Result<MapFile> {
    let read = if has_extension(path, &["csv", "tsv"]) { MapFile::from_csv } else { MapFile::from_text };
    read(&input::read(&DiskFiles, path)?, empty)
}
