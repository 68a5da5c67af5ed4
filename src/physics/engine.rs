//! Rapier, with only those things in it that may touch something in one part of the map.

use super::blueprint::Blueprint;
use super::bodies::Bodies;
use super::clusters::Clusters;
use super::contact::Contact;
use super::hooks::Hooks;
use super::kinetics::Kinetics;
use super::piece::{PieceId, ThingSlot};
use super::settings::{TICK_SECONDS, settings};
use super::tie::Tie;
use crate::geometry::Vec2;
use crate::scenario::{Joint, Serves};
use rapier2d::prelude::*;

pub struct Engine {
    world: PhysicsWorld,
    /// The place on the map from which the engine measures.
    pub origin: Vec2,
    /// Each slot has a handle here while its thing is in the engine.
    handles: Vec<Option<RigidBodyHandle>>,
    /// The things in the engine that can move.
    movers: Vec<ThingSlot>,
    /// The lines that can be hauled in.
    links: Vec<(Tie, ImpulseJointHandle)>,
}

impl Engine {
    pub fn new(blueprint: &Blueprint, origin: Vec2) -> Self {
        let world = PhysicsWorld {
            gravity: Vec2::ZERO,
            integration_parameters: settings(),
            // The tree lives for one turn, which is too short for tidying it to pay.
            broad_phase: BroadPhaseBvh::with_optimization_strategy(BvhOptimizationStrategy::None),
            ..PhysicsWorld::default()
        };
        Self {
            world,
            origin,
            handles: vec![None; blueprint.models.len()],
            movers: Vec::new(),
            links: Vec::new(),
        }
    }

    pub fn has(&self, slot: ThingSlot) -> bool {
        self.handles[slot.0].is_some()
    }

    pub fn has_movers(&self) -> bool {
        !self.movers.is_empty()
    }

    pub fn admit(&mut self, slot: ThingSlot, blueprint: &Blueprint, bodies: &Bodies) {
        let mut body = blueprint[slot].body.clone();
        let centre_of_mass = blueprint[slot].mass.local_com;
        body.set_position(bodies[slot].kinetics.pose_from(self.origin, centre_of_mass), false);
        if bodies[slot].is_pinned {
            body.set_locked_axes(LockedAxes::all(), false);
        }
        let handle = self.world.insert_body(body);
        for piece in blueprint.pieces_of(slot).map(|id| &blueprint[id]) {
            if blueprint.scenario.part(piece.part).serves != Serves::default() {
                self.world.insert_collider(piece.collider.clone(), Some(handle));
            }
        }
        self.handles[slot.0] = Some(handle);
        if blueprint[slot].can_move() {
            self.movers.push(slot);
        }
    }

    /// Does nothing unless both ends are in the engine.
    pub fn join(&mut self, tie: Tie, joint: &Joint, ends: [ThingSlot; 2]) {
        let [Some(first), Some(second)] = ends.map(|end| self.handles[end.0]) else { return };
        let handle = self.world.insert_impulse_joint(first, second, link(joint));
        if matches!(tie, Tie::Grapnel(_)) {
            self.links.retain(|&(other, _)| other != tie);
            self.links.push((tie, handle));
        }
    }

    /// Does nothing unless the line is in the engine.
    pub fn set_length(&mut self, tie: Tie, length: f32) {
        if let Some(&(_, handle)) = self.links.iter().find(|(other, _)| *other == tie)
            && let Some(joint) = self.world.impulse_joints.get_mut(handle, false)
        {
            joint.data.set_limits(JointAxis::LinX, [0.0, length]);
        }
    }

    /// Takes a thing out with its joints, if it is in.
    pub fn release(&mut self, slot: ThingSlot) {
        if let Some(handle) = self.handles[slot.0].take() {
            self.world.remove_body(handle);
            self.movers.retain(|&mover| mover != slot);
        }
    }

    /// Takes out whatever can move and is in no cluster.
    pub fn keep_only(&mut self, engaged: &Clusters) {
        for slot in self.movers.extract_if(.., |&mut slot| !engaged.has(slot)) {
            if let Some(handle) = self.handles[slot.0].take() {
                self.world.remove_body(handle);
            }
        }
    }

