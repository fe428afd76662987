//! The engines' files. Tests that start an engine are ignored; `.ci/engines` installs the engines and runs them.

mod choice;
mod course;
mod field;
mod godot;
mod godot3;
mod judge;
mod ldtk;
mod outlines;
pub(crate) mod program;
mod rebuild;
mod specimen;
mod tiled;
mod unity;
