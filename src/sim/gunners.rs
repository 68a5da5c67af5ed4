//! A battery that is ready to fire, and what it may be laid on.

use super::condition::Side;
use super::snapshot::Snapshot;
use super::turn::Turn;
use crate::geometry::{Pose, Vec2};
use crate::rules::{Battery, Load};
use crate::scenario::{Scenario, TeamId, Thing};

/// Metres above the water, for a fort's guns.
const FORT_HEIGHT: f32 = 8.0;
/// The share of their spread that guns keep when laid on a point, or on a ship end on.
pub const NARROW_FAN: f32 = 0.45;

/// What a broadside is laid on.
#[derive(Clone, Copy)]
pub struct Mark {
    pub point: Vec2,
    pub target: Option<Thing>,
    /// Metres above the water.
    pub height: f32,
    /// The share of the rules' spread to use.
    pub fan: f32,
}

pub struct Gunners {
    pub by: Thing,
    pub team: TeamId,
    pub side: Side,
    pub pose: Pose,
    /// Its range is that of the load.
    pub battery: Battery,
    pub load: Load,
    /// The only thing that they may fire at.
    pub target: Option<Thing>,
    /// The cosine of the furthest that the guns train.
    pub arc: f32,
    /// Metres from the middle gun to the end ones.
    pub half_row: f32,
    pub height: f32,
}

impl Gunners {
    pub fn bear_on(&self, point: Vec2) -> bool {
        (point - self.pose.position).normalize_or_zero().dot(self.side.outward(self.pose))
            >= self.arc
    }
}

impl Snapshot {
    /// The guns on one side of a ship or a fort, with the range of what they are loaded with.
    #[inline]
    pub(super) fn battery(
        &self,
        by: Thing,
        side: Side,
        scenario: &Scenario,
    ) -> Option<(Battery, Load)> {
        let (battery, load) = match by {
            Thing::Ship(id) => (side.battery(&scenario.ship(id).class), self.ship(id).load),
            _ => (scenario.fort(by).filter(|_| side == Side::Port)?.battery, Load::Round),
        };
        (battery.guns > 0).then(|| {
            (Battery { range: scenario.rules.choices.range(load, battery.range), ..battery }, load)
        })
    }
}

impl Turn {
    /// `None` unless there are loaded guns on that side.
    pub(super) fn gunners(&self, by: Thing, team: TeamId, side: Side) -> Option<Gunners> {
        let (scenario, pose) = (&self.stage.scenario, self.kinetics(by).pose);
        let (battery, load) = self.state.battery(by, side, scenario)?;
        if !self.state.condition(by)?.is_loaded(side) {
            return None;
        }
        let (target, arc, half_row, height) = (None, -2.0, 0.0, FORT_HEIGHT);
        let ashore = Gunners { by, team, side, pose, battery, load, target, arc, half_row, height };
        let Thing::Ship(id) = by else { return Some(ashore) };
        let (ship, class) = (self.state.ship(id), &scenario.ship(id).class);
        Some(Gunners {
            target: ship.target.filter(|&target| self.state.is_foe_of(id, target, scenario)),
            arc: self.rigs[id.0].gun_arc,
            half_row: if side == Side::Bow { class.beam * 0.2 } else { class.length * 0.28 },
            height: scenario.rules.battle.gun_height,
            ..ashore
        })
    }
}
