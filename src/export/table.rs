//! `bitmask_table.csv`: a row for each tile.

use super::PackModel;
use crate::autotile::{Direction, Mask};

pub(crate) const FILE: &str = "bitmask_table.csv";

/// Every field is digits and spaces, so none needs quoting.
pub(super) fn table(pack: &PackModel) -> String {
    let mut table = String::from("index,column,row,mask,n,ne,e,se,s,sw,w,nw,raw_masks\n");
    for (index, pattern) in pack.lookup.tiles() {
        let (column, row) = pack.layout.position(index as usize);
        let mask = pack.layout.cells[index as usize].mask().unwrap_or(pattern);
        put!(table, "{index},{column},{row},{},", mask.0);
        table.extend(Direction::ALL.map(|neighbour| if mask.has(neighbour) { "1," } else { "0," }));
        Mask::all().filter(|&raw| pack.lookup.cell(raw) == index).for_each(|raw| put!(table, "{} ", raw.0));
        table.pop();
        table.push('\n');
    }
    table
}
