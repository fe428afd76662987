//! Real Tiled.

mod kinds;
mod level;
mod play;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::course::COURSES;
use super::field::{Cell, Field};
use super::judge::{Judge, Layer, Plays, Verdict, assert_faulty, assert_sound};
use super::program::{self, OFFLINE, whole_path};
use super::rebuild;
use super::specimen::{self, Specimen, Terrain, spoil, stem};
use crate::support::Sandbox;
use crate::support::pictures::assert_looks_same;

fn ask<T: DeserializeOwned>(sandbox: &Sandbox, jobs: &[Value]) -> Verdict<Vec<Vec<T>>> {
    sandbox.write("home/mapeditor.org/tiled.conf", OFFLINE);
    program::install(sandbox, "report.js", ".");
    program::ask(sandbox, "tiled", &["--evaluate", "report.js"], jobs)
}

fn open(sandbox: &Sandbox, map: &str) -> Verdict<Vec<Layer>> {
    Ok(ask(sandbox, &[json!({"map": whole_path(sandbox, map)})])?.remove(0))
}

fn beside_the_rules(specimen: &Specimen, file: &str) -> String {
    format!("{}/tiled/{file}", specimen.folder())
}

/// A user's map: the example's tilesets and layers, with one and the same tile stamped on each field.
fn stamped(example: &str, fields: &[Field]) -> String {
    let example = roxmltree::Document::parse(example).unwrap();
    let all = |tag| example.root_element().children().filter(move |node| node.has_tag_name(tag));
    let (width, height) = fields.iter().map(Field::size).fold((0, 0), |a, b| (a.0.max(b.0), a.1.max(b.1)));
    let written =
        |node: roxmltree::Node<'_, '_>, name| &example.input_text()[node.attribute_node(name).unwrap().range()];
    let size = format!("width='{width}' height='{height}'");
    let tile = ["tilewidth", "tileheight"].map(|name| written(example.root_element(), name)).join(" ");
    let mut map = format!("<map version='1.10' orientation='orthogonal' {size} {tile}>");
    map.extend(all("tileset").map(|tileset| &example.input_text()[tileset.range()]));
    for ((layer, tileset), field) in all("layer").zip(all("tileset")).zip(fields) {
        let stamp = tileset.attribute("firstgid").unwrap();
        let cells = (0..height).flat_map(|y| (0..width).map(move |x| if field.has(x, y) { stamp } else { "0" }));
        let cells = cells.collect::<Vec<_>>().join(",");
        map += &format!("<layer {} {size}><data encoding='csv'>{cells}</data></layer>", written(layer, "name"));
    }
    map + "</map>"
}

/// Has the editor automap a field for each of the first terrains, and save them as `level.tmx`.
fn automap(sandbox: &Sandbox, specimen: &Specimen, fields: &[Field]) -> Verdict {
    let map = beside_the_rules(specimen, "stamped.tmx");
    sandbox.write(&map, stamped(&sandbox.text(&specimen.file("tiled", ".example.tmx")), fields));
    program::run_tiled_editor(sandbox, "automap.js", &map)
}

fn judge_level(sandbox: &Sandbox, specimen: &Specimen) -> Verdict {
    let (layers, fields) = (open(sandbox, &beside_the_rules(specimen, "level.tmx"))?, specimen.fields());
    assert_eq!(layers.len(), fields.len(), "{}", specimen.name);
    let judge = Judge::new(specimen, Plays::Everything);
    layers
        .iter()
        .zip(&fields)
        .enumerate()
        .try_for_each(|(terrain, (layer, field))| judge.painted(layer, &[(terrain, field)]))
}

fn judge_automapping(sandbox: &Sandbox, specimen: &Specimen) -> Verdict {
    automap(sandbox, specimen, &specimen.fields()).and_then(|()| judge_level(sandbox, specimen))
}

fn judge_wang_sets_and_example(sandbox: &Sandbox, specimen: &Specimen) -> Verdict {
    let (judge, fields) = (Judge::new(specimen, Plays::Everything), specimen.fields());
    let jobs = specimen.terrains.iter().zip(&fields).map(|(terrain, field)| {
        let tileset = whole_path(sandbox, &beside_the_rules(specimen, &format!("{}.tsx", stem(&terrain.name))));
        let masks: Vec<_> = judge.expected(&[(0, field)]).into_iter().map(|(cell, (_, mask))| (cell, mask)).collect();
        let (masks, clicks) = if specimen.is_dual() { (Vec::new(), field.moved(1, 1).0) } else { (masks, [].into()) };
        json!({"tileset": tileset, "size": field.dual().size(), "masks": masks, "clicks": clicks})
    });
    for (terrain, (layers, field)) in ask(sandbox, &jobs.collect::<Vec<_>>())?.iter().zip(&fields).enumerate() {
        judge.painted_but_for_lone_cells(&layers[0], terrain, field)?;
    }
    judge.example(&open(sandbox, &specimen.file("tiled", ".example.tmx"))?)
}

/// The example as Tiled draws it so many milliseconds in, and as `render` draws a frame.
fn pictures(sandbox: &Sandbox, specimen: &Specimen, ms: u32, frame: usize) -> [image::RgbaImage; 2] {
    let arguments = ["--advance-animations", &ms.to_string(), &specimen.file("tiled", ".example.tmx"), "tiled.png"];
    program::run(sandbox, "tmxrasterizer", &arguments).unwrap();
    let mut render = specimen.command(sandbox, "render");
    render.push(format!("--frame={frame}"));
    sandbox.succeeds(&render.iter().map(String::as_str).collect::<Vec<_>>());
    [sandbox.load("tiled.png"), sandbox.load(&format!("out/{}.map.png", stem(&specimen.name)))]
}

