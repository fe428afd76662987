//! A tileset's tiles by their ids: where each lies, and what its `<tile>` element adds.

use std::collections::{BTreeMap, HashSet};

use roxmltree::Node;

use super::shapes;
use super::xml::{child, children, fault, number, real};
use crate::diagnostic::Result;
use crate::drawing::{Data, Datum, checked_tile};
use crate::import::tileset_file::{MapGrid, Pictures, Place, Tile};
use crate::raster::Size;

pub(super) const OTHER_PROPERTIES: &str = "properties that are classes, lists or objects";

pub(super) struct Tiles<'a, 'p> {
    pub(super) grid: MapGrid,
    /// The one picture that all tiles are cut from. In a collection of images, each tile names its own instead.
    sheet: Option<Sheet>,
    elements: BTreeMap<u32, Node<'a, 'a>>,
    /// The `<tileoffset>`.
    offset: (f64, f64),
    /// Each tile that was asked for, so that none is read twice however many sets share it.
    read: BTreeMap<u32, Option<Tile>>,
    /// The ids of those tiles and of their frames.
    used: HashSet<u32>,
    pictures: &'a mut Pictures<'p>,
}

#[derive(Clone, Copy)]
struct Sheet {
    picture: usize,
    tile: Size,
    margin: u32,
    spacing: u32,
    columns: u32,
    rows: u32,
}

impl Sheet {
    fn new(root: Node, image: Node, tile: Size, pictures: &mut Pictures) -> Result<Self> {
        checked_tile(tile.width.into(), tile.height.into(), "its tiles are")?;
        let (margin, spacing): (u32, u32) =
            (number::<u16>(root, "margin", 0)?.into(), number::<u16>(root, "spacing", 0)?.into());
        let picture = open(image, pictures)?;
        // Tiled counts the cells of the picture as it is now, whatever the file says of its size and columns.
        let size = pictures.size(picture);
        let count = |length: u32, side: u32| (length + spacing).saturating_sub(margin) / (side + spacing);
        let (columns, rows) = (count(size.width, tile.width), count(size.height, tile.height));
        let stated = number(root, "columns", columns)?;
        if stated != columns && number(image, "width", size.width)? != size.width {
            let message = format!(
                "the tileset was saved with {stated} columns, but its picture is now {size}, which makes {columns}; \
                 open it in Tiled, let Tiled adjust the tiles, and save it"
            );
            return Err(fault(image, message));
        }
        Ok(Self { picture, tile, margin, spacing, columns, rows })
    }

    fn place(self, id: u32) -> Option<Place> {
        let (column, row) = (id.checked_rem(self.columns)?, id / self.columns);
        if row >= self.rows {
            return None;
        }
        let (x, y) = (column * (self.tile.width + self.spacing), row * (self.tile.height + self.spacing));
        Some(Place { picture: self.picture, area: self.tile.at(self.margin + x, self.margin + y) })
    }
}

impl<'a, 'p> Tiles<'a, 'p> {
    pub(super) fn new(root: Node<'a, 'a>, tile: Size, grid: MapGrid, pictures: &'a mut Pictures<'p>) -> Result<Self> {
        let sheet = child(root, "image").map(|image| Sheet::new(root, image, tile, pictures)).transpose()?;
        let mut elements = BTreeMap::new();
        for element in children(root, "tile") {
            elements.insert(number(element, "id", 0)?, element);
        }
        let offset = match child(root, "tileoffset") {
            Some(offset) => (real(offset, "x", 0.0)?, real(offset, "y", 0.0)?),
            None => (0.0, 0.0),
        };
        Ok(Self { grid, sheet, elements, offset, read: BTreeMap::new(), used: HashSet::new(), pictures })
    }

    /// The tile with an id, upright and without marks, or `None` if the pictures have no such tile.
    pub(super) fn get(&mut self, id: u32) -> Result<Option<&Tile>> {
        if !self.read.contains_key(&id) {
            let tile = self.read_tile(id)?;
            self.read.insert(id, tile);
        }
        Ok(self.read[&id].as_ref())
    }

    /// The ids of the tiles on which a property has a value.
    pub(super) fn ids_with(&self, name: &str, value: &Datum) -> Result<Vec<u32>> {
        let mut ids = Vec::new();
        for (&id, &element) in &self.elements {
            if properties(element)?.0.get(name) == Some(value) {
                ids.push(id);
            }
        }
        Ok(ids)
    }

