//! One file of art, and all that was said about it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::TerrainOptions;
use super::manifest::KeyLines;
use crate::diagnostic::{Error, Result, error};
use crate::input::{Files, art_in, is_layout_file, stem_and_suffix};
use crate::name::Name;

/// One file of art with its options. It gives a terrain, or many if it is a whole RPG Maker sheet.
#[derive(Clone, Debug)]
pub struct TerrainSpec {
    pub(crate) art: PathBuf,
    pub(crate) options: TerrainOptions,
    /// Whether it holds loose tiles rather than a terrain.
    pub(crate) is_loose: bool,
    /// What the user should hear of how it was chosen from its folder.
    pub(crate) note: Option<String>,
    /// Where its keys stand, if it comes from a manifest.
    pub(super) lines: Option<Arc<KeyLines>>,
}

impl TerrainSpec {
    /// The terrain in a file, with no options yet.
    pub fn new(art: impl AsRef<Path>) -> Self {
        Self::with_options(art.as_ref(), &TerrainOptions::default())
    }

    pub(crate) fn with_options(art: &Path, options: &TerrainOptions) -> Self {
        Self { art: art.into(), options: options.clone(), is_loose: false, note: None, lines: None }
    }

    /// The same for each file of art in the folder that it names.
    pub(crate) fn for_each_in_folder(&self, files: &dyn Files) -> Result<Vec<Self>> {
        let (mut specs, mut companions) = (Vec::new(), Vec::new());
        for (art, note) in art_in(files, &self.art)? {
            let spec = Self { art, note, ..self.clone() }.among_others();
            if companion_of(&spec.art).is_some() { companions.push(spec) } else { specs.push(spec) }
        }
        for companion in companions {
            if !specs.iter_mut().any(|spec| spec.adopt(&companion.art)) {
                specs.push(companion);
            }
        }
        Ok(specs)
    }

    /// Takes a picture such as `grass.normal.png` for that option, if it is named after this art.
    fn adopt(&mut self, picture: &Path) -> bool {
        let Some((name, kind)) = companion_of(picture) else { return false };
        let option = match &*kind {
            _ if stem_and_suffix(Path::new(&format!("{name}.png"))).0 != stem_and_suffix(&self.art).0 => return false,
            "face" => &mut self.options.face,
            "normal" => &mut self.options.normal,
            _ => &mut self.options.specular,
        };
        option.get_or_insert_with(|| picture.into());
        true
    }

    /// A `from` that was given for many files gives way to one whose name says another layout.
    pub(crate) fn among_others(mut self) -> Self {
        if self.contradicted_layout().is_some() {
            self.options.from = None;
        }
        self
    }

    /// The layout in the file's name, if `from` says another.
    fn contradicted_layout(&self) -> Option<String> {
        let (from, suffix) = (self.layout_name()?, stem_and_suffix(&self.art).1?);
        (!suffix.name().eq_ignore_ascii_case(from)).then(|| suffix.name().into())
    }

    /// The name of the layout that `from` gives.
    fn layout_name(&self) -> Option<&str> {
        let from = self.options.from.as_deref()?;
        if is_layout_file(from) { Path::new(from).file_stem()?.to_str() } else { Some(from) }
    }

    /// The `name` option, or the file's name without its layout. Fails too if that layout contradicts `from`.
    pub(crate) fn terrain_name(&self) -> Result<Name> {
        if let Some((own, from)) = self.contradicted_layout().zip(self.layout_name()) {
            let error = error!("its name says {own}, but from says {from}; rename the file or leave from out");
            return Err(self.blame(error.blaming("from")));
        }
        let (stem, _) = stem_and_suffix(&self.art);
        let without_layout = self.layout_name().and_then(|layout| stem.strip_suffix(layout)?.strip_suffix('.'));
        let name = match &self.options.name {
            Some(name) => return name.parse().map_err(|error| self.blame(error)),
            None if self.art.file_stem().is_some_and(|stem| stem.to_str().is_none()) => {
                Err(error!("its name is not valid Unicode; rename it, or name the outputs:"))
            }
            None => without_layout.unwrap_or(&stem).parse(),
        };
        name.map_err(|error| self.blame(error.or_try([vec![("name", "terrain".into())]])))
    }

    /// A release must not change with the scoring, so what a manifest does not say is never guessed.
    pub(crate) fn may_guess(&self) -> bool {
        self.lines.is_none()
    }

    /// Every file that it names.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = &Path> {
        let layout = self.options.from.iter().filter(|name| is_layout_file(name)).map(Path::new);
        let fixes = self.options.fix.iter().flatten().map(|(_, path)| &**path);
        let further = [&self.options.face, &self.options.normal, &self.options.specular];
        let fixes = fixes.chain(further.into_iter().filter_map(Option::as_deref));
        let fixes = fixes.chain(self.options.palette.iter().flatten().map(PathBuf::as_path));
        let manifest = self.lines.iter().map(|lines| lines.manifest());
        [&*self.art].into_iter().chain(layout).chain(fixes).chain(manifest)
    }

    /// Gives an error about this art its place: the file, and in a manifest the line of the option at fault.
    pub(crate) fn blame(&self, error: Error) -> Error {
        self.locate(error.in_file(&self.art))
    }

    /// In a manifest, gives an error the line of the option at fault.
    pub(crate) fn locate(&self, error: Error) -> Error {
        match &self.lines {
            Some(lines) => lines.locate(error),
            None => error,
        }
    }
}

/// For a picture that goes with some art, that art's name and what the picture is to it.
fn companion_of(picture: &Path) -> Option<(&str, String)> {
    let (name, kind) = picture.file_stem()?.to_str()?.rsplit_once('.')?;
    Some((name, kind.to_lowercase())).filter(|(_, kind)| ["face", "normal", "specular"].contains(&kind.as_str()))
}
