//! A subtile's collision, navigation and occluder, each of which is a resource in the TileSet's file.

use crate::drawing::Polygon;
use crate::export::godot::corner_numbers;
use crate::export::{PackModel, PackSheet};
use crate::tileset::Tile;

/// The sections of a file's own resources, numbered from 1.
#[derive(Default)]
pub(super) struct Resources {
    pub(super) text: String,
    pub(super) count: usize,
}

impl Resources {
    /// Adds a resource, and gives the value that refers to it.
    pub(super) fn add(&mut self, class: &str, properties: &str) -> String {
        self.count += 1;
        put!(self.text, "\n[sub_resource type=\"{class}\" id={}]\n{properties}\n", self.count);
        format!("SubResource( {} )", self.count)
    }
}

/// The items of a brush's three lists of shapes.
#[derive(Default)]
pub(super) struct Shapes {
    pub(super) bodies: Vec<String>,
    pub(super) navigation: Vec<String>,
    pub(super) occluders: Vec<String>,
}

impl Shapes {
    pub(super) fn add(&mut self, pack: &PackModel, sheet: &PackSheet, tile: &Tile, resources: &mut Resources) {
        let place = || vector(sheet.geometry.position(tile.slot, 0));
        for (polygon, terrain) in pack.shapes_of(sheet, tile) {
            // Godot splits a concave outline into convex ones when it loads the set.
            let shape = resources.add("ConvexPolygonShape2D", &format!("points = {}", points(polygon)));
            let one_way = if terrain.game.is_one_way { "\"one_way\": true,\n\"one_way_margin\": 1.0,\n" } else { "" };
            self.bodies.push(format!("{{\n\"autotile_coord\": {},\n{one_way}\"shape\": {shape}\n}}", place()));
        }
        if !tile.navigation.is_empty() {
            let lists = corner_numbers(&tile.navigation).into_iter().map(|list| format!("PoolIntArray( {list} )"));
            let (vertices, lists) = (points(&tile.navigation.concat()), lists.collect::<Vec<_>>().join(", "));
            let mesh = resources.add("NavigationPolygon", &format!("vertices = {vertices}\npolygons = [ {lists} ]"));
            self.navigation.push(format!("{}, {mesh}", place()));
        }
        if let Some(largest) = joined(&tile.occluders).iter().max_by(|a, b| area(a).total_cmp(&area(b))) {
            let occluder = resources.add("OccluderPolygon2D", &format!("polygon = {}", points(largest)));
            self.occluders.push(format!("{}, {occluder}", place()));
        }
    }
}

pub(super) fn vector((x, y): (u32, u32)) -> String {
    format!("Vector2( {x}, {y} )")
}

fn points(points: &[(f64, f64)]) -> String {
    format!("PoolVector2Array( {} )", points.iter().map(|(x, y)| format!("{x}, {y}")).collect::<Vec<_>>().join(", "))
}

pub(super) fn loses_occluders(tile: &Tile) -> bool {
    joined(&tile.occluders).len() > 1
}

/// Polygons that share a corner become one line that runs around each in turn, which casts the same shadows.
fn joined(polygons: &[Polygon]) -> Vec<Polygon> {
    let mut lines = Vec::<Polygon>::new();
    for polygon in polygons {
        let shared = lines.iter_mut().find_map(|line| {
            let start = polygon.iter().position(|corner| line.contains(corner))?;
            Some((line.iter().position(|corner| *corner == polygon[start])?, start, line))
        });
        match shared {
            Some((place, start, line)) => {
                drop(line.splice(place..place, [&polygon[start..], &polygon[..start]].concat()));
            }
            None => lines.push(polygon.clone()),
        }
    }
    lines
}

/// Twice the area of a polygon.
fn area(polygon: &Polygon) -> f64 {
    polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(a, b)| a.0 * b.1 - b.0 * a.1).sum::<f64>().abs()
}
