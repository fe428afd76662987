//! How far apart colours are.

use crate::raster::Rgba;

/// The colour faded by its alpha, so that two faint pixels are alike whatever their hues.
pub(crate) fn premultiplied(pixel: Rgba) -> Rgba {
    let [r, g, b, alpha] = pixel;
    let faded = |channel: u8| (u16::from(channel) * u16::from(alpha) / 255) as u8;
    if alpha == 255 { pixel } else { [faded(r), faded(g), faded(b), alpha] }
}

/// The sum of the differences in every channel of two runs of premultiplied colours.
#[inline]
pub(crate) fn difference(a: &[Rgba], b: &[Rgba]) -> u32 {
    a.as_flattened().iter().zip(b.as_flattened()).map(|(&a, &b)| u32::from(a.abs_diff(b))).sum()
}

/// The mean of premultiplied colours, which is clear if there are none.
pub(crate) fn mean_colour(colours: impl IntoIterator<Item = Rgba>) -> Rgba {
    let (mut sums, mut count) = ([0_u32; 4], 0);
    for colour in colours {
        sums = std::array::from_fn(|channel| sums[channel] + u32::from(colour[channel]));
        count += 1;
    }
    sums.map(|sum| (sum / u32::max(count, 1)) as u8)
}
