//! A map and its rules, checked, with every name resolved.

use super::battle::Fort;
use super::body::{Body, Mobility};
use super::build::Build;
use super::colliders::GroupTable;
use super::definitions::Definitions;
use super::diagnostic::{ValidationError, ensure};
use super::goal::Goal;
use super::joint::Joint;
use super::land::Land;
use super::map::MapFile;
use super::names::{self, Register};
use super::rules::Rules;
use super::ship::Ship;
use super::things::{BodyId, ShipId, TeamId, Thing};
use super::tiled::Art;
use super::{fleets, placement};
use crate::geometry::{Bounds, Motion, Vec2, Waterways, outline};
use std::path::PathBuf;
use std::sync::OnceLock;

/// Everything about a match that is settled before the first turn.
#[derive(Debug)]
pub struct Scenario {
    pub map: MapFile,
    pub rules: Rules,
    pub groups: GroupTable,
    pub land: Land,
    pub ships: Vec<Ship>,
    /// The map's, then the ships' kegs.
    pub bodies: Vec<Body>,
    pub joints: Vec<Joint>,
    /// Those with ships, then those with only forts.
    pub teams: Vec<String>,
    /// What each team's ships cost together, for the teams that have ships.
    pub fleet_costs: Vec<f32>,
    pub goal: Option<Goal>,
    /// A Tiled map's pictures. A record does not keep them.
    pub art: Art,
    /// The other files that the map was made from.
    pub files: Vec<PathBuf>,
    pub(super) shot: Build,
    pub(super) waterways: OnceLock<Waterways>,
    /// Things that start inside another, the inner one first.
    pub nested: Vec<[Thing; 2]>,
    things: Register<Thing>,
    team_ids: Register<TeamId>,
}

/// The names of a map's things and teams, as they are met.
struct Roll {
    things: Register<Thing>,
    teams: Register<TeamId>,
}

impl Scenario {
    /// A fault's path leads into the map.
    pub fn new(mut map: MapFile, rules: Rules) -> Result<Self, ValidationError> {
        map.check_limits()?;
        let definitions = Definitions::new(&rules, &map)?;
        let land = Land::new(&map, &definitions)?;
        if map.ships.is_empty() {
            map.ships = fleets::place(&map, &land.coast)?;
        }
        let mut roll = Roll::new();
        let mut ships = each(&map.ships, "ships", |index, entry| {
            roll.enter(&entry.id, Thing::Ship(ShipId(index)))?;
            let ship = roll.team(&entry.team).and_then(|team| Ship::new(entry, team, &definitions));
            ship.map_err(|error| error.of(format!("ship \"{}\"", entry.id)))
        })?;
        let mut fleet_costs = vec![0.0; roll.teams.len()];
        ships.iter().for_each(|ship| fleet_costs[ship.team.0] += ship.class.cost);
        let mut bodies = each(&map.bodies, "bodies", |index, entry| {
            roll.enter(&entry.id, Thing::Body(BodyId(index)))?;
            let team = entry.fort.as_ref().map(|fort| roll.team(&fort.team)).transpose()?;
            Body::new(entry, team, &definitions)
                .map_err(|error| error.of(format!("body \"{}\"", entry.id)))
        })?;
        for ship in &mut ships {
            for number in 1..=ship.class.kegs {
                ship.kegs.push(BodyId(bodies.len()));
                bodies.push(Body::keg(
                    format!("{}'s keg {number}", ship.id),
                    rules.battle.keg,
                    &definitions,
                )?);
            }
        }
        let mut scenario = Self {
            shot: Build::shapeless(definitions.groups.find("shot")?, land.build.parts[0].material),
            land,
            fleet_costs,
            goal: None,
            art: Art::default(),
            files: Vec::new(),
            waterways: OnceLock::new(),
            groups: definitions.groups,
            ships,
            bodies,
            joints: Vec::new(),
            teams: roll.teams.names().map(str::to_owned).collect(),
            nested: Vec::new(),
            things: roll.things,
            team_ids: roll.teams,
            map,
            rules,
        };
        scenario.joints =
            each(&scenario.map.joints, "joints", |_, entry| Joint::new(entry, &scenario))?;
        let goal = scenario.map.goal.as_ref().map(|entry| Goal::new(entry, &scenario));
        scenario.goal = goal.transpose().map_err(|error| error.of("the goal").under("goal"))?;
        placement::check(&scenario)?;
        scenario.nested = placement::nested(&scenario)?;
        Ok(scenario)
    }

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

