//! A battery that is ready to fire, and what it may be laid on.

use super::condition::Side;
use super::snapshot::Snapshot;
use super::turn::Turn;
use crate::geometry::{Pose, Vec2};
use crate::rules::{Battery, Load};
use crate::scenario::{Scenario, TeamId, Thing};

/// A fort's guns are this many metres above the water.
const FORT_HEIGHT: f32 = 8.0;
/// This arc is less than any cosine, since a fort's guns train all the way round.
const FORT_ARC: f32 = -2.0;
/// The share of their spread that guns keep when laid on a point, or on a ship end on.
pub const NARROW_FAN: f32 = 0.45;

/// What a broadside is laid on.
#[derive(Clone, Copy)]
pub struct AimPoint {
    pub point: Vec2,
    pub target: Option<Thing>,
    /// The point's height above the water, in metres.
    pub height: f32,
    /// The share of the rules' spread to use.
    pub fan: f32,
}

pub struct Gunners {
    pub by: Thing,
    pub team: TeamId,
    pub side: Side,
    pub pose: Pose,
    /// The battery's range is that of the load.
    pub battery: Battery,
    pub load: Load,
    /// The only thing that they may fire at.
    pub target: Option<Thing>,
    /// The cosine of the furthest that the guns train.
    pub arc: f32,
    /// Metres from the middle gun to the end ones.
    pub half_row: f32,
    /// The guns' height above the water, in metres.
    pub height: f32,
}

impl Gunners {
    pub fn can_bear_on(&self, point: Vec2) -> bool {
        (point - self.pose.position).normalize_or_zero().dot(self.side.outward(self.pose))
            >= self.arc
    }

    /// Whether two points, and so all between them, lie beyond the same edge of the guns' arc.
    pub fn cannot_bear_between(&self, a: Vec2, b: Vec2) -> bool {
        if self.arc <= 0.0 {
            return false;
        }
        let outward = self.side.outward(self.pose);
        let sine = (1.0 - self.arc * self.arc).sqrt();
        [self.arc, -self.arc].into_iter().any(|cosine| {
            let inward = outward * sine + outward.perp() * cosine;
            (a - self.pose.position).dot(inward) < 0.0 && (b - self.pose.position).dot(inward) < 0.0
        })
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
        let (battery, load) = if let Thing::Ship(id) = by {
            (side.battery(&scenario.ship(id).class), self.ship(id).load)
        } else if side == Side::Port {
            // A fort's one battery counts as its port side.
            (scenario.fort(by)?.battery, Load::Round)
        } else {
            return None;
        };
        if battery.guns == 0 {
            return None;
        }
        let range = scenario.rules.choices.range(load, battery.range);
        Some((Battery { range, ..battery }, load))
    }
}

impl Turn {
    /// Gives `None` unless there are loaded guns on that side.
    pub(super) fn gunners(&self, by: Thing, team: TeamId, side: Side) -> Option<Gunners> {
        let scenario = &self.stage.scenario;
        let (battery, load) = self.state.battery(by, side, scenario)?;
        if !self.state.condition(by)?.is_loaded(side) {
            return None;
        }
        let of_a_fort = Gunners {
            by,
            team,
            side,
            pose: self.kinetics(by).pose,
            battery,
            load,
            target: None,
            arc: FORT_ARC,
            half_row: 0.0,
            height: FORT_HEIGHT,
        };
        let Thing::Ship(id) = by else { return Some(of_a_fort) };
        let class = &scenario.ship(id).class;
        let target = self.state.ship(id).target;
        Some(Gunners {
            target: target.filter(|&target| self.state.is_foe_of(id, target, scenario)),
            arc: self.rigs[id.0].gun_arc,
            half_row: if side == Side::Bow { class.beam * 0.2 } else { class.length * 0.28 },
            height: scenario.rules.battle.gun_height,
            ..of_a_fort
        })
    }
}
