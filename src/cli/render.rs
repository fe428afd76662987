//! `blobtile render`.

use std::path::{Path, PathBuf};

use super::art::{ArtArgs, OutArgs, destination};
use super::console::print;
use super::{Console, Outcome};
use crate::error::{Result, error, gather};
use crate::map::file::{MAX_CELLS, MapFile};
use crate::map::{AutotileMap, EMPTY, Outside};
use crate::project::{Finished, Value, has_extension, read_file};
use crate::raster::Size;
use crate::render::Scene;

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
    outside: Outside,
    /// The values of empty cells, as in 0,-1; in a text map, their characters
    #[arg(long, value_name = "VALUE", requires = "map", allow_hyphen_values = true)]
    empty: Option<String>,
    /// Draws a random Wang tiling of this many tiles instead of a map
    #[arg(long, value_name = "WxH", value_parser = Size::parse, conflicts_with_all = ["map", "outside"])]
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

pub(super) fn run(args: &Args, console: &Console) -> Outcome {
    if let Some(size) = args.wang.filter(|size| size.area() as u64 > MAX_CELLS) {
        return Err(error!("--wang {size} is past the limit of {MAX_CELLS} cells").into());
    }
    let plans = args.art.plans_or_packs(&console.invocation)?;
    let mut map = match &args.map {
        Some(path) => {
            let MapFile { map, empty } =
                read_map(path, args.empty.as_deref()).map_err(|error| error.about(path.display()))?;
            let hint = if map.cells().contains(&EMPTY) { "" } else { ", but it has none; --empty names others" };
            console.say(&format!("{}: {}x{} cells; {empty}{hint}", path.display(), map.width(), map.height()));
            map
        }
        None => AutotileMap::sample(),
    };
    if args.outside != Outside::Empty {
        // Changing the map's rule would record its whole edge as edited, which on a thin map takes much memory.
        map = AutotileMap::from_cells(map.width(), map.height(), map.cells().to_vec(), args.outside)?;
    }

    let out = args.out.open(&plans, args.map.as_deref());
    console.batch(&plans, |plan| {
        plan.terrains()?.try_map(|terrains, _| match (args.indices, &terrains[..]) {
            (true, [terrain]) if plans.len() == 1 => {
                let scene = args.scene(&map, terrain).map_err(|error| terrain.source.blame(error))?;
                scene.to_csv(&terrain.tileset.weights, args.seed).try_for_each(print)?;
                Ok("stdout".into())
            }
            (true, _) => Err(error!(
                "--indices prints one terrain's map, but the art holds several; give one, or pick a block with --crop"
            )
            .into()),
            (false, _) => {
                let pictures = gather(terrains.iter().map(|terrain| {
                    let png = args.picture(&map, terrain).map_err(|error| terrain.source.blame(error));
                    png.map(|png| (args.art.picture_name(plan, &terrain.name, "map"), png))
                }))?;
                Ok(destination(&out.write(&pictures)?))
            }
        })
    })
}

impl Args {
    fn scene(&self, map: &AutotileMap, terrain: &Finished<'_>) -> Result<Scene> {
        match self.wang {
            Some(size) => Scene::of_wang(size, self.seed, &terrain.source.settings.to),
            None => Scene::of_map(map, &terrain.source.settings.to),
        }
    }

    /// A picture past the limits is refused before its tiles are chosen.
    fn picture(&self, map: &AutotileMap, terrain: &Finished<'_>) -> Result<Vec<u8>> {
        let size = self.wang.unwrap_or(Size::new(map.width(), map.height()));
        Scene::measure(terrain.tileset.cut.tile, size.width, size.height).map_err(|error| match &self.map {
            Some(path) => error.about(path.display()),
            None => error.about(if self.wang.is_some() { "--wang" } else { "the map" }),
        })?;
        self.scene(map, terrain)?.to_png(&terrain.tileset, self.frame, self.seed)
    }
}

fn read_map(path: &Path, empty: Option<&str>) -> Result<MapFile> {
    let read = if has_extension(path, &["csv", "tsv"]) { MapFile::from_csv } else { MapFile::from_text };
    read(&read_file(path)?, empty)
}
