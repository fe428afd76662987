//! A piece of art with the pictures that say how it takes light.

use std::borrow::Cow;

use super::{CellShape, Spot};
use crate::autotile::{Corner, Transform};
use crate::raster::{Art, CLEAR, Picture, Rgba, Size};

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

    /// Draws a smaller piece on this one.
    pub(crate) fn draw(&mut self, other: &Self, x: u32, y: u32) {
        let under = self.map(|picture| picture.crop(other.colour.size().at(x, y)));
        let drawn = other.over(&under);
        drop(under);
        self.paste(&drawn, x, y);
    }

    /// The same piece with only some of its pixels.
    pub(crate) fn masked(&self, keeps: impl Fn(u32, u32) -> bool) -> Self {
        self.map(|picture| picture.repainted(|x, y| if keeps(x, y) { picture.pixel(x, y) } else { CLEAR }))
    }

    /// This tile made to fit a cell. It is repeated if the cell is twice its size, and cut or lengthened at the bottom
    /// if its overhang is another.
    pub(crate) fn fitted(&self, shape: CellShape) -> Self {
        let own = self.colour.size();
        if own == shape.tile() {
            return self.clone();
        }
        let is_repeated = 2 * own.width == shape.ground.width;
        let mut fitted = Self::blank(Size::new(shape.ground.width.max(own.width), shape.tile().height + own.height));
        for corner in &Corner::ALL[..if is_repeated { 4 } else { 1 }] {
            let (x, y) = if is_repeated { shape.quarter_start(*corner) } else { (0, 0) };
            fitted.draw(self, x, y);
        }
        fitted.map(|picture| picture.crop(shape.tile().at(0, 0)))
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

/// The pictures that a terrain is cut from.
#[derive(Clone, Copy)]
pub(crate) struct Artwork<'a> {
    pub(crate) pictures: &'a [Art],
    /// Further layers for the first of those, each of its size.
    pub(crate) light: &'a [(Layer, Art)],
}

impl Artwork<'_> {
    /// What lies at a spot, in every layer.
    pub(crate) fn cut(self, spot: Spot) -> Layers {
        self.with_light(spot, &spot.picture(self.pictures))
    }

    /// The same, if the colours have been cut already.
    pub(crate) fn with_light(self, spot: Spot, colour: &Picture) -> Layers {
        let mut layers = Layers::from(colour.clone());
        for (layer, art) in self.light.iter().filter(|_| spot.file == 0) {
            let mut picture = Spot { frame: spot.frame % art.frames.len(), ..spot }.picture(std::slice::from_ref(art));
            if *layer == Layer::Normal && spot.transform != Transform::IDENTITY {
                picture.map_colours(|normal| turned(normal, spot.transform));
            }
            layers.light[*layer as usize - 1] = Some(Box::new(picture));
        }
        layers
    }
}

/// The normal of a surface that is mirrored and turned. Red points right, and green up.
fn turned([mut right, mut up, out, alpha]: Rgba, transform: Transform) -> Rgba {
    if transform.is_mirrored() {
        right = 255 - right;
    }
    for _ in 0..transform.turns() {
        (right, up) = (up, 255 - right);
    }
    [right, up, out, alpha]
}