    /// How many tiles show something and were never asked for.
    pub(super) fn count_unused(&self) -> usize {
        let Some(sheet) = self.sheet else {
            return self.elements.keys().filter(|id| !self.used.contains(id)).count();
        };
        let unused = (0..sheet.columns * sheet.rows).filter(|id| !self.used.contains(id));
        unused.filter_map(|id| sheet.place(id)).filter(|&place| !self.pictures.crop(place).is_blank()).count()
    }

    fn read_tile(&mut self, id: u32) -> Result<Option<Tile>> {
        let Some(place) = self.place(id)? else { return Ok(None) };
        let mut tile = Tile::at(place);
        // Tiled stands a tile on its cell's bottom left corner.
        let overhang = |side: u32, cell: u32| (f64::from(side) - f64::from(cell)) / 2.0;
        tile.offset.0 = self.offset.0 + overhang(place.area.size.width, self.grid.cell.width);
        tile.offset.1 = self.offset.1 - overhang(place.area.size.height, self.grid.cell.height);
        let Some(&element) = self.elements.get(&id) else { return Ok(Some(tile)) };

        tile.weight = real(element, "probability", 1.0)?.max(0.0);
        let is_whole;
        (tile.data, is_whole) = properties(element)?;
        if !is_whole {
            tile.leave_out(OTHER_PROPERTIES);
        }
        if let Some(class) = element.attribute("class").or(element.attribute("type")).filter(|name| !name.is_empty()) {
            tile.data.entry("class".into()).or_insert_with(|| Datum::Text(class.into()));
        }
        if let Some(group) = child(element, "objectgroup") {
            shapes::read(group, self.grid, &mut tile)?;
        }
        if let Some(animation) = child(element, "animation") {
            self.animate(&mut tile, animation)?;
        }
        Ok(Some(tile))
    }

    fn animate(&mut self, tile: &mut Tile, animation: Node) -> Result<()> {
        for frame in children(animation, "frame") {
            let place = self.place(number(frame, "tileid", 0)?)?;
            let Some(place) = place.filter(|place| place.area.size == tile.place.area.size) else {
                tile.frames.clear();
                tile.leave_out("animations with a frame that is missing or of another size");
                break;
            };
            tile.frames.push((place, number(frame, "duration", 0)?));
        }
        Ok(())
    }

    fn place(&mut self, id: u32) -> Result<Option<Place>> {
        self.used.insert(id);
        if let Some(sheet) = self.sheet {
            return Ok(sheet.place(id));
        }
        let Some(&element) = self.elements.get(&id) else { return Ok(None) };
        let Some(image) = child(element, "image") else { return Ok(None) };
        let picture = open(image, self.pictures)?;
        let whole = self.pictures.size(picture);
        let size = Size::new(number(element, "width", whole.width)?, number(element, "height", whole.height)?);
        let area = size.at(number(element, "x", 0)?, number(element, "y", 0)?);
        Ok((size.area() > 0 && area.fits_in(whole)).then_some(Place { picture, area }))
    }
}

fn open(image: Node, pictures: &mut Pictures) -> Result<usize> {
    let Some(source) = image.attribute("source").filter(|source| !source.is_empty()) else {
        return Err(fault(
            image,
            "the picture is stored inside the tileset; save it as a file and point Tiled at that",
        ));
    };
    let mut key = None;
    if let Some(text) = image.attribute("trans").filter(|text| !text.is_empty()) {
        key = Some(text.parse().map_err(|_| fault(image, format_args!("trans cannot be \"{text:.40}\"")))?);
    }
    pictures.open(&pictures.beside_tileset(source), key)
}

/// The custom properties of an element, and whether all of them could be read.
pub(super) fn properties(element: Node) -> Result<(Data, bool)> {
    let (mut data, mut is_whole) = (Data::new(), true);
    for property in children(element, "properties").flat_map(|list| children(list, "property")) {
        let datum = match property.attribute("type").unwrap_or("string") {
            "bool" => Datum::Bool(property.attribute("value") == Some("true")),
            "int" => Datum::Whole(number(property, "value", 0)?),
            "float" => Datum::Real(real(property, "value", 0.0)?),
            // Text of several lines stands inside the element.
            "string" | "color" | "file" => {
                Datum::Text(property.attribute("value").or(property.text()).unwrap_or_default().into())
            }
            _ => {
                is_whole = false;
                continue;
            }
        };
        data.insert(property.attribute("name").unwrap_or_default().into(), datum);
    }
    Ok((data, is_whole))
}
