//! The guide: art enlarged and drawn apart, with every piece named and the sides that join marked.

use super::quarters_in;
use crate::autotile::{Corner, QuarterKind, Side};
use crate::diagnostic::Result;
use crate::drawing::Cut;
use crate::layout::{Atlas, Cell, Derive, Layout, Part, Unit};
use crate::raster::Text;
use crate::raster::{Canvas, Picture, Rect, Rgba, Size};

const PAPER: Rgba = [0x1f, 0x23, 0x2e, 255];
const HOLLOW: Rgba = [0x2a, 0x2f, 0x3d, 255];
const INK: Rgba = [0xf2, 0xf3, 0xf7, 255];
const FAINT: Rgba = [0x9a, 0xa2, 0xb5, 255];
const JOIN: Rgba = [0xff, 0xb0, 0x3a, 255];

const MARGIN: u32 = 28;
/// A cell is shown at least this long, and a whole sheet this wide.
const CELL: u32 = 128;
const SHEET: u32 = 768;
/// The space between cells that stand side by side.
const GAP: u32 = 40;
/// The height of a line of text with its leading.
const LINE: u32 = 22;
/// A join's bar, and how far it stands from its cell.
const BAR: u32 = 6;
const BAR_GAP: u32 = 3;
const DASH: u32 = 4;

pub(super) fn of_block(layout: &Layout, art: &Picture, tile: Size) -> Result<Picture> {
    page(&[heading(layout.name(), art.size(), tile), cells(layout, art)?, legend(layout)])
}

/// The whole sheet with its blocks numbered, and then one block of each kind.
pub(super) fn of_sheet(atlas: &Atlas, art: &Picture, tile: Size) -> Result<Picture> {
    let mut parts = vec![heading(atlas.name, art.size(), tile), overview(atlas, art)];
    for (place, block) in atlas.blocks.iter().enumerate() {
        let layout = &*block.layout;
        if atlas.blocks[..place].iter().all(|earlier| earlier.layout.name() != layout.name()) {
            let area =
                tile.times(layout.columns(), layout.rows()).at(block.at.0 * tile.width, block.at.1 * tile.height);
            let title = format!("Block {:02}, and each like it: {}", block.number, layout.name());
            parts.extend([lines(&[(&title, 2, INK)]), cells(layout, &art.crop(area))?]);
        }
    }
    parts.push(legend(&atlas.blocks[0].layout));
    page(&parts)
}

/// Pictures below one another.
fn page(parts: &[Picture]) -> Result<Picture> {
    let width = parts.iter().map(|part| part.size().width).max().unwrap_or(0) + 2 * MARGIN;
    let height = parts.iter().map(|part| part.size().height + LINE / 2).sum::<u32>() + 2 * MARGIN - LINE;
    let mut page = Canvas::new(Size::checked(width.into(), height.into(), "the guide would be")?, PAPER).into_picture();
    let mut y = MARGIN;
    for part in parts {
        page.paste(part, MARGIN, y);
        y += part.size().height + LINE / 2;
    }
    Ok(page)
}

/// Lines of text, each with its scale and colour.
fn lines(lines: &[(&str, u32, Rgba)]) -> Picture {
    let width = lines.iter().map(|&(words, scale, _)| Text { words, scale }.size().width).max().unwrap_or(0);
    let height = lines.iter().map(|(_, scale, _)| scale * LINE / 2).sum();
    let mut canvas = Canvas::new(Size::new(width, height), PAPER);
    let mut y = 0;
    for &(words, scale, colour) in lines {
        Text { words, scale }.draw(&mut canvas, 0, y, colour);
        y += scale * LINE / 2;
    }
    canvas.into_picture()
}

fn heading(layout: &str, art: Size, tile: Size) -> Picture {
    let sizes = format!("{} by {} px, tiles of {} by {}", art.width, art.height, tile.width, tile.height);
    lines(&[(layout, 3, INK), (&sizes, 2, FAINT)])
}

fn legend(layout: &Layout) -> Picture {
    let how = match layout.unit {
        Unit::Quarters(Some(Derive::Mirror)) => "Each is mirrored for the other corners",
        Unit::Quarters(Some(Derive::Rotate)) => "Each is turned for the other corners",
        Unit::Quarters(None) => "Four quarters make a tile",
        Unit::Tiles | Unit::Corners => "Dashes: tiles are cut here and mixed",
    };
    lines(&[("Bars: this side joins more terrain", 2, JOIN), (how, 2, INK)])
}

fn overview(atlas: &Atlas, art: &Picture) -> Picture {
    let (columns, rows) = atlas.size;
    let side = (SHEET / columns).next_multiple_of(16);
    let tile = Size::new(side, side);
    let mut canvas = Canvas::new(Size::new(columns * side, rows * side + LINE), PAPER);
    canvas.show(art, tile.times(columns, rows).at(0, 0));
    for block in &atlas.blocks {
        let size = tile.times(block.layout.columns(), block.layout.rows());
        for (place, &frame) in block.frames.iter().enumerate() {
            let (column, row) = block.tile_at(0, place);
            let area = size.at(column * side, row * side);
            let number = format!("{:02}", block.number);
            let words = if block.frames.len() > 1 { format!("{number}:{}", frame + 1) } else { number };
            canvas.frame(area, 1, PAPER);
            tag(&mut canvas, Text { words: &words, scale: 2 }, area);
        }
    }
    canvas.into_picture()
}

