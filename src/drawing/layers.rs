//! A piece of art with the pictures that say how it takes light.

use std::borrow::Cow;

use crate::raster::{Picture, Rgba, Size};

/// One of the pictures that a tileset can have. They share one arrangement, which the colours decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Colour,
    Normal,
    Specular,
}

impl Layer {
    /// The layers beside the colours.
    pub(crate) const LIGHT: [Self; 2] = [Self::Normal, Self::Specular];

    /// What stands between a sheet's name and `.png`.
    pub(crate) fn suffix(self) -> &'static str {
        ["", ".normal", ".specular"][self as usize]
    }

    /// What art without this layer has in it: a surface that faces the viewer, and no highlight.
    fn plain(self) -> Rgba {
        if self == Self::Normal { [128, 128, 255, 255] } else { [0, 0, 0, 255] }
    }
}

/// Pictures of one size.
#[derive(Clone, Debug)]
pub(crate) struct Layers {
    pub(crate) colour: Picture,
    /// One for each of [`Layer::LIGHT`]. It is boxed since most art has none, and pieces are many.
    light: [Option<Box<Picture>>; 2],
}

impl From<Picture> for Layers {
    fn from(colour: Picture) -> Self {
        Self { colour, light: [None, None] }
    }
}

impl Layers {
    pub(crate) fn blank(size: Size) -> Self {
        Picture::blank(size).into()
    }

    pub(crate) fn has(&self, layer: Layer) -> bool {
        layer == Layer::Colour || self.light[layer as usize - 1].is_some()
    }

    /// One layer. If the art has no such layer, a plain one with the shape of the colours stands in.
    pub(crate) fn layer(&self, layer: Layer) -> Cow<'_, Picture> {
        if layer == Layer::Colour {
            return Cow::Borrowed(&self.colour);
        }
        match &self.light[layer as usize - 1] {
            Some(picture) => Cow::Borrowed(picture),
            None => Cow::Owned(self.shaped(|_, _| layer.plain())),
        }
    }

    /// Does the same to every layer.
    pub(crate) fn map(&self, change: impl Fn(&Picture) -> Picture) -> Self {
        let light = self.light.each_ref().map(|picture| picture.as_deref().map(|picture| Box::new(change(picture))));
        Self { colour: change(&self.colour), light }
    }

    /// Copies another piece into this one, transparent pixels too.
    pub(crate) fn paste(&mut self, other: &Self, x: u32, y: u32) {
        for layer in self.light_in_either(other) {
            let own = self.light[layer as usize - 1].take();
            let mut picture = own.unwrap_or_else(|| Box::new(self.layer(layer).into_owned()));
            picture.paste(&other.layer(layer), x, y);
            self.light[layer as usize - 1] = Some(picture);
        }
        self.colour.paste(&other.colour, x, y);
    }

    /// This piece drawn on another of the same size. Its colours say how much of it is seen, in every layer.
    pub(crate) fn over(&self, base: &Self) -> Self {
        let mut drawn = Self::from(self.colour.over(&base.colour));
        for layer in self.light_in_either(base) {
            let top = self.layer(layer);
            let seen = self.shaped(|x, y| top.pixel(x, y));
            drawn.light[layer as usize - 1] = Some(Box::new(seen.over(&base.layer(layer))));
        }
        drawn
    }

    fn light_in_either(&self, other: &Self) -> Vec<Layer> {
        Layer::LIGHT.into_iter().filter(|&layer| self.has(layer) || other.has(layer)).collect()
    }

    /// A picture that is as opaque as the colours are.
    fn shaped(&self, pixel: impl Fn(u32, u32) -> Rgba) -> Picture {
        Picture::from_fn(self.colour.size(), |x, y| {
            let [r, g, b, _] = pixel(x, y);
            [r, g, b, self.colour.pixel(x, y)[3]]
        })
    }
}
