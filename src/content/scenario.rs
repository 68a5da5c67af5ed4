//! A map and its rules, checked, with every name resolved.

use super::class::add_classes;
use super::limits::{self, within};
use super::map::ShipEntry;
use super::names::Register;
use super::{
    Fault, MapFile, Material, Rules, ShipClass, ShipId, TeamId, Thing, ensure, land, placement,
};
use crate::geometry::{Bounds, Coast, Motion, Vec2, outline};
use std::sync::Arc;

/// Everything about a match that is settled before the first turn.
#[derive(Debug)]
pub struct Scenario {
    pub map: MapFile,
    pub rules: Rules,
    pub coast: Coast,
    pub land_material: Material,
    pub ships: Vec<Ship>,
    pub teams: Vec<String>,
    ship_ids: Register<ShipId>,
    team_ids: Register<TeamId>,
}

#[derive(Debug)]
pub struct Ship {
    pub id: String,
    pub team: TeamId,
    pub class: Arc<ShipClass>,
    pub material: Material,
    pub start: Motion,
}

/// What a map's entries can refer to by name.
struct Definitions {
    classes: Register<Arc<ShipClass>>,
    materials: Register<Material>,
}

impl Scenario {
    /// A fault's path leads into the map.
    pub fn new(map: MapFile, rules: Rules) -> Result<Self, Fault> {
        check_limits(&map)?;
        let mut definitions = Definitions::of(&rules).map_err(|fault| fault.of("the rules"))?;
        add_classes(&mut definitions.classes, &map.classes)?;
        let mut scenario = Self {
            coast: land::merge_islands(&map.islands, map.size)?,
            land_material: *definitions.materials.find(&rules.sailing.land_material)?,
            ships: Vec::new(),
            teams: Vec::new(),
            ship_ids: Register::new("ship"),
            team_ids: Register::new("team"),
            map,
            rules,
        };
        for (index, entry) in scenario.map.ships.clone().iter().enumerate() {
            scenario.add_ship(entry, &definitions).map_err(|f| f.under(index).under("ships"))?;
        }
        placement::check(&scenario)?;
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
        shores.chain(self.coast.nearest_shore(point)).min_by(by_distance).unwrap_or(point)
    }

    pub fn ship(&self, id: ShipId) -> &Ship {
        &self.ships[id.0]
    }

    pub fn ship_ids(&self) -> impl Iterator<Item = ShipId> + Clone + use<> {
        (0..self.ships.len()).map(ShipId)
    }

    pub fn fleet(&self, team: TeamId) -> impl Iterator<Item = ShipId> + Clone + '_ {
        self.ship_ids().filter(move |&id| self.ship(id).team == team)
    }

    pub fn find_ship(&self, name: &str) -> Result<ShipId, Fault> {
        self.ship_ids.find(name).copied()
    }

    pub fn find_team(&self, name: &str) -> Result<TeamId, Fault> {
        self.team_ids.find(name).copied()
    }

    /// What reports call the thing.
    pub fn name_of(&self, thing: Thing) -> &str {
        match thing {
            Thing::Ship(id) => &self.ship(id).id,
            Thing::Land => "land",
            Thing::Edge => "edge",
        }
    }

    fn add_ship(&mut self, entry: &ShipEntry, definitions: &Definitions) -> Result<(), Fault> {
        self.check_id(&entry.id).map_err(|fault| fault.under("id"))?;
        let blame = |key| move |fault: Fault| fault.of(format!("ship \"{}\"", entry.id)).under(key);
        let class = definitions.classes.find(&entry.class).map_err(blame("class"))?.clone();
        let material = *definitions.materials.find(&class.material).map_err(blame("class"))?;
        let team = self.enlist(&entry.team).map_err(blame("team"))?;
        limits::check_velocity(entry.velocity).map_err(blame("velocity"))?;
        let ShipEntry { position, heading, velocity, .. } = *entry;
        // Adding zero turns -0 into 0, which is what a record's copy of the map will say.
        let start = Motion { position, heading, velocity: velocity + 0.0, spin: 0.0 };
        self.ship_ids.insert(&entry.id, ShipId(self.ships.len()));
        self.ships.push(Ship { id: entry.id.clone(), team, class, material, start });
        Ok(())
    }

    fn check_id(&self, id: &str) -> Result<(), Fault> {
        ensure!(!id.trim().is_empty(), "an id cannot be empty");
        let reserved = [Thing::Land, Thing::Edge].map(|thing| self.name_of(thing));
        ensure!(!reserved.contains(&&*super::names::folded(id)), "the id \"{id}\" is reserved");
        ensure!(self.ship_ids.get(id).is_none(), "duplicate id \"{id}\": each must be different");
        Ok(())
    }

    fn enlist(&mut self, team: &str) -> Result<TeamId, Fault> {
        if let Some(&id) = self.team_ids.get(team) {
            return Ok(id);
        }
        ensure!(!team.trim().is_empty(), "a team's name cannot be empty");
        ensure!(!super::names::same(team, "draw"), "the team name \"{team}\" is reserved");
        let id = TeamId(self.team_ids.len());
        self.team_ids.insert(team, id);
        self.teams.push(team.to_owned());
        Ok(id)
    }
}

impl Definitions {
    fn of(rules: &Rules) -> Result<Self, Fault> {
        rules.sailing.check()?;
        let mut materials = Register::new("material");
        for (name, material) in &rules.materials {
            material.check().map_err(|fault| fault.of(format!("material \"{name}\"")))?;
            materials.insert(name, *material);
        }
        let mut classes = Register::new("class");
        add_classes(&mut classes, &rules.classes)?;
        Ok(Self { classes, materials })
    }
}

fn check_limits(map: &MapFile) -> Result<(), Fault> {
    let size = |cause: String| Err(Fault::new(cause).under("size"));
    if map.size.max_element() > limits::MAP_SIDE {
        let limit = limits::MAP_SIDE / 1000.0;
        return size(format!("the size {} is past the limit of {limit} km a side", map.size));
    }
    if map.size.min_element() < 1.0 {
        return size(format!("the size {} must be at least 1 m a side", map.size));
    }
    within("speed", map.wind.speed, 0.0..=100.0).map_err(|fault| fault.of("wind").under("wind"))?;
    if map.ships.is_empty() {
        return Err(Fault::new("a map needs at least one ship").under("ships"));
    }
    limits::at_most(map.ships.len(), limits::SHIPS, "ships").map_err(|f| f.under("ships"))?;
    let rings = map.islands.iter().flat_map(|island| island.holes.iter().chain([&island.outline]));
    limits::at_most(rings.map(Vec::len).sum(), limits::OUTLINE_POINTS, "outline points")
        .map_err(|fault| fault.under("islands"))
}
