//! The page's types, as TypeScript. A test of the server keeps the page's copy equal to them.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use super::protocol::{Answer, Disk, Request, Save};

const OPENING: &str = "\
// Generated from the Rust types in src/studio and src/export/preview. Run `BLOBTILE_ACCEPT=1 cargo test --lib` to refresh it.

/** x and y, in pixels or cells. */
export type Point = [number, number];

/** x, y, width and height. */
export type Rect = [number, number, number, number];
";

/// Each type's declaration, by its name.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new();
        if T::output_path().is_some() && !self.0.contains_key(&T::ident(&config)) {
            let declaration = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
            self.0.insert(T::ident(&config), declaration);
            T::visit_dependencies(self);
        }
    }
}

pub(crate) fn typescript() -> String {
    let mut declarations = Declarations::default();
    declarations.visit::<Request>();
    declarations.visit::<Answer>();
    declarations.visit::<Disk>();
    declarations.visit::<Save>();
    let text: String = [OPENING.to_owned()].into_iter().chain(declarations.0.into_values()).collect();
    text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}
