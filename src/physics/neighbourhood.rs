//! Roomy boxes round the things that move, which say what may meet what for many ticks.

use super::blueprint::Blueprint;
use super::bodies::Bodies;
use super::model::LONGEST_STRIDE;
use super::piece::{PieceId, ThingSlot};
use crate::geometry::Bounds;
use crate::scenario::Thing;

/// A box has room for this many ticks at its thing's present speed.
const TICKS_OF_ROOM: f32 = 75.0;
/// That room is kept between these many metres.
const LEAST_ROOM: f32 = 12.0;
const MOST_ROOM: f32 = 40.0;

#[derive(Default)]
pub struct Neighbourhood {
    /// The boxes are sorted by their west sides.
    boxes: Vec<(Bounds, PieceId)>,
    widest: f32,
    /// Each mover, and the reading of its odometer up to which its boxes hold.
    valid_until: Vec<(ThingSlot, f32)>,
}

impl Neighbourhood {
    /// Besides its room, a box allows for the hardest knock that could come in its last tick.
    pub fn new(blueprint: &Blueprint, bodies: &Bodies) -> Self {
        let mut new = Self::default();
        for &slot in &bodies.movers {
            let body = &bodies[slot];
            let room = if blueprint.takes_short_cut {
                (body.stride * TICKS_OF_ROOM).clamp(LEAST_ROOM, MOST_ROOM) + body.stride
            } else {
                blueprint.scenario.map.size.length()
            };
            new.valid_until.push((slot, body.odometer + room));
            for id in blueprint.pieces_of(slot) {
                let half = blueprint[id].radius + room + LONGEST_STRIDE;
                let middle = blueprint[id].middle(body.kinetics.pose);
                new.boxes.push((Bounds { min: middle - half, max: middle + half }, id));
                new.widest = new.widest.max(2.0 * half);
            }
        }
        new.boxes.sort_by(|a, b| a.0.min.x.total_cmp(&b.0.min.x));
        new
    }

    /// Whether the boxes hold for the tick that has been foreseen.
    pub fn holds(&self, bodies: &Bodies) -> bool {
        self.valid_until
            .iter()
            .all(|&(slot, end)| bodies[slot].odometer + bodies[slot].stride <= end)
    }

    /// Visits every pair of pieces that may meet while the boxes hold. The first of each can move.
    pub fn for_each_pair(&self, blueprint: &Blueprint, mut visit: impl FnMut([PieceId; 2])) {
        let [land, edge] =
            [Thing::Land, Thing::Edge].map(|shore| blueprint.pieces_of(blueprint.slot(shore)));
        for (index, &(ours, id)) in self.boxes.iter().enumerate() {
            for &(theirs, other) in &self.boxes[index + 1..] {
                if theirs.min.x > ours.max.x {
                    break;
                }
                if theirs.overlaps(ours) {
                    visit([id, other]);
                }
            }
            for shore in land.clone().chain(edge.clone()) {
                if blueprint[shore].extent.overlaps(ours) {
                    visit([id, shore]);
                }
            }
            for fixed in blueprint.static_pieces_within(ours) {
                visit([id, fixed]);
            }
        }
    }

    /// The pieces that can move, and may be in these bounds.
    pub fn within(&self, bounds: Bounds) -> impl Iterator<Item = PieceId> {
        let first = self.boxes.partition_point(|(b, _)| b.min.x + self.widest < bounds.min.x);
        let strip = self.boxes[first..].iter().take_while(move |(b, _)| b.min.x <= bounds.max.x);
        strip.filter(move |(b, _)| b.overlaps(bounds)).map(|&(_, id)| id)
    }
}
