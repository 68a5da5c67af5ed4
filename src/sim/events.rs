//! What happened in a turn, for the screen to show and the report to list.

use super::Tick;
use crate::content::Thing;
use crate::geometry::Vec2;

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub tick: Tick,
    pub position: Vec2,
    pub what: Happening,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
    /// Two things met with force, closing at `speed` m/s.
    Collision { between: [Thing; 2], speed: f32 },
    /// Two things began to overlap without force.
    Touch { between: [Thing; 2] },
}
