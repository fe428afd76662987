//! The arguments that several commands share: the art to read, and where to write.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::CommandFactory;

use super::Cli;
use crate::error::{Error, error, nearest};
use crate::name::Name;
use crate::project::{Invocation, Manifest, Options, Out, Plan, has_extension};

#[derive(Clone, clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct ArtArgs {
    /// Pictures, Aseprite files, or folders of them
    #[arg(required = true)]
    pub(crate) art: Vec<PathBuf>,
    #[command(flatten)]
    pub(crate) options: Options,
}

impl ArtArgs {
    pub(crate) fn manifest(&self) -> Option<&Path> {
        self.art.iter().map(PathBuf::as_path).find(|path| has_extension(path, &["toml"]))
    }

    /// A plan for each file of art.
    pub(super) fn plans(&self, invocation: &Arc<Invocation>) -> Result<Vec<Result<Plan, Error>>, Vec<Error>> {
        if let Some(path) = self.manifest() {
            return Err(error!(
                "{} is not art; give a manifest to `blobtile build`, and a layout file to --from or --to",
                path.display()
            )
            .into());
        }
        if let (None, Some(word)) = (&invocation.verb, self.art[0].to_str().filter(|word| !word.contains('.')))
            && !self.art[0].exists()
            && let Some(verb) = nearest(word, Cli::command().get_subcommands().map(clap::Command::get_name))
        {
            return Err(error!("{word} is neither a file nor a command; did you mean `blobtile {verb}`?").into());
        }
        Ok(Plan::for_each(&self.art, &self.options, invocation.clone())?)
    }

    /// A plan for each file of art, or for each pack of a manifest.
    pub(crate) fn plans_or_packs(&self, invocation: &Arc<Invocation>) -> Result<Vec<Result<Plan, Error>>, Vec<Error>> {
        let Some(path) = self.manifest() else { return self.plans(invocation) };
        let option = invocation.flags.iter().find(|(flag, _)| Options::KEYS.iter().any(|key| key.name == flag));
        match option {
            _ if self.art.len() > 1 => {
                Err(error!("{} is a manifest, which names its own art; give it alone", path.display()).into())
            }
            Some((flag, _)) => {
                Err(error!("{} is a manifest, which has its own options; set {flag} in it", path.display()).into())
            }
            None => Ok(Manifest::read(path, &[])?.plans.into_iter().map(Ok).collect()),
        }
    }

    /// `NAME.KIND.png`. A manifest's packs may have terrains of one name, so each pack has a folder.
    pub(super) fn picture_name(&self, plan: &Plan, name: &Name, kind: &str) -> String {
        let folder = self.manifest().map_or_else(String::new, |_| format!("{}/", plan.name.stem()));
        format!("{folder}{}.{kind}.png", name.stem())
    }
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct OutArgs {
    /// The folder for the outputs
    #[arg(short, long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
    /// Replaces outputs that were edited, or not made by blobtile
    #[arg(long)]
    force: bool,
}

impl OutArgs {
    /// A folder in which none of the plans' inputs, nor `also`, is replaced.
    pub(super) fn open(&self, plans: &[Result<Plan, Error>], also: Option<&Path>) -> Out {
        Out::new(&self.out, self.force, plans.iter().flatten().flat_map(Plan::inputs).chain(also))
    }
}

/// Where some files went, for the line on what was read.
pub(super) fn destination(paths: &[PathBuf]) -> String {
    match paths {
        [] => "nothing".into(),
        [only] => only.display().to_string(),
        [first, others @ ..] => format!("{} and {} more", first.display(), others.len()),
    }
}
