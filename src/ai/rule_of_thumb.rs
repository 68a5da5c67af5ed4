//! Courses that need no simulation: what a captain assumes of later turns, and of plain enemies.

use crate::geometry::{Heading, Motion, Vec2, angle_between};
use crate::scenario::{Scenario, ShipId};
use crate::sim::{Side, Snapshot, Tick};

/// Metres of clear water that a way round land should have on each side.
pub const WAY_ROOM: f32 = 10.0;

/// The point from which a ship's progress is measured. It lies a little ahead of her, so that pointing
/// the right way counts even at rest.
pub fn point_ahead(motion: Motion) -> Vec2 {
    motion.position + motion.heading.direction() * 8.0 + motion.velocity * 0.5
}

/// The ship of another team that is nearest to this one, and still in the fight.
pub fn nearest_enemy(state: &Snapshot, scenario: &Scenario, id: ShipId) -> Option<ShipId> {
    let from = state.ship(id).motion.position;
    let enemies = scenario.ship_ids().filter(|&other| state.is_foe_of(id, other, scenario));
    let distance = |other| state.ship(other).motion.position.distance_squared(from);
    enemies.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
}

/// The offset from where she will soon be to where the other ship will be.
pub fn intercept(state: &Snapshot, id: ShipId, other: ShipId) -> Vec2 {
    let [ours, theirs] = [id, other].map(|id| state.ship(id).motion);
    theirs.position + theirs.velocity * 2.0 - ours.position - ours.velocity * 1.5
}

/// How far the other ship will have sailed by the time that this one reaches her, or in four seconds.
pub fn collision_lead(state: &Snapshot, scenario: &Scenario, id: ShipId, other: ShipId) -> Vec2 {
    let [ours, theirs] = [id, other].map(|id| state.ship(id).motion);
    let offset = theirs.position - ours.position;
    let drawing_away = theirs.velocity.dot(offset.normalize_or_zero());
    let closing = (scenario.ship(id).class.speed - drawing_away).max(1.0);
    theirs.velocity * (offset.length() / closing).min(4.0)
}

/// The heading that closes with the nearest enemy, and then turns to her the side that will be
/// ready sooner.
pub fn engage(state: &Snapshot, scenario: &Scenario, id: ShipId) -> Heading {
    let ship = state.ship(id);
    let class = &scenario.ship(id).class;
    let Some(enemy) = ship.grapple.or_else(|| nearest_enemy(state, scenario, id)) else {
        return ship.motion.heading;
    };
    let offset = intercept(state, id, enemy);
    if class.bow_guns > class.guns || ship.grapple.is_some() {
        return Heading::along(offset);
    }
    let range = scenario.rules.choices.range(ship.load, class.range);
    // She heads straight for an enemy who is far off, and turns up to 90° away as she nears her.
    let degrees_off = 100.0 * (1.5 - offset.length() / range).clamp(0.0, 0.9);
    let seconds_to_fire = |side, heading: Heading| {
        let turn = angle_between(ship.motion.heading.direction(), heading.direction());
        let seconds_turning = turn.abs().to_degrees() / class.turn_deg;
        seconds_turning.max(Tick(ship.condition.reloading(side)).seconds())
    };
    // To have the enemy to port, she steers to starboard of her.
    let port = Heading::along(offset).turned(degrees_off);
    let starboard = Heading::along(offset).turned(-degrees_off);
    if seconds_to_fire(Side::Port, port) <= seconds_to_fire(Side::Starboard, starboard) {
        port
    } else {
        starboard
    }
}

/// Whether she has a keg, and an enemy in her wake.
pub fn is_chased(state: &Snapshot, scenario: &Scenario, id: ShipId) -> bool {
    if state.kegs_left(id, scenario) == 0 {
        return false;
    }
    let Some(enemy) = nearest_enemy(state, scenario, id) else { return false };
    let Vec2 { x: abeam, y: astern } =
        state.ship(id).motion.pose().to_local(state.ship(enemy).motion.position);
    (20.0..110.0).contains(&astern) && abeam.abs() < 45.0
}