    /// Takes out whatever seems deep in a contact that the hooks found false, so that it is met
    /// afresh. The engine keeps a normal for as long as shapes slide squarely, and would miss the
    /// true contact.
    pub fn release_stale_contacts(&mut self, blueprint: &Blueprint) {
        /// A contact is deep from this many metres of overlap.
        const DEEP: f32 = 0.1;
        let is_stale = |manifold: &ContactManifold| {
            manifold.data.solver_contacts.is_empty()
                && manifold.points.iter().any(|at| at.dist < -DEEP)
        };
        let mut stale = Vec::new();
        for pair in self.world.contact_pairs() {
            if !pair.manifolds().iter().any(is_stale) {
                continue;
            }
            for handle in [pair.collider1, pair.collider2] {
                if let Some(collider) = self.world.colliders.get(handle) {
                    stale.push(blueprint[PieceId::of(collider)].slot);
                }
            }
        }
        for slot in stale.into_iter().filter(|&slot| blueprint[slot].can_move()) {
            self.release(slot);
        }
    }

    pub fn kinetics(&self, slot: ThingSlot) -> Option<Kinetics> {
        Some(Kinetics::of(&self.world.bodies[self.handles[slot.0]?], self.origin))
    }

    pub fn step(&mut self, hooks: &Hooks<'_>) {
        for &slot in &self.movers {
            let Some(handle) = self.handles[slot.0] else { continue };
            let body = &mut self.world.bodies[handle];
            let kinetics = &hooks.bodies[slot].kinetics;
            body.set_linvel(kinetics.velocity, false);
            body.set_angvel(kinetics.spin, false);
        }
        self.world.step_with_events(hooks, &());
    }

    /// Finds the contacts with a step of no time, so that as much is known of newcomers as of
    /// others.
    pub fn survey(&mut self, hooks: &Hooks<'_>) {
        self.world.integration_parameters.dt = 0.0;
        self.step(hooks);
        self.world.integration_parameters.dt = TICK_SECONDS;
        // That step had swept bodies look ahead by no time at all. Placing them again renews it.
        let PhysicsWorld { bodies, colliders, .. } = &mut self.world;
        for (_, body) in bodies.iter().filter(|(_, body)| body.soft_ccd_prediction() > 0.0) {
            for &handle in body.colliders() {
                let place = *colliders[handle].position();
                colliders[handle].set_position(place);
            }
        }
    }

    /// Visits each point that the engine is watching, as it now lies but with no speed, and says
    /// whether it bore a load in the last step.
    pub fn for_each_contact(&self, blueprint: &Blueprint, mut visit: impl FnMut(Contact, bool)) {
        let place = |collider: &Collider, piece: Option<&Pose>, local: Vec2| {
            collider.position() * piece.map_or(local, |piece| piece * local)
        };
        for pair in self.world.contact_pairs() {
            for manifold in pair.manifolds().iter().filter(|m| !m.data.solver_contacts.is_empty()) {
                let [first, second] =
                    [pair.collider1, pair.collider2].map(|c| &self.world.colliders[c]);
                let between = [first, second].map(|c| blueprint[PieceId::of(c)].part.thing);
                let normal = manifold.data.normal;
                let skins = first.contact_skin() + second.contact_skin();
                for at in &manifold.points {
                    let point = place(first, manifold.subshape_pos1(), at.local_p1);
                    let facing = place(second, manifold.subshape_pos2(), at.local_p2);
                    let depth = (point - facing).dot(normal) + skins;
                    let point = self.origin + point;
                    let bore_a_load = at.data.impulse > 0.0;
                    visit(Contact { between, point, normal, speed: 0.0, depth }, bore_a_load);
                }
            }
        }
    }
}

pub fn link(joint: &Joint) -> GenericJoint {
    let mut link: GenericJoint = match joint.rope {
        Some(length) => RopeJointBuilder::new(length).into(),
        None => RevoluteJointBuilder::new().into(),
    };
    *link.set_local_anchor1(joint.ends[0].1).set_local_anchor2(joint.ends[1].1)
}
