//! A game that digs a tunnel, and redraws only the tiles that each step changes.
//!
//! `cargo run --example game_loop --no-default-features`

use blobtile::{AutotileMap, EMPTY, Error, Layout, Outside};

const ROCK: u8 = 1;
const WIDTH: u32 = 12;
const HEIGHT: u32 = 5;

fn main() -> Result<(), Error> {
    let sheet = Layout::built_in("blob")?.lookup()?;
    let mut map = AutotileMap::new(WIDTH, HEIGHT);
    map.set_outside(Outside::Terrain);
    map.fill(0..WIDTH, 0..HEIGHT, ROCK);

    // Stands for the renderer's tile layer: the cell of the sheet that each place shows.
    let mut screen = [[None; WIDTH as usize]; HEIGHT as usize];
    for step in 0..8 {
        map.set(2 + step, 1 + step / 3, EMPTY);

        let mut redrawn = 0;
        for tile in map.drain_tiles(&sheet) {
            screen[tile.y as usize][tile.x as usize] = tile.index(ROCK);
            redrawn += 1;
        }
        println!("step {step}: {redrawn} tiles redrawn");
    }

    for row in screen {
        println!("{}", row.map(|cell| cell.map_or("  .".into(), |index| format!("{index:3}"))).concat());
    }
    Ok(())
}
