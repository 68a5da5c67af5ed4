//! How wind, keel and rudder move a ship.

use super::condition::Condition;
use crate::geometry::{Vec2, cosine_of};
use crate::map::Wind;
use crate::physics::{Kinetics, TICK_SECONDS};
use crate::rules::{Rules, Sailing, ShipClass};
use std::sync::Arc;

/// How fast the last of a gap in speed is made up, per second.
const GATHERING: f32 = 2.0;
/// Metres a second each second that bring a drifting ship from nearly still to still.
const STICTION: f32 = 0.12;

/// What the helm asks of a ship for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Demand {
    /// The most speed wanted, in m/s; negative is astern. `None` sets no sail.
    pub ahead: Option<f32>,
    /// Metres a second to starboard, by warps and sweeps.
    pub aside: f32,
    /// Radians a second to starboard.
    pub spin: f32,
}

/// A class of ship in one wind, as she is trimmed.
pub struct Rig {
    pub class: Arc<ShipClass>,
    /// The cosine of an angle off the wind, falling, and her speed there in m/s.
    polar: Vec<(f32, f32)>,
    upwind: Vec2,
    /// Sideways m/s for each m/s ahead, in a beam wind.
    leeway: f32,
    /// Metres a second at which the rudder has its full bite.
    pub steerage: f32,
    /// How fast her spin can change, in radians a second each second.
    pub spin_change: f32,
    drag: f32,
    /// The cosine of the furthest that her guns train from abeam.
    pub gun_arc: f32,
    /// The shares of her speed under sail, and of her rate of turn, that she has.
    drive: f32,
    turning: f32,
    /// Her speed under oars, in m/s.
    oars: f32,
}

impl Rig {
    pub(super) fn new(class: &Arc<ShipClass>, rules: &Sailing, wind: Wind) -> Self {
        let strength = wind.speed / rules.standard_wind;
        let speed_at = |share: f32| {
            let calm = rules.calm_share;
            let in_standard_wind = calm + (share - calm) * strength.min(1.0);
            let gale = (calm + (1.0 - calm) * strength).clamp(1.0, rules.gale_share);
            class.speed * in_standard_wind * gale
        };
        Self {
            polar: class
                .polar
                .iter()
                .map(|&[at, share]| (cosine_of(at), speed_at(share)))
                .collect(),
            upwind: -wind.downwind(),
            leeway: class.leeway * wind.speed.min(2.0 * rules.standard_wind) / class.speed,
            steerage: class.speed * rules.steerage_share,
            spin_change: class.turn_deg.to_radians() / rules.rudder_seconds,
            drag: rules.drag,
            gun_arc: cosine_of(class.arc_deg),
            drive: 1.0,
            turning: 1.0,
            oars: class.oars,
            class: class.clone(),
        }
    }

    /// Allows for her sail, her rigging and her crew.
    pub(super) fn trim(&mut self, condition: &Condition, rules: &Rules) {
        let sail = rules.choices.sail(condition.sail);
        self.drive = condition.drive(&rules.battle) * sail.speed;
        self.turning =
            sail.turning * (1.0 - condition.chained * (1.0 - rules.choices.chained_turning));
        self.oars = self.class.oars / condition.slowness(&rules.choices);
    }

    /// The speed that sails or oars give her along a unit vector, in m/s.
    pub fn speed_along(&self, direction: Vec2) -> f32 {
        (self.under_plain_sail(direction) * self.drive).max(self.oars)
    }

    /// Her speed on her best point of sail, in m/s.
    pub(super) fn best_speed(&self) -> f32 {
        self.polar.iter().map(|&(_, speed)| speed * self.drive).fold(self.oars, f32::max)
    }

    fn under_plain_sail(&self, direction: Vec2) -> f32 {
        let cosine = direction.dot(self.upwind);
        let next = self.polar.iter().position(|&(at, _)| at < cosine);
        match next {
            Some(0) => self.polar[0].1,
            Some(next) => {
                let (from, slow) = self.polar[next - 1];
                let (to, fast) = self.polar[next];
                slow + (fast - slow) * (from - cosine) / (from - to)
            }
            None => self.polar[self.polar.len() - 1].1,
        }
    }

    /// The fastest that she can turn at this speed through the water, in radians a second.
    pub fn turn_rate(&self, speed: f32) -> f32 {
        let ShipClass { pivot_deg, turn_deg, .. } = *self.class;
        (pivot_deg + (turn_deg - pivot_deg) * (speed.abs() / self.steerage).min(1.0)).to_radians()
            * self.turning
    }

    /// Her velocity and spin after one tick of this demand, with the share `drive` of her speed.
    pub(super) fn sail(&self, ship: &Kinetics, demand: Demand, drive: f32) -> (Vec2, f32) {
        let forward = ship.pose.forward;
        let starboard = ship.pose.starboard();
        let ahead = ship.velocity.dot(forward);
        let aside = ship.velocity.dot(starboard);

        let ahead = self.next_speed(ahead, demand.ahead, self.speed_along(forward) * drive);
        let drawing = if demand.ahead.is_some() { ahead.max(0.0) } else { 0.0 };
        let wanted_aside = demand.aside - self.upwind.dot(starboard) * self.leeway * drawing;
        let keel = (wanted_aside - aside).abs() * self.class.keel + STICTION;
        let aside = approach(aside, wanted_aside, keel);

        let limit = self.turn_rate(ahead);
        let spin = approach(ship.spin, demand.spin.clamp(-limit, limit), self.spin_change);
        (forward * ahead + starboard * aside, spin)
    }

    fn next_speed(&self, speed: f32, wanted: Option<f32>, possible: f32) -> f32 {
        let coast_to = |to: f32| approach(speed, to, (speed - to).abs() * self.drag + STICTION);
        let Some(wanted) = wanted else { return coast_to(0.0) };
        if speed > wanted {
            approach(speed, wanted.max(-self.class.astern), self.class.braking)
        } else if speed > possible {
            // She carries her way through the eye of the wind.
            coast_to(possible)
        } else {
            let easing = (possible - speed) * GATHERING + STICTION;
            approach(speed, wanted.min(possible), self.class.acceleration.min(easing))
        }
    }
}

/// A value moved towards its goal for one tick, at `rate` a second.
pub fn approach(value: f32, goal: f32, rate: f32) -> f32 {
    let step = rate * TICK_SECONDS;
    if (goal - value).abs() <= step { goal } else { value + step.copysign(goal - value) }
}
