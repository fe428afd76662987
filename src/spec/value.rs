//! The values that options take, read from a flag's text or from the same text in a manifest.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::{Result, did_you_mean, error};
use crate::drawing::{Projection, TILE_SIDES, checked_tile};
use crate::export::Engine;
use crate::layout::AnyLayout;
use crate::map::sample::Sample;
use crate::name::Name;
use crate::raster::{Colour, Rect, Size};
use crate::tileset::{Collision, Occluder};

/// A way to write a value in a manifest. A list stands for its items joined by commas.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Form {
    Whole(i64, i64),
    Numbers,
    /// True or false. Its flag takes no value.
    Flag,
    /// Text, a number, true or false, each written as TOML writes it.
    Literal,
    /// A list of texts. As one text it has a line for each, since they may hold commas.
    Lines(&'static Self),
    Text,
    Colour,
    /// A file or folder, from the manifest's own folder.
    Path,
    /// A built-in layout's name, a layout file's path, or a table with a layout file's keys.
    Layout,
    Word(Choices),
    Words(Choices),
    /// A table, each entry of which is the text `KEY=VALUE`.
    Table {
        keys: &'static Self,
        values: &'static [Self],
        example: &'static str,
    },
}

/// Gives the words that a value may be.
pub(crate) type Choices = fn() -> Vec<String>;

pub(crate) fn layout_names() -> Vec<String> {
    AnyLayout::names().map(String::from).collect()
}

/// A way to read and write one kind of value.
pub(crate) trait Value {
    type Typed;
    const FORMS: &[Form];

    fn parse(text: &str) -> Result<Self::Typed>;

    /// The texts that give a value when they are set in turn: one, or for a table one for each entry.
    fn texts(value: &Self::Typed) -> Vec<String>;

    /// Replaces an option's value, or adds to it if it is a table.
    fn set(option: &mut Option<Self::Typed>, text: &str) -> Result<()> {
        *option = Some(Self::parse(text)?);
        Ok(())
    }
}

/// A whole number within bounds.
pub(crate) struct Whole<const MIN: u32, const MAX: u32>;

impl<const MIN: u32, const MAX: u32> Value for Whole<MIN, MAX> {
    type Typed = u32;
    const FORMS: &[Form] = &[Form::Whole(MIN as i64, MAX as i64)];

    fn parse(text: &str) -> Result<u32> {
        let number = text.trim().parse().ok().filter(|number| (MIN..=MAX).contains(number));
        number.ok_or_else(|| error!("write a whole number; the limit is {MIN} to {MAX}"))
    }

    fn texts(number: &u32) -> Vec<String> {
        joined([number])
    }
}

/// A whole number that may be negative, up to a bound.
pub(crate) struct Signed<const MAX: i32>;

impl<const MAX: i32> Value for Signed<MAX> {
    type Typed = i32;
    const FORMS: &[Form] = &[Form::Whole(-MAX as i64, MAX as i64)];

    fn parse(text: &str) -> Result<i32> {
        let number = text.trim().parse().ok().filter(|number| (-MAX..=MAX).contains(number));
        number.ok_or_else(|| error!("write a whole number; the limit is -{MAX} to {MAX}"))
    }

    fn texts(number: &i32) -> Vec<String> {
        joined([number])
    }
}

impl Value for bool {
    type Typed = Self;
    const FORMS: &[Form] = &[Form::Flag];

    fn parse(text: &str) -> Result<Self> {
        Ok(choose(text, || vec!["false".into(), "true".into()])? == 1)
    }

    fn texts(flag: &Self) -> Vec<String> {
        joined([flag])
    }
}

impl Value for PathBuf {
    type Typed = Self;
    const FORMS: &[Form] = &[Form::Path];

    fn parse(text: &str) -> Result<Self> {
        if text.is_empty() { Err(error!("write the path of a file")) } else { Ok(text.into()) }
    }

    fn texts(path: &Self) -> Vec<String> {
        joined([path.display()])
    }
}

/// Several paths, one on each line.
pub(crate) struct Paths;

impl Value for Paths {
    type Typed = Vec<PathBuf>;
    const FORMS: &[Form] = &[Form::Lines(&Form::Path), Form::Path];

    fn parse(text: &str) -> Result<Vec<PathBuf>> {
        text.lines().map(PathBuf::parse).collect()
    }

    fn texts(paths: &Vec<PathBuf>) -> Vec<String> {
        vec![paths.iter().map(|path| format!("{}\n", path.display())).collect()]
    }
}

/// The files of an old palette and of a new one.
pub(crate) struct Palettes;

