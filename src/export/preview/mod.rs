//! The page on which a pack can be painted with: `preview.html`, and the live preview's.

mod data;
mod join;
mod samples;

use std::sync::LazyLock;

pub(crate) use data::{data_url, pack_data};

use join::code_lines;

use super::PackModel;
use super::escape::markup;
use crate::seal;

macro_rules! source {
    ($file:literal) => {
        include_str!(concat!("../../../templates/pages/", $file))
    };
}

const STYLES: [&str; 2] = [source!("theme.css"), source!("preview/page.css")];
/// Each stands after those that it imports.
const MODULES: [&str; 8] = [
    source!("preview/dom.js"),
    source!("preview/tiles.js"),
    source!("preview/board.js"),
    source!("preview/samples.js"),
    source!("preview/stage.js"),
    source!("preview/explorer.js"),
    source!("preview/gestures.js"),
    source!("preview/page.js"),
];

/// All of a page that does not depend on the pack.
struct Shell {
    /// Where its script may connect to.
    connect: &'static str,
    header: &'static str,
    panels: &'static str,
    style: String,
    rules: String,
    script: String,
}

impl Shell {
    fn new(styles: &[&str], modules: &[&str]) -> Self {
        Self {
            connect: "'none'",
            header: "",
            panels: "",
            style: STYLES.iter().chain(styles).flat_map(|file| code_lines(file)).collect(),
            rules: data::rules().to_string(),
            script: MODULES
                .iter()
                .chain(modules)
                .flat_map(|file| code_lines(file))
                .flat_map(|line| [line, "\n"])
                .collect(),
        }
    }

    fn page(&self, title: &str, pack: &str) -> String {
        let Self { connect, header, panels, style, rules, script } = self;
        format!(
            include_str!("../../../templates/pages/preview/page.html"),
            title = markup(title),
            // Within a script element, only a `<` can begin anything but text.
            pack = pack.replace('<', "\\u003c"),
            connect = connect,
            header = header,
            panels = panels,
            style = style,
            rules = rules,
            script = script,
        )
    }
}

/// `preview.html`: one file that works offline.
pub(super) fn page(pack: &PackModel) -> String {
    static SHELL: LazyLock<Shell> = LazyLock::new(|| Shell::new(&[], &[source!("preview/offline.js")]));
    seal::close_page(SHELL.page(pack.name.text(), &pack_data(pack).to_string()))
}

/// The page that asks the server for its packs.
pub(crate) fn live_page() -> String {
    let shell = Shell {
        connect: "'self'",
        header: source!("preview/live-header.html"),
        panels: source!("preview/live-panels.html"),
        ..Shell::new(&[source!("preview/live.css")], &[source!("preview/origin.js"), source!("preview/live.js")])
    };
    shell.page("blobtile", "null")
}
