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
    /// The points of damage that the shot does at the speed with which it left the gun.
    pub damage: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub load: Load,
    /// How often it has skipped. Only skimming shot keeps count.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skips: u8,
    /// The clearance only saves work, and is forgotten at a turn's end.
    #[serde(skip)]
    pub clear: Clearance,
}

/// Ticks for which a shot is known to meet no land, and no ship or body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Clearance {
    pub(super) of_land: u16,
    pub(super) of_things: u16,
    /// The shot is clear of things only while they keep within this leeway.
    pub(super) leeway: Leeway,
    /// The one shape that it may meet in those ticks all the same.
    pub(super) except: Option<RayCandidate>,
}

impl Clearance {
    /// Says only whether the next stretch is clear of land.
    pub fn of_land(is_clear: bool) -> Self {
        Self { of_land: is_clear.into(), ..Self::default() }
    }

    pub(super) fn covers_everything(&self) -> bool {
        self.of_land > 0 && self.of_things > 0 && self.except.is_none()
    }
}

/// A trajectory runs from a muzzle to the point that its shot should pass through.
#[derive(Clone, Copy)]
pub struct Trajectory {
    pub from: Vec3,
    pub to: Vec3,
}

impl Trajectory {
    /// The time of flight.
    pub fn seconds(self, rules: &BattleRules) -> f32 {
        (self.to - self.from).truncate().length().max(1.0) / rules.shot_speed
    }
}

impl Shot {
    /// A round shot as it leaves the muzzle.
    pub fn laid(
        id: u32,
        by: Thing,
        damage: f32,
        trajectory: Trajectory,
        rules: &BattleRules,
    ) -> Self {
        let seconds = trajectory.seconds(rules);
        let velocity =
            (trajectory.to - trajectory.from) / seconds + Vec3::Z * (rules.gravity * seconds / 2.0);
        Self {
            id,
            by,
            position: trajectory.from,
            velocity,
            damage,
            load: Load::Round,
            skips: 0,
            clear: Clearance::default(),
        }
    }

    /// Where the shot will be, if nothing is in its way.
    pub fn after(&self, seconds: f32, rules: &BattleRules) -> Vec3 {
        self.position + self.velocity * seconds
            - Vec3::Z * (rules.gravity * seconds * seconds / 2.0)
    }

    /// How fast the shot will be falling when it meets the water.
    pub(super) fn splash_speed(&self, rules: &BattleRules) -> f32 {
        (self.velocity.z * self.velocity.z + 2.0 * rules.gravity * self.position.z.max(0.0)).sqrt()
    }
}
