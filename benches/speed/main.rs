//! `cargo bench` prints the tables of docs/performance.md; `cargo bench -- NAME` prints one.

mod art;
mod commands;
mod maps;
mod process;
mod scan;

use process::Bench;

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if arguments.first().is_some_and(|first| first == process::MEASURE) {
        return process::measure(&arguments[1..]);
    }
    let tables = [
        ("peer", commands::peer as fn(&Bench)),
        ("commands", commands::each),
        ("packs", commands::packs),
        ("growth", commands::growth),
        ("maps", maps::maps),
        ("scan", scan::scan),
    ];
    let bench = Bench::new();
    for (name, table) in tables {
        if arguments.is_empty() || arguments.iter().any(|argument| argument == name) {
            println!("\n{name}\n");
            table(&bench);
        }
    }
}

/// Prints the head of a Markdown table.
fn head(columns: &[&str]) {
    println!("| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}
