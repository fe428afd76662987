//! `blobtile layouts`.

use super::Outcome;
use super::console::print;
use crate::autotile::{Corner, QuarterKind};
use crate::disk::DiskFiles;
use crate::drawing::quarter_shown;
use crate::input::layout_named;
use crate::layout::{AnyLayout, Atlas, Cell, Layout};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A layout to draw: a name from the list, or a .toml file
    layout: Option<String>,
}

pub(super) fn run(args: &Args) -> Outcome {
    print(match args.layout.as_deref().map(|name| layout_named(&DiskFiles, name)).transpose()? {
        None => {
            let lines = Layout::all().map(|layout| line(layout)).chain(Atlas::all().map(atlas_line));
            row("LAYOUT", "CELLS", "USE", "WHAT IT HOLDS") + &lines.collect::<String>()
        }
        Some(AnyLayout::Block(layout)) => line(&layout) + &drawing(&layout),
        Some(AnyLayout::Atlas(atlas)) => {
            let blocks = atlas.blocks.iter().map(|block| {
                let frames =
                    if block.frames.len() > 1 { format!(", frames {:?}", block.frames) } else { String::new() };
                format!(
                    "  {:02}  {} at column {}, row {}{frames}\n",
                    block.number,
                    block.layout.name(),
                    block.at.0,
                    block.at.1
                )
            });
            atlas_line(atlas) + "\n" + &blocks.collect::<String>()
        }
    })
}

fn row(name: &str, cells: &str, uses: &str, about: &str) -> String {
    format!("{name:<22} {cells:<14} {uses:<18} {about}\n")
}

fn line(layout: &Layout) -> String {
    let cells = format!(
        "{}x{} {}",
        layout.columns(),
        layout.rows(),
        if layout.holds_quarters() { "quarters" } else { "tiles" }
    );
    let uses =
        [("read", layout.recipe().is_ok()), ("sheet", !layout.holds_quarters()), ("pack", layout.lookup().is_ok())];
    let uses: Vec<_> = uses.iter().filter(|(_, can)| *can).map(|(name, _)| *name).collect();
    row(layout.name(), &cells, &uses.join(", "), &layout.about)
}

fn atlas_line(atlas: &Atlas) -> String {
    row(atlas.name, &format!("{}x{} tiles", atlas.size.0, atlas.size.1), "read", &atlas.about)
}

/// Each cell as 4x4 dots, with its label below.
fn drawing(layout: &Layout) -> String {
    let width = layout.cells.iter().map(|cell| cell.label().len()).fold(8, usize::max) + 1;
    let mut text = String::new();
    for cells in layout.cells.chunks(layout.columns() as usize) {
        text.push('\n');
        for y in 0..5 {
            let part = |&cell: &Cell| if y == 4 { cell.label() } else { (0..4).map(|x| dot(cell, x, y)).collect() };
            text += cells.iter().map(|cell| format!("{:<width$}", part(cell))).collect::<String>().trim_end();
            text.push('\n');
        }
    }
    text
}

fn dot(cell: Cell, x: usize, y: usize) -> &'static str {
    let shown = match cell {
        Cell::Unused => return "  ",
        Cell::Quarter(serves, kind) => {
            Corner::ALL.into_iter().find(|&corner| serves[corner as usize]).map(|corner| (corner, kind, x / 2, y / 2))
        }
        _ => quarter_shown(cell, Corner::ALL[y / 2 * 2 + x / 2])
            .map(|(blob, corner)| (corner, blob.mask().quarter(corner), x % 2, y % 2)),
    };
    let is_terrain = shown.is_some_and(|(corner, kind, x, y)| {
        let (at_side, at_end) = ((x == 1) == corner.is_east(), (y == 1) == corner.is_south());
        match kind {
            QuarterKind::Outer => !at_side && !at_end,
            QuarterKind::VerticalEdge => !at_side,
            QuarterKind::HorizontalEdge => !at_end,
            QuarterKind::Inner => !(at_side && at_end),
            QuarterKind::Solid => true,
        }
    });
    if is_terrain { "██" } else { "··" }
}
