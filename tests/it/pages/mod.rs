//! The preview's server, and the pages in real Chromium. Tests that need the browser are ignored; `.ci/pages` runs them.

mod browser;
mod catalogue;
mod explorer;
mod live;
mod map;
mod offline;
mod painting;
mod preview;
mod server;
