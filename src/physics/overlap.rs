//! Finding the meetings without force: touches, sensors and fluids.

use super::contact::Overlaps;
use super::hooks::meet_within_a_tick;
use super::world::World;
use crate::geometry::Vec2;
use crate::map::{Mobility, Role};
use crate::scenario::{Encounter, Flow, PartId, Thing};
use rapier2d::parry::query::intersection_test;
use rapier2d::prelude::Collider;
use std::collections::BTreeMap;

impl World {
    /// What overlaps what, as things lie now. With `just_moved`, a fast thing also touches whatever
    /// it went right through in the last tick.
    pub(super) fn find_overlaps(&self, just_moved: bool) -> Overlaps {
        let scenario = &self.blueprint.scenario;
        if self.blueprint.has_only_collisions() && self.movers.len() == scenario.ships.len() {
            return Overlaps::default();
        }
        let mut touches = BTreeMap::new();
        let mut fluids = BTreeMap::<Thing, BTreeMap<(Thing, usize), Flow>>::new();
        // The engine lists every pair that is near, even those that the rules keep from colliding.
        for pair in
            self.engine.narrow_phase.contact_pairs().filter(|pair| pair.manifolds().is_empty())
        {
            let mut colliders = [pair.collider1, pair.collider2].map(|c| &self.engine.colliders[c]);
            colliders.sort_by_key(|collider| self.blueprint.part(collider).thing);
            let [a, b] = colliders.map(|collider| self.blueprint.part(collider));
            if a.thing == b.thing
                || [a, b].iter().all(|p| scenario.mobility(p.thing) == Mobility::Static)
            {
                continue;
            }
            match scenario.encounter(a, b) {
                Encounter::Touch | Encounter::Sense => {
                    let [ours, theirs] = [a, b].map(|part| self.kinetics(part.thing));
                    let backwards = theirs.velocity - ours.velocity;
                    if intersect(colliders)
                        || (just_moved && meet_within_a_tick(colliders, backwards))
                    {
                        let near = colliders[1].shape().project_point(
                            colliders[1].position(),
                            ours.centre,
                            true,
                        );
                        touches.entry([a.thing, b.thing]).or_insert(near.point);
                    }
                }
                Encounter::Immerse => {
                    let (fluid, part, swimmer) = match scenario.part(a).role {
                        Role::Fluid => (colliders[0], a, b.thing),
                        _ => (colliders[1], b, a.thing),
                    };
                    if fluid.shape().contains_point(fluid.position(), self.kinetics(swimmer).centre)
                    {
                        fluids
                            .entry(swimmer)
                            .or_default()
                            .insert((part.thing, part.index), self.flow_of(part));
                    }
                }
                _ => {}
            }
        }
        Overlaps {
            touches,
            flows: fluids
                .into_iter()
                .map(|(thing, flows)| (thing, mixed(flows.values())))
                .collect(),
        }
    }

    /// Whether two things overlap in shapes that would collide.
    pub fn interpenetrate(&self, things: [Thing; 2]) -> bool {
        let [first, second] = things.map(|thing| {
            let handles = self.body(thing).colliders();
            handles.iter().map(|&handle| &self.engine.colliders[handle])
        });
        first.flat_map(|a| second.clone().map(move |b| [a, b])).any(|pair| {
            let [a, b] = pair.map(|collider| self.blueprint.part(collider));
            self.blueprint.scenario.encounter(a, b) == Encounter::Collide && intersect(pair)
        })
    }

    /// A fluid's current turns and moves with its body. A static body's `velocity` is all current.
    fn flow_of(&self, part: PartId) -> Flow {
        let (scenario, body) = (&self.blueprint.scenario, self.kinetics(part.thing));
        let carried = match scenario.mobility(part.thing) {
            Mobility::Static => scenario.start(part.thing).velocity,
            _ => body.velocity,
        };
        let flow = scenario.part(part).flow;
        Flow { current: body.pose.turn(flow.current) + carried, ..flow }
    }
}

fn intersect([a, b]: [&Collider; 2]) -> bool {
    intersection_test(a.position(), a.shape(), b.position(), b.shape())
        .is_ok_and(|test| test.intersecting)
}

fn mixed<'a>(flows: impl Iterator<Item = &'a Flow> + Clone) -> Flow {
    let currents = flows.clone().map(|flow| flow.current).filter(|&current| current != Vec2::ZERO);
    let current = currents.clone().sum::<Vec2>() / currents.count().max(1) as f32;
    Flow { current, drag: flows.map(|flow| flow.drag).fold(0.0, f32::max) }
}
