//! Finding the meetings without force: touches, sensors and fluids.

use super::blueprint::Blueprint;
use super::bodies::Bodies;
use super::closeness::NEARLY;
use super::piece::{PieceId, Slot};
use super::settings::TICK_SECONDS;
use crate::geometry::Vec2;
use crate::map::{Mobility, Role};
use crate::scenario::{Flow, Thing};

/// Two pieces that would touch, in [`Thing`]'s order.
struct Brush {
    pieces: [PieceId; 2],
    slots: [Slot; 2],
    /// The sum of their odometers up to which they cannot.
    apart_until: f32,
}

/// A thing that has a fluid near it.
struct Dip {
    swimmer: Slot,
    fluid: PieceId,
    is_inside: bool,
    /// The sum of their odometers up to which its centre cannot cross the fluid's edge.
    settled_until: f32,
}

pub struct Overlaps {
    brushes: Vec<Brush>,
    dips: Vec<Dip>,
    /// Sorted, with the first two pieces that touch for each pair of things.
    pub touches: Vec<([Thing; 2], [PieceId; 2])>,
    /// By slot: the mean of the currents that a thing's centre is in, and their worst drag.
    pub flows: Vec<Flow>,
}

impl Overlaps {
    pub fn new(blueprint: &Blueprint) -> Self {
        let flows = vec![Flow::default(); blueprint.models.len()];
        Self { brushes: Vec::new(), dips: Vec::new(), touches: Vec::new(), flows }
    }

    pub fn clear(&mut self) {
        self.brushes.clear();
        self.dips.drain(..).for_each(|dip| self.flows[dip.swimmer.0] = Flow::default());
    }

    pub fn add_touching(&mut self, blueprint: &Blueprint, mut pieces: [PieceId; 2]) {
        pieces.sort();
        let slots = pieces.map(|id| blueprint[id].slot);
        self.brushes.push(Brush { pieces, slots, apart_until: f32::MIN });
    }

    pub fn add_immersing(&mut self, blueprint: &Blueprint, [a, b]: [PieceId; 2]) {
        let is_fluid = blueprint.scenario.part(blueprint[a].part).role == Role::Fluid;
        let (fluid, swimmer) =
            if is_fluid { (a, blueprint[b].slot) } else { (b, blueprint[a].slot) };
        let dip = Dip { swimmer, fluid, is_inside: false, settled_until: f32::MIN };
        self.dips.extend(blueprint[swimmer].can_move().then_some(dip));
    }

    /// Call it once all pairs are added.
    pub fn sort(&mut self) {
        self.dips.sort_unstable_by_key(|dip| (dip.swimmer, dip.fluid));
        self.dips.dedup_by_key(|dip| (dip.swimmer, dip.fluid));
    }

    /// With `just_moved`, a fast thing also touches whatever it went right through in the last tick.
    pub fn update(&mut self, blueprint: &Blueprint, bodies: &Bodies, just_moved: bool) {
        self.touches.clear();
        for brush in &mut self.brushes {
            if brush.touches(blueprint, bodies, just_moved) {
                self.touches.push((brush.slots.map(|slot| blueprint[slot].thing), brush.pieces));
            }
        }
        self.touches.sort_unstable();
        self.touches.dedup_by_key(|&mut (things, _)| things);

        for dips in self.dips.chunk_by_mut(|a, b| a.swimmer == b.swimmer) {
            dips.iter_mut().for_each(|dip| dip.update(blueprint, bodies));
            let inside = dips
                .iter()
                .filter(|dip| dip.is_inside && bodies[blueprint[dip.fluid].slot].is_present);
            self.flows[dips[0].swimmer.0] = mixed(inside.map(|dip| dip.flow(blueprint, bodies)));
        }
    }
}

impl Brush {
    fn touches(&mut self, blueprint: &Blueprint, bodies: &Bodies, just_moved: bool) -> bool {
        let (odometers, [a, b]) =
            (bodies.odometers(self.slots), self.slots.map(|slot| &bodies[slot]));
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

impl Dip {
    fn update(&mut self, blueprint: &Blueprint, bodies: &Bodies) {
        let fluid = &blueprint[self.fluid];
        let odometers = bodies.odometers([self.swimmer, fluid.slot]);
        if odometers > self.settled_until || !blueprint.takes_short_cut {
            let form = &blueprint.scenario.part(fluid.part).form;
            let centre =
                bodies[fluid.slot].kinetics.pose.to_local(bodies[self.swimmer].kinetics.centre);
            self.is_inside = form.contains(centre);
            self.settled_until = odometers + form.distance_to_edge(centre);
        }
    }

    /// A fluid's current turns and moves with its body. A static body's `velocity` is all current.
    fn flow(&self, blueprint: &Blueprint, bodies: &Bodies) -> Flow {
        let (scenario, fluid) = (&blueprint.scenario, &blueprint[self.fluid]);
        let body = &bodies[fluid.slot].kinetics;
        let carried = match blueprint[fluid.slot].mobility {
            Mobility::Static => scenario.start(fluid.part.thing).velocity,
            _ => body.velocity,
        };
        let flow = scenario.part(fluid.part).flow;
        Flow { current: body.pose.turn(flow.current) + carried, ..flow }
    }
}

fn mixed(flows: impl Iterator<Item = Flow>) -> Flow {
    let (mut sum, mut currents) = (Flow::default(), 0_u16);
    for Flow { current, drag } in flows {
        sum = Flow { current: sum.current + current, drag: sum.drag.max(drag) };
        currents = currents.saturating_add((current != Vec2::ZERO).into());
    }
    Flow { current: sum.current / f32::from(currents.max(1)), ..sum }
}