fn built(specimens: Vec<Specimen>) -> impl Iterator<Item = (Sandbox, Specimen)> {
    specimens.into_iter().map(|specimen| {
        let sandbox = Sandbox::new();
        specimen.clone().with("engines = ['tiled']").build(&sandbox);
        (sandbox, specimen)
    })
}

#[test]
#[ignore = "needs Tiled"]
fn automapping_shows_our_tiles() {
    let with_rules = built(specimen::all()).filter(|(_, specimen)| !specimen.is_dual());
    assert_sound(with_rules.map(|(sandbox, specimen)| judge_automapping(&sandbox, &specimen)));
}

#[test]
#[ignore = "needs Tiled"]
fn the_wang_filler_and_the_example_show_our_tiles() {
    assert_sound(built(specimen::all()).map(|(sandbox, specimen)| judge_wang_sets_and_example(&sandbox, &specimen)));
}

#[test]
#[ignore = "needs Tiled"]
fn tiled_draws_what_render_draws() {
    let mut specimens = specimen::all();
    specimens.retain(|specimen| matches!(&specimen.terrains[..], [only] if only.weights.len() == 1));
    for (sandbox, specimen) in built(specimens) {
        let mut start = 0;
        for (frame, ms) in specimen.terrains[0].frame_ms.iter().enumerate() {
            let [tiled, ours] = pictures(&sandbox, &specimen, start + ms / 2, frame);
            assert_looks_same(&tiled, &ours);
            start += ms;
        }
    }
}

#[test]
#[ignore = "needs Tiled"]
fn the_lone_tile_has_its_collision_shape() {
    let sandbox = Sandbox::new();
    for (course, (near, far)) in COURSES.iter().zip([(0, 16), (4, 12)]) {
        let tileset = whole_path(&sandbox, &course.build(&sandbox, "tiled", "tsx"));
        let mut shapes: Vec<Vec<Cell>> = ask(&sandbox, &[json!({"shapes": tileset})]).unwrap().remove(0);
        shapes.iter_mut().for_each(|shape| shape.sort_unstable());
        assert_eq!(shapes, [[(near, near), (near, far), (far, near), (far, far)]]);
    }
}

#[test]
#[ignore = "needs Tiled"]
fn a_map_needs_only_the_layers_that_it_uses() {
    let (sandbox, specimen) = (Sandbox::new(), specimen::chain("chain"));
    let field = Field::random(20, 20, 4);
    specimen.build(&sandbox);
    automap(&sandbox, &specimen, std::slice::from_ref(&field)).unwrap();
    let layers = open(&sandbox, &beside_the_rules(&specimen, "level.tmx")).unwrap();
    assert_eq!(layers.len(), 1);
    Judge::new(&specimen, Plays::Everything).painted(&layers[0], &[(0, &field)]).unwrap();
}

#[test]
#[ignore = "needs Tiled"]
fn a_saved_level_survives_a_rebuild() {
    let (sandbox, [before, after]) = (Sandbox::new(), rebuild::before_and_after());
    before.build(&sandbox);
    automap(&sandbox, &before, &before.fields()).unwrap();
    after.build(&sandbox);
    judge_level(&sandbox, &rebuild::as_painted()).unwrap();
}

#[test]
#[ignore = "needs Tiled"]
fn spoilt_files_are_noticed() {
    let sandbox = Sandbox::new();
    let specimen = Specimen::single(Terrain::named("reeds").animated(&[100, 300]).varied(&[5, 1])).with("extrude = 1");
    let [rules, sets]: [fn(&Sandbox, &Specimen) -> Verdict; 2] = [judge_automapping, judge_wang_sets_and_example];
    for (check, ending, right, wrong, fault) in [
        (rules, ".rules.tmx", "MatchOutsideMap", "MatchInsideMap", "wrong tiles"),
        (rules, ".rules.tmx", "value=\"5\"", "value=\"2\"", "wrong shares"),
        (sets, ".tsx", "wangid=\"1,0,0,0,0,0,0,0\"", "wangid=\"0,0,1,0,0,0,0,0\"", "wrong tiles"),
        (sets, ".tsx", "margin=\"1\"", "margin=\"0\"", "unknown pixels"),
        (sets, ".tsx", "duration=\"300\"", "duration=\"200\"", "wrong timing"),
        (sets, ".tsx", "probability=\"5\"", "probability=\"2\"", "wrong shares"),
        (sets, ".tsx", "<wangsets>", "<wangsets", "tiled complains"),
        (sets, ".example.tmx", "csv\">\n0,", "csv\">\n2,", "wrong tiles"),
    ] {
        specimen.build(&sandbox);
        spoil(&sandbox, &specimen.file("tiled", ending), right, wrong);
        assert_faulty(check(&sandbox, &specimen), fault);
    }

    let padded = Specimen::plain("padded").with("extrude = 1");
    padded.build(&sandbox);
    spoil(&sandbox, &padded.file("tiled", ".tsx"), "margin=\"1\"", "margin=\"0\"");
    let [tiled, ours] = pictures(&sandbox, &padded, 0, 0);
    assert!(tiled.pixels().zip(ours.pixels()).any(|(tiled, ours)| tiled[3] != ours[3]));
}
