//! A map in the engine alone, with none of our rules, for the benchmark to compare with.

use super::engine::link;
use super::kinetics::engine_pose;
use super::model::shores;
use super::shapes;
use crate::geometry::Motion;
use crate::map::Mobility;
use crate::scenario::{BodyId, Scenario, Thing};
use rapier2d::prelude::*;
use std::collections::BTreeMap;

/// Adds the shores, the solid shapes of these bodies and the joints to a world that has the ships.
pub fn add_surroundings(
    world: &mut PhysicsWorld,
    ships: &[RigidBodyHandle],
    scenario: &Scenario,
    bodies: impl Iterator<Item = (BodyId, Motion)>,
) {
    let mut handles: BTreeMap<_, _> =
        scenario.ship_ids().map(Thing::Ship).zip(ships.iter().copied()).collect();
    let ground = world.insert_body(RigidBodyBuilder::fixed());
    for shore in [Thing::Land, Thing::Edge] {
        for (shape, _) in shores(scenario, shore) {
            world.insert_collider(shape, Some(ground));
        }
        handles.insert(shore, ground);
    }
    for (id, motion) in bodies {
        let body = match scenario.body(id).mobility {
            Mobility::Static => RigidBodyBuilder::fixed(),
            Mobility::Kinematic => RigidBodyBuilder::kinematic_velocity_based(),
            Mobility::Dynamic => RigidBodyBuilder::dynamic().linear_damping(scenario.body(id).drag),
        };
        let body =
            body.pose(engine_pose(motion.pose())).linvel(motion.velocity).angvel(motion.spin);
        let handle = world.insert_body(body.can_sleep(false));
        for part in scenario.build(id.into()).parts.iter().filter(|part| part.is_substance()) {
            if let Some(shape) = shapes::form(&part.form, true) {
                world.insert_collider(shape.density(part.material.density), Some(handle));
            }
        }
        handles.insert(id.into(), handle);
    }
    for joint in &scenario.joints {
        if let [Some(&first), Some(&second)] = joint.ends.map(|(thing, _)| handles.get(&thing)) {
            world.insert_impulse_joint(
                first,
                second,
                *link(joint).set_contacts_enabled(joint.rope.is_some()),
            );
        }
    }
}
