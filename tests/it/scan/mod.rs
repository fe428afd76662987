//! `blobtile scan` on pictures.

mod figures;
mod finding;
mod outputs;
mod scene;
