//! Finding the meetings without force: touches, sensors and fluids.
//!
//! These never enter the engine. They are found by exact tests, whenever the odometers allow one.

use super::blueprint::Blueprint;
use super::bodies::Bodies;
use super::closeness::NEARLY;
use super::piece::{PieceId, ThingSlot};
use super::settings::TICK_SECONDS;
use crate::geometry::Vec2;
use crate::map::{Mobility, Role};
use crate::scenario::{Flow, Thing};

/// Two pieces that would touch, in [`Thing`]'s order.
struct TouchPair {
    pieces: [PieceId; 2],
    slots: [ThingSlot; 2],
    /// They cannot touch until the sum of their odometers reaches this.
    apart_until: f32,
}

/// A thing that has a fluid near it.
struct FluidPair {
    floater: ThingSlot,
    fluid: PieceId,
    is_inside: bool,
    /// The sum of their odometers up to which its centre cannot cross the fluid's edge.
    settled_until: f32,
}

pub struct Overlaps {
    touch_pairs: Vec<TouchPair>,
    fluid_pairs: Vec<FluidPair>,
    /// The pairs of things that touch are sorted, and each has its first two pieces that do.
    pub touches: Vec<([Thing; 2], [PieceId; 2])>,
    /// Each slot has the mean of the currents that its thing's centre is in, and their worst drag.
    pub flows: Vec<Flow>,
}

impl Overlaps {
    pub fn new(blueprint: &Blueprint) -> Self {
        let flows = vec![Flow::default(); blueprint.models.len()];
        Self { touch_pairs: Vec::new(), fluid_pairs: Vec::new(), touches: Vec::new(), flows }
    }

    pub fn clear(&mut self) {
        self.touch_pairs.clear();
        for pair in self.fluid_pairs.drain(..) {
            self.flows[pair.floater.0] = Flow::default();
        }
    }

    pub fn add_touching(&mut self, blueprint: &Blueprint, mut pieces: [PieceId; 2]) {
        pieces.sort();
        let slots = pieces.map(|id| blueprint[id].slot);
        self.touch_pairs.push(TouchPair { pieces, slots, apart_until: f32::MIN });
    }

    pub fn add_immersing(&mut self, blueprint: &Blueprint, [a, b]: [PieceId; 2]) {
        let is_fluid = blueprint.scenario.part(blueprint[a].part).role == Role::Fluid;
        let (fluid, floater) =
            if is_fluid { (a, blueprint[b].slot) } else { (b, blueprint[a].slot) };
        if blueprint[floater].can_move() {
            let pair = FluidPair { floater, fluid, is_inside: false, settled_until: f32::MIN };
            self.fluid_pairs.push(pair);
        }
    }

    /// Call this once all pairs are added.
    pub fn sort(&mut self) {
        self.fluid_pairs.sort_unstable_by_key(|pair| (pair.floater, pair.fluid));
        self.fluid_pairs.dedup_by_key(|pair| (pair.floater, pair.fluid));
    }

    /// With `just_moved`, a fast thing also touches whatever it went right through in the last
    /// tick.
    pub fn update(&mut self, blueprint: &Blueprint, bodies: &Bodies, just_moved: bool) {
        self.touches.clear();
        for pair in &mut self.touch_pairs {
            if pair.touches(blueprint, bodies, just_moved) {
                self.touches.push((pair.slots.map(|slot| blueprint[slot].thing), pair.pieces));
            }
        }
        self.touches.sort_unstable();
        self.touches.dedup_by_key(|&mut (things, _)| things);

        for fluid_pairs in self.fluid_pairs.chunk_by_mut(|a, b| a.floater == b.floater) {
            let mut may_have_changed = false;
            for pair in fluid_pairs.iter_mut() {
                may_have_changed |= pair.update(blueprint, bodies);
            }
            if may_have_changed {
                let inside = fluid_pairs.iter().filter(|pair| pair.is_inside);
                self.flows[fluid_pairs[0].floater.0] =
                    mixed(inside.map(|pair| pair.flow(blueprint, bodies)));
            }
        }
    }
}

impl TouchPair {
    fn touches(&mut self, blueprint: &Blueprint, bodies: &Bodies, just_moved: bool) -> bool {
        let odometers = bodies.odometers(self.slots);
        let [a, b] = self.slots.map(|slot| &bodies[slot]);
        if odometers < self.apart_until || !a.is_present || !b.is_present {
            return false;
        }
        let gap = bodies.gap(blueprint, self.pieces);
        self.apart_until = odometers + gap;
        let [ours, theirs] = self.pieces.map(|id| bodies.placed(blueprint, id));
        let went_through = || {
            let place = ours.nearest_to(theirs.nearest_to(a.kinetics.centre));
            let back = b.kinetics.velocity_at(place) - a.kinetics.velocity_at(place);
            ours.meets(theirs, back * TICK_SECONDS)
        };
        (gap < NEARLY && ours.intersects(theirs))
            || (just_moved && gap < bodies.strides(self.slots) && went_through())
    }
}

impl FluidPair {
    /// Says whether the fluid may do something else to the thing than it did in the last tick.
    fn update(&mut self, blueprint: &Blueprint, bodies: &Bodies) -> bool {
        let fluid = &blueprint[self.fluid];
        let was_inside = self.is_inside;
        let odometers = bodies.odometers([self.floater, fluid.slot]);
        if !bodies[fluid.slot].is_present {
            self.is_inside = false;
        } else if odometers > self.settled_until || !blueprint.takes_short_cut {
            let form = &blueprint.scenario.part(fluid.part).form;
            let centre =
                bodies[fluid.slot].kinetics.pose.to_local(bodies[self.floater].kinetics.centre);
            self.is_inside = form.contains(centre);
            self.settled_until = odometers + form.distance_to_edge(centre);
        }
        self.is_inside != was_inside || (self.is_inside && blueprint[fluid.slot].can_move())
    }

    /// A fluid's current turns and moves with its body. A static body's `velocity` is all current.
    fn flow(&self, blueprint: &Blueprint, bodies: &Bodies) -> Flow {
        let scenario = &blueprint.scenario;
        let fluid = &blueprint[self.fluid];
        let body = &bodies[fluid.slot].kinetics;
        let carried = match blueprint[fluid.slot].mobility {
            Mobility::Static => scenario.start(fluid.part.thing).velocity,
            _ => body.velocity,
        };
        let flow = scenario.part(fluid.part).flow;
        Flow { current: body.pose.turn(flow.current) + carried, ..flow }
    }
}

/// Gives the mean of the currents, in which still fluids do not count, and the worst drag.
fn mixed(flows: impl Iterator<Item = Flow>) -> Flow {
    let mut sum = Flow::default();
    let mut currents = 0_u16;
    for Flow { current, drag } in flows {
        sum = Flow { current: sum.current + current, drag: sum.drag.max(drag) };
        if current != Vec2::ZERO {
            currents = currents.saturating_add(1);
        }
    }
    Flow { current: sum.current / f32::from(currents.max(1)), ..sum }
}
