//! Where the compass rose is printed.

use crate::geometry::{Vec2, vec2};
use crate::scenario::Scenario;

/// The rose is tried at this many places along each side of the map.
const GRID: u16 = 24;
/// This many metres from the fight are far enough.
const FAR_FROM_FIGHT: f32 = 420.0;
/// The rose keeps clear of at most this many things. A crowded map has no clear place anyway.
const MOST_OBSTACLES: usize = 200;

/// Gives the rose's centre and radius: in open water, clear of what else the map shows, and away
/// from where the fleets will meet.
pub fn place(scenario: &Scenario) -> (Vec2, f32) {
    let size = scenario.map.size;
    let largest_radius = (size.min_element() / 10.0).min(70.0);
    let obstacles = obstacles(scenario);
    let radius_at = |at: Vec2| {
        let is_land = scenario.land.coast.is_land(at);
        let mut clearance = if is_land { 0.0 } else { scenario.nearest_shore(at).distance(at) };
        for &(centre, radius) in &obstacles {
            clearance = clearance.min(centre.distance(at) - radius);
        }
        (clearance / 1.45).clamp(0.01, largest_radius)
    };
    let fight = expected_fight(scenario);

    let mut best = size / 2.0;
    let mut best_score = f32::MIN;
    for row in 0..GRID {
        for column in 0..GRID {
            let at = (vec2(column.into(), row.into()) + 0.5) / f32::from(GRID) * size;
            let remoteness = (fight.distance(at) / FAR_FROM_FIGHT).min(1.0);
            let score = radius_at(at) / largest_radius + remoteness;
            if score >= best_score {
                best = at;
                best_score = score;
            }
        }
    }
    (best, radius_at(best))
}

/// Gives the centre and radius of each circle that the rose keeps out of.
fn obstacles(scenario: &Scenario) -> Vec<(Vec2, f32)> {
    let things = scenario.things().take(MOST_OBSTACLES);
    let mut circles: Vec<_> = things.map(|thing| (scenario.start(thing).position, 25.0)).collect();
    if let Some(zone) = scenario.zone() {
        circles.push((zone.centre, zone.radius));
    }
    circles
}

fn expected_fight(scenario: &Scenario) -> Vec2 {
    if let Some(zone) = scenario.zone() {
        return zone.centre;
    }
    if scenario.ships.is_empty() {
        return scenario.map.size / 2.0;
    }
    let starts = scenario.ships.iter().map(|ship| ship.start.position);
    starts.sum::<Vec2>() / scenario.ships.len() as f32
}
