//! What one team knows as it plans: the sea as a player sees it, and where it wants to be.

use crate::geometry::{Approach, Vec2, Waterways};
use crate::scenario::{Goal, Scenario, ShipId, TeamId};
use crate::sim::{Snapshot, Stage};
use std::sync::Arc;

/// Metres of clear water that a way should have on each side.
pub const ROOM: f32 = 10.0;

/// A match as it stands, and its last few turns.
#[derive(Clone)]
pub struct Recollection {
    pub stage: Arc<Stage>,
    /// The oldest first, and the present last.
    pub states: Vec<Snapshot>,
}

impl Recollection {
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
    pub fn new(known: &'a Recollection, waterways: &'a Waterways, team: TeamId) -> Self {
        let (stage, scenario) = (&known.stage, &known.stage.scenario);
        let mut past: Vec<_> =
            known.states.iter().map(|state| state.seen_by(team, scenario)).collect();
        let harms = |state: &Snapshot| {
            state
                .ships
                .iter()
                .map(|ship| ship.condition.hull_lost + ship.condition.crew_lost)
                .sum::<f32>()
        };
        let quiet_turns = past
            .windows(2)
            .rev()
            .take_while(|pair| harms(&pair[1]) < harms(&pair[0]) + 0.02)
            .count();
        let shots = past
            .iter()
            .flat_map(|state| &state.shots)
            .filter_map(|shot| Some((shot.by.ship()?, shot.load)));
        let loads: Vec<_> = shots.collect();
        let mut now = past.pop().expect("a recollection has the present");
        // An enemy is taken to be loaded with what she was last seen to fire.
        for (id, load) in loads {
            if now.owner(id, scenario) != team {
                now.ships[id.0].load = load;
            }
        }
        let fleet: Vec<_> =
            now.fleet(team, scenario).filter(|&id| now.ship(id).is_fighting()).collect();
        let enemies = scenario
            .ship_ids()
            .filter(|&id| now.owner(id, scenario) != team && now.ship(id).is_fighting());
        // A sound ship counts as further off than a hurt one, or one that the goal is about.
        let quarry = |id| {
            let (motion, handicap) =
                (now.ship(id).motion, if is_key(id, &now, scenario) { 0.0 } else { 100.0 });
            let ahead = motion.position
                + motion.velocity * if is_runner(id, &now, scenario) { 5.0 } else { 2.0 };
            let place = if waterways.is_clear(motion.position, ahead, 0.0) {
                ahead
            } else {
                motion.position
            };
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

    /// The way to the goal, if this ship is one that can win by it.
    pub fn errand(&self, id: ShipId) -> Option<&Approach<'a>> {
        self.to_goal.as_ref().filter(|_| self.now.is_bound_for_zone(id, self.scenario()))
    }

    /// The next point on this ship's way to what she is after.
    pub fn lead(&self, id: ShipId, from: Vec2) -> Option<Vec2> {
        self.errand(id).or(self.to_enemy.as_ref()).map(|approach| approach.lead(from, ROOM))
    }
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