    pub fn ship_ids(&self) -> impl Iterator<Item = ShipId> + Clone + use<> {
        (0..self.ships.len()).map(ShipId)
    }

    /// Those that the map places.
    pub fn body_ids(&self) -> impl Iterator<Item = BodyId> + Clone + use<> {
        (0..self.map.bodies.len()).map(BodyId)
    }

    /// The ships, then the bodies that the map places.
    pub fn things(&self) -> impl Iterator<Item = Thing> + Clone + use<> {
        self.ship_ids().map(Thing::Ship).chain(self.body_ids().map(Thing::Body))
    }

    pub fn fleet(&self, team: TeamId) -> impl Iterator<Item = ShipId> + Clone + '_ {
        self.ship_ids().filter(move |&id| self.ship(id).team == team)
    }

    /// The teams that have ships.
    pub fn fleets(&self) -> impl Iterator<Item = TeamId> + Clone + use<> {
        (0..self.fleet_costs.len()).map(TeamId)
    }

    /// With one fleet and no goal, a match never ends.
    pub fn is_free_sailing(&self) -> bool {
        self.fleet_costs.len() == 1 && self.goal.is_none()
    }

    /// Hinged things do not collide. For this, all land and the map's edge are one thing.
    pub fn are_hinged(&self, things: [Thing; 2]) -> bool {
        let [a, b] = things.map(|thing| if thing.is_shore() { Thing::Land } else { thing });
        let mut hinges = self.joints.iter().filter(|joint| joint.rope.is_none());
        hinges.any(|joint| [[a, b], [b, a]].contains(&joint.ends.map(|end| end.0)))
    }

    pub fn battery(&self, thing: Thing) -> Option<super::Battery> {
        if let Thing::Ship(id) = thing {
            Some(self.ship(id).class.battery())
        } else {
            Some(self.fort(thing)?.battery)
        }
    }

    pub fn fort(&self, thing: Thing) -> Option<Fort> {
        if let Thing::Body(id) = thing { self.body(id).fort } else { None }
    }

    pub fn team_of(&self, thing: Thing) -> Option<TeamId> {
        if let Thing::Ship(id) = thing {
            Some(self.ship(id).team)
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

    pub fn find_thing(&self, name: &str) -> Result<Thing, ValidationError> {
        self.things.find(name).copied()
    }

    pub fn find_ship(&self, name: &str) -> Result<ShipId, ValidationError> {
        match self.things.get(name) {
            Some(&Thing::Ship(id)) => Ok(id),
            _ => Err(ValidationError::new(names::unknown(
                "ship",
                name,
                self.ships.iter().map(|ship| &*ship.id),
            ))),
        }
    }

    pub fn has_team(&self, name: &str) -> bool {
        self.team_ids.get(name).is_some()
    }

    pub fn find_team(&self, name: &str) -> Result<TeamId, ValidationError> {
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

const LAND: &str = "land";
const EDGE: &str = "edge";

impl Roll {
    fn new() -> Self {
        let mut things = Register::new("id");
        things.insert(LAND, Thing::Land);
        things.insert(EDGE, Thing::Edge);
        Self { things, teams: Register::new("team") }
    }

    fn enter(&mut self, id: &str, thing: Thing) -> Result<(), ValidationError> {
        let cause = match self.things.insert(id, thing) {
            _ if id.trim().is_empty() => "an id cannot be empty".to_owned(),
            Some(taken) if taken.is_shore() => format!("the id \"{id}\" is reserved"),
            Some(_) => format!("duplicate id \"{id}\": each must be different"),
            None => return Ok(()),
        };
        Err(ValidationError::new(cause).under("id"))
    }

    fn team(&mut self, name: &str) -> Result<TeamId, ValidationError> {
        if let Some(&id) = self.teams.get(name) {
            return Ok(id);
        }
        ensure!(!name.trim().is_empty(), "a team's name cannot be empty");
        ensure!(!names::same(name, "draw"), "the team name \"{name}\" is reserved");
        let id = TeamId(self.teams.len());
        self.teams.insert(name.trim(), id);
        Ok(id)
    }
}

/// Converts each entry of the map's list under `key`.
pub(super) fn each<E, T>(
    entries: &[E],
    key: &str,
    mut convert: impl FnMut(usize, &E) -> Result<T, ValidationError>,
) -> Result<Vec<T>, ValidationError> {
    let converted = entries.iter().enumerate();
    converted
        .map(|(index, entry)| convert(index, entry).map_err(|f| f.under(index).under(key)))
        .collect()
}
