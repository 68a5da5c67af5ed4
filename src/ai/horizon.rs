//! The ships that a captain thinks about. Leaving out the rest keeps her work in step with her own
//! fleet, however many others there are.

use super::temper::TEMPER;
use crate::scenario::{Goal, Scenario, ShipId, TeamId};
use crate::sim::Snapshot;
use std::collections::BTreeSet;

/// Her own ships, the enemies and wrecks nearest to each, and any ship that the goal names.
pub fn horizon(team: TeamId, now: &Snapshot, scenario: &Scenario) -> BTreeSet<ShipId> {
    let (fighting, mut wrecks): (Vec<_>, Vec<_>) =
        scenario.ship_ids().partition(|&id| now.ship(id).is_fighting());
    let (ours, mut enemies): (Vec<_>, Vec<_>) =
        fighting.into_iter().partition(|&id| now.owner(id, scenario) == team);
    let named = match scenario.goal {
        Some(Goal::Reach { ship, .. }) => ship,
        goal => goal.and_then(|goal| goal.quarry()?.ship()),
    };
    let mut ships: BTreeSet<_> = ours.iter().copied().chain(named).collect();
    for id in ours {
        let place = |id| now.ship(id).motion.position;
        let distance = |&other: &ShipId| place(other).distance_squared(place(id));
        for (others, most) in
            [(&mut enemies, TEMPER.sight.enemies), (&mut wrecks, TEMPER.sight.wrecks)]
        {
            others.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
            ships.extend(others.iter().take(most));
        }
    }
    ships
}
