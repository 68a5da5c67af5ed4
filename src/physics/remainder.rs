//! Keeping what rounding takes from a move, so that slow things move rightly far from the origin.
//!
//! A place has 32 bits, which at 17 km count in steps of 2 mm. At 0.1 m/s a tick's move is less.

use super::settings::{SUBSTEP_SECONDS, SUBSTEPS, TICK_SECONDS};
use crate::geometry::Vec2;

/// The metres from a thing's rounded place to its true one. A snapshot does not keep it.
#[derive(Clone, Copy, Default)]
pub struct Remainder(Vec2);

impl Remainder {
    /// Gives the place after a move.
    pub fn carry(&mut self, from: Vec2, by: Vec2) -> Vec2 {
        let owed = by + self.0;
        let to = from + owed;
        self.0 = owed - (to - from);
        to
    }

    /// Adds what the engine lost in a tick of this velocity, by rounding the place in each substep.
    pub fn add_engine_loss(&mut self, from: Vec2, velocity: Vec2) {
        let mut rounded = from;
        for _ in 0..SUBSTEPS {
            rounded += velocity * SUBSTEP_SECONDS;
        }
        self.0 += velocity * TICK_SECONDS - (rounded - from);
    }

    /// Moving a thing that is in the engine takes time, so a millimetre is let pass.
    pub fn is_worth_carrying(&self) -> bool {
        self.0.abs().max_element() > 0.001
    }
}
