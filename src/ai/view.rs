//! What one team knows as it plans: the sea as a player sees it, and where it wants to be.

use crate::geometry::{Approach, Vec2};
use crate::scenario::{Goal, Scenario, ShipId, TeamId};
use crate::sim::{Snapshot, Stage};
use std::sync::Arc;

/// Metres of clear water that a way should have on each side.
pub const ROOM: f32 = 10.0;

pub struct TeamView<'a> {
    pub stage: &'a Arc<Stage>,
    pub team: TeamId,
    /// The snapshot, without the other teams' standing orders.
    pub now: Snapshot,
    /// Our ships that are still in the fight.
    pub fleet: Vec<ShipId>,
    /// The way to the enemy, if there is one.
    pub to_enemy: Option<Approach<'a>>,
    /// The way to the map's goal, if it is ours to sail for.
    pub to_goal: Option<Approach<'a>>,
}

impl<'a> TeamView<'a> {
    pub fn new(stage: &'a Arc<Stage>, snapshot: &Snapshot, team: TeamId) -> Self {
        let scenario = &stage.scenario;
        let now = snapshot.seen_by(team, scenario);
        let fleet: Vec<_> =
            now.fleet(team, scenario).filter(|&id| now.ship(id).is_fighting()).collect();
        let is_runner = |id| {
            matches!(scenario.goal, Some(Goal::Reach { .. })) && now.is_bound_for_zone(id, scenario)
        };
        let is_hunted =
            |id: ShipId| scenario.goal.is_some_and(|goal| goal.quarry() == Some(id.into()));
        let enemies = scenario
            .ship_ids()
            .filter(|&id| now.owner(id, scenario) != team && now.ship(id).is_fighting());
        // A sound ship counts as further off than a hurt one, or one that the goal is about.
        let quarry = |id| {
            let (motion, handicap) =
                (now.ship(id).motion, if is_runner(id) || is_hunted(id) { 0.0 } else { 100.0 });
            let ahead = motion.position + motion.velocity * if is_runner(id) { 5.0 } else { 2.0 };
            let place = if stage.waterways().is_clear(motion.position, ahead, 0.0) {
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
            to_enemy: (!quarries.is_empty()).then(|| stage.waterways().approach(quarries, ROOM)),
            to_goal: goal.map(|goal| stage.waterways().approach([(goal.centre, 0.0)], ROOM)),
            stage,
            team,
            now,
            fleet,
        }
    }

    pub fn scenario(&self) -> &'a Scenario {
        &self.stage.scenario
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

/// The ship of another team that is nearest to this one, and still in the fight.
pub fn nearest_enemy(state: &Snapshot, scenario: &Scenario, id: ShipId) -> Option<ShipId> {
    let from = state.ship(id).motion.position;
    let enemies = scenario.ship_ids().filter(|&other| state.is_foe_of(id, other, scenario));
    let distance = |other| state.ship(other).motion.position.distance_squared(from);
    enemies.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
}
