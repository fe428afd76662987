//! Pixels: holding them, decoding them and encoding them.

mod aseprite;
