//! `blobtile new`.

use super::{Console, Outcome};

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: &Args, _console: &Console) -> Outcome {
    Err(crate::error::error!("new is not built yet").into())
}
