//! The engines' files. Tests that start an engine are ignored; `.ci/engines` installs the engines and runs them.

mod choice;
mod course;
mod field;
mod godot;
mod godot3;
mod godot3_kinds;
mod godot_game;
mod godot_kinds;
mod godot_plug_in;
mod imported;
mod judge;
mod lands;
mod ldtk;
mod outlines;
mod phaser;
mod playground;
pub(crate) mod program;
mod rebuild;
mod scenery;
mod specimen;
mod tiled;
mod unity;
mod unity_kinds;
