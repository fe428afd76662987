//! Giving tiles the shapes that their terrain's game data asks for.

use std::sync::Arc;

use super::{Composed, Composition};
use crate::diagnostic::Result;
use crate::layout::Unit;
use crate::parallel;
use crate::tileset::{Collision, GameData, Occluder, Tile, Tileset};

impl Composition {
    pub(crate) fn game_data_of(&self, terrain: &Composed) -> GameData {
        let options = self.options_of(terrain);
        // The shapes of a tileset's own file stay, unless the user asks for others.
        let has_own_shapes = terrain.alone.tiles.iter().any(|tile| !tile.shapes.is_empty());
        GameData {
            collision: options.collision.unwrap_or(if has_own_shapes { Collision::Outline } else { Collision::None }),
            is_one_way: options.one_way.unwrap_or_default(),
            collision_layer: options.collision_layer,
            occluder: options.occluder.unwrap_or_default(),
            has_navigation: options.navigation.unwrap_or_default(),
            z_index: options.z_index,
            y_sort: options.y_sort,
            data: options.data.iter().flatten().cloned().collect(),
        }
    }

    pub(super) fn add_shapes(&mut self) -> Result<()> {
        let shaped: Vec<_> =
            (0..self.terrains.len()).filter(|&place| self.asks_for_shapes(&self.terrains[place])).collect();
        let tiles = parallel::map(&shaped, |&place| self.shaped_tiles(&self.terrains[place]));
        for (place, tiles) in shaped.into_iter().zip(tiles) {
            Arc::make_mut(&mut self.terrains[place].tileset).tiles = tiles?;
        }
        Ok(())
    }

    pub(super) fn asks_for_shapes(&self, terrain: &Composed) -> bool {
        let options = self.options_of(terrain);
        options.collision.is_some() || options.occluder.is_some() || options.navigation.is_some()
    }

    /// Over a base that does not collide, a terrain keeps its own outline.
    fn shaped_tiles(&self, terrain: &Composed) -> Result<Vec<Tile>> {
        let mut tiles = terrain.tileset.tiles.clone();
        if self.options_of(terrain).collision.is_some() {
            tiles.iter_mut().for_each(|tile| tile.shapes.clear());
        }
        let base = terrain.base.map(|base| self.game_data_of(&self.terrains[base])).unwrap_or_default();
        self.trace(terrain, &terrain.alone, &base, &mut tiles)?;
        Ok(tiles)
    }

    /// Adds one terrain's shapes to some tiles. `alone` has the same tiles, showing only that terrain.
    pub(super) fn trace(&self, terrain: &Composed, alone: &Tileset, base: &GameData, tiles: &mut [Tile]) -> Result<()> {
        let options = self.options_of(terrain);
        let scale = options.scale.unwrap_or(1);
        if let Some(kind) = options.collision.filter(|&kind| kind != Collision::None) {
            let shapes = if base.collision == Collision::None {
                alone.on_flat_ground(scale, |flat, scale| flat.shapes(kind, scale))?
            } else {
                terrain.tileset.on_flat_ground(scale, |flat, scale| flat.shapes_on_solid_base(kind, scale))?
            };
            tiles.iter_mut().zip(shapes).for_each(|(tile, shapes)| tile.shapes.extend(shapes));
        }
        if let Some(kind) = options.occluder.filter(|&kind| kind != Occluder::None) {
            let shapes = alone.on_flat_ground(scale, |flat, scale| flat.shapes(kind.shape(), scale))?;
            tiles.iter_mut().zip(shapes).for_each(|(tile, shapes)| tile.occluders.extend(shapes));
        }
        if options.navigation == Some(true) {
            let shapes = alone.on_flat_ground(scale, |flat, _| {
                flat.navigation(self.layout.unit == Unit::Corners, base.has_navigation)
            })?;
            tiles.iter_mut().zip(shapes).for_each(|(tile, shapes)| tile.navigation.extend(shapes));
        }
        Ok(())
    }
}
