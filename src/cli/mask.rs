//! `blobtile mask`.

use serde_json::{Map, json};

use super::Outcome;
use super::console::print;
use crate::autotile::{Corner, Direction, Mask, bitmask_to_cell};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The sum of a cell's terrain neighbours: N 1, NE 2, E 4, SE 8, S 16, SW 32, W 64, NW 128
    #[arg(value_name = "N")]
    raw: u8,
    /// Prints JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Outcome {
    let raw = Mask(args.raw);
    let (mask, index, (column, row), sides) =
        (raw.reduce().mask(), raw.reduce().index(), bitmask_to_cell(raw.0), raw.sides().bits());
    let names =
        |mask: Mask| Direction::ALL.iter().filter(|&&d| mask.has(d)).map(|d| format!("{d:?}")).collect::<Vec<_>>();
    if args.json {
        let quarters: Map<_, _> =
            Corner::ALL.iter().map(|&corner| (format!("{corner:?}"), raw.quarter(corner).key().into())).collect();
        let told = json!({
            "raw": raw.0, "neighbours": names(raw), "hidden_corners": names(raw.hidden_corners()), "mask": mask.0, "mask4": sides,
            "index": index, "column": column, "row": row, "quarters": quarters,
        });
        return print(format!("{told:#}\n"));
    }
    let listed = |mask: Mask| if mask.0 == 0 { "none".into() } else { names(mask).join(" ") };
    let symbol = |step: (i32, i32)| match Direction::ALL.into_iter().find(|neighbour| neighbour.step() == step) {
        None => "[]",
        Some(neighbour) if mask.has(neighbour) => "██",
        Some(neighbour) if raw.has(neighbour) => "░░",
        Some(_) => "··",
    };
    let [top, middle, bottom] = [-1, 0, 1].map(|dy| [-1, 0, 1].map(|dx| symbol((dx, dy))).join(" "));
    let [nw, ne, sw, se] = raw.quarters().map(|kind| kind.name());
    print(format!(
        "  {top}    [] the cell\n  {middle}    ██ terrain\n  {bottom}    ░░ terrain in a hidden corner\n\n\
         raw mask        {} ({})\nhidden corners  {}\nreduced mask    {} ({})\n4-bit mask      {sides}\n\
         cell            {index} (column {column}, row {row}) of the 12x4 sheet\n\
         quarters        NW {nw:<16} NE {ne}\n                SW {sw:<16} SE {se}\n",
        raw.0,
        listed(raw),
        listed(raw.hidden_corners()),
        mask.0,
        listed(mask),
    ))
}
