//! The art, enlarged, with its findings marked.

use super::Finding;
use crate::raster::{Art, Canvas, MAX_PIXELS, MAX_SIDE, Picture, Rect, Rgba, Size};

/// Small art is enlarged to about this many pixels.
const COMFORTABLE: usize = 1 << 18;
const SCALES: std::ops::RangeInclusive<u32> = 1..=12;
/// Art of up to this many pixels is at least doubled.
const DOUBLED: usize = 1 << 20;
/// The least distance from a marked pixel's middle to the outside of its ring.
const RING: u32 = 9;
const RED: Rgba = [0xf0, 0x14, 0x3c, 255];
const WHITE: Rgba = [255; 4];

/// Frames each faulty piece and rings its pixel. Of an animated file, the frames with findings are shown in rows.
pub(crate) fn marked(art: &Art, findings: &[Finding]) -> Picture {
    let mut frames: Vec<_> = findings.iter().map(|finding| finding.file_frame).collect();
    frames.sort_unstable();
    frames.dedup();
    let (columns, rows) = arrange(art.size(), frames.len() as u32);
    frames.truncate((columns * rows) as usize);
    let scale = scale_for(art.size().times(columns, rows));
    let panel = art.size().times(scale, scale);
    let panel_at = |place: usize| panel.at(place as u32 % columns * panel.width, place as u32 / columns * panel.height);

    let mut canvas = Canvas::new(panel.times(columns, rows), WHITE);
    for (place, &frame) in frames.iter().enumerate() {
        canvas.show(&art.frames[frame], panel_at(place));
    }
    let shown = || {
        findings.iter().filter_map(|finding| Some((finding, panel_at(frames.binary_search(&finding.file_frame).ok()?))))
    };
    let enlarged = |area: Rect, panel: Rect| {
        area.size.times(scale, scale).at(area.x * scale, area.y * scale).moved(panel.x, panel.y)
    };
    for (finding, panel) in shown() {
        let piece = enlarged(finding.piece, panel);
        canvas.frame(piece, 1 + piece.size.width / 128, RED);
    }
    for (finding, panel) in shown() {
        let pixel = enlarged(Size::new(1, 1).at(finding.x, finding.y), panel);
        let reach = RING.max(finding.piece.size.width * scale / 16).saturating_sub(scale / 2).max(4);
        canvas.frame(around(pixel, reach), reach.min(4 + reach / 8), WHITE);
        canvas.frame(around(pixel, reach - 1), 2 + reach / 8, RED);
    }
    canvas.into_picture()
}

/// Columns and rows for so many frames: near to a square, and within the limits even if some are then left out.
fn arrange(frame: Size, count: u32) -> (u32, u32) {
    let columns = (count * frame.height / frame.width).isqrt().clamp(1, count.min(MAX_SIDE / frame.width).max(1));
    let most_rows = (MAX_SIDE / frame.height).min((MAX_PIXELS / frame.times(columns, 1).area() as u64) as u32);
    (columns, count.div_ceil(columns).clamp(1, most_rows))
}

fn scale_for(size: Size) -> u32 {
    let least = if size.area() <= DOUBLED { 2 } else { 1 };
    let scale = ((COMFORTABLE / size.area()).isqrt() as u32).max(least).min(MAX_SIDE / size.width.max(size.height));
    scale.clamp(*SCALES.start(), *SCALES.end())
}

fn around(area: Rect, reach: u32) -> Rect {
    let (x, y) = (area.x.saturating_sub(reach), area.y.saturating_sub(reach));
    Size::new(area.x + area.size.width + reach - x, area.y + area.size.height + reach - y).at(x, y)
}
