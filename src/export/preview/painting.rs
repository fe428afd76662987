//! All that a page needs in order to paint with a pack. The page's types are generated from these.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde::Serialize;

use super::samples::{SAMPLES, Sample, example};
use super::tables::{self, MapLayer, Table};
use crate::autotile::{Corner, QuarterKind};
use crate::drawing::{Layer, Projection, quarter_shown};
use crate::export::{PackModel, PackSheet};
use crate::layout::Cell;
use crate::raster::{Rect, Size};
use crate::tileset::{Kind, Tile};

/// A pack, as a page paints with it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Painting {
    name: String,
    /// Its tile size, layout and credits, in one line.
    about: String,
    grid: MapGrid,
    /// Lowest first.
    pub(crate) terrains: Vec<PaintedTerrain>,
    pub(crate) sheets: Vec<PaintedSheet>,
    /// In the order in which they are drawn.
    layers: Vec<MapLayer>,
    tables: Vec<Table>,
    /// The names of the kinds of quarter.
    kinds: [&'static str; QuarterKind::ALL.len()],
    samples: &'static [Sample],
    /// The size of the example map, which a pack of several terrains has.
    example: Option<[u32; 2]>,
}

/// How tiles lie on a map.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
struct MapGrid {
    /// The step in pixels to the next column, and to the next row.
    across: [i32; 2],
    down: [i32; 2],
    /// Whether tiles lie where four cells meet.
    is_dual: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Terrain"))]
pub(crate) struct PaintedTerrain {
    /// What is painted with it goes by this.
    pub(crate) id: String,
    name: String,
    /// The terrain that it is drawn over.
    base: Option<usize>,
    /// Its cells in the example map, counted in reading order.
    example: Vec<u32>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Sheet"))]
pub(crate) struct PaintedSheet {
    name: String,
    /// Its colours, and in the studio its normals, as `data:` addresses.
    pub(crate) png: String,
    normal: Option<String>,
    frame_ms: Vec<u32>,
    /// The size of a tile's picture, which may hang below its cell.
    tile: [u32; 2],
    /// From the first corner of a cell to the top left of that picture.
    offset: [i32; 2],
    /// The columns of one frame, and the pixels of the first.
    columns: u32,
    first_frame: [u32; 4],
    tiles: Vec<PaintedTile>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Tile"))]
struct PaintedTile {
    slot: u32,
    /// The slot of the tile that it is a variant of, or its own.
    original: u32,
    weight: f64,
    /// The neighbours that its rule asks for.
    pattern: u8,
    /// Its mask in the pack's table, if that is another.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    mask: Option<u8>,
    /// A digit for each quarter, which is a place in `kinds`, or a dash where there is no terrain.
    kinds: String,
    /// Its top left pixel in each frame.
    at: Vec<[u32; 2]>,
    /// Its collision polygons.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    shapes: Option<Vec<Vec<(f64, f64)>>>,
}

impl Painting {
    pub(crate) fn new(pack: &PackModel) -> Self {
        let (example, cells) = example(pack).unzip();
        let mut cells = cells.into_iter().flatten();
        let mut terrains = Vec::new();
        for terrain in &pack.terrains {
            let (name, example) = (terrain.name.text().to_owned(), cells.next().unwrap_or_default());
            terrains.push(PaintedTerrain { id: name.clone(), name, base: terrain.base, example });
        }
        let (layers, tables) = tables::layers(pack);
        let [width, height] = pair(pack.cell).map(|side| side as i32);
        let (across, down) = match pack.projection {
            Projection::Square => ([width, 0], [0, height]),
            Projection::Isometric => ([width / 2, height / 2], [-width / 2, height / 2]),
        };
        Self {
            name: pack.name.text().into(),
            about: about(pack),
            grid: MapGrid { across, down, is_dual: pack.is_dual() },
            terrains,
            sheets: pack.sheets.iter().map(PaintedSheet::new).collect(),
            layers,
            tables,
            kinds: QuarterKind::ALL.map(QuarterKind::name),
            samples: SAMPLES,
            example,
        }
    }

    /// A pack's own page has no light, so it leaves the normals out.
    pub(crate) fn with_normals(mut self, pack: &PackModel) -> Self {
        for (painted, sheet) in self.sheets.iter_mut().zip(&pack.sheets) {
            let normals = sheet.pictures.iter().find(|(layer, _)| *layer == Layer::Normal);
            painted.normal = normals.map(|(_, png)| data_url(png));
        }
        self
    }
}

impl PaintedSheet {
    fn new(sheet: &PackSheet) -> Self {
        let (geometry, shape) = (sheet.geometry, sheet.tileset.shape);
        let (first, last) = (geometry.place(0, 0), geometry.place(geometry.columns * geometry.rows - 1, 0));
        let first_frame = Size::new(last.x + last.size.width - first.x, last.y + last.size.height - first.y);
        let is_painted = |tile: &&Tile| tile.rule.is_some() || sheet.tileset.kind == Kind::Loose;
        Self {
            name: sheet.name.text().into(),
            png: data_url(sheet.png()),
            normal: None,
            frame_ms: sheet.frame_ms().into(),
            tile: pair(geometry.tile),
            offset: [-(shape.project(0.0, 0.0).0 as i32), 0],
            columns: geometry.columns,
            first_frame: numbers(first_frame.at(first.x, first.y)),
            tiles: sheet.tileset.tiles.iter().filter(is_painted).map(|tile| PaintedTile::new(tile, sheet)).collect(),
        }
    }
}

impl PaintedTile {
    fn new(tile: &Tile, sheet: &PackSheet) -> Self {
        let (tileset, pattern) = (&sheet.tileset, tile.rule.map_or(0, |rule| rule.pattern().0));
        let places = (0..sheet.geometry.frames).map(|frame| sheet.geometry.place(tile.slot, frame));
        Self {
            slot: tile.slot,
            // A brush of loose tiles scatters them, as if they were variants.
            original: if tileset.kind == Kind::Loose { tileset.tiles[0].slot } else { tile.original },
            weight: tile.weight,
            pattern,
            mask: tile.cell.mask().map(|mask| mask.0).filter(|&mask| mask != pattern),
            kinds: if tileset.kind == Kind::Terrain { kinds_in(tile.cell) } else { String::new() },
            at: places.map(|place| [place.x, place.y]).collect(),
            shapes: (!tile.shapes.is_empty()).then(|| tile.shapes.clone()),
        }
    }
}

/// A size as pages take it.
pub(crate) fn pair(size: Size) -> [u32; 2] {
    [size.width, size.height]
}

/// A rectangle as pages take it.
pub(crate) fn numbers(rect: Rect) -> [u32; 4] {
    [rect.x, rect.y, rect.size.width, rect.size.height]
}

pub(crate) fn data_url(png: &[u8]) -> String {
    let mut url = String::from("data:image/png;base64,");
    BASE64_STANDARD.encode_string(png, &mut url);
    url
}

fn about(pack: &PackModel) -> String {
    let (credits, tile) = (&pack.credits, pack.cell);
    let facts = [
        Some(format!("{}×{} px tiles", tile.width, tile.height)),
        Some(format!("{} layout", pack.layout.name())),
        credits.version.as_ref().map(|version| format!("version {version}")),
        credits.author.as_ref().map(|author| format!("by {author}")),
        credits.license.clone(),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn kinds_in(cell: Cell) -> String {
    let digit = |corner| {
        quarter_shown(cell, corner).map_or('-', |(blob, corner)| char::from(b'0' + blob.mask().quarter(corner) as u8))
    };
    Corner::ALL.into_iter().map(digit).collect()
}
