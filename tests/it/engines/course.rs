//! A floor that ends at a wall, for a body to land on and walk along.

use super::field::Field;
use super::judge::Verdict;
use super::outlines::block;
use super::specimen::HOME;
use crate::support::Sandbox;

/// Above the floor's second cell, in pixels.
pub(super) const START: (u32, u32) = (28, 16);
/// The clear pixels on each open side of the block.
const INSET: u32 = 4;

/// Packs of 16 px tiles.
pub(super) struct Course {
    pub(super) name: &'static str,
    arguments: &'static str,
    /// Where the wall and the floor begin, in pixels.
    corner: (f64, f64),
    /// How far the art strays from those lines.
    leeway: f64,
}

pub(super) const COURSES: [Course; 6] = [
    Course { name: "box", arguments: "block.minitiles.png --collision box", corner: (128.0, 32.0), leeway: 0.0 },
    Course {
        name: "outline",
        arguments: "block.minitiles.png --collision outline --extrude 1",
        corner: (132.0, 36.0),
        leeway: 0.0,
    },
    Course {
        name: "dual-box",
        arguments: "block.minitiles.png --collision box --to dual-grid",
        corner: (136.0, 40.0),
        leeway: 0.0,
    },
    Course {
        name: "dual-outline",
        arguments: "block.minitiles.png --collision outline --to dual-grid",
        corner: (140.0, 44.0),
        leeway: 0.0,
    },
    Course {
        name: "platform",
        arguments: "art/platform.island-hole.png --collision outline",
        corner: (129.0, 33.0),
        leeway: 1.0,
    },
    Course {
        name: "tufts",
        arguments: "art/grass.quarters-20.png --collision outline",
        corner: (129.5, 33.5),
        leeway: 1.5,
    },
];

impl Course {
    /// Makes its pack in a sandbox with the starter art, and returns the path of its tile set.
    pub(super) fn build(&self, sandbox: &Sandbox, engine: &str, ending: &str) -> String {
        let Self { name, arguments, .. } = self;
        sandbox.save("block.minitiles.png", &block(INSET));
        let words = arguments.split(' ').chain(["--folder", "--name", name, "--engines", engine, "-o", HOME]);
        sandbox.succeeds(&words.collect::<Vec<_>>());
        format!("{HOME}/{name}/{engine}/{name}.{ending}")
    }

    /// The tiles to paint.
    pub(super) fn field(&self) -> Field {
        let cells = Field((0..=8).map(|x| (x, 2)).chain([(8, 0), (8, 1)]).collect());
        if self.arguments.contains("dual-grid") { cells.dual() } else { cells }
    }

    /// The body walks a pixel a step. It must stay on the floor, and never slow down before it reaches the wall.
    pub(super) fn judge(&self, track: &[(f64, f64)]) -> Verdict {
        // Godot keeps bodies a tenth of a pixel apart.
        let (name, (wall, floor), leeway) = (self.name, self.corner, self.leeway + 0.2);
        let Some(end) = track.last() else { return Err(format!("{name}: the body never lands")) };
        // At the wall it may climb a rounded corner.
        if let Some(place) = track.iter().find(|place| place.0 < wall - leeway && (place.1 - floor).abs() > leeway) {
            return Err(format!("{name}: the body is off the floor at {place:?}"));
        }
        let is_caught = |step: &&[(f64, f64)]| step[1].0 < wall - leeway && step[1].0 - step[0].0 < 0.75;
        match track.windows(2).find(is_caught) {
            Some(step) => Err(format!("{name}: the body catches at {step:?}")),
            None if (end.0 - wall).abs() > leeway => Err(format!("{name}: the body ends at {end:?}")),
            None => Ok(()),
        }
    }
}
