//! Unity cannot be run here, so its files are read back and their rules evaluated as a Rule Tile does.

use std::collections::{BTreeMap, BTreeSet};

use yaml_rust2::{Yaml, YamlLoader};

use super::field::Field;
use super::judge::{Judge, Layer, Plays, Shown, Verdict, assert_faulty, assert_sound};
use super::program::whole_path;
use super::rebuild;
use super::specimen::{self, Specimen, Terrain, spoil, stem};
use crate::support::Sandbox;

pub(super) fn parse(text: &str) -> Yaml {
    // A list of little-endian words, which YAML would take for a number.
    let quoted = |line: &str| match line.split_once("m_Neighbors: ") {
        Some((indent, words)) => format!("{indent}m_Neighbors: '{words}'\n"),
        None => format!("{line}\n"),
    };
    // The anchor stands on the line of the document's start, as only Unity reads it.
    let body: String = text.lines().filter(|line| !line.starts_with(['%', '-'])).map(quoted).collect();
    assert!(text.ends_with('\n') && !text.contains("\n\n"));
    YamlLoader::load_from_str(&body).unwrap().remove(0)
}

pub(super) fn list(node: &Yaml) -> &[Yaml] {
    node.as_vec().unwrap()
}

pub(super) fn whole(node: &Yaml) -> i64 {
    node.as_i64().unwrap()
}

pub(super) struct RuleTile {
    rules: Yaml,
    guids: [String; 2],
    sheet: String,
    /// Each sprite's name, and its left, top, width and height, by its id.
    sprites: BTreeMap<i64, (String, [u32; 4])>,
}

impl RuleTile {
    fn read(sandbox: &Sandbox, specimen: &Specimen, terrain: &str) -> Self {
        let file = |ending: &str| format!("{}/unity/{}{ending}", specimen.folder(), stem(terrain));
        let [asset, asset_meta, meta] =
            [".asset", ".asset.meta", ".png.meta"].map(|end| parse(&sandbox.text(&file(end))));
        let (importer, height) = (&meta["TextureImporter"], sandbox.load(&file(".png")).height());
        assert_eq!(asset["MonoBehaviour"]["m_Name"].as_str(), Some(&*stem(terrain)));
        assert_eq!(whole(&importer["textureSettings"]["filterMode"]), 0);
        assert_eq!(whole(&importer["spritePixelsToUnits"]), i64::from(specimen.tile_size().0));

        let mut sprites = BTreeMap::new();
        for (sprite, entry) in
            list(&importer["spriteSheet"]["sprites"]).iter().zip(list(&importer["internalIDToNameTable"]))
        {
            let (name, id) = (sprite["name"].as_str().unwrap(), &sprite["internalID"]);
            assert_eq!((&entry["first"][213], &entry["second"]), (id, &sprite["name"]));
            assert_eq!(&importer["spriteSheet"]["nameFileIdTable"][name], id);
            // Unity's y points up.
            let [x, y, across, down] = ["x", "y", "width", "height"].map(|key| whole(&sprite["rect"][key]) as u32);
            assert_eq!(sprites.insert(whole(id), (name.into(), [x, height - y - down, across, down])), None);
        }
        let guids = [&meta, &asset_meta].map(|meta| meta["guid"].as_str().unwrap().into());
        Self {
            rules: asset["MonoBehaviour"]["m_TilingRules"].clone(),
            guids,
            sheet: whole_path(sandbox, &file(".png")),
            sprites,
        }
    }

    /// Whether each neighbour that a rule names must be this tile.
    pub(super) fn demands(rule: &Yaml) -> Vec<((i32, i32), bool)> {
        let words = rule["m_Neighbors"].as_str().unwrap().as_bytes().chunks(8);
        assert_eq!(words.len(), list(&rule["m_NeighborPositions"]).len());
        let demand = |(at, word): (&Yaml, &[u8])| {
            assert!([b"01000000", b"02000000"].iter().any(|known| *known == word));
            ((whole(&at["x"]) as i32, -whole(&at["y"]) as i32), word == b"01000000")
        };
        list(&rule["m_NeighborPositions"]).iter().zip(words).map(demand).collect()
    }

