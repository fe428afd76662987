//! Godot 4's TileSets, in a resource (`.tres`) or inside a scene (`.tscn`).

mod atlas;
mod resources;
mod settings;
mod tile;
mod values;

use super::tileset_file::{Pictures, TilesetFile};
use crate::diagnostic::{Result, error};
use crate::tres::{Document, Section};
use resources::Resources;
use settings::Settings;

pub(super) fn read(text: &str, pictures: &mut Pictures) -> Result<TilesetFile> {
    let document = Document::parse(text)?;
    if document.sections[0].attribute("format").and_then(|format| format.as_whole()).is_some_and(|format| format < 3) {
        return Err(error!("this file is from Godot 3, and only Godot 4's are read; give its picture instead"));
    }
    let tile_sets = tile_sets(&document);
    if tile_sets.is_empty() {
        return Err(error!("there is no TileSet in this file; in Godot, save the TileSet as a .tres and give that"));
    }
    let mut resources = Resources::new(&document)?;
    let mut file = TilesetFile::default();
    let mut unused = 0;
    for section in tile_sets {
        let mut settings = Settings::read(section, &mut file)?;
        for source in std::mem::take(&mut settings.sources) {
            if let Some(atlas) = resources.take_atlas(&source, &mut file) {
                unused += atlas::read(atlas, &mut settings, &resources, pictures, &mut file)?;
            }
        }
        file.sets.extend(settings.sets.into_values().filter(|set| !set.tiles.is_empty()));
    }
    if unused > 0 {
        file.leave_out(format!("tiles that belong to no terrain ({unused})"));
    }
    Ok(file)
}

/// The file's own resource if that is a TileSet, and those that are built into it.
fn tile_sets<'d>(document: &'d Document) -> Vec<&'d Section<'d>> {
    let is_tile_set = |section: &Section| section.attribute_text("type").as_deref() == Some("TileSet");
    let mut sections: Vec<_> = document.sections_of("sub_resource").filter(|section| is_tile_set(section)).collect();
    if is_tile_set(&document.sections[0]) {
        sections.extend(document.sections_of("resource").next());
    }
    sections
}
