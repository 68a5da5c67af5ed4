//! Scattering a sea's hazards about a battle.

use super::sea::Hazard;
use crate::fleets::FIRST_RUN;
use crate::geometry::{Bounds, Coast, Heading, Vec2, vec2};
use crate::map::{BodyEntry, MapFile};
use rand::RngExt;
use rand_pcg::Pcg32;

const MOST_HAZARDS: usize = 100;
/// A hazard is left out if none of this many random places is clear.
const TRIES: usize = 40;
/// Hazards lie up to this many metres outside the box that holds the ships and the goal.
const SPREAD: f32 = 110.0;
/// A hazard keeps so many metres from the map's edge, from the shore, and from everything else.
const FROM_EDGE: f32 = 30.0;
const FROM_SHORE: f32 = 35.0;
const FROM_OTHERS: f32 = 85.0;

/// Puts hazards round about the fight, but clear of every ship and her first two turns' way, of the
/// goal and of each other.
pub fn scatter(hazards: &[Hazard], map: &mut MapFile, coast: &Coast, random: &mut Pcg32) {
    let mut taken: Vec<Vec2> = map.ships.iter().map(|ship| ship.position).collect();
    if let Some(ring) = map.goal.as_ref().and_then(|goal| goal.center) {
        taken.push(ring);
    }
    let area = Bounds::around(taken.clone()).grown(SPREAD);
    for ship in map.ships.iter().filter(|ship| ship.under_way) {
        for turns in [1.0, 2.0] {
            taken.push(ship.position + ship.heading.direction() * FIRST_RUN * turns);
        }
    }
    let inside_edge = Bounds::of_size(map.size).grown(-FROM_EDGE);

    let copies = hazards.iter().flat_map(|hazard| std::iter::repeat_n(hazard, hazard.count.into()));
    for hazard in copies.take(MOST_HAZARDS) {
        let is_clear = |&at: &Vec2| {
            inside_edge.contains(at)
                && !coast.is_land(at)
                && coast.nearest_shore(at).is_none_or(|shore| shore.distance(at) > FROM_SHORE)
                && taken.iter().all(|other| other.distance(at) > FROM_OTHERS)
        };
        let mut places = (0..TRIES).map(|_| random_place(area, random));
        let Some(position) = places.find(is_clear) else { continue };
        let heading = Heading::from_degrees(random.random_range(0.0_f32..360.0).round());
        let id = map.free_id(&hazard.body.id);
        map.bodies.push(BodyEntry { id, position, heading, ..hazard.body.clone() });
        taken.push(position);
    }
}

fn random_place(area: Bounds, random: &mut Pcg32) -> Vec2 {
    (area.min + vec2(random.random(), random.random()) * area.size()).round()
}
