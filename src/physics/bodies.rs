//! Where everything is, and how far it has gone in this turn.

use super::blueprint::Blueprint;
use super::gap::gap;
use super::kinetics::Kinetics;
use super::piece::{PieceId, ThingSlot};
use super::placed::PlacedShape;
use crate::geometry::Motion;
use crate::scenario::Thing;
use std::ops::{Index, IndexMut};

/// An odometer gains this many metres more in each tick that it moves, for the rounding of places.
const ROUNDING: f32 = 0.005;

/// One thing as it now is: a ship, a body, the land or the edge.
#[derive(Clone, Copy)]
pub struct TrackedBody {
    pub kinetics: Kinetics,
    /// A thing is present unless it is gone, or is a keg that is still aboard.
    pub is_present: bool,
    /// Nothing can move a thing that is pinned.
    pub is_pinned: bool,
    /// No point of the thing has gone further in this turn, in metres. Two things that were some
    /// way apart cannot touch until their odometers have gained that much between them.
    pub odometer: f32,
    /// What the odometer gains in this tick: as foreseen until the tick ends, and then in truth.
    pub stride: f32,
}

pub struct Bodies {
    all: Vec<TrackedBody>,
    /// The things that are present and can move.
    pub movers: Vec<ThingSlot>,
    /// The longest stride that anything made in the last tick, or would make at the speed it was
    /// left with.
    pub longest_stride: f32,
    /// The sum of the longest strides so far.
    pub furthest: f32,
}

impl Bodies {
    pub fn new(blueprint: &Blueprint, motions: impl Iterator<Item = (Thing, Motion)>) -> Self {
        let at_rest =
            blueprint.at_rest().zip(&blueprint.models).map(|(kinetics, model)| TrackedBody {
                kinetics,
                is_present: !model.can_move(),
                is_pinned: false,
                odometer: 0.0,
                stride: 0.0,
            });
        let mut bodies =
            Self { all: at_rest.collect(), movers: Vec::new(), longest_stride: 0.0, furthest: 0.0 };
        for (thing, motion) in motions {
            let slot = blueprint.slot(thing);
            bodies[slot].kinetics = Kinetics::new(motion, blueprint[slot].mass.local_com);
            bodies[slot].is_present = true;
            bodies.movers.push(slot);
        }
        bodies
    }

    pub fn remove(&mut self, slot: ThingSlot) {
        self[slot].is_present = false;
        self.movers.retain(|&mover| mover != slot);
    }

    /// Works out the strides, once the rules have set the velocities for a tick.
    pub fn foresee(&mut self, blueprint: &Blueprint) {
        for &slot in &self.movers {
            let body = &mut self.all[slot.0];
            body.stride = body.kinetics.stride(blueprint[slot].reach);
        }
    }

    /// Ends a tick. Whatever the engine has not `moved` coasts.
    pub fn advance(
        &mut self,
        blueprint: &Blueprint,
        moved: impl Fn(ThingSlot) -> Option<Kinetics>,
    ) {
        /// An arc of an eighth of a turn is this much longer than its chord.
        const ARC: f32 = 1.03;
        self.longest_stride = 0.0;
        for &slot in &self.movers {
            let body = &mut self.all[slot.0];
            if body.is_pinned {
                continue;
            }
            let model = &blueprint[slot];
            let before = body.kinetics;
            if let Some(after) = moved(slot) {
                let swing = after.pose.forward.distance(before.pose.forward) * model.reach * ARC;
                body.stride =
                    after.stride(model.reach).max(after.centre.distance(before.centre) + swing);
                body.kinetics = after;
            } else if body.stride > 0.0 {
                body.kinetics = before.coasted(model.mass.local_com);
            } else {
                continue;
            }
            body.odometer += body.stride + ROUNDING;
            self.longest_stride = self.longest_stride.max(body.stride + ROUNDING);
        }
        self.furthest += self.longest_stride;
    }

    pub fn odometers(&self, [a, b]: [ThingSlot; 2]) -> f32 {
        self[a].odometer + self[b].odometer
    }

    pub fn strides(&self, [a, b]: [ThingSlot; 2]) -> f32 {
        self[a].stride + self[b].stride
    }

    pub fn placed<'a>(&self, blueprint: &'a Blueprint, id: PieceId) -> PlacedShape<'a> {
        blueprint[id].at(self[blueprint[id].slot].kinetics.pose)
    }

    /// Gives the metres between two pieces, or an underestimate.
    pub fn gap(&self, blueprint: &Blueprint, pair: [PieceId; 2]) -> f32 {
        if !blueprint.takes_short_cut {
            return 0.0;
        }
        let posed = |id: PieceId| (&blueprint[id], self[blueprint[id].slot].kinetics.pose);
        let [a, b] = pair;
        let smaller_first = if blueprint[a].radius > blueprint[b].radius { [b, a] } else { [a, b] };
        gap(smaller_first.map(posed))
    }
}

impl Index<ThingSlot> for Bodies {
    type Output = TrackedBody;

    fn index(&self, slot: ThingSlot) -> &TrackedBody {
        &self.all[slot.0]
    }
}

impl IndexMut<ThingSlot> for Bodies {
    fn index_mut(&mut self, slot: ThingSlot) -> &mut TrackedBody {
        &mut self.all[slot.0]
    }
}
