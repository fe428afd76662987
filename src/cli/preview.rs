//! `blobtile preview`.

use super::{Console, Outcome};

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: &Args, _console: &Console) -> Outcome {
    Err(crate::error::error!("preview is not built yet").into())
}
