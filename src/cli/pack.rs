//! `blobtile pack` and `blobtile sheet`.

use std::collections::HashMap;

use super::art::{ArtArgs, OutArgs, destination};
use super::{Console, Outcome};
use crate::error::error;
use crate::name::fold_case;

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
    console.batch(&plans, |plan| {
        plan.pack()?.try_map(|pack, notes| {
            if args.folder {
                return Ok(destination(&[out.write_folder(&plan.stem(), &pack, notes)?.join("")]));
            }
            let zip = pack.to_zip().map_err(|error| plan.sources[0].blame(error))?;
            Ok(destination(&out.write(&[(plan.stem() + ".zip", zip)])?))
        })
    })
}

pub(super) fn sheet(args: &SheetArgs, console: &Console) -> Outcome {
    let plans = args.art.plans(&console.invocation)?;
    let out = args.out.open(&plans, None);
    let owners: HashMap<_, _> =
        plans.iter().flatten().map(|plan| (plan.name.key() + ".png", &plan.sources[0].path)).collect();
    console.batch(&plans, |plan| {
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
    })
}
