//! Courses that need no simulation: what a captain assumes of later turns, and of plain enemies.

use crate::geometry::{Heading, Vec2, angle_between};
use crate::scenario::{Scenario, ShipId};
use crate::sim::{Side, Snapshot, Tick};

/// The ship of another team that is nearest to this one, and still in the fight.
pub fn nearest_enemy(state: &Snapshot, scenario: &Scenario, id: ShipId) -> Option<ShipId> {
    let from = state.ship(id).motion.position;
    let enemies = scenario.ship_ids().filter(|&other| state.is_foe_of(id, other, scenario));
    let distance = |other| state.ship(other).motion.position.distance_squared(from);
    enemies.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
}

/// From where she will soon be to where the other will.
pub fn intercept(state: &Snapshot, id: ShipId, other: ShipId) -> Vec2 {
    let [ours, theirs] = [id, other].map(|id| state.ship(id).motion);
    theirs.position + theirs.velocity * 2.0 - ours.position - ours.velocity * 1.5
}

/// Close with the nearest enemy, then turn the side that will be ready sooner to her.
pub fn engage(state: &Snapshot, scenario: &Scenario, id: ShipId) -> Heading {
    let (ship, class) = (state.ship(id), &scenario.ship(id).class);
    let Some(enemy) = ship.grapple.or_else(|| nearest_enemy(state, scenario, id)) else {
        return ship.motion.heading;
    };
    let offset = intercept(state, id, enemy);
    if class.bow_guns > class.guns || ship.grapple.is_some() {
        return Heading::along(offset);
    }
    let range = scenario.rules.choices.range(ship.load, class.range);
    let angle_off = 100.0 * (1.5 - offset.length() / range).clamp(0.0, 0.9);
    // With the enemy to port, she steers to starboard of her.
    let wait = |side, heading: Heading| {
        let turning =
            angle_between(ship.motion.heading.direction(), heading.direction()).abs().to_degrees()
                / class.turn_deg;
        turning.max(Tick(ship.condition.reloading(side)).seconds())
    };
    let [port, starboard] = [angle_off, -angle_off].map(|off| Heading::along(offset).turned(off));
    if wait(Side::Port, port) <= wait(Side::Starboard, starboard) { port } else { starboard }
}

/// Whether she has a keg, and an enemy in her wake.
pub fn is_chased(state: &Snapshot, scenario: &Scenario, id: ShipId) -> bool {
    let ship = state.ship(id);
    let astern = |enemy| ship.motion.pose().to_local(state.ship(enemy).motion.position);
    state.kegs_left(id, scenario) > 0
        && nearest_enemy(state, scenario, id)
            .map(astern)
            .is_some_and(|at| (20.0..110.0).contains(&at.y) && at.x.abs() < 45.0)
}
