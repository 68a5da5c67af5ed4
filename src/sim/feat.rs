//! What the effects of a ship's class are seen to do.

use crate::geometry::Vec2;
use crate::scenario::ShipId;
use serde::{Deserialize, Serialize};

/// What one ship's effect does to its target. Each `way` is a unit vector.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Feat {
    Shoved {
        way: Vec2,
    },
    Dragged {
        way: Vec2,
    },
    Spun {
        to_starboard: bool,
    },
    Jammed,
    Silenced,
    Ignited,
    /// The target catches fire from this burning ship.
    Spread {
        from: ShipId,
    },
    /// The target has burned for another second.
    Burned,
    /// The target is a fresh wreck, and blows up.
    BlownUp {
        radius: f32,
    },
    /// The target is harmed by a wreck that blows up.
    Blasted,
    /// The target is a keg, which a blast at `from` sets off.
    SetOff {
        from: Vec2,
        radius: f32,
    },
    /// The target is the ship herself, and her broadside shoves her.
    Recoiled {
        way: Vec2,
    },
    /// The target is the ship herself, and her anchor's swing reloads her.
    Reloaded,
}
