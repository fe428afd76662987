//! Godot's names for a tile's neighbours, which both the importer and the exporter need.

const SQUARE_BITS: [&str; 8] = [
    "top_side",
    "top_right_corner",
    "right_side",
    "bottom_right_corner",
    "bottom_side",
    "bottom_left_corner",
    "left_side",
    "top_left_corner",
];
/// On diamonds, north is up and to the right.
const ISOMETRIC_BITS: [&str; 8] = [
    "top_right_side",
    "right_corner",
    "bottom_right_side",
    "bottom_corner",
    "bottom_left_side",
    "left_corner",
    "top_left_side",
    "top_corner",
];

/// The names of the peering bits, clockwise from north.
pub(crate) fn peering_bits(is_isometric: bool) -> [&'static str; 8] {
    if is_isometric { ISOMETRIC_BITS } else { SQUARE_BITS }
}
