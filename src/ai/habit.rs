//! The ways in which an enemy may be steering.

use super::rule_of_thumb::{engage, intercept, nearest_enemy};
use crate::geometry::{Heading, angle_between};
use crate::scenario::{Scenario, ShipId};
use crate::sim::{Snapshot, Tick};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Habit {
    Holds,
    /// As far again, and the same way.
    KeepsTurning,
    /// As far again, the other way.
    Weaves,
    Engages,
    Charges,
    Flees,
    /// Takes what is best against ships that hold course. Only trials can say what that is.
    TrustsTheRing,
}

/// Degrees that a ship turned to starboard between two states.
pub fn turned(id: ShipId, [before, after]: [&Snapshot; 2]) -> f32 {
    let [from, to] = [before, after].map(|state| state.ship(id).motion.heading.direction());
    angle_between(from, to).to_degrees()
}

/// The most degrees that she can turn in the coming turn.
pub fn agility(id: ShipId, state: &Snapshot, scenario: &Scenario) -> f32 {
    let rate = state.rig(id, scenario).turn_rate(state.ship(id).motion.velocity.length());
    rate.to_degrees()
        * (Tick::LAST.seconds() - scenario.rules.sailing.rudder_seconds / 2.0).max(0.5)
}

impl Habit {
    /// Where it steers a ship that turned so many degrees in the last turn.
    pub fn heading(self, id: ShipId, last: f32, state: &Snapshot, scenario: &Scenario) -> Heading {
        let present = state.ship(id).motion.heading;
        let towards = || {
            nearest_enemy(state, scenario, id)
                .map(|enemy| Heading::along(intercept(state, id, enemy)))
        };
        // One that turned about as far as she could may have been told to turn further.
        let again = || {
            if last.abs() > 0.7 * agility(id, state, scenario) { 1.5 * last } else { last }
                .clamp(-150.0, 150.0)
        };
        match self {
            Self::Holds => present,
            Self::KeepsTurning => present.turned(again()),
            Self::Weaves => present.turned(-again()),
            Self::Engages | Self::TrustsTheRing => engage(state, scenario, id),
            Self::Charges => towards().unwrap_or(present),
            Self::Flees => towards().map_or(present, |way| way.turned(180.0)),
        }
    }
}
