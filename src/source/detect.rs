//! Telling a picture's layout from its pixels.

use std::sync::Arc;

use super::{Grid, Slicing};
use crate::error::{Result, error};
use crate::layout::Layout;
use crate::raster::Art;

/// The layout that the art is clearly in. Otherwise an error, with options to try for each likely reading.
pub(crate) fn detect(art: &Art, slicing: &Slicing) -> Result<Arc<Layout>> {
    let fitting = Layout::all().filter(|layout| layout.recipe().is_ok() && Grid::fit(layout, art, slicing).is_ok());
    Err(error!("its layout is not clear from the picture")
        .or_try(fitting.map(|layout| vec![("from", layout.name().into())])))
}
