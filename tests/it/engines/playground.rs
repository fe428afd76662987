//! Small levels with game data, which both Godots must play alike.

use serde_json::{Value, json};

use super::field::Field;
use super::godot::PROJECT;
use super::scenery::speckles;
use crate::support::Sandbox;

/// A tile's side.
pub(super) const SIDE: f64 = 16.0;
pub(super) const POND: &[&str] = &[".......", "...#...", "..###..", "..###..", "..###..", "...#...", "......."];

/// `meadow` has water over grass, a ledge and a wall; in `shore` grass and water meet; `ford` has sand over water.
const MANIFEST: &str = r#"
[[pack]]
name = "meadow"
[[pack.terrain]]
art = "grass.fill.png"
navigation = true
data = { footstep = "soft \"é\"", cost = 2, grip = 1.0, wet = false, depth = 1 }
[[pack.terrain]]
art = "water.minitiles.png"
over = "grass"
collision = "box"
collision-layer = 3
z-index = -2
y-sort = 5
data = { wet = true, depth = "deep", grip = 3 }
[[pack.terrain]]
art = "ledge.minitiles.png"
collision = "box"
one-way = true
[[pack.terrain]]
art = "wall.minitiles.png"
collision = "rim"
occluder = "box"

[[pack]]
name = "shore"
meet = ["water", "grass"]
[[pack.terrain]]
name = "water"
art = "grass.fill.png"
collision = "box"
[[pack.terrain]]
name = "grass"
art = "water.minitiles.png"
navigation = true

[[pack]]
name = "ford"
[[pack.terrain]]
art = "water.minitiles.png"
collision = "box"
[[pack.terrain]]
name = "sand"
art = "ledge.minitiles.png"
over = "water"
"#;

pub(super) fn sandbox(engine: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.save("grass.fill.png", &speckles(16, 16, 1, 0));
    for (seed, name) in (2..).zip(["water", "ledge", "wall"]) {
        sandbox.save(&format!("{name}.minitiles.png"), &speckles(80, 16, seed, 0));
    }
    sandbox.write("blobtile.toml", format!("[defaults]\nengines = ['{engine}']\n{MANIFEST}"));
    sandbox.succeeds(&["build", "--folder", "-o", PROJECT]);
    sandbox
}

pub(super) fn stroke(terrain: &str, cells: &Field) -> Value {
    json!({"terrain": terrain, "cells": cells, "brush": "connect"})
}

/// The middle of a cell.
pub(super) fn middle(x: i32, y: i32) -> [f64; 2] {
    [x, y].map(|place| (f64::from(place) + 0.5) * SIDE)
}

/// A path must lead from one end to the other, and nowhere through the pond, which lies `shift` pixels right and down.
#[track_caller]
pub(super) fn assert_leads_around_the_pond(path: &Value, ends: [[f64; 2]; 2], shift: f64) {
    let points: Vec<[f64; 2]> = serde_json::from_value(path.clone()).unwrap();
    assert_eq!([points.first(), points.last()], [Some(&ends[0]), Some(&ends[1])], "{path}");
    let pond = Field::drawn(POND);
    let is_wet = |x: f64, y: f64| pond.has(((x - shift) / SIDE).floor() as i32, ((y - shift) / SIDE).floor() as i32);
    for (pair, step) in points.windows(2).flat_map(|pair| (0..50).map(move |step| (pair, f64::from(step) / 50.0))) {
        let [x, y] = [0, 1].map(|axis| pair[0][axis] + step * (pair[1][axis] - pair[0][axis]));
        // A path may run along the very edge.
        assert!(![-0.1, 0.1].iter().all(|dx| is_wet(x + dx, y - 0.1) && is_wet(x + dx, y + 0.1)), "{path}");
    }
}

/// The first body leaps at a ledge whose top is at 0, and the second at a wall there.
#[track_caller]
pub(super) fn assert_passes_only_the_ledge(at_ledge: &Value, at_wall: &Value) {
    assert!(at_ledge["jump"].as_f64().is_some_and(|feet| feet.abs() < 0.5), "{}", at_ledge["jump"]);
    assert_eq!(at_wall["jump"], Value::Null);
}
