//! The ships that a captain thinks about. Leaving out the rest keeps her work in step with her own
//! fleet, however many others there are.

use super::named_captain::tactic_and_prey;
use super::tuning::TUNING;
use crate::scenario::{Goal, Scenario, ShipId, TeamId};
use crate::sim::Snapshot;
use std::collections::BTreeSet;

/// Her own ships, the enemies and wrecks nearest to each, and any ship that the goal names or a
/// named captain is after.
pub fn ships_in_sight(team: TeamId, now: &Snapshot, scenario: &Scenario) -> BTreeSet<ShipId> {
    let (fighting, mut wrecks): (Vec<_>, Vec<_>) =
        scenario.ship_ids().partition(|&id| !now.is_lost(id.into()));
    let (ours, mut enemies): (Vec<_>, Vec<_>) =
        fighting.into_iter().partition(|&id| now.owner(id, scenario) == team);
    enemies.retain(|&id| now.is_at_sea(id));
    let mut ships: BTreeSet<_> = ours.iter().copied().chain(named_by_goal(scenario)).collect();
    for id in ours {
        ships.extend(tactic_and_prey(id, now, scenario).map(|(_, prey)| prey));
        sort_nearest_first(&mut enemies, id, now);
        ships.extend(enemies.iter().take(TUNING.sight.enemies));
        sort_nearest_first(&mut wrecks, id, now);
        ships.extend(wrecks.iter().take(TUNING.sight.wrecks));
    }
    ships
}

fn named_by_goal(scenario: &Scenario) -> Option<ShipId> {
    match scenario.goal? {
        Goal::Reach { ship, .. } => ship,
        goal => goal.quarry()?.ship(),
    }
}

fn sort_nearest_first(ships: &mut [ShipId], to: ShipId, now: &Snapshot) {
    let place = |id| now.ship(id).motion.position;
    let distance = |&other: &ShipId| place(other).distance_squared(place(to));
    ships.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
}
