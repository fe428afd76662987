//! Making the tiles or quarters that are not drawn by mirroring or turning those that are.

use crate::autotile::{Corner, Direction, QuarterKind, Transform};

/// How the cells that are not drawn follow from those that are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Derive {
    Mirror,
    Rotate,
}

impl Derive {
    /// What may be done to a whole tile. Swapping east and west comes first, since it keeps the light from above.
    pub(super) fn transforms(self) -> [Transform; 3] {
        match self {
            Self::Mirror => [Transform::new(true, 0), Transform::new(true, 2), Transform::new(false, 2)],
            Self::Rotate => [1, 2, 3].map(|turns| Transform::new(false, turns)),
        }
    }

    /// What makes one quarter out of another, if anything does.
    pub(super) fn transform(self, from: (Corner, QuarterKind), to: (Corner, QuarterKind)) -> Option<Transform> {
        if self == Self::Mirror {
            let (across, down) = (from.0.is_east() != to.0.is_east(), from.0.is_south() != to.0.is_south());
            return (from.1 == to.1).then(|| Transform::new(across != down, 2 * u8::from(down)));
        }
        // An edge turns with its open side and a corner with its point; the fill stays upright.
        let facing = |(corner, kind): (Corner, QuarterKind)| match kind {
            QuarterKind::VerticalEdge => (QuarterKind::HorizontalEdge, corner.horizontal().direction()),
            QuarterKind::HorizontalEdge => (kind, corner.vertical().direction()),
            QuarterKind::Outer | QuarterKind::Inner => (kind, corner.diagonal()),
            QuarterKind::Solid => (kind, Direction::N),
        };
        let (from, to) = (facing(from), facing(to));
        (from.0 == to.0).then(|| Transform::new(false, (8 + to.1 as u8 - from.1 as u8) / 2))
    }
}
