//! A ball in the air, and its arc.

use crate::geometry::Vec3;
use crate::physics::{Leeway, RayCandidate};
use crate::rules::{BattleRules, Load};
use crate::scenario::Thing;
use crate::text::json::is_default;
use serde::{Deserialize, Serialize};

/// One ball. Each `z` is up from the water.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub id: u32,
    pub by: Thing,
    pub position: Vec3,
    pub velocity: Vec3,
    /// Points, at the speed with which it left the gun.
    pub damage: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub load: Load,
    /// Only saves work, and is forgotten at a turn's end.
    #[serde(skip)]
    pub clear: Clear,
}

/// Ticks for which a shot is known to meet no land, and no ship or body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Clear {
    pub(super) of_land: u16,
    pub(super) of_things: u16,
    /// It is clear of things only while they keep within this.
    pub(super) leeway: Leeway,
    /// The one shape that it may meet in those ticks all the same.
    pub(super) but_for: Option<RayCandidate>,
}

impl Clear {
    /// Says only whether the next stretch is clear of land.
    pub fn of_land(is_clear: bool) -> Self {
        Self { of_land: is_clear.into(), ..Self::default() }
    }
}

/// From a muzzle to the point that its shot should pass through.
#[derive(Clone, Copy)]
pub struct Aim {
    pub from: Vec3,
    pub to: Vec3,
}

impl Aim {
    pub fn seconds(self, rules: &BattleRules) -> f32 {
        (self.to - self.from).truncate().length().max(1.0) / rules.shot_speed
    }
}

impl Shot {
    pub fn laid(id: u32, by: Thing, damage: f32, aim: Aim, rules: &BattleRules) -> Self {
        let seconds = aim.seconds(rules);
        let velocity = (aim.to - aim.from) / seconds + Vec3::Z * (rules.gravity * seconds / 2.0);
        Self {
            id,
            by,
            position: aim.from,
            velocity,
            damage,
            load: Load::Round,
            clear: Clear::default(),
        }
    }

    /// Where it will be, if nothing is in its way.
    pub fn after(&self, seconds: f32, rules: &BattleRules) -> Vec3 {
        self.position + self.velocity * seconds
            - Vec3::Z * (rules.gravity * seconds * seconds / 2.0)
    }

    /// How fast it will be falling when it meets the water.
    pub(super) fn splash_speed(&self, rules: &BattleRules) -> f32 {
        (self.velocity.z * self.velocity.z + 2.0 * rules.gravity * self.position.z.max(0.0)).sqrt()
    }
}
