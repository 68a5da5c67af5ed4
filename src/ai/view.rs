//! What one team knows as it plans: the sea as a player sees it, and where it wants to be.

use super::horizon::horizon;
use super::temper::{TEMPER, Weights};
use crate::geometry::{Approach, Motion, Vec2, Waterways, angle_between};
use crate::scenario::{Goal, Scenario, ShipId, TeamId, Thing};
use crate::sim::{ShipState, Snapshot, Stage};
use std::sync::Arc;

/// Metres of clear water that a way should have on each side.
pub const ROOM: f32 = 10.0;
/// Metres that two ships may close in a turn.
pub const CLOSE: f32 = 110.0;
/// The [`stirring`] in a turn below which a ship has lain still.
pub const STILL: f32 = 0.25;

/// A match as it stands, and its last few turns.
#[derive(Clone)]
pub struct RecentTurns {
    pub stage: Arc<Stage>,
    /// The oldest first, and the present last.
    pub states: Vec<Snapshot>,
}

impl RecentTurns {
    /// The most past turns that any captain makes use of.
    pub const TURNS: usize = 4;

    pub fn now(&self) -> &Snapshot {
        &self.states[self.states.len() - 1]
    }
}

pub struct TeamView<'a> {
    pub stage: &'a Arc<Stage>,
    pub waterways: &'a Waterways,
    pub team: TeamId,
    pub weights: &'static Weights,
    /// The snapshot, without the other teams' standing orders.
    pub now: Snapshot,
    /// The states before that, likewise, the oldest first.
    pub past: Vec<Snapshot>,
    /// Our ships that are still in the fight.
    pub fleet: Vec<ShipId>,
    /// The way to the enemy, if there is one.
    pub to_enemy: Option<Approach<'a>>,
    /// The way to the map's goal, if it is ours to sail for.
    pub to_goal: Option<Approach<'a>>,
    /// The last turns in a row in which no ship lost hull or men.
    pub quiet_turns: usize,
}

impl<'a> TeamView<'a> {
    pub fn new(known: &'a RecentTurns, waterways: &'a Waterways, team: TeamId) -> Self {
        let (stage, scenario) = (&known.stage, &known.stage.scenario);
        let mut past: Vec<_> =
            known.states.iter().map(|state| state.seen_by(team, scenario)).collect();
        let near = horizon(team, known.now(), scenario);
        past.iter_mut().for_each(|state| state.keep_only(&near));
        let harms = |state: &Snapshot| {
            near.iter()
                .map(|&id| state.ship(id).condition)
                .map(|ship| ship.hull_lost + ship.crew_lost)
                .sum::<f32>()
        };
        let quiet_turns = past
            .windows(2)
            .rev()
            .take_while(|pair| harms(&pair[1]) < harms(&pair[0]) + 0.02)
            .count();
        let now = past.pop().expect("a recent_turns has the present");
        let fleet: Vec<_> =
            now.fleet(team, scenario).filter(|&id| now.ship(id).is_fighting()).collect();
        let enemies = scenario
            .ship_ids()
            .filter(|&id| now.owner(id, scenario) != team && now.ship(id).is_fighting());
        // A sound ship counts as further off than a hurt one, or one that the goal is about.
        let quarry = |id| {
            let handicap = if is_key(id, &now, scenario) { 0.0 } else { 100.0 };
            let place = ahead_of(id, &now, &fleet, waterways, scenario);
            (place, handicap + 60.0 * now.ship(id).condition.hull())
        };
        let mut quarries: Vec<_> = enemies.map(quarry).collect();
        let least = quarries.iter().map(|quarry| quarry.1).fold(f32::MAX, f32::min);
        quarries.iter_mut().for_each(|quarry| quarry.1 -= least);
        let goal =
            scenario.zone().filter(|_| fleet.iter().any(|&id| now.is_bound_for_zone(id, scenario)));
        Self {
            to_enemy: (!quarries.is_empty()).then(|| waterways.approach(quarries, ROOM)),
            to_goal: goal.map(|goal| waterways.approach([(goal.centre, 0.0)], ROOM)),
            stage,
            waterways,
            team,
            weights: &TEMPER.weights,
            now,
            past,
            fleet,
            quiet_turns,
        }
    }

