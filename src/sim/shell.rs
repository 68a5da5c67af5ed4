//! A mortar's shell in the air.

use crate::geometry::{Vec2, Vec3};
use crate::physics::TICK_SECONDS;
use crate::rules::Rules;
use crate::scenario::ShipId;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shell {
    pub by: ShipId,
    pub from: Vec2,
    pub to: Vec2,
    /// Ticks in the air so far.
    pub flown: u16,
}

impl Shell {
    /// The share of its flight that the shell has made, so many seconds from now.
    pub fn progress(&self, seconds: f32, rules: &Rules) -> f32 {
        (f32::from(self.flown) * TICK_SECONDS + seconds) / rules.choices.shell_flight
    }

    /// Where the shell is at a share of its flight, with `z` up from the water.
    pub fn at(&self, progress: f32, rules: &Rules) -> Vec3 {
        let flight = rules.choices.shell_flight;
        let height = rules.battle.gravity * flight * flight * progress * (1.0 - progress) / 2.0;
        self.from.lerp(self.to, progress).extend(height)
    }
}
