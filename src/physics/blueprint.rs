//! Everything physical that never changes in a match.

use super::kinetics::engine_pose;
use super::shapes;
use crate::geometry::{Bounds, Vec2};
use crate::map::{Mobility, Role};
use crate::rules::Material;
use crate::scenario::{BodyId, Encounter, Joint, Part, PartId, Scenario, Thing};
use rapier2d::prelude::*;
use std::collections::BTreeMap;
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
    /// Kegs, which join a world only once they are dropped.
    pub(super) stowed: BTreeMap<BodyId, (RigidBody, Vec<Collider>)>,
    /// The furthest that anything is likely to move in a tick, in metres.
    pub(super) longest_stride: f32,
    /// By [`Self::slot`]. A stowed keg's is invalid.
    pub(super) handles: Vec<RigidBodyHandle>,
    has_bowsprits: bool,
    hulls_always_collide: bool,
    /// By a collider's `user_data`, each with its bounds in its own frame.
    parts: Vec<(PartId, Bounds)>,
}

impl Blueprint {
    pub fn new(scenario: &Arc<Scenario>) -> Self {
        let mut blueprint = Self {
            scenario: scenario.clone(),
            bodies: RigidBodySet::new(),
            colliders: ColliderSet::new(),
            joints: ImpulseJointSet::new(),
            stowed: BTreeMap::new(),
            longest_stride: 0.5,
            has_bowsprits: bowsprits_matter(scenario),
            hulls_always_collide: hulls_always_collide(scenario),
            handles: Vec::new(),
            parts: Vec::new(),
        };
        for thing in scenario.things() {
            let (body, colliders) = blueprint.model(scenario, thing);
            blueprint.insert(body, colliders);
        }
        for &keg in scenario.ships.iter().flat_map(|ship| &ship.kegs) {
            let model = blueprint.model(scenario, keg.into());
            blueprint.stowed.insert(keg, model);
            blueprint.handles.push(RigidBodyHandle::invalid());
        }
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

    /// Whether nothing on the map meets anything without force, but for a keg.
    pub(super) fn has_only_collisions(&self) -> bool {
        self.hulls_always_collide && !self.has_bowsprits && self.scenario.map.bodies.is_empty()
    }

    pub(super) fn part(&self, collider: &Collider) -> PartId {
        self.parts[collider.user_data as usize].0
    }

    pub(super) fn extent(&self, collider: &Collider) -> Bounds {
        self.parts[collider.user_data as usize].1
    }

    fn insert(&mut self, body: RigidBody, colliders: Vec<Collider>) {
        let handle = self.bodies.insert(body);
        self.handles.push(handle);
        for collider in colliders {
            self.colliders.insert_with_parent(collider, handle, &mut self.bodies);
        }
    }

    fn model(&mut self, scenario: &Scenario, thing: Thing) -> (RigidBody, Vec<Collider>) {
        let (body, mut colliders) = (rigid_body(scenario, thing).build(), Vec::new());
        self.longest_stride = self.longest_stride.max(body.soft_ccd_prediction());
        let parts = &scenario.build(thing).parts;
        let is_hollow = !parts.iter().any(Part::is_substance);
        let needs = |index| index == 0 || !matches!(thing, Thing::Ship(_)) || self.has_bowsprits;
        let needed: Vec<_> = parts.iter().enumerate().filter(|&(index, _)| needs(index)).collect();
        for (index, part) in needed {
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
            colliders.push(self.collider(shape, PartId { thing, index }, part.material));
        }
        (body, colliders)
    }

    fn add_shores(&mut self, scenario: &Scenario) {
        let colliders = shores(scenario).map(|(thing, shape, material)| {
            self.collider(shape, PartId { thing, index: 0 }, material)
        });
        let colliders = colliders.collect();
        self.insert(RigidBodyBuilder::fixed().build(), colliders);
    }

    fn collider(&mut self, shape: ColliderBuilder, part: PartId, material: Material) -> Collider {
        let is_plain =
            self.hulls_always_collide && part.index == 0 && !matches!(part.thing, Thing::Body(_));
        let filtering =
            if is_plain { ActiveHooks::empty() } else { ActiveHooks::FILTER_CONTACT_PAIRS };
        let collider = shape
            .user_data(self.parts.len() as u128)
            // The product of two roots: ice is slippery, whatever rubs on it.
            .friction(material.friction.sqrt())
            .friction_combine_rule(CoefficientCombineRule::Multiply)
            .restitution(material.elasticity)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .active_collision_types(ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED)
            .active_hooks(filtering | ActiveHooks::MODIFY_SOLVER_CONTACTS);
        self.parts.push((part, shapes::bounds(collider.shape.compute_local_aabb())));
        collider.build()
    }

    fn add_joint(&mut self, joint: &Joint) {
        let [(first, at), (second, to)] = joint.ends;
        let mut link: GenericJoint = match joint.rope {
            Some(length) => RopeJointBuilder::new(length).into(),
            // Hinged links overlap at their pin.
            None => RevoluteJointBuilder::new().contacts_enabled(false).into(),
        };
        link.set_local_anchor1(at).set_local_anchor2(to);
        let [first, second] = [first, second].map(|thing| self.handles[self.slot(thing)]);
        self.joints.insert(first, second, link, true);
    }
}

/// The shapes of the land and of the map's edge.
pub fn shores(scenario: &Scenario) -> impl Iterator<Item = (Thing, ColliderBuilder, Material)> {
    let land = scenario.land.terrains.iter().filter_map(|terrain| {
        Some((Thing::Land, shapes::coast(&terrain.coast)?, terrain.material))
    });
    let usual = scenario.land.build.parts[0].material;
    let walls = shapes::walls(scenario.bounds()).map(|shape| (Thing::Edge, shape, usual));
    land.chain(walls)
        .map(|(thing, shape, material)| (thing, shape.contact_skin(SHORE_SKIN), material))
}

/// Whether every hull simply collides with every other and with land. The rules then need not be
/// asked about those pairs at every tick.
fn hulls_always_collide(scenario: &Scenario) -> bool {
    const MOST_KINDS: usize = 16;
    let mut kinds: Vec<PartId> = Vec::new();
    for hull in scenario.ship_ids().map(|id| PartId { thing: id.into(), index: 0 }) {
        let kind = |part: PartId| (scenario.build(part.thing).group, scenario.part(part).filter);
        if kinds.len() <= MOST_KINDS && kinds.iter().all(|&known| kind(known) != kind(hull)) {
            kinds.push(hull);
        }
    }
    let others = || kinds.iter().copied().chain([PartId { thing: Thing::Land, index: 0 }]);
    kinds.len() <= MOST_KINDS
        && kinds.iter().all(|&hull| {
            others().all(|other| scenario.encounter(hull, other) == Encounter::Collide)
        })
}

/// Whether anything on the map can meet a bowsprit. If not they are left out, which halves the
/// shapes that the engine moves.
fn bowsprits_matter(scenario: &Scenario) -> bool {
    let one_of_each_group = |things: &mut dyn Iterator<Item = Thing>| {
        things
            .map(|thing| (scenario.build(thing).group, thing))
            .collect::<BTreeMap<_, _>>()
            .into_values()
    };
    let ships: Vec<_> = one_of_each_group(&mut scenario.ship_ids().map(Thing::Ship)).collect();
    let bodies = (0..scenario.bodies.len()).map(|index| Thing::Body(BodyId(index)));
    let others = bodies.chain(ships.iter().copied()).chain([Thing::Land]);
    let parts = others.flat_map(|thing| {
        (0..scenario.build(thing).parts.len()).map(move |index| PartId { thing, index })
    });
    ships.iter().map(|&thing| PartId { thing, index: 1 }).any(|bowsprit| {
        // A filter's refusal counts too, since another ship of the group may have another filter.
        let encounters = parts.clone().map(|part| scenario.encounter(bowsprit, part));
        let mut encounters = encounters.chain([scenario.encounter_with_shot(bowsprit)]);
        encounters.any(|encounter| !matches!(encounter, Encounter::Unused | Encounter::Immerse))
    })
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