    /// What a rule may show, each as likely as the others.
    fn outputs(&self, rule: &Yaml) -> Vec<Shown> {
        let areas = list(&rule["m_Sprites"]).iter().map(|sprite| {
            assert_eq!(sprite["guid"].as_str(), Some(&*self.guids[0]));
            self.sprites[&whole(&sprite["fileID"])].1
        });
        let areas: Vec<_> = areas.collect();
        let frame = |[x, y, width, height]: [u32; 4], ms: f64| [x, y, width, height, ms.round() as u32];
        let shown = |frames| Shown { sheet: self.sheet.clone(), frames };
        match whole(&rule["m_Output"]) {
            0 => vec![shown(vec![frame(areas[0], 0.0)])],
            1 => areas.iter().map(|&area| shown(vec![frame(area, 0.0)])).collect(),
            _ => {
                let speed = &rule["m_MinAnimationSpeed"];
                assert_eq!(speed, &rule["m_MaxAnimationSpeed"]);
                let ms = 1000.0 / speed.as_f64().unwrap_or_else(|| whole(speed) as f64);
                vec![shown(areas.chunk_by(|a, b| a == b).map(|run| frame(run[0], ms * run.len() as f64)).collect())]
            }
        }
    }

    /// The first rule that fits a cell decides it.
    fn paint(&self, field: &Field) -> Layer {
        let rules: Vec<_> = list(&self.rules).iter().map(|rule| (Self::demands(rule), self.outputs(rule))).collect();
        let mut rng = fastrand::Rng::with_seed(1);
        let shown = field.0.iter().filter_map(|&(x, y)| {
            let fits = |&((dx, dy), is_this): &((i32, i32), bool)| field.has(x + dx, y + dy) == is_this;
            let (_, outputs) = rules.iter().find(|(demands, _)| demands.iter().all(fits))?;
            Some(((x, y), rng.choice(outputs)?.clone()))
        });
        shown.collect()
    }
}

fn paint(sandbox: &Sandbox, specimen: &Specimen) -> Verdict {
    let judge = Judge::new(specimen, Plays::OneVariant);
    specimen.terrains.iter().zip(specimen.fields()).enumerate().try_for_each(|(place, (terrain, field))| {
        judge.painted(&RuleTile::read(sandbox, specimen, &terrain.name).paint(&field), &[(place, &field)])
    })
}

fn built(specimen: &Specimen) -> Sandbox {
    let sandbox = Sandbox::new();
    specimen.clone().with("engines = ['unity']").build(&sandbox);
    sandbox
}

#[test]
fn rule_tiles_pick_our_tiles() {
    let specimens = specimen::all().into_iter().filter(|specimen| !specimen.is_dual() && specimen.terrains.len() <= 4);
    assert_sound(specimens.map(|specimen| paint(&built(&specimen), &specimen)));
}

#[test]
fn the_collider_follows_the_kind_of_collision() {
    for (collision, collider) in [("none", 0), ("outline", 1), ("box", 2)] {
        let specimen = Specimen::plain("wall").with(&format!("collision = '{collision}'"));
        let tile = RuleTile::read(&built(&specimen), &specimen, "wall");
        assert!(list(&tile.rules).iter().all(|rule| whole(&rule["m_ColliderType"]) == collider));
    }
}

#[test]
fn guids_and_sprite_ids_survive_a_rebuild() {
    let [before, mut after] = rebuild::before_and_after();
    after.terrains.iter_mut().for_each(|terrain| terrain.frame_ms.push(100));
    let sandboxes = [built(&before), built(&after)];
    for terrain in &before.terrains {
        let [old, new] = sandboxes.each_ref().map(|sandbox| RuleTile::read(sandbox, &before, &terrain.name));
        assert_eq!(old.guids, new.guids);
        assert!(old.sprites.iter().all(|(id, sprite)| new.sprites.get(id) == Some(sprite)));
    }
}

#[test]
fn packs_with_different_names_share_no_guid() {
    let guids = ["spring", "Spring", "autumn"].map(|name| {
        let specimen = Specimen::of(name, ["grass", "dirt"].map(Terrain::named));
        let sandbox = built(&specimen);
        ["grass", "dirt"].map(|terrain| RuleTile::read(&sandbox, &specimen, terrain).guids)
    });
    let distinct: BTreeSet<_> = guids.iter().flatten().flatten().collect();
    assert_eq!(distinct.len(), 12);
    assert!(distinct.iter().all(|guid| guid.len() == 32 && guid.bytes().all(|digit| digit.is_ascii_hexdigit())));
}

#[test]
fn spoilt_files_are_noticed() {
    let specimen = Specimen::single(Terrain::named("waves").animated(&[100, 100]));
    for (ending, right, wrong, fault) in [
        (".asset", "m_Neighbors: 01000000", "m_Neighbors: 02000000", "wrong tiles"),
        (".asset", "AnimationSpeed: 10", "AnimationSpeed: 5", "wrong timing"),
        (".png.meta", "  y: 8\n", "  y: 9\n", "unknown pixels"),
    ] {
        let sandbox = built(&specimen);
        spoil(&sandbox, &specimen.file("unity", ending), right, wrong);
        assert_faulty(paint(&sandbox, &specimen), fault);
    }
}
