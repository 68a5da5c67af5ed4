//! Everything physical that never changes in a match.

use super::shapes;
use crate::content::{Material, Scenario, ShipId, Thing};
use crate::geometry::Vec2;
use rapier2d::prelude::*;

/// Metres kept between a hull and the shore, so that the solver's give never puts her in it.
const SHORE_SKIN: f32 = 0.1;

/// A pristine physics world. It is cheap to clone, because its shapes are shared.
pub struct Blueprint {
    pub(super) bodies: RigidBodySet,
    pub(super) colliders: ColliderSet,
    /// In the order of [`ShipId`].
    pub(super) ships: Vec<RigidBodyHandle>,
    /// Indexed by a collider's `user_data`.
    owners: Vec<Thing>,
}

impl Blueprint {
    pub fn new(scenario: &Scenario) -> Self {
        let mut blueprint = Self {
            bodies: RigidBodySet::new(),
            colliders: ColliderSet::new(),
            ships: Vec::new(),
            owners: Vec::new(),
        };
        for id in scenario.ship_ids() {
            blueprint.add_ship(scenario, id);
        }
        let land = shapes::coast(&scenario.coast).map(|shape| (Thing::Land, shape));
        let walls = shapes::walls(scenario.bounds()).map(|shape| (Thing::Edge, shape));
        for (owner, shape) in land.into_iter().chain(walls) {
            let collider = blueprint.part(owner, shape, scenario.land_material);
            blueprint.colliders.insert(collider.contact_skin(SHORE_SKIN));
        }
        blueprint
    }

    pub(super) fn owner(&self, collider: &Collider) -> Thing {
        self.owners[collider.user_data as usize]
    }

    fn add_ship(&mut self, scenario: &Scenario, id: ShipId) {
        let ship = scenario.ship(id);
        let hull = shapes::convex(ship.class.hull()).expect("a class's limits give a hull area");
        // She turns about her midpoint, so that her position and her velocity are of one point.
        let mut mass = hull.mass_properties(ship.material.density);
        mass.local_com = Vec2::ZERO;
        let body = self.bodies.insert(RigidBodyBuilder::dynamic().can_sleep(false));
        let collider = self.part(Thing::Ship(id), ColliderBuilder::new(hull), ship.material);
        self.colliders.insert_with_parent(collider.mass_properties(mass), body, &mut self.bodies);
        self.ships.push(body);
    }

    fn part(
        &mut self,
        owner: Thing,
        shape: ColliderBuilder,
        material: Material,
    ) -> ColliderBuilder {
        self.owners.push(owner);
        shape
            .user_data(self.owners.len() as u128 - 1)
            .friction(material.friction)
            .restitution(material.elasticity)
    }
}
