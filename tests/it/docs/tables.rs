//! The parts of the docs that are written by the command itself.

use std::fs;

use super::is_accepting;
use crate::support::{Sandbox, in_repository};

#[track_caller]
fn assert_file_is(path: &str, fresh: &str) {
    if is_accepting() {
        fs::write(in_repository(path), fresh).unwrap();
    }
    assert!(
        fs::read_to_string(in_repository(path)).unwrap() == fresh,
        "{path} is stale; BLOBTILE_ACCEPT=1 rewrites it"
    );
}

#[track_caller]
fn assert_section_is(path: &str, section: &str, fresh: &str) {
    let (page, start) = (fs::read_to_string(in_repository(path)).unwrap(), format!("<!-- generated: {section} -->\n"));
    let (before, rest) = page.split_once(&start).unwrap();
    assert_file_is(path, &format!("{before}{start}{fresh}<!-- end -->{}", rest.split_once("<!-- end -->").unwrap().1));
}

#[test]
fn the_command_reference_is_the_commands_own_help() {
    let sandbox = Sandbox::new();
    let help = |command: &str| {
        let output = sandbox.command(&[command, "-h"]).env("COLUMNS", "120").output().unwrap();
        String::from_utf8(output.stdout)
            .unwrap()
            .replace(".exe", "")
            .lines()
            .map(|line| line.trim_end().to_owned() + "\n")
            .collect::<String>()
    };
    let pack = help("pack");
    let options = &pack[pack.find("Reading the art:").unwrap()..];
    let mut reference = format!(
        "## Options\n\nEvery command that takes ART has these. Each is also a manifest key.\n\n```text\n{options}```\n"
    );
    let all = sandbox.succeeds("--help").stdout;
    let listed = all.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    for command in listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|command| !["", "help"].contains(command))
    {
        reference += &format!("\n## {command}\n\n```text\n{}\n```\n", help(command).replace(options, "").trim_end());
    }
    assert_section_is("docs/commands.md", "commands", &reference);
}

#[test]
fn the_published_schema_is_the_commands_own() {
    assert_file_is("docs/blobtile.schema.json", &Sandbox::new().succeeds("schema").stdout);
}

#[test]
fn the_table_of_layouts_is_the_commands_own_list() {
    let mut table = String::from("| layout | cells | use | holds | |\n|---|---|---|---|---|\n");
    for line in Sandbox::new().succeeds("layouts").stdout.lines().skip(1).filter(|line| !line.contains("-sheet ")) {
        let [name, cells, uses, about] = [0..22, 22..37, 37..56, 56..line.len()].map(|columns| line[columns].trim());
        table += &format!("| `{name}` | {cells} | {uses} | {about} | ![{name}](images/layouts/{name}.png) |\n");
    }
    assert_section_is("docs/layouts.md", "layouts", &table);
}
