//! `index.html`, the packs page. Each card is made from a pack's record, so it can show packs of other builds too.

use std::collections::HashSet;

use super::escape::markup;
use super::{Engine, PackSheet, Record, archive, data_url, digest};
use crate::diagnostic::{Result, error};
use crate::raster::{Picture, Size, decode};
use crate::seal;

/// Previews are sampled down to about this many pixels a side.
const PREVIEW: u32 = 768;
const CHECKSUM: &str = "data-sha256=\"";

pub(crate) struct Card {
    /// The zip's name.
    pub(crate) file: String,
    pub(crate) sha256: String,
    html: String,
}

impl Card {
    /// The card of a pack that was just made, whose tiles are still at hand.
    pub(crate) fn of_new_pack(file: String, bytes: usize, sha256: String, pack: &Record, sheets: &[PackSheet]) -> Self {
        Self::new(file, bytes, sha256, pack, &pack.scene(sheets, 0, PREVIEW))
    }

    /// The card of a zip that an earlier build or another job has made.
    pub(crate) fn of_zip(file: String, zip: &[u8]) -> Result<Self> {
        let unreadable = || error!("its JSON and its sheets cannot be read; build it again");
        let files = archive::top_of(zip)?;
        let mut records = files.iter().filter(|(name, _)| name.ends_with(".json"));
        let pack = records.find_map(|(_, json)| Record::parse(json)).ok_or_else(unreadable)?;
        let mut sheets = Vec::new();
        for sheet in pack.sheets() {
            sheets.push(decode(files.get(&sheet.file).ok_or_else(unreadable)?, "png")?.frames.swap_remove(0));
        }
        let picture = pack.scene_from(&sheets, 0, PREVIEW).ok_or_else(unreadable)?;
        Ok(Self::new(file, zip.len(), digest(zip), &pack, &picture))
    }

    fn new(file: String, bytes: usize, sha256: String, pack: &Record, picture: &Picture) -> Self {
        let (name, Size { width, height }) = (markup(&pack.name), picture.size());

        let mut html = format!(
            "<article {CHECKSUM}{sha256}\">\n<div class=\"stage\"><img alt=\"A map painted with {name}\" width=\"{width}\" height=\"{height}\" src=\""
        );
        html += &data_url(&picture.to_plain_png());
        put!(html, "\"></div>\n<h2>{name}");
        pack.credits.version.iter().for_each(|version| put!(html, " <small>{}</small>", markup(version)));
        html += "</h2>\n<dl>";
        let terrains = pack.terrains.iter().map(|terrain| {
            let counts = [(terrain.frames, "frames"), (terrain.variants, "variants")];
            counts
                .iter()
                .filter(|count| count.0 > 1)
                .fold(terrain.name.clone(), |name, (count, of)| format!("{name} ({count} {of})"))
        });
        let engines = Engine::ALL.iter().filter(|engine| pack.engines.iter().any(|key| key == engine.key()));
        let facts = [
            ("Tiles", Some(format!("{}×{} px", pack.tile_width, pack.tile_height))),
            ("Terrains", Some(terrains.collect::<Vec<_>>().join(", "))),
            (
                "Engines",
                engines.map(|engine| engine.exporter().title().to_owned()).reduce(|list, next| list + ", " + &next),
            ),
            ("Author", pack.credits.author.clone()),
            ("Licence", pack.credits.license.clone()),
        ];
        for (label, value) in facts {
            value.iter().for_each(|value| put!(html, "<dt>{label}</dt><dd>{}</dd>", markup(value)));
        }
        let size = if bytes < 1_000_000 {
            format!("{} kB", bytes.div_ceil(1000))
        } else {
            format!("{:.1} MB", bytes as f64 / 1e6)
        };
        put!(
            html,
            "</dl>\n<a href=\"{}\" download aria-label=\"Download {}, {size}\">Download <small>zip, {size}</small></a>\n</article>\n",
            url(&file),
            markup(&file)
        );
        // Thousands of cards may wait for their page.
        html.shrink_to_fit();
        Self { file, sha256, html }
    }

    /// The checksums of the packs that a page of ours lists.
    pub(crate) fn checksums_in(page: &str) -> HashSet<&str> {
        page.split(CHECKSUM).skip(1).filter_map(|rest| rest.split('"').next()).collect()
    }
}

pub(crate) fn catalogue(cards: Vec<Card>) -> String {
    let mut page = format!(
        include_str!("../../templates/pages/catalogue.html"),
        style = concat!(
            include_str!("../../templates/pages/theme.css"),
            include_str!("../../templates/pages/catalogue.css")
        ),
        count = if cards.len() == 1 { "1 pack".into() } else { format!("{} packs", cards.len()) },
    );
    page.reserve(cards.iter().map(|card| card.html.len()).sum::<usize>() + 100);
    page.extend(cards.into_iter().map(|card| card.html));
    seal::close_page(page + "</main>\n</body>\n</html>\n")
}

fn url(file: &str) -> String {
    let spell = |byte: u8| {
        if byte.is_ascii_alphanumeric() || b"-._".contains(&byte) {
            char::from(byte).to_string()
        } else {
            format!("%{byte:02X}")
        }
    };
    file.bytes().map(spell).collect()
}
