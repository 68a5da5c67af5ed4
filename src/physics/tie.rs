//! The name of a joint or of a ship's line.

use crate::scenario::{JointId, ShipId};

/// Something that holds two things together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    /// One of the map's joints.
    Joint(JointId),
    /// The line from this ship to her anchor.
    Cable(ShipId),
    /// The line from this ship to the one that she has grappled.
    Grapnel(ShipId),
}
