//! Notes on a whole composition: options that had no effect, and colours that do not go together.

use super::{Composed, Composition};
use crate::diagnostic::Diagnostic;
use crate::spec::TerrainOptions;

impl Composition {
    pub(super) fn add_notes(&mut self) {
        // These are often given for a whole pack, in which some art has no use for them.
        let has_variants = |own: &Composed| own.tileset.tiles.iter().any(|tile| tile.slot != tile.original);
        let notes = [
            self.is_unused(|options| options.frame_ms.is_some(), |own| own.alone.frames() > 1)
                .then_some("`frame-ms` does nothing for art that does not move; `frames` reads blocks side by side as frames"),
            self.is_unused(|options| options.weights.is_some(), has_variants)
                .then_some("`weights` does nothing for art without variants; `variants` reads blocks below one another as variants"),
            self.mixes_profiles()
                .then_some("terrains with different colour profiles are drawn on one another, and no colours are converted; save them with the same profile"),
        ];
        self.notes.extend(notes.into_iter().flatten().map(Diagnostic::new));
    }

    /// Whether some terrains were given an option, and none of them has a use for it.
    fn is_unused(&self, is_given: impl Fn(&TerrainOptions) -> bool, has_use: impl Fn(&Composed) -> bool) -> bool {
        let mut given = self.terrains.iter().filter(|terrain| is_given(self.options_of(terrain))).peekable();
        given.peek().is_some() && !given.any(has_use)
    }

    fn mixes_profiles(&self) -> bool {
        let profile =
            |terrain: &Composed| terrain.alone.pieces.first().and_then(|piece| piece.colour.profile().cloned());
        let differs = |terrain: &Composed| {
            let (own, base) = (profile(terrain), terrain.base.and_then(|base| profile(&self.terrains[base])));
            own.zip(base).is_some_and(|(own, base)| own != base)
        };
        self.terrains.iter().any(differs)
    }
}