impl Value for Palettes {
    type Typed = [PathBuf; 2];
    const FORMS: &[Form] = &[Form::Lines(&Form::Path)];

    fn parse(text: &str) -> Result<[PathBuf; 2]> {
        let paths = if text.contains('\n') { Paths::parse(text) } else { Paths::parse(&text.replace(',', "\n")) };
        paths?
            .try_into()
            .map_err(|_| error!("name two files: the palette that the art has, and then the one that it gets"))
    }

    fn texts(paths: &[PathBuf; 2]) -> Vec<String> {
        Paths::texts(&paths.to_vec())
    }
}

/// Several names: one on each line, or on one line with commas between them.
pub(crate) struct Names;

impl Value for Names {
    type Typed = Vec<String>;
    const FORMS: &[Form] = &[Form::Lines(&Form::Text), Form::Text];

    fn parse(text: &str) -> Result<Vec<String>> {
        let items = text.split(if text.contains('\n') { '\n' } else { ',' }).map(str::trim);
        let names: Vec<_> = items.filter(|name| !name.is_empty()).map(|name| name.nfc().collect()).collect();
        if names.is_empty() { Err(error!("write at least one name")) } else { Ok(names) }
    }

    fn texts(names: &Vec<String>) -> Vec<String> {
        let has_commas = names.iter().any(|name| name.contains(','));
        if has_commas { vec![names.join("\n") + "\n"] } else { joined(names) }
    }
}

