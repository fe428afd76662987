//! Tiled's and Godot's tilesets as art.

pub(crate) mod authored;
mod damage;
mod details;
mod exported;
mod reading;
mod round_trip;
mod sets;
