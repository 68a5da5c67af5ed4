//! Which solid pieces are close, and which of those may touch in this tick.

use super::blueprint::Blueprint;
use super::bodies::Bodies;
use super::contact::Contact;
use super::convex::Convex;
use super::model::LONGEST_STRIDE;
use super::piece::{PieceId, ThingSlot};
use super::settings::{FORESIGHT, SUBSTEPS, TICK_SECONDS};
use crate::geometry::Vec2;

/// Things that are this many metres short of touching count as touching. A leaner stops this far
/// off.
pub const NEARLY: f32 = 0.05;

/// Things at rest may be this many metres out of place, and be left so.
pub const PLAY: f32 = 0.01;
/// The engine turns a thing back one substep before it would arrive.
const EARLY: f32 = 1.0 + 1.0 / SUBSTEPS as f32;
/// Whatever would meet or come taut within this many seconds must be in the engine for this tick.
pub const SECONDS_AHEAD: f32 = TICK_SECONDS * EARLY;
/// Two pieces that may touch, or whose things press on each other, are taken to be touching for
/// this many more ticks. That saves measuring them, and putting them into the engine again.
const BUSY_TICKS: u8 = 4;
/// A pair is almost close within this many times the distance at which the engine watches it.
const ALMOST_CLOSE: f32 = 2.0;

/// Two pieces that would collide.
struct Pair {
    pieces: [PieceId; 2],
    slots: [ThingSlot; 2],
    /// The sum of their odometers when they were last measured.
    measured_at: f32,
    /// The metres between them then, or an underestimate.
    gap: f32,
    /// The pair is taken to be touching for this many more ticks.
    busy_for: u8,
}

#[derive(Default)]
pub struct Closeness {
    pairs: Vec<Pair>,
    /// The pairs that the engine would watch, in both orders and sorted.
    close: Vec<[PieceId; 2]>,
    /// The things that may touch in this tick, and the fewest metres between them.
    pub may_touch: Vec<([ThingSlot; 2], f32)>,
    /// The things that pressed on each other in the last tick. Each pair is sorted, and so is the list.
    pressing: Vec<[ThingSlot; 2]>,
}

impl Closeness {
    pub fn clear(&mut self) {
        self.pairs.clear();
    }

    pub fn add(&mut self, pieces: [PieceId; 2], slots: [ThingSlot; 2]) {
        self.pairs.push(Pair { pieces, slots, measured_at: f32::MIN, gap: 0.0, busy_for: 0 });
    }

    pub fn remove(&mut self, slot: ThingSlot) {
        self.pairs.retain(|pair| !pair.slots.contains(&slot));
    }

    /// The contacts are those of the last tick, sorted by their things. Slots have the same order.
    pub fn note_contacts(&mut self, blueprint: &Blueprint, contacts: &[Contact]) {
        self.pressing.clear();
        for contact in contacts {
            self.pressing.push(contact.between.map(|thing| blueprint.slot(thing)));
        }
    }

    /// Goes over the pairs for the tick that has been foreseen.
    pub fn update(&mut self, blueprint: &Blueprint, bodies: &Bodies) {
        self.close.clear();
        self.may_touch.clear();
        for pair in &mut self.pairs {
            let strides = bodies.strides(pair.slots) * EARLY;
            let watched_at = strides.max(FORESIGHT) + NEARLY;
            if pair.least_gap(bodies) > watched_at {
                continue;
            }
            let [a, b] = pair.slots;
            if pair.busy_for > 0 && self.pressing.binary_search(&[a.min(b), a.max(b)]).is_ok() {
                pair.busy_for = BUSY_TICKS;
            }
            if pair.may_touch(blueprint, bodies, strides, watched_at) {
                self.may_touch.push((pair.slots, pair.least_gap(bodies)));
            }
            if pair.least_gap(bodies) <= watched_at {
                let [a, b] = pair.pieces;
                self.close.extend([[a, b], [b, a]]);
            }
        }
        self.close.sort_unstable();
    }

