//! Finding room for a ship that arrives where something already lies.

use super::compiled::Scenario;
use super::encounter::{Encounter, PartId};
use super::placement::LENIENCY;
use super::things::{ShipId, Thing};
use crate::geometry::{Bounds, Heading, Pose, Segment, Vec2, outline};

/// A place other than her own must have room for her hull at this many times its size.
const ROOM: f32 = 1.2;
/// The places that are tried are at least this many metres apart, and this share of their distance.
const LEAST_STEP: f32 = 2.0;
const STEP_SHARE: f32 = 0.06;

/// The outline of something that she would collide with, on the map.
struct Blocker {
    bounds: Bounds,
    ring: Vec<Vec2>,
}

impl Scenario {
    /// The nearest place to her own that has room for a ship, with no land between the two.
    /// `others` has every ship and body that is in the water.
    pub fn clear_water_for(
        &self,
        ship: ShipId,
        others: impl Iterator<Item = (Thing, Pose)>,
    ) -> Option<Vec2> {
        let blockers = self.blockers(ship, others);
        let home = self.ship(ship).start.pose();
        let hull = self.ship(ship).class.hull();
        let has_room = |position: Vec2, scale: f32| {
            let pose = Pose { position, ..home };
            let ring: Vec<_> = hull.iter().map(|&point| pose.to_map(point * scale)).collect();
            self.is_clear(&ring, &blockers)
        };
        if has_room(home.position, LENIENCY) {
            return Some(home.position);
        }
        places_round(home, self.map.size.length()).find(|&place| {
            has_room(place, ROOM)
                && self.land.coast.landfall(Segment::new(home.position, place)).is_none()
        })
    }

    fn blockers(&self, ship: ShipId, others: impl Iterator<Item = (Thing, Pose)>) -> Vec<Blocker> {
        let hull = PartId::hull(ship);
        let mut blockers = Vec::new();
        for (thing, pose) in others {
            for (index, part) in self.build(thing).parts.iter().enumerate() {
                if self.encounter(hull, PartId { thing, index }) != Encounter::Collide {
                    continue;
                }
                for region in part.form.regions() {
                    let ring: Vec<_> = region.outline.iter().map(|&at| pose.to_map(at)).collect();
                    blockers.push(Blocker { bounds: Bounds::around(ring.iter().copied()), ring });
                }
            }
        }
        blockers
    }

    fn is_clear(&self, hull: &[Vec2], blockers: &[Blocker]) -> bool {
        let bounds = Bounds::around(hull.iter().copied());
        let is_in_the_way =
            |other: &Blocker| other.bounds.overlaps(bounds) && outline::overlap(hull, &other.ring);
        hull.iter().all(|&point| self.bounds().contains(point))
            && !blockers.iter().any(is_in_the_way)
            && !self.land.coast.overlaps(hull)
    }
}

/// Places in ever wider rings round a pose, out to so many metres. Each ring starts dead astern.
fn places_round(centre: Pose, furthest: f32) -> impl Iterator<Item = Vec2> {
    let step = |radius: f32| (radius * STEP_SHARE).max(LEAST_STEP);
    let radii = std::iter::successors(Some(LEAST_STEP), move |&radius| Some(radius + step(radius)));
    radii.take_while(move |&radius| radius < furthest).flat_map(move |radius| {
        let count = (std::f32::consts::TAU * radius / step(radius)).ceil();
        (0..count as u16).map(move |index| {
            let bearing = Heading::from_degrees(180.0 + 360.0 * f32::from(index) / count);
            centre.to_map(bearing.direction() * radius)
        })
    })
}
