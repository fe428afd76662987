//! Tiled: a tileset with a Wang set for each terrain, Automapping rules, and a painted map.

mod map;
mod rules;
mod tileset;

use super::engine::{Exporter, SheetNeeds};
use super::escape::code;
use super::example::Example;
use super::readme::Steps;
use super::{PackModel, Texts};
use tileset::Tsx;

const XML: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
/// Qt paints no larger picture.
const MAX_SIDE: u32 = 32_767;

pub(super) struct Tiled;

impl Exporter for Tiled {
    fn key(&self) -> &'static str {
        "tiled"
    }

    fn title(&self) -> &'static str {
        "Tiled"
    }

    fn sheet_needs(&self) -> SheetNeeds {
        SheetNeeds { max_side: MAX_SIDE, ..SheetNeeds::default() }
    }

    fn steps(&self, pack: &PackModel) -> Steps {
        let layers = match &pack.sheets[..] {
            [only] => format!("a layer named {}", code(&pack.layer_name(only))),
            _ => "a layer named as in the example".into(),
        };
        vec![
            Some(format!("Open {} in the `tiled` folder, or add the `.tsx` files to a map of your own.", pack.file_in_step(".example.tmx"))),
            Some("Pick a terrain in the Terrain Sets panel, and paint with the Terrain Brush.".into()),
            (!pack.is_dual()).then(|| format!("To paint cell by cell, lone tiles too: keep your map beside `rules.txt`, turn on Map > AutoMap While Drawing, and stamp any tile on {layers} (Tiled 1.11 or later).")),
            pack.shifting_step("layer"),
            pack.stacking_step("layer"),
        ]
    }

    fn files(&self, pack: &PackModel, example: &Example) -> Texts {
        let (sets, stem) = (Tsx::all(pack), pack.name.stem());
        let mut files: Texts = sets.iter().map(|set| (set.file(), set.text())).collect();
        files.push((format!("{stem}.example.tmx"), map::painted(pack, &sets, example)));
        // On a dual grid one click of the terrain brush is one cell already.
        if !pack.is_dual() {
            files.push((format!("{stem}.rules.tmx"), rules::rules(pack, &sets)));
            // In this list # starts a comment, and [ a filter.
            let prefix = if stem.starts_with(['#', '[']) { "./" } else { "" };
            files.push(("rules.txt".into(), format!("{prefix}{stem}.rules.tmx\n")));
        }
        files
    }
}
