//! Phaser 3 and 4 in Chromium. `.ci/phaser/run` installs them and runs the ignored tests.

use base64::Engine;
use serde_json::{Value, json};

use super::lands::{self, Cells, LAKE, PLAYGROUND, SHORE, render};
use super::program::{self, whole_path};
use crate::support::pictures::assert_looks_same;
use crate::support::rules::masks;
use crate::support::{Sandbox, in_repository};

const PAGE: &str = "out/land/phaser/land.example.html";

fn ask(sandbox: &Sandbox, jobs: &[Value]) -> Vec<Value> {
    program::ask(sandbox, "node", &[in_repository("tests/browser/phaser.mjs").to_str().unwrap()], jobs).unwrap()
}

/// Every cell is painted over first, so that tiles have to change and to go. A cell's name is empty if it has no terrain.
fn strokes(cells: &Cells, names: &[&str]) -> Vec<Value> {
    let all = || (0..).zip(cells).flat_map(|(y, row)| (0..).zip(row).map(move |(x, &cell)| (usize::from(cell), x, y)));
    let top = names[names.len() - 1];
    let own = |(cell, x, y): (usize, u32, u32)| match names[cell] {
        "" => json!(["erase", top, x, y]),
        name => json!(["paint", name, x, y]),
    };
    all().map(|(_, x, y)| json!(["paint", top, x, y])).chain(all().map(own)).collect()
}

#[test]
#[ignore = "needs Phaser and Chromium"]
fn the_module_uncovers_bases_joins_slopes_and_replaces_no_loose_tile() {
    let [lake, playground] = [LAKE, PLAYGROUND].map(|terrains| lands::build("phaser", terrains));
    let job = |sandbox, placed: Value, strokes: Vec<Value>| {
        json!({
            "page": whole_path(sandbox, PAGE), "version": 4, "renderer": "CANVAS", "size": [8, 8], "grid": [4, 1],
            "placed": placed, "strokes": strokes,
        })
    };
    let row = |name: &str| (0..4).map(|x| json!(["paint", name, x, 0])).collect::<Vec<_>>();
    let sand = [json!(["paint", "sand", 1, 0]), json!(["paint", "sand", 2, 0]), json!(["erase", "sand", 2, 0])];
    // Tiles count from 1, a terrain has 48, and each sheet of loose tiles has 2.
    let (slope, prop, lone_sand) = (49, 51, 49);
    let jobs = [
        job(&lake, json!([]), [row("sea"), sand.into()].concat()),
        job(&playground, json!([[0, slope], [3, prop]]), row("grass")),
    ];
    let [east, both, west] = [4, 68, 64].map(|mask| 1 + masks().iter().position(|&own| own == mask).unwrap());
    let answers = ask(&Sandbox::new(), &jobs);
    assert_eq!(answers[0]["tiles"], json!([[east, 0, both, west], [0, lone_sand, 0, 0]]));
    assert_eq!(answers[1]["tiles"][0], json!([slope, both, west, prop]));
}

#[test]
#[ignore = "needs Phaser and Chromium"]
fn the_module_paints_what_render_draws() {
    let (mut jobs, mut expected) = (Vec::new(), Vec::new());
    for (place, (land, names)) in [
        (lands::BLOBS, &["", "grass"][..]),
        (lands::CORNERS, &["", "sand"]),
        (lands::OPAQUE, &["", "road"]),
        (lands::THREE_MEET, &["sea", "sand", "grass"]),
        (lands::DIAMONDS, &["", "block"]),
        (lands::CLIFF, &["", "cliff"]),
    ]
    .into_iter()
    .enumerate()
    {
        let (sandbox, cells) = (land.build("phaser"), land.cells());
        let (page, picture) = (whole_path(&sandbox, PAGE), render(&sandbox, &cells));
        let grid = [cells[0].len(), cells.len()].map(|count| count + usize::from(land.is_dual));
        for version in [3, 4] {
            let (renderer, size) = (["WEBGL", "CANVAS"][(place + version) % 2], picture.dimensions());
            jobs.push(json!({
                "page": page, "version": version, "renderer": renderer, "grid": grid, "strokes": strokes(&cells, names),
                "size": size,
            }));
        }
        expected.push((sandbox, picture));
    }
    for (place, answer) in ask(&Sandbox::new(), &jobs).iter().enumerate() {
        println!("{} in Phaser {}", jobs[place]["strokes"][0][1], jobs[place]["version"]);
        let png = base64::prelude::BASE64_STANDARD.decode(answer["picture"].as_str().unwrap()).unwrap();
        assert_looks_same(&image::load_from_memory(&png).unwrap().into_rgba8(), &expected[place / 2].1);
        assert_eq!(answer["misread"], 0);
    }
}

#[test]
#[ignore = "needs Phaser and Chromium"]
fn the_player_walks_on_the_island_but_not_into_the_sea() {
    let keys = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
    let sandboxes = [SHORE, LAKE].map(|terrains| lands::build("phaser", terrains));
    let job = |(version, sandbox)| json!({"page": whole_path(sandbox, PAGE), "version": version, "walk": keys});
    for walks in ask(&Sandbox::new(), &(3..).zip(&sandboxes).map(job).collect::<Vec<_>>()) {
        let walks = walks.as_array().unwrap();
        assert!(walks.iter().all(|walk| walk["seen"] == json!(["sand"]) && walk["isStopped"] == true), "{walks:?}");
        assert!(walks.iter().any(|walk| walk["distance"].as_f64().unwrap() > 8.0), "{walks:?}");
    }
}

#[test]
fn tiles_carry_collides_and_their_game_data() {
    let map = lands::build("phaser", PLAYGROUND).json("out/land/phaser/land.example.json");
    let properties = map["tilesets"][0]["tiles"][0]["properties"].as_array().unwrap().iter();
    let properties: Value = properties.map(|own| (own["name"].as_str().unwrap(), own["value"].clone())).collect();
    let mut expected = lands::playground_properties();
    expected["collides"] = true.into();
    assert_eq!(properties, expected);
    assert_eq!(map["tilesets"][2]["tiles"], json!([]));
}

#[test]
fn phaser_is_no_default_and_an_awkward_name_stays_text() {
    let sandbox = Sandbox::with_starter_art();
    sandbox.succeeds("art/dirt.minitiles.png --folder");
    assert!(!sandbox.path("out/dirt/phaser").exists());
    sandbox.succeeds(&["art/dirt.minitiles.png", "--folder", "--engines", "phaser", "--name", "a <b> #1"]);
    let file = |ending| sandbox.text(&format!("out/a _b_ #1/phaser/a _b_ #1.example.{ending}"));
    assert!(file("html").contains("<title>a &lt;b&gt; #1</title>"));
    assert!(file("html").contains("\"./a%20_b_%20%231.example.js\""));
    assert!(file("js").contains("\"./a%20_b_%20%231.autotile.js\""));
}
