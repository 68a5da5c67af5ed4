//! Everything physical that never changes in a match.

use super::kinetics::engine_pose;
use super::shapes;
use crate::content::{Joint, Material, Mobility, Part, PartId, Role, Scenario, Thing};
use crate::geometry::Vec2;
use rapier2d::prelude::*;
use std::sync::Arc;

/// Metres kept between a hull and the shore, so that the solver's give never puts her in it.
const SHORE_SKIN: f32 = 0.1;
/// Whatever starts faster than this many m/s is swept, whether or not it asks to be.
const SWEPT_ABOVE: f32 = 20.0;
/// Metres ahead that a swept body looks: more than it can cover in a tick.
const SWEEP: f32 = 7.0;

/// A pristine physics world. It is cheap to clone, because its shapes are shared.
pub struct Blueprint {
    pub(super) scenario: Arc<Scenario>,
    pub(super) bodies: RigidBodySet,
    pub(super) colliders: ColliderSet,
    pub(super) joints: ImpulseJointSet,
    /// By [`Self::slot`].
    handles: Vec<RigidBodyHandle>,
    /// By a collider's `user_data`.
    parts: Vec<PartId>,
}

impl Blueprint {
    pub fn new(scenario: &Arc<Scenario>) -> Self {
        let mut blueprint = Self {
            scenario: scenario.clone(),
            bodies: RigidBodySet::new(),
            colliders: ColliderSet::new(),
            joints: ImpulseJointSet::new(),
            handles: Vec::new(),
            parts: Vec::new(),
        };
        scenario.things().for_each(|thing| blueprint.add_thing(scenario, thing));
        blueprint.add_shores(scenario);
        scenario.joints.iter().for_each(|joint| blueprint.add_joint(joint));
        blueprint
    }

    /// A thing's place among the ships, then the bodies, then the one body of the shores.
    pub(super) fn slot(&self, thing: Thing) -> usize {
        match thing {
            Thing::Ship(id) => id.0,
            Thing::Body(id) => self.scenario.ships.len() + id.0,
            Thing::Land | Thing::Edge => self.scenario.ships.len() + self.scenario.bodies.len(),
        }
    }

    pub(super) fn handle(&self, thing: Thing) -> RigidBodyHandle {
        self.handles[self.slot(thing)]
    }

    pub(super) fn handles(&self) -> &[RigidBodyHandle] {
        &self.handles
    }

    pub(super) fn part(&self, collider: &Collider) -> PartId {
        self.parts[collider.user_data as usize]
    }

    fn add_thing(&mut self, scenario: &Scenario, thing: Thing) {
        let handle = self.bodies.insert(rigid_body(scenario, thing));
        self.handles.push(handle);
        let parts = &scenario.build(thing).parts;
        let is_hollow = !parts.iter().any(Part::is_substance);
        for (index, part) in parts.iter().enumerate() {
            let Some(shape) = shapes::form(&part.form, part.role == Role::Solid) else { continue };
            let shape = match (thing, scenario.mobility(thing)) {
                // She turns about her midpoint, so her position and velocity are of one point.
                (Thing::Ship(_), _) if index == 0 => {
                    let mut mass = shape.shape.mass_properties(part.material.density);
                    mass.local_com = Vec2::ZERO;
                    shape.mass_properties(mass)
                }
                (Thing::Body(_), Mobility::Dynamic) if part.is_substance() || is_hollow => {
                    shape.density(part.material.density)
                }
                // With no mass, a kinematic body spins about its position.
                _ => shape.density(0.0),
            };
            self.attach(shape, PartId { thing, index }, part.material);
        }
    }

    fn add_shores(&mut self, scenario: &Scenario) {
        self.handles.push(self.bodies.insert(RigidBodyBuilder::fixed()));
        let land = scenario.land.terrains.iter().filter_map(|terrain| {
            Some((Thing::Land, shapes::coast(&terrain.coast)?, terrain.material))
        });
        let usual = scenario.land.build.parts[0].material;
        let walls = shapes::walls(scenario.bounds()).map(|shape| (Thing::Edge, shape, usual));
        for (thing, shape, material) in land.chain(walls) {
            self.attach(shape.contact_skin(SHORE_SKIN), PartId { thing, index: 0 }, material);
        }
    }

    fn attach(&mut self, shape: ColliderBuilder, part: PartId, material: Material) {
        let collider = shape
            .user_data(self.parts.len() as u128)
            // The product of two roots: ice is slippery, whatever rubs on it.
            .friction(material.friction.sqrt())
            .friction_combine_rule(CoefficientCombineRule::Multiply)
            .restitution(material.elasticity)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .active_collision_types(ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED)
            .active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::MODIFY_SOLVER_CONTACTS);
        self.parts.push(part);
        self.colliders.insert_with_parent(collider, self.handle(part.thing), &mut self.bodies);
    }

    fn add_joint(&mut self, joint: &Joint) {
        let [(first, at), (second, to)] = joint.ends;
        let mut link: GenericJoint = match joint.rope {
            Some(length) => RopeJointBuilder::new(length).into(),
            // Hinged links overlap at their pin.
            None => RevoluteJointBuilder::new().contacts_enabled(false).into(),
        };
        link.set_local_anchor1(at).set_local_anchor2(to);
        self.joints.insert(self.handle(first), self.handle(second), link, true);
    }
}

fn rigid_body(scenario: &Scenario, thing: Thing) -> RigidBodyBuilder {
    let (mobility, start) = (scenario.mobility(thing), scenario.start(thing));
    let mut builder = match mobility {
        Mobility::Static => RigidBodyBuilder::fixed(),
        Mobility::Kinematic => RigidBodyBuilder::kinematic_velocity_based(),
        Mobility::Dynamic => RigidBodyBuilder::dynamic(),
    };
    let mut speed = start.velocity.length();
    let mut fast = scenario.group(thing).is_point;
    if let Thing::Body(id) = thing {
        let body = scenario.body(id);
        fast |= body.fast;
        speed = body.route.as_ref().map_or(speed, |route| route.speed);
        if body.fixed_rotation {
            builder = builder.lock_rotations();
        }
    }
    let swept = mobility != Mobility::Static && (fast || speed > SWEPT_ABOVE);
    builder.pose(engine_pose(start.pose())).can_sleep(false).soft_ccd_prediction(if swept {
        SWEEP
    } else {
        0.0
    })
}