    pub fn are_close(&self, pair: [PieceId; 2]) -> bool {
        self.close.binary_search(&pair).is_ok()
    }

    pub fn close_to(&self, id: PieceId) -> impl Iterator<Item = PieceId> {
        let first = self.close.partition_point(|pair| pair[0] < id);
        self.close[first..].iter().take_while(move |pair| pair[0] == id).map(|pair| pair[1])
    }

    /// The pairs of things that their own motion or a hard knock could bring together in this tick.
    pub fn within_a_knock(&self, bodies: &Bodies) -> impl Iterator<Item = [ThingSlot; 2]> {
        let is_near = |pair: &&Pair| {
            // The tip of something long that spins may go further than any knock could send it.
            let strides = bodies.strides(pair.slots) * EARLY + FORESIGHT;
            pair.least_gap(bodies) < strides.max(LONGEST_STRIDE)
        };
        self.pairs.iter().filter(is_near).map(|pair| pair.slots)
    }
}

impl Pair {
    /// The pieces are at least this far apart, since each has gone no further than its odometer
    /// says.
    fn least_gap(&self, bodies: &Bodies) -> f32 {
        self.gap - (bodies.odometers(self.slots) - self.measured_at)
    }

    fn may_touch(
        &mut self,
        blueprint: &Blueprint,
        bodies: &Bodies,
        strides: f32,
        watched_at: f32,
    ) -> bool {
        if self.busy_for > 0 {
            self.busy_for -= 1;
            return true;
        }
        let skins: f32 = self.pieces.iter().map(|&id| blueprint[id].skin()).sum();
        let touch_at =
            if strides > 0.0 { skins + strides + NEARLY } else { (skins - PLAY).max(0.0) };
        // A pair that was almost close may be taken for close, until it might touch.
        if self.gap < ALMOST_CLOSE * watched_at && self.least_gap(bodies) > touch_at {
            return false;
        }
        let odometers = bodies.odometers(self.slots);
        if odometers != self.measured_at {
            self.measured_at = odometers;
            self.gap = bodies.gap(blueprint, self.pieces);
        }
        if self.gap > touch_at || self.keeps_clear(blueprint, bodies, skins + NEARLY) {
            return false;
        }
        self.busy_for = BUSY_TICKS;
        true
    }

    /// Whether the pieces keep more than `room` apart in this tick, as they are moving. Ships that
    /// lie side by side are often within a stride of each other, and not closing.
    fn keeps_clear(&self, blueprint: &Blueprint, bodies: &Bodies, room: f32) -> bool {
        /// With more corners than this, it is quicker to ask the engine.
        const MOST_CORNERS: usize = 64;
        // What comes this near to a fixed thing nearly always goes on to touch it.
        if self.gap <= room || !blueprint[self.slots[1]].can_move() {
            return false;
        }
        let [first, second] = self.pieces;
        let [our_motion, their_motion] = self.slots.map(|slot| &bodies[slot].kinetics);
        let origin = our_motion.centre;
        let strides = bodies.strides(self.slots) * EARLY;
        let parts_near = |piece: PieceId, other: PieceId| {
            let other = &blueprint[other];
            let middle = other.middle(bodies[other.slot].kinetics.pose);
            let metres = other.radius + strides + room;
            Convex::near(bodies.placed(blueprint, piece), middle, metres, origin)
        };
        let mut ours = parts_near(first, second);
        let mut theirs = parts_near(second, first);
        if ours.corner_count() + theirs.corner_count() > MOST_CORNERS {
            return false;
        }
        ours.swing(Vec2::ZERO, our_motion.spin * SECONDS_AHEAD);
        theirs.swing(their_motion.centre - origin, their_motion.spin * SECONDS_AHEAD);
        // A corner swings on an arc, which bends away from the line that is taken for it.
        let bend = strides * (our_motion.spin.abs() + their_motion.spin.abs()) * SECONDS_AHEAD;
        let travel = (our_motion.velocity - their_motion.velocity) * SECONDS_AHEAD;
        ours.passes(&theirs, [Vec2::ZERO, travel], room + bend)
    }
}
