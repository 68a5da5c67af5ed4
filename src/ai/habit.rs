//! The ways in which a captain guesses that an enemy may be steering.

use super::rule_of_thumb::{engage, intercept, nearest_enemy};
use crate::geometry::{Heading, angle_between};
use crate::scenario::{Scenario, ShipId};
use crate::sim::{Snapshot, Tick};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Habit {
    Holds,
    /// She turns as far as in the last turn, and the same way.
    KeepsTurning,
    /// She turns as far as in the last turn, but the other way.
    Weaves,
    Engages,
    Charges,
    Flees,
    /// She takes what is best against ships that hold course. Only trials can say what that is.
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
    let seconds = (Tick::LAST.seconds() - scenario.rules.sailing.rudder_seconds / 2.0).max(0.5);
    rate.to_degrees() * seconds
}

impl Habit {
    /// Where the habit steers a ship that turned `last` degrees to starboard in the last turn.
    pub fn heading(self, id: ShipId, last: f32, state: &Snapshot, scenario: &Scenario) -> Heading {
        let present = state.ship(id).motion.heading;
        let towards_enemy = || {
            let enemy = nearest_enemy(state, scenario, id)?;
            Some(Heading::along(intercept(state, id, enemy)))
        };
        let same_turn = || {
            // A ship that turned about as far as she could may have been told to turn further.
            let was_hard_over = last.abs() > 0.7 * agility(id, state, scenario);
            let degrees = if was_hard_over { 1.5 * last } else { last };
            degrees.clamp(-150.0, 150.0)
        };
        match self {
            Self::Holds => present,
            Self::KeepsTurning => present.turned(same_turn()),
            Self::Weaves => present.turned(-same_turn()),
            Self::Engages | Self::TrustsTheRing => engage(state, scenario, id),
            Self::Charges => towards_enemy().unwrap_or(present),
            Self::Flees => towards_enemy().map_or(present, |way| way.turned(180.0)),
        }
    }
}
