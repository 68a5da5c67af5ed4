//! Forts on land. Shot crosses a fort's own ground both ways, so whoever it can hit can hit it.

use super::turn::Turn;
use crate::geometry::{Coast, Segment, Vec2};
use crate::physics::FirstInside;
use crate::scenario::{PartId, ShipId, Thing};

impl Turn {
    /// Whether a shot that comes ashore at a point will meet a fort before it leaves that land.
    /// `way` is the direction of its track.
    pub(super) fn leads_to_a_fort(&self, by: Thing, coast: &Coast, shore: Vec2, way: Vec2) -> bool {
        let scenario = &self.stage.scenario;
        self.state.forts.iter().any(|&(id, _)| {
            let fort = Thing::Body(id);
            let distance = self.kinetics(fort).pose.position.distance(shore);
            if !scenario.battery(fort).is_some_and(|battery| distance <= battery.range) {
                return false;
            }
            let track = Segment::new(shore, shore + way * distance);
            let wall = self.first_point_of(fort, track, by);
            wall.is_some_and(|wall| coast.landfall(Segment::new(wall, shore)).is_none())
        })
    }

    /// Where the track of a shot from `by` first meets a thing.
    fn first_point_of(&self, thing: Thing, track: Segment, by: Thing) -> Option<Vec2> {
        let mut first: Option<f32> = None;
        let mut visit = |part: PartId, entry: FirstInside<'_>| {
            if part.thing == thing
                && let Some(fraction) = entry([0.0, 1.0])
            {
                first = Some(first.map_or(fraction, |earlier| earlier.min(fraction)));
            }
        };
        for candidate in self.world.candidates(track, self.world.leeway(0), by) {
            self.world.follow(track, 0.0, candidate, &mut visit);
        }
        Some(track.a.lerp(track.b, first?))
    }

    /// Whether a fort stands so far back that a ship at a point could not reach it, even if she
    /// closed to within her own length of the shore.
    pub(super) fn is_beyond_reach(&self, fort: Thing, ship: ShipId, point: Vec2) -> bool {
        let scenario = &self.stage.scenario;
        let class = &scenario.ship(ship).class;
        let line = Segment::new(self.kinetics(fort).pose.position, point);
        let ground = scenario.land.coast.metres_to_water(line);
        ground > 0.0 && class.battery().guns > 0 && ground + class.length > class.battery().range
    }

    /// Whether a shot that comes down here does so on a fort's ground, and not in the sea.
    pub(super) fn falls_short_of_a_fort(&self, place: Vec2) -> bool {
        !self.state.forts.is_empty() && self.stage.scenario.land.coast.is_land(place)
    }
}
