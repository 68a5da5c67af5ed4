//! Where the compass rose is printed.

use crate::geometry::{Vec2, vec2};
use crate::scenario::Scenario;

/// Its centre and radius: in open water, clear of what else the map shows, and away from where the fleets will meet.
pub fn place(scenario: &Scenario) -> (Vec2, f32) {
    const STEPS: u16 = 24;
    /// Metres from the fight that are far enough.
    const AWAY: f32 = 420.0;
    /// Things that are kept clear of. A crowded map has no clear place anyway.
    const THINGS: usize = 200;
    let (size, largest) = (scenario.map.size, (scenario.map.size.min_element() / 10.0).min(70.0));
    let things = scenario.things().take(THINGS).map(|thing| (scenario.start(thing).position, 25.0));
    let marks: Vec<_> =
        things.chain(scenario.zone().map(|zone| (zone.centre, zone.radius))).collect();
    let room = |at: Vec2| {
        let shore = if scenario.land.coast.is_land(at) {
            0.0
        } else {
            scenario.nearest_shore(at).distance(at)
        };
        let clear =
            marks.iter().map(|&(mark, reach)| mark.distance(at) - reach).fold(shore, f32::min);
        (clear / 1.45).clamp(0.01, largest)
    };
    let grid = (0..STEPS * STEPS)
        .map(|step| (vec2((step % STEPS).into(), (step / STEPS).into()) + 0.5) / f32::from(STEPS));
    let starts = scenario.ships.iter().map(|ship| ship.start.position);
    let fleets =
        Some(starts.sum::<Vec2>() / scenario.ships.len() as f32).filter(|at| at.is_finite());
    let fight = scenario.zone().map(|zone| zone.centre).or(fleets).unwrap_or(size / 2.0);
    let scored = grid.map(|share| {
        (
            room(share * size) / largest + (fight.distance(share * size) / AWAY).min(1.0),
            share * size,
        )
    });
    let best = scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(size / 2.0, |(_, at)| at);
    (best, room(best))
}
