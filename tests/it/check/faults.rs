//! Planting faults in art, to measure how far `check` can be trusted.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use image::imageops::replace;
use image::{Rgba, RgbaImage};

use super::{Found, findings_in};
use crate::support::pictures::crop;
use crate::support::rules::{Grid, kind};
use crate::support::{Sandbox, in_repository};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fault {
    ShiftedAndWrapped,
    ShiftedLeavingClear,
    ShiftedRepeatingTheEdge,
    HalfErased,
}

impl Fault {
    const ALL: [Self; 4] =
        [Self::ShiftedAndWrapped, Self::ShiftedLeavingClear, Self::ShiftedRepeatingTheEdge, Self::HalfErased];

    /// The cell moved by `(dx, dy)`, or with its half on that side erased.
    pub(super) fn plant(self, cell: &RgbaImage, (dx, dy): (i32, i32)) -> RgbaImage {
        let (width, height) = (cell.width() as i32, cell.height() as i32);
        RgbaImage::from_fn(cell.width(), cell.height(), |x, y| {
            let (x, y) = (x as i32, y as i32);
            let (from_x, from_y) = match self {
                Self::ShiftedAndWrapped => ((x - dx).rem_euclid(width), (y - dy).rem_euclid(height)),
                Self::ShiftedLeavingClear => (x - dx, y - dy),
                Self::ShiftedRepeatingTheEdge => ((x - dx).clamp(0, width - 1), (y - dy).clamp(0, height - 1)),
                Self::HalfErased if (2 * x + 1 - width) * dx + (2 * y + 1 - height) * dy > 0 => (-1, -1),
                Self::HalfErased => (x, y),
            };
            cell.get_pixel_checked(from_x as u32, from_y as u32).copied().unwrap_or(Rgba([0; 4]))
        })
    }
}

/// Each cell that holds an edge, as its column and row and a step across its outline. A second copy is never used.
fn edges(grid: &Grid) -> Vec<((u32, u32), (i32, i32))> {
    let (mut edges, mut seen) = (Vec::new(), HashSet::new());
    for (row, labels) in (0..).zip(&grid.rows) {
        for (column, label) in (0..).zip(labels).filter(|(_, label)| seen.insert((label.as_integer(), label.as_str())))
        {
            let holds = |edge: &str| match label.as_integer() {
                Some(mask) if grid.unit == "corners" => {
                    if edge == "v_edge" { [10, 160] } else { [40, 130] }.contains(&mask)
                }
                Some(mask) => (0..4).any(|corner| kind(mask as u8, corner) == edge),
                None => label.as_str().unwrap().ends_with(edge),
            };
            let steps = [("v_edge", (1, 0)), ("h_edge", (0, 1))].into_iter().filter(|(edge, _)| holds(edge));
            edges.extend(steps.map(|(_, step)| ((column, row), step)));
        }
    }
    edges
}

#[derive(Default)]
struct Tally {
    files: usize,
    /// The untouched files that have findings.
    raising: Vec<String>,
    /// How many of each fault were found in their cell, and how many were planted.
    found: BTreeMap<Fault, (usize, usize)>,
    /// The faults that raised a new finding in another cell.
    misblamed: usize,
}

