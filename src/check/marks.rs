//! The art, enlarged, with its findings marked.

use super::Finding;
use crate::raster::{Art, Canvas, MAX_PIXELS, MAX_SIDE, Picture, Rect, Rgba, Size};

/// Small art is enlarged to about this many pixels.
const TARGET_PIXELS: usize = 1 << 18;
const SCALES: std::ops::RangeInclusive<u32> = 1..=12;
/// Art of up to this many pixels is at least doubled.
const MAX_DOUBLED_PIXELS: usize = 1 << 20;
/// The least distance from a marked pixel's middle to the outside of its ring.
const MIN_RING_RADIUS: u32 = 9;
const RED: Rgba = [0xf0, 0x14, 0x3c, 255];
const WHITE: Rgba = [255; 4];

/// Frames each faulty piece and rings its pixel. Of an animated file, the frames with findings are shown in rows.
pub(crate) fn marked(art: &Art, findings: &[&Finding]) -> Picture {
    let mut frames: Vec<_> = findings.iter().map(|finding| finding.file_frame).collect();
    frames.sort_unstable();
    frames.dedup();
    let (columns, rows) = arrange(art.size(), frames.len() as u32);
    frames.truncate((columns * rows) as usize);
    let scale = scale_for(art.size().times(columns, rows));
    let panel = art.size().times(scale, scale);

    let mut canvas = Canvas::new(panel.times(columns, rows), WHITE);
    let mut panels = Vec::new();
    for (number, &frame) in (0..).zip(&frames) {
        let area = panel.at(number % columns * panel.width, number / columns * panel.height);
        canvas.show(&art.frames[frame], area);
        panels.push(area);
    }
    let mut marks = Vec::new();
    for finding in findings {
        if let Ok(number) = frames.binary_search(&finding.file_frame) {
            let pixel = Size::new(1, 1).at(finding.x, finding.y);
            marks.push([finding.piece, pixel].map(|area| enlarged(area, scale, panels[number])));
        }
    }
    for &[piece, _] in &marks {
        canvas.frame(piece, 1 + piece.size.width / 128, RED);
    }
    // Rings are drawn last, so that no frame covers one.
    for &[piece, pixel] in &marks {
        let reach = MIN_RING_RADIUS.max(piece.size.width / 16).saturating_sub(scale / 2).max(4);
        canvas.frame(around(pixel, reach), reach.min(4 + reach / 8), WHITE);
        canvas.frame(around(pixel, reach - 1), 2 + reach / 8, RED);
    }
    canvas.into_picture()
}

/// Where an area of the art lies in a panel that shows the art enlarged.
fn enlarged(area: Rect, scale: u32, panel: Rect) -> Rect {
    area.size.times(scale, scale).at(panel.x + area.x * scale, panel.y + area.y * scale)
}

/// Columns and rows for so many frames: near to a square, and within the limits even if some are then left out.
fn arrange(frame: Size, count: u32) -> (u32, u32) {
    let columns = (count * frame.height / frame.width).isqrt().clamp(1, count.min(MAX_SIDE / frame.width).max(1));
    let most_rows = (MAX_SIDE / frame.height).min((MAX_PIXELS / frame.times(columns, 1).area() as u64) as u32);
    (columns, count.div_ceil(columns).clamp(1, most_rows))
}

fn scale_for(size: Size) -> u32 {
    let least = if size.area() <= MAX_DOUBLED_PIXELS { 2 } else { 1 };
    let scale = ((TARGET_PIXELS / size.area()).isqrt() as u32).max(least).min(MAX_SIDE / size.width.max(size.height));
    scale.clamp(*SCALES.start(), *SCALES.end())
}

fn around(area: Rect, reach: u32) -> Rect {
    let (x, y) = (area.x.saturating_sub(reach), area.y.saturating_sub(reach));
    Size::new(area.x + area.size.width + reach - x, area.y + area.size.height + reach - y).at(x, y)
}
