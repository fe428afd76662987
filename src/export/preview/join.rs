//! Joining a page's modules into one script without a bundler, so that building needs only Rust.

/// What a line is in the middle of when it begins.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Within {
    Code,
    Import,
    Comment,
    /// A template literal, in which every space counts.
    Template,
}

/// The lines of a script or style sheet without indentation, imports and the comments that fill whole lines. Joined so,
/// modules share one scope, and every pack has half as much to compress.
pub(super) fn code_lines(file: &str) -> Vec<&str> {
    let (mut kept, mut within) = (Vec::new(), Within::Code);
    for whole in file.lines() {
        let line = whole.trim_ascii_start();
        let is_import = within == Within::Import || (within == Within::Code && starts_import(line));
        let is_comment = within == Within::Comment || (within == Within::Code && line.starts_with("/*"));
        if is_import {
            within = if line.contains(';') { Within::Code } else { Within::Import };
        } else if is_comment {
            let rest = line.split_once("*/").map(|(_, rest)| rest);
            if rest.is_some_and(|rest| !rest.is_empty()) {
                // A comment before code is a type cast, or too rare to take out.
                kept.extend(if within == Within::Code { Some(line) } else { rest });
            }
            within = if rest.is_some() { Within::Code } else { Within::Comment };
        } else if within == Within::Template || !(line.is_empty() || line.starts_with("//")) {
            kept.push(if within == Within::Template { whole } else { line });
            let is_open = (within == Within::Template) != (line.matches('`').count() % 2 == 1);
            within = if is_open { Within::Template } else { Within::Code };
        }
    }
    kept
}

fn starts_import(line: &str) -> bool {
    line.strip_prefix("import").is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '{', '"']))
}

#[cfg(test)]
mod tests {
    use super::code_lines;

    #[test]
    fn imports_and_comments_go_whole_however_many_lines_they_take() {
        let module = "import {\n  a,\n  b,\n} from './x.js';\n/**\n * Doc\n no star\n */\nlet n = a\n  * b;\n// End";
        assert_eq!(code_lines(module), ["let n = a", "* b;"]);
    }

    #[test]
    fn text_that_looks_like_an_import_or_a_comment_stays() {
        let module = "let text = `\n  import this;\n\n// and this\n`;\nimportant();";
        assert_eq!(code_lines(module), module.lines().collect::<Vec<_>>());
    }
}
