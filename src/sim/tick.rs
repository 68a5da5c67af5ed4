//! Time within a turn.

use crate::physics::{TICK_SECONDS, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};

/// The number of ticks played in a turn: 0 before the first, and [`Tick::LAST`] at its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u16);

impl Tick {
    pub const LAST: Self = Self(3 * TICKS_PER_SECOND);

    /// The first tick that ends at or after this time into the turn.
    pub fn covering(seconds: f32) -> Self {
        Self((seconds / TICK_SECONDS).ceil() as u16).min(Self::LAST)
    }

    /// The same tick of a later turn, counted from this turn's start.
    pub fn after_turns(self, turns: usize) -> Self {
        Self(self.0 + Self::LAST.0 * turns as u16)
    }

    pub fn seconds(self) -> f32 {
        f32::from(self.0) / f32::from(TICKS_PER_SECOND)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}
