//! What the tests stand on: a folder to run the command in, pictures, and the rules in plain words.

pub(crate) mod pictures;
pub(crate) mod rules;
mod sandbox;

pub(crate) use sandbox::{Sandbox, in_repository};
