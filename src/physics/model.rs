//! What the physics knows of one thing: its mass, its shapes and its body for the engine.

use super::piece::{Against, CollisionPiece, ThingSlot};
use super::shapes;
use crate::geometry::{Form, Vec2};
use crate::map::{Mobility, Role};
use crate::rules::Material;
use crate::scenario::{Encounter, JointId, Part, PartId, Scenario, Thing};
use rapier2d::prelude::*;
use std::collections::BTreeMap;
use std::ops::Range;

/// This many metres are kept between a hull and the shore, so that the solver's give never puts her
/// in it.
const SHORE_SKIN: f32 = 0.025;
/// Whatever starts faster than this many m/s is swept, whether or not it asks to be: the engine
/// looks along its path for contacts, so that it cannot jump through a thin shape.
const SWEPT_ABOVE: f32 = 20.0;
/// No thing's centre can cover this many metres in a tick.
pub const LONGEST_STRIDE: f32 = 7.0;

pub struct Model {
    pub thing: Thing,
    pub mobility: Mobility,
    pub body: RigidBody,
    /// Only a dynamic thing has any mass. A kinematic body spins about its position.
    pub mass: MassProperties,
    /// Metres from its centre of mass to its furthest point.
    pub reach: f32,
    /// The places of its pieces in the blueprint's list.
    pub pieces: Range<usize>,
    pub joints: Vec<JointId>,
}

impl Model {
    /// Adds the thing's pieces to the list.
    pub fn new(
        scenario: &Scenario,
        slot: ThingSlot,
        thing: Thing,
        has_bowsprits: bool,
        pieces: &mut Vec<CollisionPiece>,
    ) -> Self {
        let first = pieces.len();
        let piece = |index, shape, material| {
            CollisionPiece::new(PartId { thing, index }, slot, shape, material)
        };
        let mut mass = MassProperties::default();
        if thing.is_shore() {
            let ours = shores(scenario, thing);
            pieces.extend(ours.into_iter().map(|(shape, material)| piece(0, shape, material)));
        }
        let parts = &scenario.build(thing).parts;
        let pins = scenario.room_round_pins(thing);
        // A ship's first part is her hull, and her second her bowsprit.
        let needed =
            if matches!(thing, Thing::Ship(_)) && !has_bowsprits { 1 } else { parts.len() };
        for (index, part) in parts.iter().enumerate().take(needed) {
            let shape = |form: &Form| shapes::form(form, part.role == Role::Solid);
            let Some(whole) = shape(&part.form) else { continue };
            mass += mass_of(scenario, PartId { thing, index }, &whole);
            let made =
                |shape, against| CollisionPiece { against, ..piece(index, shape, part.material) };
            if pins.is_empty() {
                pieces.push(made(whole, Against::Anything));
            } else {
                pieces.push(made(whole, Against::AllButShore));
                if let Some(cut) = shape(&part.form.without(&pins)) {
                    pieces.push(made(cut, Against::Shore));
                }
            }
        }
        let reach =
            |piece: &CollisionPiece| piece.extent.centre().distance(mass.local_com) + piece.radius;
        Self {
            thing,
            mobility: scenario.mobility(thing),
            body: rigid_body(scenario, thing, mass).build(),
            mass,
            reach: pieces[first..].iter().map(reach).fold(0.0, f32::max),
            pieces: first..pieces.len(),
            joints: Vec::new(),
        }
    }

    pub fn can_move(&self) -> bool {
        self.mobility != Mobility::Static
    }

    pub fn inverse_inertia(&self) -> f32 {
        if self.body.is_rotation_locked() { 0.0 } else { self.mass.inv_principal_inertia }
    }
}

/// The shapes of the land, or of the map's edge.
pub fn shores(scenario: &Scenario, shore: Thing) -> Vec<(ColliderBuilder, Material)> {
    let skinned = |shape: ColliderBuilder, material| (shape.contact_skin(SHORE_SKIN), material);
    if shore == Thing::Edge {
        let usual = scenario.land.build.parts[0].material;
        return shapes::walls(scenario.bounds()).map(|wall| skinned(wall, usual)).into();
    }
    let terrains = scenario.land.terrains.iter();
    terrains.filter_map(|land| Some(skinned(shapes::coast(&land.coast)?, land.material))).collect()
}

fn mass_of(scenario: &Scenario, id: PartId, shape: &ColliderBuilder) -> MassProperties {
    let part = scenario.part(id);
    let is_hollow = || !scenario.build(id.thing).parts.iter().any(Part::is_substance);
    let mass = || shape.shape.mass_properties(part.material.density).transform_by(&shape.position);
    match (id.thing, scenario.mobility(id.thing)) {
        // She turns about her midpoint, so her position and velocity are of one point.
        (Thing::Ship(ship), _) if id == PartId::hull(ship) => {
            MassProperties { local_com: Vec2::ZERO, ..mass() }
        }
        (Thing::Body(_), Mobility::Dynamic) if part.is_substance() || is_hollow() => mass(),
        _ => MassProperties::default(),
    }
}

fn rigid_body(scenario: &Scenario, thing: Thing, mass: MassProperties) -> RigidBodyBuilder {
    let mut builder = match scenario.mobility(thing) {
        Mobility::Static => return RigidBodyBuilder::fixed(),
        // With no mass at all, the engine would spin it about the middle of its last shape.
        Mobility::Kinematic => RigidBodyBuilder::kinematic_velocity_based()
            .additional_mass_properties(MassProperties::new(Vec2::ZERO, 1.0, 1.0)),
        Mobility::Dynamic => RigidBodyBuilder::dynamic().additional_mass_properties(mass),
    };
    let mut speed = scenario.start(thing).velocity.length();
    let mut fast = scenario.group(thing).is_point;
    if let Thing::Body(id) = thing {
        let body = scenario.body(id);
        fast |= body.fast;
        speed = body.route.as_ref().map_or(speed, |route| route.speed);
        if body.fixed_rotation {
            builder = builder.lock_rotations();
        }
    }
    let sweep = if fast || speed > SWEPT_ABOVE { LONGEST_STRIDE } else { 0.0 };
    builder.can_sleep(false).soft_ccd_prediction(sweep)
}

/// Whether anything on the map can meet a bowsprit. If not they are left out, which halves the
/// shapes to look after.
pub fn bowsprits_matter(scenario: &Scenario) -> bool {
    let mut ship_of_each_group = BTreeMap::new();
    for ship in scenario.ship_ids() {
        ship_of_each_group.insert(scenario.ship(ship).build.group, ship);
    }
    let ships: Vec<_> = ship_of_each_group.into_values().collect();
    let bodies = scenario.body_and_keg_ids().map(Thing::Body);
    let others = bodies.chain(ships.iter().copied().map(Thing::Ship)).chain([Thing::Land]);
    let parts = others.flat_map(|thing| scenario.part_ids(thing));
    ships.iter().map(|&ship| PartId::bowsprit(ship)).any(|bowsprit| {
        // A filter's refusal counts too, since another ship of the group may have another filter.
        let encounters = parts.clone().map(|part| scenario.encounter(bowsprit, part));
        let mut encounters = encounters.chain([scenario.encounter_with_shot(bowsprit)]);
        encounters.any(|encounter| !matches!(encounter, Encounter::Unused | Encounter::Immerse))
    })
}