/// Defines a value that is kept as text.
macro_rules! text_value {
    ($(#[$doc:meta])* $name:ident, $forms:expr, $parse:expr) => {
        $(#[$doc])*
        pub(crate) struct $name;

        impl Value for $name {
            type Typed = String;
            const FORMS: &[Form] = $forms;

            fn parse(text: &str) -> Result<String> {
                $parse(text)
            }

            fn texts(text: &String) -> Vec<String> {
                vec![text.clone()]
            }
        }
    };
}

text_value!(Text, &[Form::Text], |text: &str| Ok(text.nfc().collect()));
text_value!(Tag, &[Form::Text, Form::Whole(0, u32::MAX as i64)], Text::parse);
text_value!(LayoutName, &[Form::Layout], |text: &str| Ok(text.trim().into()));
text_value!(NameValue, &[Form::Text], |text: &str| Ok(text.parse::<Name>()?.text().into()));
text_value!(Version, &[Form::Text], version);

fn version(text: &str) -> Result<String> {
    if (1..=40).contains(&text.len()) && format!("v{text}").parse().and_then(Name::exact).is_ok() {
        return Text::parse(text);
    }
    Err(error!("it goes into a file's name, so write something short and plain, like \"1.2.0\""))
}

pub(crate) struct ColourValue;

impl Value for ColourValue {
    type Typed = Colour;
    const FORMS: &[Form] = &[Form::Colour];

    fn parse(text: &str) -> Result<Colour> {
        text.parse()
    }

    fn texts(colour: &Colour) -> Vec<String> {
        joined([colour])
    }
}

/// A size above 0, written as one side or as two.
pub(crate) fn size(text: &str) -> Result<Size> {
    match list(&text.replace(['x', 'X', '×'], ",")).as_deref() {
        Some(&[side @ 1..=u32::MAX]) => Ok(Size::new(side, side)),
        Some(&[width @ 1..=u32::MAX, height @ 1..=u32::MAX]) => Ok(Size::new(width, height)),
        _ => Err(error!("write a size above 0, like 16 or 24x16")),
    }
}

pub(crate) struct TileSize;

impl Value for TileSize {
    type Typed = Size;
    const FORMS: &[Form] =
        &[Form::Whole(*TILE_SIDES.start() as i64, *TILE_SIDES.end() as i64), Form::Text, Form::Numbers];

    fn parse(text: &str) -> Result<Size> {
        let size = size(text)?;
        checked_tile(size.width.into(), size.height.into(), "the tiles would be")
    }

    fn texts(size: &Size) -> Vec<String> {
        if size.width == size.height { joined([size.width]) } else { joined([size]) }
    }
}

pub(crate) struct Pair;

impl Value for Pair {
    type Typed = (u32, u32);
    const FORMS: &[Form] = &[Form::Numbers, Form::Text];

    fn parse(text: &str) -> Result<(u32, u32)> {
        match list(text).as_deref() {
            Some(&[x, y]) => Ok((x, y)),
            _ => Err(error!("write two whole numbers, like 8,12")),
        }
    }

    fn texts(&(x, y): &(u32, u32)) -> Vec<String> {
        joined([x, y])
    }
}

pub(crate) struct Crop;

impl Value for Crop {
    type Typed = Rect;
    const FORMS: &[Form] = &[Form::Numbers, Form::Text];

    fn parse(text: &str) -> Result<Rect> {
        match list(text).as_deref() {
            Some(&[x, y, width @ 1..=u32::MAX, height @ 1..=u32::MAX]) => Ok(Size::new(width, height).at(x, y)),
            _ => Err(error!("write left, top, width and height in pixels, like 32,0,48,64")),
        }
    }

    fn texts(&Rect { x, y, size }: &Rect) -> Vec<String> {
        joined([x, y, size.width, size.height])
    }
}

pub(crate) struct Times;

impl Value for Times {
    type Typed = Vec<u32>;
    const FORMS: &[Form] = &[Form::Whole(1, 65_535), Form::Numbers, Form::Text];

    fn parse(text: &str) -> Result<Vec<u32>> {
        let times = list(text).filter(|times| times.iter().all(|ms| (1..=65_535).contains(ms)));
        times.ok_or_else(|| error!("write milliseconds from 1 to 65535: one number, or one for each frame"))
    }

    fn texts(times: &Vec<u32>) -> Vec<String> {
        joined(times)
    }
}

pub(crate) struct Weights;

impl Value for Weights {
    type Typed = Vec<f64>;
    const FORMS: &[Form] = &[Form::Numbers, Form::Text];

    fn parse(text: &str) -> Result<Vec<f64>> {
        let is_weight = |weight: &f64| weight.is_sign_positive() && (*weight == 0.0 || (1e-6..=1e6).contains(weight));
        let weights = list(text).filter(|weights| weights.iter().all(is_weight) && weights.iter().sum::<f64>() > 0.0);
        weights.ok_or_else(|| error!("write a number from 0 to 1000000 for each variant, not all 0, like 8,1,1"))
    }

    fn texts(weights: &Vec<f64>) -> Vec<String> {
        joined(weights)
    }
}

pub(crate) struct Engines;

pub(super) fn engine_words() -> Vec<String> {
    Engine::ALL.iter().map(|engine| engine.key()).chain(["none"]).map(String::from).collect()
}

impl Value for Engines {
    type Typed = Vec<Engine>;
    const FORMS: &[Form] = &[Form::Words(engine_words), Form::Text];

    /// In the order of the registry, each once.
    fn parse(text: &str) -> Result<Vec<Engine>> {
        let words = text.split([',', ' ']).filter(|word| !word.is_empty());
        let places = words.map(|word| choose(word, engine_words)).collect::<Result<Vec<_>>>()?;
        if places.is_empty() {
            return Err(error!("name at least one engine, or write none"));
        }
        if places.len() > 1 && places.contains(&Engine::ALL.len()) {
            return Err(error!("none cannot stand beside an engine"));
        }
        Ok((0..).zip(Engine::ALL).filter(|(place, _)| places.contains(place)).map(|(_, &engine)| engine).collect())
    }

    fn texts(engines: &Vec<Engine>) -> Vec<String> {
        if engines.is_empty() { joined(["none"]) } else { joined(engines.iter().map(|engine| engine.key())) }
    }
}

/// Lets an enum with `ALL` and `key` be a value, written as one of its keys.
macro_rules! word_value {
    ($kind:ty) => {
        impl Value for $kind {
            type Typed = Self;
            const FORMS: &[Form] = &[Form::Word(|| Self::ALL.map(|choice| choice.key().into()).into())];

            fn parse(text: &str) -> Result<Self> {
                Ok(Self::ALL[choose(text, || Self::ALL.map(|choice| choice.key().into()).into())?])
            }

            fn texts(choice: &Self) -> Vec<String> {
                joined([choice.key()])
            }
        }
    };
}

word_value!(Collision);
word_value!(Occluder);
word_value!(Projection);
word_value!(Sample);

/// The place of a word among some choices.
pub(super) fn choose(word: &str, choices: Choices) -> Result<usize> {
    let words = choices();
    let place = words.iter().position(|known| known.eq_ignore_ascii_case(word.trim()));
    place.ok_or_else(|| {
        error!("{word:?} is none of {}{}", words.join(", "), did_you_mean(word, words.iter().map(String::as_str)))
    })
}

fn list<T: FromStr>(text: &str) -> Option<Vec<T>> {
    text.split(',').map(|item| item.trim().parse().ok()).collect()
}

/// One text, with commas between the items.
fn joined<T: Display>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    vec![items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(",")]
}
