//! What is to be made of which files, settled before any picture is read.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Options;
use super::files::{art_in, has_extension, read_file, stem_and_suffix};
use super::value::LayoutName;
use super::wording::{Invocation, Origin};
use crate::autotile::Blob;
use crate::error::{Error, Result, error};
use crate::export::Credits;
use crate::layout::{AnyLayout, Layout};
use crate::name::Name;
use crate::recolor::Colour;
use crate::text;

/// One pack.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) name: Name,
    pub(crate) credits: Credits,
    /// At least one.
    pub(crate) sources: Vec<Source>,
}

/// One file of art, which gives a terrain, or many if it is a whole RPG Maker sheet.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    /// Its contents, if it is not on the disk.
    pub(super) bytes: Option<Vec<u8>>,
    pub(crate) name: Name,
    /// The layout that its name ends with.
    pub(super) suffix: Option<AnyLayout>,
    pub(super) note: Option<String>,
    pub(crate) settings: Arc<Settings>,
}

/// All that was said about a file, or about a folder of them.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub(crate) options: Options,
    pub(super) from: Option<AnyLayout>,
    /// Whether `from` was given for one file alone.
    pub(super) is_from_own: bool,
    pub(crate) to: Arc<Layout>,
    pub(super) over: Option<String>,
    pub(super) recolor: Vec<(Colour, Colour)>,
    pub(crate) fixes: Vec<(Blob, PathBuf)>,
    /// The layout files and the manifest that these came from.
    pub(super) files: Vec<PathBuf>,
    pub(super) origin: Origin,
}

/// Finds layouts by name, and reads each layout file once.
#[derive(Default)]
pub(super) struct Layouts {
    /// What the paths of layout files start from.
    pub(super) folder: PathBuf,
    read: HashMap<PathBuf, Result<Arc<Layout>>>,
}

impl Layouts {
    pub(super) fn in_folder(folder: &Path) -> Self {
        Self { folder: folder.into(), ..Self::default() }
    }

    fn file(&self, name: &LayoutName) -> Option<PathBuf> {
        has_extension(Path::new(&name.0), &["toml"]).then(|| self.folder.join(&name.0))
    }

    pub(super) fn find(&mut self, name: &LayoutName) -> Result<AnyLayout> {
        let Some(path) = self.file(name) else { return AnyLayout::built_in(&name.0) };
        let read = |path: &PathBuf| {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            let layout = read_file(path).and_then(|bytes| Layout::from_toml(&name, &text::decode(&bytes)?));
            layout.map(Arc::new).map_err(|error| error.about(path.display()))
        };
        self.read.entry(path).or_insert_with_key(read).clone().map(AnyLayout::Block)
    }

    /// A layout that art can be drawn in.
    pub(super) fn readable(&mut self, name: &LayoutName) -> Result<AnyLayout> {
        let layout = self.find(name)?;
        if let AnyLayout::Block(block) = &layout {
            block.recipe().map_err(|error| if self.file(name).is_some() { error.about(&name.0) } else { error })?;
        }
        Ok(layout)
    }

    /// A layout that a sheet can have.
    pub(super) fn writable(&mut self, name: &LayoutName) -> Result<Arc<Layout>> {
        match self.find(name)? {
            AnyLayout::Block(layout) if !layout.holds_quarters() => Ok(layout),
            _ => Err(error!("{} can be read but not written; choose a layout of whole tiles, such as blob", name.0)),
        }
    }
}

/// A built-in layout, or the one in a file.
pub(crate) fn layout_named(name: &str) -> Result<AnyLayout> {
    Layouts::default().find(&LayoutName(name.into()))
}

impl Settings {
    pub(super) fn new(options: Options, layouts: &mut Layouts, is_from_own: bool, origin: Origin) -> Result<Self> {
        let from = options.from.as_ref().map(|name| layouts.readable(name)).transpose()?;
        let to = options.to.as_ref().map_or_else(|| Layout::built_in("blob"), |name| layouts.writable(name))?;
        let files = [&options.from, &options.to].into_iter().filter_map(|name| layouts.file(name.as_ref()?)).collect();
        Ok(Self { options, from, is_from_own, to, over: None, recolor: Vec::new(), fixes: Vec::new(), files, origin })
    }

    /// Whether a drawn tile replaces this one.
    pub(crate) fn is_fixed(&self, blob: Blob) -> bool {
        self.fixes.iter().any(|(fixed, _)| *fixed == blob)
    }
}

