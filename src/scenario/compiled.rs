//! A map and its rules, checked, with every name resolved.

use super::body::Body;
use super::build::Build;
use super::land::Land;
use super::ship::Ship;
use super::things::{BodyId, Fort, Goal, Joint, JointId, SecondAim, ShipId, TeamId, Thing, Zone};
use crate::geometry::{Bounds, Motion, Vec2, outline};
use crate::map::{EDGE, LAND, MapFile, Mobility};
use crate::rules::colliders::GroupTable;
use crate::rules::{Battery, Rules, ShipClass};
use crate::text::defect::NameKind;
use crate::text::names::{self, Register};
use crate::text::{Checked, ValidationError};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Everything about a match that is settled before the first turn.
#[derive(Debug, Serialize, Deserialize)]
pub struct Scenario {
    pub map: MapFile,
    pub rules: Rules,
    pub groups: GroupTable,
    pub land: Land,
    pub ships: Vec<Ship>,
    /// The map's bodies come first, and then the ships' kegs.
    pub bodies: Vec<Body>,
    pub joints: Vec<Joint>,
    /// The teams with ships come first, and then those with only forts.
    pub teams: Vec<String>,
    /// What each team's ships are worth together at the start, for the teams that have ships.
    pub first_worths: Vec<f32>,
    pub goal: Option<Goal>,
    pub second_aim: Option<SecondAim>,
    /// The classes of the rules, and the map's own.
    pub classes: Register<Arc<ShipClass>>,
    pub(super) shot: Build,
    /// How many of the bodies the map places.
    pub(super) placed_bodies: usize,
    /// Things that start inside another, the inner one first.
    pub nested: Vec<[Thing; 2]>,
    pub(super) things: Register<Thing>,
    pub(super) team_ids: Register<TeamId>,
}

impl Scenario {
    pub fn title(&self) -> &str {
        if self.map.name.trim().is_empty() { "Unnamed waters" } else { &self.map.name }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of_size(self.map.size)
    }

    /// The nearest point of the coast or of the map's edge.
    pub fn nearest_shore(&self, point: Vec2) -> Vec2 {
        let corners = self.bounds().corners();
        let shores = outline::edges(&corners).map(|edge| edge.nearest_to(point));
        let by_distance = |a: &Vec2, b: &Vec2| a.distance(point).total_cmp(&b.distance(point));
        shores.chain(self.land.coast.nearest_shore(point)).min_by(by_distance).unwrap_or(point)
    }

    pub fn ship(&self, id: ShipId) -> &Ship {
        &self.ships[id.0]
    }

    pub fn body(&self, id: BodyId) -> &Body {
        &self.bodies[id.0]
    }

    pub fn joint(&self, id: JointId) -> &Joint {
        &self.joints[id.0]
    }

    pub fn ship_ids(&self) -> impl Iterator<Item = ShipId> + Clone + use<> {
        (0..self.ships.len()).map(ShipId)
    }

    /// The bodies that the map places.
    pub fn body_ids(&self) -> impl Iterator<Item = BodyId> + Clone + use<> {
        (0..self.placed_bodies).map(BodyId)
    }

    /// The bodies that the map places, and then the ships' kegs.
    pub fn body_and_keg_ids(&self) -> impl Iterator<Item = BodyId> + Clone + use<> {
        (0..self.bodies.len()).map(BodyId)
    }

    /// The ships, then the bodies that the map places.
    pub fn things(&self) -> impl Iterator<Item = Thing> + Clone + use<> {
        self.ship_ids().map(Thing::Ship).chain(self.body_ids().map(Thing::Body))
    }

