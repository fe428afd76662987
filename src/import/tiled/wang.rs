//! Wang sets in their three spellings: today's, the hexadecimal one up to Tiled 1.4, and the terrains before that.

use indexmap::IndexMap;
use roxmltree::Node;

use super::tiles::{OTHER_PROPERTIES, properties};
use super::xml::{child, children, fault, flag, number, real};
use crate::autotile::{Direction, Transform};
use crate::diagnostic::Result;
use crate::import::tileset_file::{MAX_TERRAINS, Marks, Terrain, TilesetFile, transform_of_flags};
use crate::layout::Matching;

/// A set whose tiles are known only by their ids so far.
pub(super) struct WangSet {
    pub(super) name: String,
    pub(super) matching: Matching,
    pub(super) terrains: Vec<Terrain>,
    /// If a tile is listed twice, Tiled keeps the later entry.
    pub(super) marks: IndexMap<(u32, Transform), Marks>,
}

/// For the numbers in a Wang id, counted from 1, the places of their terrains in the set.
#[derive(Default)]
struct Numbering {
    sides: Vec<u8>,
    corners: Vec<u8>,
}

/// The sets that have tiles.
pub(super) fn read(root: Node, file: &mut TilesetFile) -> Result<Vec<WangSet>> {
    let mut sets = Vec::new();
    if let Some(types) = child(root, "terraintypes") {
        sets.push(terrain_types(root, types, file)?);
    }
    for element in children(root, "wangsets").flat_map(|list| children(list, "wangset")) {
        sets.push(wang_set(element, file)?);
    }
    sets.retain(|set| !set.marks.is_empty());
    Ok(sets)
}

impl WangSet {
    fn add_terrain(&mut self, element: Node, file: &mut TilesetFile) -> Result<u8> {
        if self.terrains.len() == MAX_TERRAINS {
            return Err(fault(element, format_args!("a set cannot have more than {MAX_TERRAINS} terrains")));
        }
        let (data, is_whole) = properties(element)?;
        if !is_whole {
            file.leave_out(OTHER_PROPERTIES);
        }
        if real(element, "probability", 1.0)? != 1.0 {
            file.leave_out("the probabilities of whole terrains");
        }
        self.terrains.push(Terrain { name: element.attribute("name").unwrap_or_default().into(), data });
        Ok(self.terrains.len() as u8 - 1)
    }

    /// Tiled drops an id that marks nothing.
    fn mark(&mut self, id: u32, transform: Transform, marks: Marks) {
        let marks = marks.counted_in(self.matching);
        if marks.terrains().next().is_some() {
            self.marks.insert((id, transform), marks);
        }
    }
}

/// The oldest spelling: `terrain="NW,NE,SW,SE"` on each tile, counted from 0.
fn terrain_types(root: Node, types: Node, file: &mut TilesetFile) -> Result<WangSet> {
    let mut set =
        WangSet { name: String::new(), matching: Matching::Corners, terrains: Vec::new(), marks: IndexMap::new() };
    for element in children(types, "terrain") {
        set.add_terrain(element, file)?;
    }
    for tile in children(root, "tile") {
        let Some(text) = tile.attribute("terrain").filter(|text| !text.is_empty()) else { continue };
        let marks = corner_marks(text, set.terrains.len());
        let marks = marks.ok_or_else(|| fault(tile, format_args!("\"{text:.40}\" is not four of the terrains")))?;
        set.mark(number(tile, "id", 0)?, Transform::IDENTITY, marks);
    }
    Ok(set)
}

fn corner_marks(text: &str, terrains: usize) -> Option<Marks> {
    let numbers: [&str; 4] = text.splitn(4, ',').collect::<Vec<_>>().try_into().ok()?;
    let mut marks = Marks::default();
    for (direction, number) in [Direction::NW, Direction::NE, Direction::SW, Direction::SE].into_iter().zip(numbers) {
        if !matches!(number.trim(), "" | "-1") {
            let terrain = number.trim().parse::<u8>().ok().filter(|&terrain| usize::from(terrain) < terrains)?;
            marks.around[direction as usize] = Some(terrain);
        }
    }
    Some(marks)
}

fn wang_set(element: Node, file: &mut TilesetFile) -> Result<WangSet> {
    let name = element.attribute("name").unwrap_or_default().into();
    let mut set = WangSet { name, matching: Matching::Blob, terrains: Vec::new(), marks: IndexMap::new() };
    let numbering = read_colours(element, &mut set, file)?;
    set.matching = match element.attribute("type") {
        _ if numbering.corners.is_empty() => Matching::Sides,
        _ if numbering.sides.is_empty() => Matching::Corners,
        Some("edge") => Matching::Sides,
        Some("corner") => Matching::Corners,
        _ => Matching::Blob,
    };
    if child(element, "properties").is_some() {
        file.leave_out("the properties of terrain sets");
    }
    for tile in children(element, "wangtile") {
        let text = tile.attribute("wangid").unwrap_or_default();
        let marks = wang_numbers(text).and_then(|numbers| numbering.marks(numbers));
        let marks = marks.ok_or_else(|| fault(tile, format_args!("\"{text:.40}\" is no Wang id of this set")))?;
        let transform = transform_of_flags(flag(tile, "dflip"), flag(tile, "hflip"), flag(tile, "vflip"));
        set.mark(number(tile, "tileid", 0)?, transform, marks);
    }
    Ok(set)
}

fn read_colours(element: Node, set: &mut WangSet, file: &mut TilesetFile) -> Result<Numbering> {
    let mut numbering = Numbering::default();
    for colour in children(element, "wangcolor") {
        let terrain = set.add_terrain(colour, file)?;
        numbering.sides.push(terrain);
        numbering.corners.push(terrain);
    }
    for colour in children(element, "wangedgecolor") {
        numbering.sides.push(set.add_terrain(colour, file)?);
    }
    // Old files have two lists, so a blob's one material stands in both under the same name and number.
    for colour in children(element, "wangcornercolor") {
        let name = colour.attribute("name").unwrap_or_default();
        let twin = numbering.sides.get(numbering.corners.len()).copied();
        match twin.filter(|&twin| set.terrains[usize::from(twin)].name == name) {
            Some(twin) => numbering.corners.push(twin),
            None => numbering.corners.push(set.add_terrain(colour, file)?),
        }
    }
    Ok(numbering)
}

/// Eight numbers with commas, or a hexadecimal number whose lowest digit is north and whose leading zeros are dropped.
fn wang_numbers(text: &str) -> Option<[u8; 8]> {
    if text.contains(',') {
        let numbers: Option<Vec<u8>> = text.splitn(8, ',').map(|number| number.trim().parse::<u8>().ok()).collect();
        return numbers?.try_into().ok();
    }
    let digits = u32::from_str_radix(text.trim().trim_start_matches("0x"), 16).ok()?;
    Some(std::array::from_fn(|place| (digits >> (4 * place)) as u8 & 0xf))
}

impl Numbering {
    fn marks(&self, numbers: [u8; 8]) -> Option<Marks> {
        let mut marks = Marks::default();
        for (place, number) in numbers.into_iter().enumerate() {
            let terrains = if place % 2 == 0 { &self.sides } else { &self.corners };
            // Some old files have a 1 where their set has no colours of that kind.
            if number > 0 && !terrains.is_empty() {
                marks.around[place] = Some(*terrains.get(usize::from(number) - 1)?);
            }
        }
        Some(marks)
    }
}