    pub fn scenario(&self) -> &'a Scenario {
        &self.stage.scenario
    }

    pub fn enemies(&self) -> impl Iterator<Item = ShipId> + '_ {
        let is_enemy = |&id: &ShipId| {
            self.now.owner(id, self.scenario()) != self.team && self.now.ship(id).is_fighting()
        };
        self.scenario().ship_ids().filter(is_enemy)
    }

    /// The enemies that this ship may trade shot with in the next two turns.
    pub fn near(&self, id: ShipId) -> impl Iterator<Item = Thing> + '_ {
        let scenario = self.scenario();
        let place = |thing| self.now.motion(thing, scenario).position;
        let foes = self.now.fighting(scenario).filter(|&(_, team)| team != self.team);
        let reach = scenario.ship(id).class.range + CLOSE;
        foes.map(|(foe, _)| foe).filter(move |&foe| place(foe).distance(place(id.into())) < reach)
    }

    /// The last turns in a row in which she neither went anywhere nor had a gun to reload.
    pub fn idle_turns(&self, id: ShipId) -> usize {
        let states: Vec<_> =
            self.past.iter().chain([&self.now]).map(|state| state.ship(id)).collect();
        let is_idle = |pair: &&[&ShipState]| {
            stirring(pair[0].motion, pair[1].motion) < STILL && !pair[1].condition.is_reloading()
        };
        states.windows(2).rev().take_while(is_idle).count()
    }

    /// The way to the goal, if this ship is one that can win by it.
    pub fn errand(&self, id: ShipId) -> Option<&Approach<'a>> {
        self.to_goal.as_ref().filter(|_| self.now.is_bound_for_zone(id, self.scenario()))
    }

    /// The next point on this ship's way to what she is after.
    pub fn lead(&self, id: ShipId, from: Vec2) -> Option<Vec2> {
        self.errand(id).or(self.to_enemy.as_ref()).map(|approach| approach.lead(from, ROOM))
    }
}

/// Where to head an enemy off: the further ahead of her, the longer she will take to reach.
fn ahead_of(
    id: ShipId,
    now: &Snapshot,
    fleet: &[ShipId],
    waterways: &Waterways,
    scenario: &Scenario,
) -> Vec2 {
    let Motion { position, velocity, .. } = now.ship(id).motion;
    let seconds = |&ours: &ShipId| {
        let offset = position - now.ship(ours).motion.position;
        let coming = -velocity.dot(offset.normalize_or_zero()).min(0.0);
        offset.length() / (scenario.ship(ours).class.speed + 2.0 * coming)
    };
    let least = if is_runner(id, now, scenario) { 5.0 } else { 2.0 };
    let lead = (fleet.iter().map(seconds).fold(f32::MAX, f32::min) / 2.0).clamp(least, 10.0);
    let places = [1.0, 0.6, 0.3].into_iter().map(|share| position + velocity * lead * share);
    places.into_iter().find(|&place| waterways.is_clear(position, place, 0.0)).unwrap_or(position)
}

/// From 0, for a ship that lay still, to 1, for one that went 30 m or turned 60°.
pub fn stirring(from: Motion, to: Motion) -> f32 {
    let turned = angle_between(from.heading.direction(), to.heading.direction()).abs();
    (from.position.distance(to.position) / 30.0 + turned.to_degrees() / 60.0).min(1.0)
}

/// Whether she wins by reaching a place.
pub fn is_runner(id: ShipId, state: &Snapshot, scenario: &Scenario) -> bool {
    matches!(scenario.goal, Some(Goal::Reach { .. })) && state.is_bound_for_zone(id, scenario)
}

/// Whether the goal is about her.
pub fn is_key(id: ShipId, state: &Snapshot, scenario: &Scenario) -> bool {
    is_runner(id, state, scenario)
        || scenario.goal.is_some_and(|goal| goal.quarry() == Some(id.into()))
}
