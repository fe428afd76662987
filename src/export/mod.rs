//! The files of a pack, each a function of one description; and the page that lists packs.

/// `write!` to a `String`, which cannot fail.
macro_rules! put {
    ($text:expr, $($format:tt)*) => {{
        let _ = std::fmt::Write::write_fmt(&mut $text, format_args!($($format)*));
    }};
}

mod catalogue;
mod description;
mod engine;
mod escape;
mod example;
mod godot;
mod godot3;
mod ldtk;
mod preview;
mod readme;
mod record;
mod table;
mod tiled;
mod unity;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use catalogue::{Card, catalogue};
pub(crate) use description::{Credits, Description, MAX_DEPTH, MAX_TERRAINS, Terrain};
pub(crate) use engine::Engine;
pub(crate) use preview::{data_url, live_page, pack_data};
pub(crate) use record::{Record, digest};

/// A file's contents. Every engine's folder shares the same sheets.
pub(crate) type Bytes = Arc<Vec<u8>>;
/// File names and their text.
type Texts = Vec<(String, String)>;

pub(crate) fn files(pack: &Description) -> BTreeMap<String, Bytes> {
    let example = example::Example::of(pack);
    let engines: Vec<_> = [None].into_iter().chain(pack.engines.iter().map(Some)).collect();
    let folders = crate::parallel::map_if(pack.terrains.len() > 1, &engines, |engine| match engine {
        None => (String::new(), top(pack)),
        Some(engine) => (format!("{}/", engine.key()), engine.files(pack, &example)),
    });
    let mut files = BTreeMap::new();
    for (folder, texts) in folders {
        files.extend(pack.terrains.iter().map(|terrain| (folder.clone() + &terrain.file(), terrain.png.clone())));
        files.extend(texts.into_iter().map(|(name, text)| (folder.clone() + &name, Arc::new(text.into_bytes()))));
    }
    let record = Record::new(pack, &files).to_json();
    files.insert(format!("{}.json", pack.name.stem()), Arc::new(record.into_bytes()));
    files
}

/// The files outside the engines' folders.
fn top(pack: &Description) -> Texts {
    let mut top = vec![
        ("README.md".into(), readme::readme(pack)),
        (table::FILE.into(), table::table(pack)),
        ("preview.html".into(), preview::page(pack)),
    ];
    if pack.engines.iter().any(|engine| matches!(engine, Engine::Godot | Engine::Godot3)) {
        top.push(godot::keep_as_it_is(table::FILE));
    }
    top
}
