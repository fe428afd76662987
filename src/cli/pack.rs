//! `blobtile pack` and `blobtile sheet`.

use std::collections::HashMap;
use std::path::PathBuf;

use super::art::{ArtArgs, OutArgs, Specs, destination};
use super::console::{Report, listed};
use super::{Console, Outcome};
use crate::diagnostic::{Diagnostic, Result, error};
use crate::disk::{DiskFiles, Form};
use crate::name::fold_case;
use crate::pipeline::compose;
use crate::sheet::Sheet;
use crate::spec::PackSpec;

#[derive(clap::Args)]
pub(super) struct PackArgs {
    #[command(flatten)]
    out: OutArgs,
    /// Writes the folder OUT/NAME instead of a zip
    #[arg(long)]
    folder: bool,
    #[command(flatten)]
    art: ArtArgs,
}

#[derive(clap::Args)]
pub(super) struct SheetArgs {
    #[command(flatten)]
    out: OutArgs,
    #[command(flatten)]
    art: ArtArgs,
}

pub(super) fn pack(args: &PackArgs, console: &Console) -> Outcome {
    let specs = args.art.specs(&console.invocation)?;
    let out = args.out.open(&specs, None);
    let outcome = console.batch(&specs, |spec| {
        let (pack, places) = out.write_pack(spec, Form::folder_if(args.folder))?;
        Ok(Report::new(pack.composition(), pack.notes(), &listed(&places)))
    });
    console.note(out.take_notes());
    outcome
}

pub(super) fn sheet(args: &SheetArgs, console: &Console) -> Outcome {
    if args.art.options.0.pack.game_folders.is_some() {
        return Err(
            error!("`into` is for an engine's files, which `blobtile pack` makes; a sheet goes to `out`").into()
        );
    }
    let specs = without_earlier_sheets(args.art.specs(&console.invocation)?, args);
    let out = args.out.open(&specs, None);
    let owners: HashMap<_, _> = specs.iter().flatten().map(|spec| (spec.name.key() + ".png", spec)).collect();
    let outcome = console.batch(&specs, |spec| {
        let composition = compose(spec, &DiskFiles)?;
        out.protect(composition.inputs());
        let sheets = composition.sheets()?;
        let notes: Vec<_> = sheets.iter().filter_map(Sheet::note).map(Diagnostic::new).collect();
        let files: Vec<_> = sheets.into_iter().flat_map(Sheet::into_files).collect();
        // The terrains of a whole RPG Maker sheet have names that nobody could foresee.
        for (name, _) in &files {
            if let Some(owner) = owners.get(&fold_case(name)).filter(|owner| owner.name != spec.name) {
                let other = owner.terrains[0].art.display();
                return Err(spec.blame(error!("its {name} is also the sheet of {other}; rename one of them")).into());
            }
        }
        Ok(Report::new(&composition, &[composition.notes(), &notes].concat(), &destination(&out.write(&files)?)))
    });
    console.note(out.take_notes());
    outcome
}

/// In a folder that is built into itself, our sheets are outputs even after their art has been renamed or removed.
fn without_earlier_sheets(mut specs: Specs, args: &SheetArgs) -> Specs {
    let out = args.out.open(&[], None);
    if !args.art.art.iter().any(|path| out.is_folder(path)) {
        return specs;
    }
    let is_output = |path: &PathBuf| !args.art.art.contains(path) && out.holds_as_output(path);
    let is_art = |spec: &Result<PackSpec>| !spec.as_ref().is_ok_and(|spec| is_output(&spec.terrains[0].art));
    if specs.iter().any(is_art) {
        specs.retain(is_art);
    }
    specs
}
