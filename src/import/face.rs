//! Finding the face that hangs below a terrain.

use std::path::Path;

use super::{Slicing, Source};
use crate::diagnostic::{Result, error};
use crate::drawing::{Drawing, Spot};
use crate::input::Files;
use crate::raster::{Art, Rect, Size};
use crate::spec::TerrainOptions;

/// The layout of the tops in RPG Maker's A4 sheets. Each has a wall of 2x2 tiles below it.
const TOP: &str = "rpgmaker-a2";

/// Whether the option names the wall under each top, rather than a file.
pub(crate) fn is_below(face: &Path) -> bool {
    face.file_name().is_some_and(|name| name == "below")
}

/// A picture of just one top and its wall is read from its upper three fifths.
pub(super) fn without_wall(slicing: Slicing, options: &TerrainOptions, art: &Art) -> Slicing {
    let Ok(area) = slicing.area(art) else { return slicing };
    let is_pair = options.face.as_deref().is_some_and(is_below) && 5 * area.size.width == 2 * area.size.height;
    let top = Size::new(area.size.width, area.size.height / 5 * 3).at(area.x, area.y);
    if is_pair && slicing.at.is_none() { Slicing { crop: Some(top), ..slicing } } else { slicing }
}

impl Source {
    pub(super) fn add_face(&mut self, files: &dyn Files) -> Result<()> {
        let Some(path) = self.spec.options.face.clone() else { return Ok(()) };
        if is_below(&path) {
            return self.hang_walls();
        }
        let file = self.add_picture(files, &path)?;
        let art = &self.pictures[file];
        let strip: Vec<_> =
            (0..art.frames.len()).map(|frame| Spot { file, ..Spot::new(frame, art.size().at(0, 0)) }).collect();
        self.drawings.iter_mut().for_each(|(_, drawing)| drawing.face.clone_from(&strip));
        Ok(())
    }

    /// Gives each top the wall below it, which is then no terrain of its own.
    fn hang_walls(&mut self) -> Result<()> {
        let mut walls = Vec::new();
        for (_, top) in self.drawings.iter_mut().filter(|(_, drawing)| drawing.layout.name() == TOP) {
            let wall = wall_below(top);
            if wall.fits_in(self.pictures[0].size()) && !self.pictures[0].frames[0].is_blank_in(wall) {
                top.face = vec![Spot::new(0, wall)];
                walls.push((wall.x, wall.y));
            }
        }
        let start = |drawing: &Drawing| (drawing.region.spots[0].area.x, drawing.region.spots[0].area.y);
        let is_other_top = |drawing: &Drawing| drawing.layout.name() == TOP && walls.contains(&start(drawing));
        if walls.is_empty() || self.drawings.iter().any(|(_, drawing)| is_other_top(drawing)) {
            return Err(error!(
                "`below` takes the 2x2 wall under a top in {TOP}, as in an A4 sheet, but this art has none"
            ));
        }
        self.drawings.retain(|(_, drawing)| !walls.contains(&start(drawing)));
        Ok(())
    }
}

fn wall_below(top: &Drawing) -> Rect {
    let first = top.region.spots[0].area;
    first.size.times(2, 2).at(first.x, first.y + 3 * first.size.height)
}
