//! The map that shows a tileset off.

use std::sync::LazyLock;

use super::{AutotileMap, Outside};

/// An island on which each of the 47 tiles appears, and each tile of a dual grid.
pub(crate) const ALL_TILES: &[&str] = &[
    "...#.....###......",
    "...####..#.#......",
    "...############...",
    ".##########.###.#.",
    ".###############..",
    ".############.##..",
    "..#..#####.#####..",
    ".###########..#...",
    "###.#.####.#####.#",
    ".######..###..#...",
    "..#.###........#..",
];

/// The map that a pack's example levels, scene and cover show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sample {
    /// An island on which every tile appears.
    #[default]
    Island,
    /// Narrow runs, for roads, pipes and fences.
    Paths,
    /// A platformer's ground and ledges.
    Ledges,
    /// Walls around rooms.
    Rooms,
    /// High ground with room below it, for cliffs and blocks.
    Plateau,
}

impl Sample {
    pub(crate) const ALL: [Self; 5] = [Self::Island, Self::Paths, Self::Ledges, Self::Rooms, Self::Plateau];

    pub(crate) fn key(self) -> &'static str {
        ["island", "paths", "ledges", "rooms", "plateau"][self as usize]
    }

    /// Its rows, in which `#` is terrain.
    pub(crate) fn rows(self) -> &'static [&'static str] {
        static OTHERS: LazyLock<[Vec<&str>; 4]> = LazyLock::new(|| {
            let maps = [
                include_str!("../../examples/streets.txt"),
                include_str!("../../examples/ledges.txt"),
                include_str!("../../examples/dungeon.txt"),
                include_str!("../../examples/plateau.txt"),
            ];
            maps.map(|map| map.lines().collect())
        });
        if self == Self::Island { ALL_TILES } else { &OTHERS[self as usize - 1] }
    }

    pub(crate) fn map(self) -> AutotileMap {
        let rows = self.rows();
        let cells = rows.concat().bytes().map(|cell| u8::from(cell == b'#')).collect();
        AutotileMap::from_cells(rows[0].len() as u32, rows.len() as u32, cells, Outside::Empty)
            .expect("the rows are equally long")
    }
}

impl AutotileMap {
    /// A small island of terrain 1 on which each of the 47 tiles appears.
    pub fn sample() -> Self {
        Sample::Island.map()
    }
}

/// Five terrains, with higher ones beside each lower one. With fewer, the highest takes the place of those above it.
const SHORES: &[&str] = &[
    "00000000000000000000000000",
    "00011111100000000011110000",
    "00111222211100000112211000",
    "01122222222111001122222000",
    "01222233322211111223322000",
    "01222333332222222233420000",
    "00222334443222111223440010",
    "00022234443321000122200110",
    "00012223344221000011100100",
    "00111222224411100000000000",
    "00011112221011210003300200",
    "00000111110001100003400000",
    "00000000000000000000000000",
];

impl AutotileMap {
    /// A map for so many terrains that meet, in which an empty cell is the lowest.
    pub(crate) fn meeting_sample(terrains: usize) -> Self {
        let highest = terrains.saturating_sub(1).min(9) as u8;
        let cells = SHORES.iter().flat_map(|row| row.bytes()).map(|digit| (digit - b'0').min(highest)).collect();
        Self::from_cells(SHORES[0].len() as u32, SHORES.len() as u32, cells, Outside::Empty).expect("its rows are even")
    }
}
