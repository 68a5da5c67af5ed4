//! A physics world that lives for one turn.

use super::{Blueprint, Contact, TICK_SECONDS};
use crate::content::{ShipId, Thing};
use crate::geometry::{Motion, Pose, Vec2, vec2};
use rapier2d::prelude::{self as rapier, IntegrationParameters, PhysicsWorld, RigidBody};
use std::sync::Arc;

/// How a body is moving at this tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kinetics {
    pub pose: Pose,
    /// Metres a second.
    pub velocity: Vec2,
    /// Radians a second, to starboard.
    pub spin: f32,
}

impl Kinetics {
    fn of(body: &RigidBody) -> Self {
        let rotation = body.rotation();
        let pose = Pose { position: body.translation(), forward: vec2(rotation.im, -rotation.re) };
        Self { pose, velocity: body.linvel(), spin: body.angvel() }
    }

    pub fn motion(&self) -> Motion {
        let Self { pose, velocity, spin } = *self;
        Motion { position: pose.position, heading: pose.heading(), velocity, spin }
    }

    fn velocity_at(&self, point: Vec2) -> Vec2 {
        self.velocity + (point - self.pose.position).perp() * self.spin
    }
}

/// A clone of the blueprint with a snapshot's motions restored into it.
pub struct World {
    blueprint: Arc<Blueprint>,
    engine: PhysicsWorld,
    /// During a step these are still the velocities from before it, which contacts are measured by.
    ships: Vec<Kinetics>,
}

impl World {
    pub fn restore(blueprint: &Arc<Blueprint>, ships: impl Iterator<Item = Motion>) -> Self {
        let mut engine = PhysicsWorld {
            gravity: Vec2::ZERO,
            integration_parameters: settings(),
            bodies: blueprint.bodies.clone(),
            colliders: blueprint.colliders.clone(),
            ..PhysicsWorld::default()
        };
        let restore = |(&handle, motion): (_, Motion)| {
            let body: &mut RigidBody = &mut engine.bodies[handle];
            body.set_position(engine_pose(motion.pose()), false);
            body.set_linvel(motion.velocity, false);
            body.set_angvel(motion.spin, false);
            Kinetics::of(body)
        };
        let ships = blueprint.ships.iter().zip(ships).map(restore).collect();
        Self { blueprint: blueprint.clone(), engine, ships }
    }

    pub fn ship(&self, id: ShipId) -> &Kinetics {
        &self.ships[id.0]
    }

    pub fn set_velocity(&mut self, id: ShipId, velocity: Vec2, spin: f32) {
        let body = &mut self.engine.bodies[self.blueprint.ships[id.0]];
        body.set_linvel(velocity, false);
        body.set_angvel(spin, false);
        self.ships[id.0] = Kinetics { velocity, spin, ..self.ships[id.0] };
    }

    /// Moves everything on by one tick.
    pub fn step(&mut self) -> Vec<Contact> {
        self.engine.step();
        let contacts = self.contacts();
        for (kinetics, &handle) in self.ships.iter_mut().zip(&self.blueprint.ships) {
            *kinetics = Kinetics::of(&self.engine.bodies[handle]);
        }
        contacts
    }

    fn contacts(&self) -> Vec<Contact> {
        let velocity_at = |thing, point| match thing {
            Thing::Ship(id) => self.ship(id).velocity_at(point),
            Thing::Land | Thing::Edge => Vec2::ZERO,
        };
        let mut contacts = Vec::new();
        for pair in self.engine.narrow_phase.contact_pairs() {
            for manifold in pair.manifolds() {
                let colliders = [pair.collider1, pair.collider2].map(|c| &self.engine.colliders[c]);
                let between = colliders.map(|collider| self.blueprint.owner(collider));
                contacts.extend(Contact::of(manifold, colliders[0], between, velocity_at));
            }
        }
        // The hardest contact of each pair comes first.
        contacts.sort_by(|a, b| a.between.cmp(&b.between).then(b.speed.total_cmp(&a.speed)));
        contacts
    }
}

fn settings() -> IntegrationParameters {
    IntegrationParameters {
        dt: TICK_SECONDS,
        // Metres: more than two ships close in a tick, so hulls stop at contact and not inside it.
        normalized_prediction_distance: 0.7,
        ..IntegrationParameters::default()
    }
}

fn engine_pose(pose: Pose) -> rapier::Pose {
    let rotation = rapier::Rotation::from_cos_sin_unchecked(-pose.forward.y, pose.forward.x);
    rapier::Pose::from_parts(pose.position, rotation)
}
