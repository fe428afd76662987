//! What `blobtile preview` was given: a manifest, some art with flags, or nothing.

use std::path::{Component, Path, PathBuf};

use crate::diagnostic::{Error, Result, error};
use crate::disk::DiskFiles;
use crate::input::{Files, has_extension, is_layout_file};
use crate::spec::write::{Setting, Settings};
use crate::spec::{Manifest, Options, PackSpec, TerrainSpec};
use crate::studio::paths::{common_folder, from_manifest, spelt};
use crate::studio::protocol::Loose;

pub(crate) struct Given {
    /// The manifest's path. For art with no manifest, it is where the studio imagines one.
    pub(super) manifest: String,
    /// The files and folders of art, if there is no manifest.
    pub(super) art: Option<Vec<PathBuf>>,
    options: Options,
}

impl Given {
    pub(crate) fn new(paths: &[PathBuf], options: &Options) -> Result<Self> {
        let has_flags = *options != Options::default();
        // A folder's manifest is what its owner works with, unless flags say otherwise.
        let in_folder = |folder: &PathBuf| Some(folder.join(Manifest::FILE)).filter(|path| path.is_file());
        let named = paths.iter().find(|path| has_extension(path, &["toml"]));
        let manifest = named.cloned().or_else(|| in_folder(paths.first().filter(|_| paths.len() == 1 && !has_flags)?));
        if let Some(path) = manifest {
            if paths.len() > 1 {
                return Err(error!("{} is a manifest, which names its own art; give it alone", path.display()));
            }
            if let Some((flag, _)) = [options.terrain.texts(), options.pack.texts()].concat().first() {
                return Err(error!("{} is a manifest, which has its own options; set {flag} in it", path.display()));
            }
            return Ok(Self { manifest: spelt(&path), art: None, options: Options::default() });
        }
        if paths.is_empty() && has_flags {
            return Err(error!("options are for art, and none was given; name some, or set them on the page"));
        }
        options.check_layouts(&DiskFiles)?;
        // Paths that do not all lead down from here have no folder in common until they are whole.
        let leads_down =
            |path: &PathBuf| path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let whole = |path: &PathBuf| std::path::absolute(path).unwrap_or_else(|_| path.clone());
        let are_plain = paths.iter().chain(&files_in(options)).all(leads_down);
        let art: Vec<_> = paths.iter().map(|path| if are_plain { path.clone() } else { whole(path) }).collect();
        let further = files_in(options).into_iter().map(|path| if are_plain { path } else { whole(&path) });
        let inside = |path: PathBuf| spelt(&if path.is_dir() { path.join(Manifest::FILE) } else { path });
        let all: Vec<_> = art.iter().cloned().chain(further).map(inside).collect();
        let manifest = format!("{}{}", common_folder(all.iter().map(String::as_str)), Manifest::FILE);
        Ok(Self { manifest, art: Some(art), options: options.clone() })
    }

    pub(super) fn is_nothing(&self) -> bool {
        self.art.as_ref().is_some_and(Vec::is_empty)
    }

    /// A text that only runs with the same files and flags share.
    pub(super) fn key(&self) -> String {
        let here = std::env::current_dir().ok().filter(|_| !self.is_nothing());
        crate::export::digest(format!("{here:?} {} {:?} {:?}", self.manifest, self.art, self.options).as_bytes())
    }

    /// The packs that the manifest describes, or one for each file of art. What is wrong with a folder is added to `errors`.
    pub(super) fn specs(&self, files: &dyn Files, errors: &mut Vec<Error>) -> Vec<PackSpec> {
        let Some(art) = &self.art else {
            // The studio reads the manifest too, and reports its mistakes.
            let parsed = Manifest::parse(Path::new(&self.manifest), &[], files);
            return parsed.map(|(manifest, _)| manifest.packs).map_err(|error| errors.push(error)).unwrap_or_default();
        };
        let mut terrains = Vec::new();
        for path in art {
            let spec = TerrainSpec::with_options(path, &self.options.terrain);
            match path.is_dir().then(|| spec.for_each_in_folder(files)) {
                Some(found) => terrains.extend(found.map_err(|error| errors.push(error)).unwrap_or_default()),
                None => terrains.push(spec),
            }
        }
        let pack = PackSpec { options: self.options.pack.clone(), ..PackSpec::new("tiles").expect("it is a name") };
        terrains.into_iter().map(|terrain| pack.clone().terrain(terrain)).collect()
    }

    /// A path as the project knows it.
    pub(super) fn spelt(&self, path: &Path) -> String {
        let is_whole = self.art.is_some() && Path::new(&self.manifest).is_absolute();
        spelt(&is_whole.then(|| std::path::absolute(path).ok()).flatten().unwrap_or_else(|| path.into()))
    }

    /// What the studio needs in order to write a manifest for the art.
    pub(super) fn loose(&self, specs: &[PackSpec]) -> Option<Loose> {
        let given = self.art.as_ref().filter(|art| !art.is_empty())?;
        let (mut settings, files) = (Settings::new(), files_in(&self.options));
        for (key, mut texts) in [self.options.terrain.texts(), self.options.pack.texts()].concat() {
            // A flag's path starts here, and a manifest's at its own folder.
            for text in &mut texts {
                let Some(file) = files.iter().find(|file| names(text, file)) else { continue };
                text.truncate(text.len() - file.to_string_lossy().len());
                *text += &from_manifest(&self.manifest, &self.spelt(file));
            }
            settings.insert(key.into(), Setting::of(key, &texts));
        }
        let folder = Some(&given[0]).filter(|path| given.len() == 1 && path.is_dir());
        let folder = folder.and_then(|path| Some(path.canonicalize().ok()?.file_name()?.to_str()?.to_owned()));
        let name = self.options.terrain.name.clone().or(folder).unwrap_or_else(|| "tiles".into());
        Some(Loose { art: specs.iter().map(|spec| self.spelt(&spec.terrains[0].art)).collect(), settings, name })
    }
}

/// The files and folders that some options name.
fn files_in(options: &Options) -> Vec<PathBuf> {
    let terrain = TerrainSpec::with_options(Path::new(""), &options.terrain);
    let layout = options.pack.to.iter().filter(|name| is_layout_file(name)).map(Path::new);
    let games = options.pack.game_folders.iter().flatten().map(|(_, folder)| &**folder);
    terrain.inputs().skip(1).chain(layout).chain(games).map(PathBuf::from).collect()
}

/// Whether an option's text is a file's path, or an entry whose value is.
fn names(text: &str, file: &Path) -> bool {
    text.strip_suffix(&*file.to_string_lossy()).is_some_and(|rest| rest.is_empty() || rest.ends_with('='))
}
