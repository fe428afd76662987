//! The live preview: art that is read again as it is saved, and the server that hands it to the page.

mod http;
mod origin;
mod snapshot;
mod studio;
mod watch;

pub(crate) use http::Server;
pub(crate) use studio::{News, Studio};
