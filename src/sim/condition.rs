//! The state that a ship or a fort is in: her harm, her guns and her stores.

use crate::geometry::{Pose, Vec2};
use crate::rules::{Battery, BattleRules};
use crate::text::json::is_default;
use crate::text::{Checked, ensure};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Port,
    Starboard,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Port, Self::Starboard];

    /// The unit vector straight out from this side.
    pub fn abeam(self, pose: Pose) -> Vec2 {
        match self {
            Self::Port => -pose.starboard(),
            Self::Starboard => pose.starboard(),
        }
    }

    /// The side that faces along `direction`.
    pub fn facing(pose: Pose, direction: Vec2) -> Self {
        if direction.dot(pose.starboard()) < 0.0 { Self::Port } else { Self::Starboard }
    }
}

/// Harm is in shares of the whole, from 0 to 1. Pairs are for port, then starboard; a fort has
/// only the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Condition {
    #[serde(skip_serializing_if = "is_default")]
    pub hull_lost: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub rigging_lost: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub guns_lost: [f32; 2],
    /// Ticks until each side is loaded.
    #[serde(skip_serializing_if = "is_default")]
    pub reloading: [u16; 2],
    /// Broadsides to come that reload in half the time.
    #[serde(skip_serializing_if = "is_default")]
    pub quick: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub kegs_dropped: u8,
}

impl Condition {
    pub fn is_wrecked(&self) -> bool {
        self.hull_lost >= 1.0
    }

    /// The share that is left.
    pub fn hull(&self) -> f32 {
        1.0 - self.hull_lost
    }

    /// The share of her speed that her rigging still gives.
    pub fn drive(&self, rules: &BattleRules) -> f32 {
        1.0 - self.rigging_lost * (1.0 - rules.crippled_speed)
    }

    /// The guns that still fire on one side. The last is never lost.
    pub fn guns(&self, side: Side, battery: Battery) -> u8 {
        let left = (f32::from(battery.guns) * (1.0 - self.guns_lost[side as usize])).round() as u8;
        left.max(1).min(battery.guns)
    }

    pub fn is_loaded(&self, side: Side) -> bool {
        self.reloading[side as usize] == 0
    }

    pub fn repair(&mut self, share: f32) {
        let [port, starboard] = &mut self.guns_lost;
        for lost in [&mut self.hull_lost, &mut self.rigging_lost, port, starboard] {
            *lost = (*lost - share).max(0.0);
        }
    }

    pub fn check(&self) -> Checked {
        let shares = [self.hull_lost, self.rigging_lost, self.guns_lost[0], self.guns_lost[1]];
        ensure!(shares.iter().all(|share| (0.0..=1.0).contains(share)), "harm must be from 0 to 1");
        Ok(())
    }
}
