//! The map that shows a tileset off.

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

/// Runs one cell wide, with every bend, fork and end, and one cell by itself.
const PATHS: &[&str] = &[
    "#######..#...###..",
    "#..#..#..#...#.#..",
    "#..#..########.###",
    "####.....#...###.#",
    "#..#..#..#.......#",
    "#..#######..###..#",
    "#.....#..#....#...",
    "###...#..######.#.",
    "..#.#....#........",
    "..########..#####.",
    "......#.......#...",
];

/// A level seen from the side: ground with a pit and a cave, and ledges in the air.
const LEDGES: &[&str] = &[
    "..................",
    ".....####.....###.",
    "...........#......",
    ".###..............",
    "........###.....##",
    "..............####",
    "###...#......#####",
    "#######...####..##",
    "#######...###....#",
    "########..####..##",
    "########..########",
];

/// Walls seen from above, with doors and a pillar.
const ROOMS: &[&str] = &[
    "##################",
    "#.....#.......####",
    "#.....#...#.....##",
    "#...............##",
    "#.....#..........#",
    "###.#######.######",
    "#.......##.......#",
    "#..##...##...#...#",
    "#..##........#...#",
    "#.......##...#...#",
    "#####.############",
];

/// The map that a pack's example levels, scene and cover show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sample {
    /// An island on which every tile appears.
    #[default]
    Island,
    /// Runs that are one cell wide, for roads, pipes and fences.
    Paths,
    /// A platformer's ground and ledges.
    Ledges,
    /// Walls around rooms.
    Rooms,
}

impl Sample {
    pub(crate) const ALL: [Self; 4] = [Self::Island, Self::Paths, Self::Ledges, Self::Rooms];

    pub(crate) fn key(self) -> &'static str {
        ["island", "paths", "ledges", "rooms"][self as usize]
    }

    /// Its rows, in which `#` is terrain.
    pub(crate) fn rows(self) -> &'static [&'static str] {
        [ALL_TILES, PATHS, LEDGES, ROOMS][self as usize]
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
