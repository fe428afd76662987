//! The values that options take, read from a flag's text or from the same text in a manifest.

use std::str::FromStr;

use crate::collision::Collision;
use crate::error::{Result, did_you_mean, error};
use crate::export::Engine;
use crate::name::Name;
use crate::raster::{Rect, Size};
use crate::recolor::Colour;
use crate::tileset::checked_tile;

/// A way to write a value in a manifest. A list stands for its items joined by commas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Whole(u32, u32),
    Numbers,
    Text,
    /// One of a few words, or any text if `open`.
    Word {
        choices: Choices,
        open: bool,
    },
    Words(Choices),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choices {
    Layouts,
    Engines,
    Collisions,
}

impl Choices {
    pub(crate) fn words(self) -> Vec<&'static str> {
        match self {
            Self::Layouts => crate::layout::AnyLayout::names().collect(),
            Self::Engines => Engine::ALL.map(Engine::key).into_iter().chain(["none"]).collect(),
            Self::Collisions => Collision::ALL.map(Collision::key).into(),
        }
    }

    /// The place of a word among the choices.
    fn find(self, word: &str) -> Result<usize> {
        let words = self.words();
        let place = words.iter().position(|known| known.eq_ignore_ascii_case(word.trim()));
        place.ok_or_else(|| {
            error!("{word:?} is none of {}{}", words.join(", "), did_you_mean(word, words.iter().copied()))
        })
    }
}

pub(crate) trait Value: Sized {
    const FORMS: &[Form];

    fn parse(text: &str) -> Result<Self>;
}

/// A whole number within bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Whole<const MIN: u32, const MAX: u32>(pub(crate) u32);

impl<const MIN: u32, const MAX: u32> Value for Whole<MIN, MAX> {
    const FORMS: &[Form] = &[Form::Whole(MIN, MAX)];

    fn parse(text: &str) -> Result<Self> {
        let number = text.trim().parse().ok().filter(|number| (MIN..=MAX).contains(number));
        number.map(Self).ok_or_else(|| error!("write a whole number; the limit is {MIN} to {MAX}"))
    }
}

/// A built-in layout's name, or the path of a layout file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LayoutName(pub(crate) String);

impl Value for LayoutName {
    const FORMS: &[Form] = &[Form::Word { choices: Choices::Layouts, open: true }];

    fn parse(text: &str) -> Result<Self> {
        Ok(Self(text.trim().into()))
    }
}

impl Value for Name {
    const FORMS: &[Form] = &[Form::Text];

    fn parse(text: &str) -> Result<Self> {
        text.parse()
    }
}

impl Value for Colour {
    const FORMS: &[Form] = &[Form::Text];

    fn parse(text: &str) -> Result<Self> {
        text.parse()
    }
}

impl Value for Size {
    const FORMS: &[Form] = &[Form::Text];

    fn parse(text: &str) -> Result<Self> {
        match list(&text.replace(['x', 'X', '×'], ",")).as_deref() {
            Some(&[side @ 1..=u32::MAX]) => Ok(Self::new(side, side)),
            Some(&[width @ 1..=u32::MAX, height @ 1..=u32::MAX]) => Ok(Self::new(width, height)),
            _ => Err(error!("write a size above 0, like 16 or 24x16")),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TileSize(pub(crate) Size);

impl Value for TileSize {
    const FORMS: &[Form] = &[Form::Whole(2, 1024), Form::Text, Form::Numbers];

    fn parse(text: &str) -> Result<Self> {
        let size = Size::parse(text)?;
        checked_tile(size.width.into(), size.height.into(), "the tiles would be").map(Self)
    }
}

impl Value for (u32, u32) {
    const FORMS: &[Form] = &[Form::Numbers, Form::Text];

    fn parse(text: &str) -> Result<Self> {
        match list(text).as_deref() {
            Some(&[x, y]) => Ok((x, y)),
            _ => Err(error!("write two whole numbers, like 8,12")),
        }
    }
}

impl Value for Rect {
    const FORMS: &[Form] = &[Form::Numbers, Form::Text];

    fn parse(text: &str) -> Result<Self> {
        match list(text).as_deref() {
            Some(&[x, y, width @ 1..=u32::MAX, height @ 1..=u32::MAX]) => Ok(Size::new(width, height).at(x, y)),
            _ => Err(error!("write left, top, width and height in pixels, like 32,0,48,64")),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Times(pub(crate) Vec<u32>);

impl Value for Times {
    const FORMS: &[Form] = &[Form::Whole(1, 65_535), Form::Numbers, Form::Text];

    fn parse(text: &str) -> Result<Self> {
        let times = list(text).filter(|times| times.iter().all(|ms| (1..=65_535).contains(ms)));
        times.map(Self).ok_or_else(|| error!("write milliseconds from 1 to 65535: one number, or one for each frame"))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Weights(pub(crate) Vec<f64>);

impl Value for Weights {
    const FORMS: &[Form] = &[Form::Numbers, Form::Text];

    fn parse(text: &str) -> Result<Self> {
        let is_weight = |weight: &f64| weight.is_sign_positive() && (*weight == 0.0 || (1e-6..=1e6).contains(weight));
        let weights = list(text).filter(|weights| weights.iter().all(is_weight) && weights.iter().sum::<f64>() > 0.0);
        weights
            .map(Self)
            .ok_or_else(|| error!("write a number from 0 to 1000000 for each variant, not all 0, like 8,1,1"))
    }
}

/// In the order of [`Engine::ALL`], each once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Engines(pub(crate) Vec<Engine>);

impl Value for Engines {
    const FORMS: &[Form] = &[Form::Words(Choices::Engines), Form::Text];

    fn parse(text: &str) -> Result<Self> {
        let words = text.split([',', ' ']).filter(|word| !word.is_empty());
        let places = words.map(|word| Choices::Engines.find(word)).collect::<Result<Vec<_>>>()?;
        if places.is_empty() {
            return Err(error!("name at least one engine, or write none"));
        }
        if places.len() > 1 && places.contains(&Engine::ALL.len()) {
            return Err(error!("none cannot stand beside an engine"));
        }
        Ok(Self((0..).zip(Engine::ALL).filter(|(place, _)| places.contains(place)).map(|(_, engine)| engine).collect()))
    }
}

impl Value for Collision {
    const FORMS: &[Form] = &[Form::Word { choices: Choices::Collisions, open: false }];

    fn parse(text: &str) -> Result<Self> {
        Ok(Self::ALL[Choices::Collisions.find(text)?])
    }
}

fn list<T: FromStr>(text: &str) -> Option<Vec<T>> {
    text.split(',').map(|item| item.trim().parse().ok()).collect()
}
