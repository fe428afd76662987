//! `blobtile scan` on pictures.

mod example;
mod figures;
mod finding;
mod outputs;
mod scene;
