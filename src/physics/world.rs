//! A physics world that lives for one turn.

use super::blueprint::Blueprint;
use super::contact::{Contact, Overlaps};
use super::hooks::{CollisionState, Hooks};
use super::kinetics::{Kinetics, engine_pose};
use super::settings::{TICK_SECONDS, settings};
use crate::geometry::{Motion, Vec2};
use crate::scenario::{BodyId, Thing};
use rapier2d::prelude::{PhysicsWorld, RigidBody, RigidBodyHandle};
use std::collections::BTreeSet;
use std::sync::Arc;

/// A clone of the blueprint with a snapshot's motions restored into it.
pub struct World {
    pub(super) blueprint: Arc<Blueprint>,
    pub(super) engine: PhysicsWorld,
    /// How each thing moves, by slot. During a step these are from before it, for measuring contacts.
    kinetics: Vec<Kinetics>,
    /// Each thing's body in the engine, by slot.
    handles: Vec<RigidBodyHandle>,
    pub(super) movers: Vec<Thing>,
    overlaps: Overlaps,
    /// The points at which two things that can move are touching, or nearly, as they now lie.
    pub(super) watched: Vec<Contact>,
}

impl World {
    /// `motions` has everything that can move, and `gone` the bodies that are no more.
    pub fn restore(
        blueprint: &Arc<Blueprint>,
        motions: impl Iterator<Item = (Thing, Motion)>,
        gone: &BTreeSet<BodyId>,
    ) -> Self {
        let engine = PhysicsWorld {
            gravity: Vec2::ZERO,
            integration_parameters: settings(),
            bodies: blueprint.bodies.clone(),
            colliders: blueprint.colliders.clone(),
            impulse_joints: blueprint.joints.clone(),
            ..PhysicsWorld::default()
        };
        let (kinetics, movers, overlaps) = Default::default();
        let mut world = Self {
            blueprint: blueprint.clone(),
            engine,
            kinetics,
            handles: blueprint.handles.clone(),
            movers,
            overlaps,
            watched: Vec::new(),
        };
        for (thing, motion) in motions {
            world.unstow(thing);
            let body = world.body_mut(thing);
            body.set_position(engine_pose(motion.pose()), false);
            body.set_linvel(motion.velocity, false);
            body.set_angvel(motion.spin, false);
            world.movers.push(thing);
        }
        gone.iter().for_each(|&id| world.remove(id));
        world.survey();
        world
    }

    pub fn kinetics(&self, thing: impl Into<Thing>) -> &Kinetics {
        &self.kinetics[self.blueprint.slot(thing.into())]
    }

    pub fn overlaps(&self) -> &Overlaps {
        &self.overlaps
    }

    pub fn set_velocity(&mut self, thing: impl Into<Thing>, velocity: Vec2, spin: f32) {
        let thing = thing.into();
        let body = self.body_mut(thing);
        body.set_linvel(velocity, false);
        body.set_angvel(spin, false);
        let kinetics = &mut self.kinetics[self.blueprint.slot(thing)];
        (kinetics.velocity, kinetics.spin) = (velocity, spin);
    }

    /// Moves everything on by one tick. Each contact has its things in [`Thing`]'s order, and the
    /// hardest of each pair comes first.
    pub fn step(&mut self, collision_state: &CollisionState) -> Vec<Contact> {
        let mut contacts = self.stall_leaners(collision_state);
        self.engine.step_with_events(&Hooks { blueprint: &self.blueprint, collision_state }, &());
        self.watch(&mut contacts);
        for contact in contacts.iter_mut().filter(|contact| !contact.between.is_sorted()) {
            *contact = contact.reversed();
        }
        contacts.sort_by(|a, b| a.between.cmp(&b.between).then(b.speed.total_cmp(&a.speed)));
        for &thing in &self.movers {
            let slot = self.blueprint.slot(thing);
            self.kinetics[slot] = Kinetics::of(&self.engine.bodies[self.handles[slot]]);
        }
        self.overlaps = self.find_overlaps(true);
        contacts
    }

    /// Kilograms.
    pub fn mass(&self, thing: Thing) -> f32 {
        self.body(thing).mass()
    }

    pub fn remove(&mut self, id: BodyId) {
        let handle = self.handles[self.blueprint.slot(id.into())];
        if let Some(body) = self.engine.bodies.get_mut(handle) {
            body.set_enabled(false);
            // A joint to a body that is switched off would still pull, at nothing.
            self.engine.impulse_joints.remove_joints_attached_to_rigid_body(handle);
        }
        self.movers.retain(|&thing| thing != id.into());
    }

    pub(super) fn has(&self, thing: Thing) -> bool {
        !matches!(thing, Thing::Body(_)) || self.body(thing).is_enabled()
    }

    pub(super) fn body(&self, thing: Thing) -> &RigidBody {
        &self.engine.bodies[self.handles[self.blueprint.slot(thing)]]
    }

    fn body_mut(&mut self, thing: Thing) -> &mut RigidBody {
        &mut self.engine.bodies[self.handles[self.blueprint.slot(thing)]]
    }

    fn unstow(&mut self, thing: Thing) {
        let Thing::Body(id) = thing else { return };
        let Some((body, colliders)) = self.blueprint.stowed.get(&id) else { return };
        let handle = self.engine.insert_body(body.clone());
        self.handles[self.blueprint.slot(thing)] = handle;
        for collider in colliders {
            self.engine.insert_collider(collider.clone(), Some(handle));
        }
    }

    /// Finds what is near what with a step of no time, so that a turn's first tick knows as much
    /// as any other.
    fn survey(&mut self) {
        let engine = &mut self.engine;
        engine.integration_parameters.dt = 0.0;
        engine.step_with_events(
            &Hooks { blueprint: &self.blueprint, collision_state: &CollisionState::default() },
            &(),
        );
        engine.integration_parameters.dt = TICK_SECONDS;
        // That step had swept bodies look ahead by no time at all.
        for (_, body) in engine.bodies.iter().filter(|(_, body)| body.soft_ccd_prediction() > 0.0) {
            for &handle in body.colliders() {
                let reach = engine.colliders[handle]
                    .compute_broad_phase_aabb(&engine.integration_parameters, &engine.bodies);
                engine.broad_phase.set_aabb(&engine.integration_parameters, handle, reach);
            }
        }
        self.kinetics = self
            .handles
            .iter()
            .map(|&h| engine.bodies.get(h).map_or(Kinetics::NOWHERE, Kinetics::of))
            .collect();
        self.overlaps = self.find_overlaps(false);
        self.watch(&mut Vec::new());
    }
}
