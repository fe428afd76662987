//! `blobtile pack` and `blobtile sheet`.

use std::collections::HashMap;
use std::path::PathBuf;

use super::art::{ArtArgs, OutArgs, destination};
use super::{Console, Outcome};
use crate::error::{Error, error};
use crate::name::fold_case;
use crate::project::Plan;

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
    let plans = args.art.plans(&console.invocation)?;
    let out = args.out.open(&plans, None);
    let outcome = console.batch(&plans, |plan| {
        plan.pack()?.try_map(|pack, notes| {
            if args.folder {
                return Ok(destination(&[out.write_folder(&plan.stem(), &pack, notes)?.join("")]));
            }
            let zip = pack.to_zip().map_err(|error| plan.sources[0].blame(error))?;
            Ok(destination(&out.write(&[(plan.stem() + ".zip", zip)])?))
        })
    });
    console.note(out.take_notes());
    outcome
}

pub(super) fn sheet(args: &SheetArgs, console: &Console) -> Outcome {
    let plans = without_earlier_sheets(args.art.plans(&console.invocation)?, args);
    let out = args.out.open(&plans, None);
    let owners: HashMap<_, _> =
        plans.iter().flatten().map(|plan| (plan.name.key() + ".png", &plan.sources[0].path)).collect();
    let outcome = console.batch(&plans, |plan| {
        plan.sheets()?.try_map(|sheets, _| {
            // The terrains of a whole RPG Maker sheet have names that no plan could foresee.
            let source = &plan.sources[0];
            let owner = |name: &String| owners.get(&fold_case(name)).filter(|&&owner| *owner != source.path);
            if let Some((name, owner)) = sheets.iter().find_map(|(name, _)| Some((name, owner(name)?))) {
                return Err(source
                    .blame(error!("its {name} is also the sheet of {}; rename one of them", owner.display()))
                    .into());
            }
            Ok(destination(&out.write(&sheets)?))
        })
    });
    console.note(out.take_notes());
    outcome
}

/// In a folder that is built into itself, our sheets are outputs even after their art has been renamed or removed.
fn without_earlier_sheets(mut plans: Vec<Result<Plan, Error>>, args: &SheetArgs) -> Vec<Result<Plan, Error>> {
    let out = args.out.open(&[], None);
    if !args.art.art.iter().any(|path| out.is_folder(path)) {
        return plans;
    }
    let is_output = |path: &PathBuf| !args.art.art.contains(path) && out.holds_as_output(path);
    let is_art = |plan: &Result<Plan, Error>| !plan.as_ref().is_ok_and(|plan| is_output(&plan.sources[0].path));
    if plans.iter().any(is_art) {
        plans.retain(is_art);
    }
    plans
}