impl Source {
    pub(super) fn new(path: PathBuf, note: Option<String>, settings: &Arc<Settings>) -> Result<Self> {
        let (stem, suffix) = stem_and_suffix(&path);
        let own_layout = settings.from.as_ref().and_then(|from| stem.strip_suffix(from.name())?.strip_suffix('.'));
        let name = match (&settings.options.name, &suffix, &settings.from) {
            (_, Some(suffix), Some(from)) if settings.is_from_own && suffix.name() != from.name() => Err(error!(
                "its name says {}, but from says {}; rename the file or leave from out",
                suffix.name(),
                from.name()
            )
            .blaming("from")),
            (Some(name), ..) => Ok(name.clone()),
            _ if path.file_stem().is_some_and(|stem| stem.to_str().is_none()) => {
                Err(error!("its name is not valid Unicode; rename it, or name the outputs:")
                    .or_try([vec![("name", "terrain".into())]]))
            }
            _ => own_layout
                .unwrap_or(&stem)
                .parse()
                .map_err(|error: Error| error.or_try([vec![("name", "terrain".into())]])),
        };
        let name = name.map_err(|error| settings.origin.word(&path, error))?;
        Ok(Self { path, bytes: None, name, suffix, note, settings: settings.clone() })
    }

    /// The finished message for an error about this art.
    pub(crate) fn blame(&self, error: Error) -> Error {
        self.settings.origin.word(&self.path, error)
    }
}

impl Plan {
    fn of(source: Source) -> Self {
        Self { name: source.name.clone(), credits: Credits::default(), sources: vec![source] }
    }

    pub(crate) fn in_memory(path: &Path, bytes: Vec<u8>, options: &Options) -> Result<Self> {
        let settings = Settings::new(options.clone(), &mut Layouts::default(), true, Origin::Library)?;
        Ok(Self::of(Source { bytes: Some(bytes), ..Source::new(path.into(), None, &Arc::new(settings))? }))
    }

    /// A pack for each file, and for each file in a folder. Files that would share their outputs' name give an error.
    pub(crate) fn for_each(
        paths: &[PathBuf],
        options: &Options,
        invocation: Arc<Invocation>,
    ) -> Result<Vec<Result<Self>>> {
        let is_one_file = matches!(paths, [path] if !path.is_dir());
        let settings = Arc::new(Settings::new(
            options.clone(),
            &mut Layouts::default(),
            is_one_file,
            Origin::Command(invocation),
        )?);
        let mut sources = Vec::new();
        for path in paths {
            let found = if !is_one_file && path.is_dir() { art_in(path) } else { Ok(vec![(path.clone(), None)]) };
            match found {
                Ok(found) => sources.extend(found.into_iter().map(|(path, note)| Source::new(path, note, &settings))),
                Err(error) => sources.push(Err(error.about(path.display()))),
            }
        }
        if options.name.is_some() && sources.len() > 1 {
            return Err(error!("--name names the outputs of one file, but {} were given; leave it out", sources.len()));
        }

        let mut namesakes = HashMap::<String, Vec<PathBuf>>::new();
        for source in sources.iter().flatten() {
            namesakes.entry(source.name.key()).or_default().push(source.path.clone());
        }
        let mut plan = |source: Source| {
            let mut paths = namesakes.remove(&source.name.key())?;
            if paths.len() > 1 {
                paths.retain(|other| {
                    *other != source.path && !same_file::is_same_file(other, &source.path).unwrap_or(false)
                });
                if !paths.is_empty() {
                    let others: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
                    let (first, others, name) = (source.path.display(), others.join(" and "), &source.name);
                    return Some(Err(error!(
                        "{first} and {others} would share the name {name}, so none is made; rename one, or make them one at a time with --name"
                    )));
                }
            }
            Some(Ok(Self::of(source)))
        };
        Ok(sources.into_iter().filter_map(|source| source.map_or_else(|error| Some(Err(error)), &mut plan)).collect())
    }

    /// Every file that the pack is made from.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.sources.iter().flat_map(|source| {
            let fixes = source.settings.fixes.iter().map(|(_, path)| path);
            [&source.path].into_iter().chain(&source.settings.files).chain(fixes).map(PathBuf::as_path)
        })
    }

    /// The pack's file name without its extension: its name, and its version if it has one.
    pub(crate) fn stem(&self) -> String {
        self.credits.version.iter().fold(self.name.stem().into(), |stem, version| format!("{stem}-{version}"))
    }

    /// The settings that all its terrains share.
    pub(crate) fn shared(&self) -> &Settings {
        &self.sources[0].settings
    }
}
