//! The rules of autotiling: masks, quarters, their symmetries, and Wang tiles.

mod mask;
mod meeting;
mod quarter;
mod transform;
mod wang;

pub use mask::{Blob, Direction, Mask, Side, Sides, bitmask_to_cell};
pub use meeting::Meeting;
pub use quarter::{Corner, QuarterKind};
pub use transform::Transform;
pub use wang::{NoTiling, WangTile, fill_wang};

/// The places of the bits that are set, lowest first.
pub(crate) fn ones(word: u64) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}