impl Tally {
    /// Plants each fault so many times in one file, in edges and directions picked at random.
    fn add(&mut self, name: &str, art: &RgbaImage, layout: &str, options: &str, times: usize) {
        let (sandbox, grid, mut rng) =
            (Sandbox::new(), Grid::named(layout), fastrand::Rng::with_seed(self.files as u64));
        let (width, height) = (art.width() / grid.rows[0].len() as u32, art.height() / grid.rows.len() as u32);
        let quarter_tile = width as i32 / if grid.unit == "quarters" { 2 } else { 4 };
        sandbox.save("art/untouched.png", art);
        let mut planted = Vec::new();
        for fault in Fault::ALL.into_iter().flat_map(|fault| vec![fault; times]) {
            let ((column, row), across) = rng.choice(edges(&grid)).unwrap();
            let (dx, dy) = if fault == Fault::HalfErased { rng.choice([(1, 0), (0, 1)]).unwrap() } else { across };
            let distance = if rng.bool() { quarter_tile } else { -quarter_tile };
            let (x, y, mut faulty) = (column * width, row * height, art.clone());
            let cell = fault.plant(&crop(art, x, y, width, height), (dx * distance, dy * distance));
            replace(&mut faulty, &cell, x.into(), y.into());
            if faulty.pixels().zip(art.pixels()).any(|(a, b)| a != b && (a[3], b[3]) != (0, 0)) {
                sandbox.save(&format!("art/fault-{}.png", planted.len()), &faulty);
                planted.push((fault, x..x + width, y..y + height));
            }
        }

        let all = findings_in(&sandbox, &format!("art --from {layout} {options}"));
        let of = |file: String| all.iter().filter(move |found| found.file.ends_with(&file));
        let before: Vec<_> = of("untouched.png".into()).map(|found| (found.x, found.y)).collect();
        self.files += 1;
        self.raising.extend((!before.is_empty()).then(|| name.to_owned()));
        for (number, (fault, columns, rows)) in planted.into_iter().enumerate() {
            let is_inside = |found: &Found| columns.contains(&found.x) && rows.contains(&found.y);
            let findings = || of(format!("fault-{number}.png"));
            let (found, total) = self.found.entry(fault).or_default();
            *found += usize::from(findings().any(is_inside));
            *total += 1;
            self.misblamed +=
                usize::from(findings().any(|found| !is_inside(found) && !before.contains(&(found.x, found.y))));
        }
    }

    #[track_caller]
    fn assert_trustworthy(&self) {
        let (found, total) = self.found.values().fold((0, 0), |sums, own| (sums.0 + own.0, sums.1 + own.1));
        self.found.iter().for_each(|(fault, (found, total))| println!("{fault:?}: {found} of {total} found"));
        println!("all: {found} of {total} found; {} raised a finding in another cell", self.misblamed);
        println!("untouched: {} of {} raise findings: {:?}", self.raising.len(), self.files, self.raising);
        assert!(100 * found >= 90 * total && 100 * self.raising.len() <= 15 * self.files);
    }
}

#[test]
fn faults_planted_in_the_starter_art_are_found() {
    let mut tally = Tally::default();
    for entry in [
        "dirt.minitiles",
        "grass.quarters-20",
        "platform.island-hole",
        "water.rpgmaker-a2",
        "wall.wolf",
        "corners/sand.corners-5x3",
        "corners/snow.lpc",
    ] {
        let art = image::open(in_repository(&format!("templates/art/{entry}.png"))).unwrap().into_rgba8();
        tally.add(entry, &art, entry.split_once('.').unwrap().1, "", 1);
    }
    tally.assert_trustworthy();
}

/// The folder's cases.json gives each file's layout, and its cut if it has one: `{"a.png": {"layout": "wolf"}}`.
#[test]
#[ignore = "measures the folder of art that BLOBTILE_ART names"]
fn faults_planted_in_a_folder_of_art_are_found() {
    let Some(folder) = std::env::var_os("BLOBTILE_ART").map(PathBuf::from) else {
        panic!("set BLOBTILE_ART to a folder of art with a cases.json");
    };
    let cases: BTreeMap<String, serde_json::Value> =
        serde_json::from_slice(&std::fs::read(folder.join("cases.json")).unwrap()).unwrap();
    let mut tally = Tally::default();
    for (file, case) in &cases {
        let Some(layout) = case["layout"].as_str() else { continue };
        let cut = case.get("cut").map_or_else(String::new, |cut| format!("--cut {},{}", cut[0], cut[1]));
        tally.add(file, &image::open(folder.join(file)).unwrap().into_rgba8(), layout, &cut, 10);
    }
    tally.assert_trustworthy();
}
