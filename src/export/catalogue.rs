//! `index.html`, the packs page. Each card is made from a pack's own files, so it can show packs of other builds too.

use std::collections::HashSet;

use super::escape::markup;
use super::example::Example;
use super::{Engine, Record, data_url};
use crate::error::{Result, error};
use crate::layout::Lookup;
use crate::mosaic::Padding;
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
    /// `read` gives the files at the top of the pack, of which `record` is `PACK.json`.
    pub(crate) fn new<'a>(
        file: String,
        bytes: usize,
        sha256: String,
        record: &str,
        read: impl Fn(&str) -> Option<&'a [u8]>,
    ) -> Result<Self> {
        let unreadable = || error!("its {record} and its sheets cannot be read; build it again");
        let pack = read(record).and_then(Record::parse).ok_or_else(unreadable)?;
        let picture = painted(&pack, read).ok_or_else(unreadable)?;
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
        let engines = Engine::ALL.into_iter().filter(|engine| pack.engines.iter().any(|key| key == engine.key()));
        let facts = [
            ("Tiles", Some(format!("{}×{} px", pack.tile_width, pack.tile_height))),
            ("Terrains", Some(terrains.collect::<Vec<_>>().join(", "))),
            ("Engines", engines.map(|engine| engine.title().to_owned()).reduce(|list, next| list + ", " + &next)),
            ("Author", pack.credits.author),
            ("Licence", pack.credits.license),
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
        Ok(Self { file, sha256, html })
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

/// The pack's example map, painted from its sheets as a game would. `None` if they do not agree with the record.
fn painted<'a>(pack: &Record, read: impl Fn(&str) -> Option<&'a [u8]>) -> Option<Picture> {
    let lookup = Lookup { matching: pack.matching, cells: pack.lookup[..].try_into().ok()? };
    let terrains = pack.terrains.iter().enumerate().map(|(place, terrain)| {
        let base = pack.terrains[..place].iter().position(|base| Some(&base.name) == terrain.over.as_ref());
        (base, &*terrain.weights)
    });
    let example = Example::new(&terrains.collect::<Vec<_>>(), &lookup);
    let full = Size::new(pack.tile_width, pack.tile_height);
    let step = (full.width * example.width).max(full.height * example.height).div_ceil(PREVIEW);
    let tile = Size::new(full.width.div_ceil(step), full.height.div_ceil(step));

    let padding = Padding { margin: pack.margin, spacing: pack.spacing, extrude: 0 };
    let mut picture = Picture::blank(tile.times(example.width, example.height));
    for (terrain, layer) in pack.terrains.iter().zip(&example.layers) {
        let sheet = decode(read(&terrain.file)?, "png").ok()?.frames.pop()?;
        for placed in layer {
            let (column, row) = (placed.cell % pack.columns, placed.variant * pack.rows + placed.cell / pack.columns);
            let from = padding.place(full, column, row);
            let small = from
                .fits_in(sheet.size())
                .then(|| sheet.rearranged(tile, |x, y| (from.x + x * step, from.y + y * step)))?;
            picture.paste(&small, placed.x * tile.width, placed.y * tile.height);
        }
    }
    Some(picture)
}