fn cells(layout: &Layout, art: &Picture) -> Result<Picture> {
    let cell = Size::new(art.size().width / layout.columns(), art.size().height / layout.rows());
    let shown = shown_size(cell);
    let caption_height = LINE * if layout.holds_quarters() { 2 } else { 1 };
    let step = Size::new(shown.width.max(CELL) + GAP, shown.height + GAP + caption_height);
    let whole = step.times(layout.columns(), layout.rows());
    let mut canvas =
        Canvas::new(Size::checked((whole.width - GAP / 2).into(), whole.height.into(), "the guide would be")?, PAPER);
    let parts = &layout.recipe()?.parts;
    for (index, &content) in layout.cells.iter().enumerate() {
        let (column, row) = layout.position(index);
        let area = shown.at(column * step.width + BAR + BAR_GAP, row * step.height + BAR + BAR_GAP);
        if content == Cell::Unused {
            canvas.fill(area, HOLLOW);
        } else {
            canvas.show(&art.crop(cell.at(column * cell.width, row * cell.height)), area);
        }
        if layout.holds_quarters() {
            for (corner, kind) in quarters_in(content) {
                bars(&mut canvas, area, corner, kind, &Side::ALL);
            }
        } else if content != Cell::Unused {
            let middle = Cut::middle(cell);
            let (x, y) = (middle.x * shown.width / cell.width, middle.y * shown.height / cell.height);
            let is_used = Corner::ALL.map(|corner| is_used(parts, index, corner));
            mark_tile(&mut canvas, content, area, Cut { tile: shown, x, y }, is_used);
        }
        caption(&mut canvas, content, area);
    }
    Ok(canvas.into_picture())
}

fn is_used(parts: &[Part], cell: usize, corner: Corner) -> bool {
    parts.iter().any(|part| (part.cell, part.corner) == (cell, corner))
}

/// Names each quarter of a whole tile, and shows where the tile joins others and where it is cut.
fn mark_tile(canvas: &mut Canvas, content: Cell, area: Rect, cut: Cut, is_used: [bool; 4]) {
    for (corner, kind) in quarters_in(content) {
        let quarter = cut.quarter(corner).moved(area.x, area.y);
        bars(canvas, quarter, corner, kind, &[corner.vertical(), corner.horizontal()]);
        let words = if is_used[corner as usize] { word_for(kind) } else { "unused" };
        tag(canvas, Text { words, scale: 1 }, quarter);
    }
    dashes(canvas, area, cut);
}

/// Draws a bar along each of these sides of a quarter at which it joins more terrain.
fn bars(canvas: &mut Canvas, quarter: Rect, corner: Corner, kind: QuarterKind, sides: &[Side]) {
    for &side in sides.iter().filter(|&&side| kind.joins(corner, side)) {
        bar(canvas, quarter, side);
    }
}

/// A cell is enlarged by a whole number, or else shrunk. It is never shown too thin for its labels.
fn shown_size(cell: Size) -> Size {
    let longest = cell.width.max(cell.height);
    let shown = if longest > 2 * CELL { 2 * CELL } else { CELL.next_multiple_of(longest) };
    let side = |side: u32| (side * shown / longest).max(CELL * 5 / 8);
    Size::new(side(cell.width), side(cell.height))
}

fn word_for(kind: QuarterKind) -> &'static str {
    match kind {
        QuarterKind::Outer => "outer",
        QuarterKind::VerticalEdge | QuarterKind::HorizontalEdge => "edge",
        QuarterKind::Inner => "inner",
        QuarterKind::Solid => "fill",
    }
}

/// The caption below a cell.
fn caption(canvas: &mut Canvas, cell: Cell, area: Rect) {
    let label = cell.label();
    let (captions, colour) = match cell {
        Cell::Unused => (vec!["unused".into()], FAINT),
        Cell::Quarter(_, kind) => (vec![word_for(kind).into(), label.split(' ').take(1).collect()], INK),
        Cell::Tile(_) | Cell::Dual(_) => (vec![format!("tile {label}")], INK),
    };
    for (line, words) in (0..).zip(&captions) {
        let text = Text { words, scale: 2 };
        let x = (area.x + area.size.width / 2).saturating_sub(text.size().width / 2);
        text.draw(
            canvas,
            x,
            area.y + area.size.height + 2 * (BAR + BAR_GAP) + line * LINE,
            if line == 0 { colour } else { FAINT },
        );
    }
}

/// Text on a dark plate in the middle of an area.
fn tag(canvas: &mut Canvas, text: Text<'_>, area: Rect) {
    let (size, padding) = (text.size(), 2 + text.scale);
    let plate = Size::new(size.width + 2 * padding, size.height + 2 * padding);
    let x = (area.x + area.size.width / 2).saturating_sub(plate.width / 2);
    let y = (area.y + area.size.height / 2).saturating_sub(plate.height / 2);
    canvas.fill(plate.at(x, y), PAPER);
    text.draw(canvas, x + padding, y + padding, INK);
}

fn bar(canvas: &mut Canvas, Rect { x, y, size }: Rect, side: Side) {
    let (flat, upright) = (Size::new(size.width, BAR), Size::new(BAR, size.height));
    let bar = match side {
        Side::N => flat.at(x, y - BAR_GAP - BAR),
        Side::S => flat.at(x, y + size.height + BAR_GAP),
        Side::W => upright.at(x - BAR_GAP - BAR, y),
        Side::E => upright.at(x + size.width + BAR_GAP, y),
    };
    canvas.fill(bar, JOIN);
}

fn dashes(canvas: &mut Canvas, area: Rect, cut: Cut) {
    let starts = |length: u32| (DASH / 2..length - DASH).step_by(2 * DASH as usize);
    let across = starts(area.size.width).map(|x| Size::new(DASH, 2).at(x, cut.y - 1));
    let down = starts(area.size.height).map(|y| Size::new(2, DASH).at(cut.x - 1, y));
    across.chain(down).for_each(|dash| canvas.fill(dash.moved(area.x, area.y), INK));
}
