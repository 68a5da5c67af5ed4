//! The name of a joint or of a ship's line.

use crate::scenario::{JointId, ShipId};

/// Something that holds two things together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    /// One of the map's.
    Joint(JointId),
    /// From this ship to her anchor.
    Cable(ShipId),
    /// From this ship to the one that she has grappled.
    Grapnel(ShipId),
}
