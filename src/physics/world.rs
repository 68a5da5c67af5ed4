//! A physics world that lives for one turn.

use super::blueprint::Blueprint;
use super::bodies::Bodies;
use super::closeness::Closeness;
use super::clusters::Clusters;
use super::collision_state::CollisionState;
use super::contact::Contact;
use super::engine::Engine;
use super::engines::Engines;
use super::hooks::Hooks;
use super::kinetics::Kinetics;
use super::neighbourhood::Neighbourhood;
use super::overlap::Overlaps;
use super::piece::ThingSlot;
use super::tie::Tie;
use crate::geometry::{Motion, Vec2};
use crate::map::Mobility;
use crate::scenario::{BodyId, Encounter, Flow, Joint, JointId, Thing};
use std::collections::BTreeSet;
use std::sync::Arc;

/// The blueprint's things, with a snapshot's motions.
pub struct World {
    pub(super) blueprint: Arc<Blueprint>,
    pub(super) bodies: Bodies,
    pub(super) parted: BTreeSet<JointId>,
    /// The ships' cables and grapnels.
    pub(super) lines: Vec<(Tie, Joint)>,
    pub(super) neighbourhood: Neighbourhood,
    pub(super) closeness: Closeness,
    overlaps: Overlaps,
    pub(super) engines: Engines,
    /// The movers that the engines were last given.
    pub(super) engaged: Clusters,
    /// The points at which two dynamic things are touching, or nearly, as they now lie.
    pub(super) watched: Vec<Contact>,
}

impl World {
    /// `motions` has everything that can move, and `gone` the bodies that are no more.
    pub fn restore(
        blueprint: &Arc<Blueprint>,
        motions: impl Iterator<Item = (Thing, Motion)>,
        gone: &BTreeSet<BodyId>,
        parted: &BTreeSet<JointId>,
    ) -> Self {
        let mut world = Self {
            blueprint: blueprint.clone(),
            bodies: Bodies::new(blueprint, motions),
            parted: parted.clone(),
            lines: Vec::new(),
            neighbourhood: Neighbourhood::default(),
            closeness: Closeness::default(),
            overlaps: Overlaps::new(blueprint),
            engines: Engines::new(blueprint),
            engaged: Clusters::default(),
            watched: Vec::new(),
        };
        for &id in gone {
            world.remove(id);
        }
        world.bodies.foresee(blueprint);
        world.find_neighbours();
        world.overlaps.update(blueprint, &world.bodies, false);
        world
    }

    pub fn kinetics(&self, thing: impl Into<Thing>) -> &Kinetics {
        &self.bodies[self.blueprint.slot(thing.into())].kinetics
    }

    /// What is done to a thing by the fluids that its centre is in.
    pub fn flow(&self, thing: impl Into<Thing>) -> Flow {
        self.overlaps.flows[self.blueprint.slot(thing.into()).0]
    }

    /// The pairs that overlap without force, sorted.
    pub fn touching(&self) -> impl Iterator<Item = [Thing; 2]> {
        self.overlaps.touches.iter().map(|&(things, _)| things)
    }

    /// The same pairs, each with a place where they touch.
    pub fn touches(&self) -> impl Iterator<Item = ([Thing; 2], Vec2)> {
        self.overlaps.touches.iter().map(|&(things, [_, touched])| {
            let from = self.kinetics(things[0]).centre;
            (things, self.bodies.placed(&self.blueprint, touched).nearest_to(from))
        })
    }

    /// Whether two things overlap in shapes that would collide.
    pub fn interpenetrate(&self, things: [Thing; 2]) -> bool {
        let blueprint = &self.blueprint;
        let [first, second] = things.map(|thing| blueprint.pieces_of(blueprint.slot(thing)));
        first.flat_map(|a| second.clone().map(move |b| [a, b])).any(|pair| {
            let [a, b] = pair.map(|id| self.bodies.placed(blueprint, id));
            blueprint.encounter(pair) == Encounter::Collide && a.intersects(b)
        })
    }

    /// A thing's mass, in kilograms.
    pub fn mass(&self, thing: Thing) -> f32 {
        self.blueprint[self.blueprint.slot(thing)].mass.mass()
    }

    pub fn set_velocity(&mut self, thing: impl Into<Thing>, velocity: Vec2, spin: f32) {
        let kinetics = &mut self.bodies[self.blueprint.slot(thing.into())].kinetics;
        kinetics.velocity = velocity;
        kinetics.spin = spin;
    }

    /// Holds a thing where it is for the whole turn. Call this before the first step.
    pub fn pin(&mut self, thing: Thing) {
        self.set_velocity(thing, Vec2::ZERO, 0.0);
        self.bodies[self.blueprint.slot(thing)].is_pinned = true;
    }

