//! Following references to atlases, and from those to picture files.

use std::collections::HashMap;

use super::values::{fault, numbers};
use crate::diagnostic::{Result, error};
use crate::import::tileset_file::{Pictures, Place, TilesetFile};
use crate::raster::Size;
use crate::tres::{Document, Entry, Section, Value};

const ATLAS: &str = "TileSetAtlasSource";
/// Textures may wrap each other, and in a damaged file they do so in a circle.
const MAX_WRAPPERS: usize = 8;
/// Each atlas may lead to the same paths and references again, so both their number and those lengths are limited.
const MAX_ATLASES: usize = 4096;
const MAX_TEXT: usize = 4096;

/// A file's `ext_resource` and `sub_resource` sections, by kind and id.
pub(super) struct Resources<'d> {
    sections: HashMap<(&'d str, String), Resource<'d>>,
}

/// A section, with what is asked of it looked up once, since any number of references may lead to it.
struct Resource<'d> {
    section: &'d Section<'d>,
    class: String,
    path: Option<String>,
    /// The texture that a `CanvasTexture` or an `AtlasTexture` shows, and the latter's part of it.
    wrapped: Option<&'d Entry<'d>>,
    region: Option<&'d Entry<'d>>,
    has_light_maps: bool,
}

impl<'d> Resource<'d> {
    fn new(section: &'d Section<'d>) -> Result<Self> {
        let find = |keys: &[&str]| section.properties.iter().rfind(|entry| keys.contains(&entry.key()));
        let resource = Self {
            section,
            class: section.attribute_text("type").unwrap_or_default(),
            path: section.attribute_text("path"),
            wrapped: find(&["diffuse_texture", "atlas"]),
            region: find(&["region"]),
            has_light_maps: find(&["normal_texture", "specular_texture"]).is_some(),
        };
        let mut followed = section.attributes.iter().chain(resource.wrapped).chain(resource.region);
        match followed.find(|entry| entry.text().len() > MAX_TEXT) {
            Some(entry) => Err(fault(entry, &format!("at most {MAX_TEXT} bytes long"))),
            None => Ok(resource),
        }
    }
}

impl<'d> Resources<'d> {
    pub(super) fn new(document: &'d Document) -> Result<Self> {
        let mut sections = HashMap::new();
        for section in &document.sections {
            if let Some(id) = section.attribute_text("id") {
                sections.insert((section.kind(), id), Resource::new(section)?);
            }
        }
        if sections.values().filter(|resource| resource.class == ATLAS).count() > MAX_ATLASES {
            return Err(error!("the file is past the limit of {MAX_ATLASES} atlases"));
        }
        Ok(Self { sections })
    }

    /// The atlas that a source refers to. Godot lets only one TileSet have an atlas, so each is given once.
    pub(super) fn take_atlas(&mut self, source: &Value, file: &mut TilesetFile) -> Option<&'d Section<'d>> {
        let resource = self.sections.remove(&source.as_reference()?)?;
        match (resource.class.as_str(), resource.path) {
            (ATLAS, None) => return Some(resource.section),
            ("TileSetScenesCollectionSource", _) => file.leave_out("tiles that are scenes"),
            _ => file.leave_out("atlases that are saved in files of their own"),
        }
        None
    }

    /// The picture that an atlas's `texture` shows, or `None` if that is no picture file.
    pub(super) fn picture(
        &self,
        texture: &Entry,
        pictures: &mut Pictures,
        file: &mut TilesetFile,
    ) -> Result<Option<Place>> {
        let (mut reference, mut regions) = (texture, Vec::new());
        for _ in 0..MAX_WRAPPERS {
            let resource = reference.value().as_reference().and_then(|key| self.sections.get(&key));
            let resource = resource.ok_or_else(|| fault(reference, "a resource that the file lists"))?;
            if resource.has_light_maps {
                file.leave_out("normal and specular maps");
            }
            regions.extend(resource.region);
            match (&resource.path, resource.wrapped) {
                (Some(path), _) if Pictures::can_open(path) => return open(path, &regions, pictures).map(Some),
                (None, Some(wrapped)) => reference = wrapped,
                (path, _) => {
                    let texture = path.as_ref().unwrap_or(&resource.class);
                    file.leave_out(format!("the tiles of {texture:.200}, which is no picture that blobtile reads"));
                    return Ok(None);
                }
            }
        }
        Err(error!("line {}: the textures refer to each other in a circle", texture.line()))
    }
}

/// `regions` are those of the `AtlasTexture`s that lead to the picture, outermost first.
fn open(path: &str, regions: &[&Entry], pictures: &mut Pictures) -> Result<Place> {
    let path = match path.strip_prefix("res://") {
        Some(path) => pictures.in_godot_project(path)?,
        None => pictures.beside_tileset(path),
    };
    let picture = pictures.open(&path, None)?;
    let mut area = pictures.size(picture).at(0, 0);
    for entry in regions.iter().rev() {
        let [x, y, width, height] = numbers(entry, "Rect2")?[..] else { return Err(fault(entry, "four numbers")) };
        // A side of 0 stands for the whole of that side.
        let side = |given: f64, whole: u32| if given == 0.0 { whole } else { given as u32 };
        let part = Size::new(side(width, area.size.width), side(height, area.size.height)).at(x as u32, y as u32);
        if x.min(y) < 0.0 || !part.fits_in(area.size) {
            return Err(fault(entry, &format!("inside its picture, which is {}", area.size)));
        }
        area = part.moved(area.x, area.y);
    }
    Ok(Place { picture, area })
}