    /// The ships that a team starts with.
    pub fn first_fleet(&self, team: TeamId) -> impl Iterator<Item = ShipId> + Clone + '_ {
        self.ship_ids().filter(move |&id| self.ship(id).first_team == team)
    }

    /// The teams that have ships.
    pub fn fleets(&self) -> impl Iterator<Item = TeamId> + Clone + use<> {
        (0..self.first_worths.len()).map(TeamId)
    }

    /// The ring that the goal is to hold or to reach.
    pub fn zone(&self) -> Option<Zone> {
        self.goal?.zone()
    }

    /// The ship or fort that the goal is about, which the chart marks with a star.
    pub fn starred(&self) -> Option<Thing> {
        self.goal?.subject()
    }

    /// With one fleet and no goal, a match never ends.
    pub fn is_free_sailing(&self) -> bool {
        self.first_worths.len() == 1 && self.goal.is_none()
    }

    /// Whether it is a ship or a fort.
    pub fn is_armed(&self, thing: Thing) -> bool {
        self.first_team(thing).is_some()
    }

    /// Whether it is a ship that is not there at the start.
    pub fn arrives_late(&self, thing: Thing) -> bool {
        thing.ship().is_some_and(|id| self.ship(id).arrives.is_some())
    }

    /// The ship that a thing acts for: herself, or the one that carried it as a keg.
    pub fn ship_behind(&self, thing: Thing) -> Option<ShipId> {
        match thing {
            Thing::Body(keg) => self.ship_ids().find(|&id| self.ship(id).kegs.contains(&keg)),
            _ => thing.ship(),
        }
    }

    /// What answers for the harm that a thing does: a keg's ship, or else the thing itself.
    pub fn culprit(&self, thing: Thing) -> Thing {
        self.ship_behind(thing).map_or(thing, Thing::Ship)
    }

    /// The most metres between the hulls across which a ship throws her grapnel.
    pub fn throw(&self, id: ShipId) -> f32 {
        self.rules.choices.grapnel.throw.max(self.ship(id).class.effects.harpoon)
    }

    pub fn battery(&self, thing: Thing) -> Option<Battery> {
        if let Thing::Ship(id) = thing {
            Some(self.ship(id).class.battery())
        } else {
            Some(self.fort(thing)?.battery)
        }
    }

    pub fn fort(&self, thing: Thing) -> Option<Fort> {
        if let Thing::Body(id) = thing { self.body(id).fort } else { None }
    }

    pub fn first_team(&self, thing: Thing) -> Option<TeamId> {
        if let Thing::Ship(id) = thing {
            Some(self.ship(id).first_team)
        } else {
            Some(self.fort(thing)?.team)
        }
    }

    /// The points of damage that wreck a ship or a fort.
    pub fn strength(&self, thing: Thing) -> Option<f32> {
        if let Thing::Ship(id) = thing {
            Some(self.ship(id).class.strength)
        } else {
            Some(self.fort(thing)?.strength)
        }
    }

    pub fn contains(&self, thing: Thing) -> bool {
        match thing {
            Thing::Ship(id) => id.0 < self.ships.len(),
            Thing::Body(id) => id.0 < self.bodies.len(),
            Thing::Land | Thing::Edge => true,
        }
    }

    pub fn find_thing(&self, name: &str) -> Checked<Thing> {
        self.things.find(name).copied()
    }

    pub fn find_ship(&self, name: &str) -> Checked<ShipId> {
        match self.things.get(name) {
            Some(&Thing::Ship(id)) => Ok(id),
            None if self.things.has(name) => Err(ValidationError::CONSEQUENCE),
            _ => {
                let ids = self.ships.iter().map(|ship| ship.id.as_str());
                Err(names::unknown_name(NameKind::Ship, name, ids).into())
            }
        }
    }

    /// Finds a ship or a fort by its id.
    pub fn find_armed(&self, name: &str) -> Checked<Thing> {
        match self.things.get(name) {
            Some(&thing) if self.is_armed(thing) => Ok(thing),
            None if self.things.has(name) => Err(ValidationError::CONSEQUENCE),
            _ => {
                let armed = self.things().filter(|&thing| self.is_armed(thing));
                let ids = armed.map(|thing| self.name_of(thing));
                Err(names::unknown_name(NameKind::ShipOrFort, name, ids).into())
            }
        }
    }

    pub fn find_team(&self, name: &str) -> Checked<TeamId> {
        self.team_ids.find(name).copied()
    }

    /// What reports call the thing.
    pub fn name_of(&self, thing: Thing) -> &str {
        match thing {
            Thing::Ship(id) => &self.ship(id).id,
            Thing::Body(id) => &self.body(id).id,
            Thing::Land => LAND,
            Thing::Edge => EDGE,
        }
    }

    pub fn build(&self, thing: Thing) -> &Build {
        match thing {
            Thing::Ship(id) => &self.ship(id).build,
            Thing::Body(id) => &self.body(id).build,
            Thing::Land | Thing::Edge => &self.land.build,
        }
    }

    pub fn mobility(&self, thing: Thing) -> Mobility {
        match thing {
            Thing::Ship(_) => Mobility::Dynamic,
            Thing::Body(id) => self.body(id).mobility,
            Thing::Land | Thing::Edge => Mobility::Static,
        }
    }

    pub fn start(&self, thing: Thing) -> Motion {
        match thing {
            Thing::Ship(id) => self.ship(id).start,
            Thing::Body(id) => self.body(id).start,
            Thing::Land | Thing::Edge => Motion::default(),
        }
    }
}