    /// Whether a push or a pull can move a thing.
    pub(super) fn can_give_way(&self, slot: ThingSlot) -> bool {
        self.blueprint[slot].mobility == Mobility::Dynamic && !self.bodies[slot].is_pinned
    }

    pub fn remove(&mut self, id: BodyId) {
        let slot = self.blueprint.slot(id.into());
        self.bodies.remove(slot);
        self.closeness.remove(slot);
        self.engines.release(slot);
    }

    /// Moves everything on by one tick. Each contact has its things in [`Thing`]'s order, and the
    /// hardest of each pair comes first.
    pub fn step(&mut self, collision_state: &CollisionState) -> Vec<Contact> {
        self.bodies.foresee(&self.blueprint);
        if !self.neighbourhood.holds(&self.bodies) {
            self.find_neighbours();
        }
        self.closeness.update(&self.blueprint, &self.bodies);
        let needs_survey = self.engage();
        // It takes two to lean.
        if self.engaged.members().len() < 2 {
            self.watched.clear();
        }
        let contacts = if self.engaged.members().is_empty() {
            Vec::new()
        } else {
            self.solve(collision_state, needs_survey)
        };
        self.closeness.note_contacts(&self.blueprint, &contacts);
        self.bodies.advance(&self.blueprint, |slot| self.engines.kinetics(slot));
        for engine in self.engines.busy() {
            engine.release_stale_contacts(&self.blueprint);
        }
        self.overlaps.update(&self.blueprint, &self.bodies, true);
        contacts
    }

    pub(super) fn has(&self, thing: Thing) -> bool {
        self.bodies[self.blueprint.slot(thing)].is_present
    }

    /// The contact with the speed at which its things are now closing.
    pub fn remeasured(&self, contact: Contact) -> Contact {
        let velocity = |end: usize| self.kinetics(contact.between[end]).velocity_at(contact.point);
        Contact { speed: (velocity(0) - velocity(1)).dot(contact.normal).max(0.0), ..contact }
    }

    fn find_neighbours(&mut self) {
        let blueprint = &*self.blueprint;
        self.neighbourhood = Neighbourhood::new(blueprint, &self.bodies);
        self.closeness.clear();
        self.overlaps.clear();
        self.neighbourhood.for_each_pair(blueprint, |pair| {
            let slots = pair.map(|id| blueprint[id].slot);
            if !self.bodies[slots[1]].is_present {
                return;
            }
            match blueprint.encounter(pair) {
                Encounter::Collide => self.closeness.add(pair, slots),
                Encounter::Touch | Encounter::Sense => self.overlaps.add_touching(blueprint, pair),
                Encounter::Immerse => self.overlaps.add_immersing(blueprint, pair),
                Encounter::Filtered(_) | Encounter::Strangers | Encounter::Unused => {}
            }
        });
        self.overlaps.sort();
    }

    fn solve(&mut self, collision_state: &CollisionState, needs_survey: bool) -> Vec<Contact> {
        if needs_survey {
            self.run(Engine::survey, collision_state);
        }
        let mut contacts = self.stop_forbidden_pushes(collision_state);
        contacts.extend(self.run(Engine::step, collision_state));
        for contact in contacts.iter_mut().filter(|contact| !contact.between.is_sorted()) {
            *contact = contact.reversed();
        }
        contacts.sort_by(|a, b| a.between.cmp(&b.between).then(b.speed.total_cmp(&a.speed)));
        contacts
    }

    /// Gives the contacts that bore a load, and keeps those that could be a lean in the next tick.
    fn run(
        &mut self,
        step: fn(&mut Engine, &Hooks<'_>),
        collision_state: &CollisionState,
    ) -> Vec<Contact> {
        let Self { blueprint, bodies, neighbourhood, closeness, engines, watched, .. } = self;
        let is_dynamic = |&thing: &Thing| blueprint.scenario.mobility(thing) == Mobility::Dynamic;
        let mut loaded = Vec::new();
        watched.clear();
        for engine in engines.busy() {
            let engine_origin = engine.origin;
            step(
                engine,
                &Hooks {
                    blueprint,
                    bodies,
                    neighbourhood,
                    closeness,
                    collision_state,
                    engine_origin,
                },
            );
            engine.for_each_contact(blueprint, |contact, bore_a_load| {
                if bore_a_load {
                    loaded.push(contact);
                }
                if contact.between.iter().all(is_dynamic) {
                    watched.push(contact);
                }
            });
        }
        for contact in &mut loaded {
            *contact = self.remeasured(*contact);
        }
        loaded
    }
}
