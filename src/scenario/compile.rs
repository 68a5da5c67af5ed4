//! From a map to a scenario. Whatever has a problem is noted and left out, and the rest is checked
//! without it.

use super::body::Body;
use super::build::Build;
use super::compiled::Scenario;
use super::crowding;
use super::definitions::Definitions;
use super::land::Land;
use super::placement;
use super::ship::Ship;
use super::things::{BodyId, Goal, Joint, SecondAim, ShipId, TeamId, Thing};
use crate::geometry::Coast;
use crate::map::{BodyEntry, EDGE, LAND, MapFile, ShipEntry};
use crate::rules::Rules;
use crate::text::defect::{Defect, NameKind, ProblemSubject};
use crate::text::names::{self, Register};
use crate::text::{Check, Checked, Problem, Problems, require};
use std::collections::BTreeMap;

/// Gives the scenario, or every problem of the map, each with a path that leads into it.
pub fn compile(map: MapFile, rules: Rules) -> Checked<Scenario> {
    compile_with(map, rules, |_, _| Ok(()))
}

/// Lets `complete` add to the map once its land is known, which is costly to work out twice.
pub fn compile_with(
    map: MapFile,
    rules: Rules,
    complete: impl FnOnce(&mut MapFile, &Coast) -> Checked,
) -> Checked<Scenario> {
    map.check_counts()?;
    crowding::check_holes(&map)?;
    compile_whole(crowding::check, map, rules, complete)
}

/// A map on which turns have been played is not refused for the work that they take.
pub fn compile_played(map: MapFile, rules: Rules) -> Checked<Scenario> {
    map.check_counts()?;
    compile_whole(|_| Ok(()), map, rules, |_, _| Ok(()))
}

/// Unlike a sketch, this fails on any problem. `check_work` may refuse a map as too slow to play.
fn compile_whole(
    check_work: fn(&Scenario) -> Checked,
    map: MapFile,
    rules: Rules,
    complete: impl FnOnce(&mut MapFile, &Coast) -> Checked,
) -> Checked<Scenario> {
    let mut problems = Problems::default();
    let assembled = assemble(map, rules, None, complete, &mut problems);
    let mut scenario = assembled.also(problems.finish())?;
    require(!scenario.ships.is_empty(), Defect::NoShips)?;
    check_work(&scenario)?;
    scenario.nested = placement::nested(&scenario)?;
    Ok(scenario)
}

/// A map that is being made. It can be drawn whatever its problems, and played only without any.
pub struct Sketch {
    pub scenario: Scenario,
    pub problems: Vec<Problem>,
}

/// Compiles what it can of a map, which need have no ships. If `land` is given, the map's islands
/// are not looked at.
pub fn sketch(map: MapFile, rules: Rules, land: Option<Land>) -> Checked<Sketch> {
    map.check_counts()?;
    crowding::check_holes(&map)?;
    let mut problems = Problems::default();
    let mut scenario = assemble(map, rules, land, |_, _| Ok(()), &mut problems)?;
    problems.note(crowding::check_stacks(&scenario));
    scenario.nested = problems.note(placement::nested(&scenario)).unwrap_or_default();
    let problems = match problems.finish() {
        Ok(()) => Vec::new(),
        Err(error) => error.into_problems(),
    };
    Ok(Sketch { scenario, problems })
}

/// The scenario is sound only if no problem is noted. This fails only where checking cannot go on.
fn assemble(
    mut map: MapFile,
    rules: Rules,
    land: Option<Land>,
    complete: impl FnOnce(&mut MapFile, &Coast) -> Checked,
    problems: &mut Problems,
) -> Checked<Scenario> {
    problems.note(map.check_values());
    let definitions = Definitions::new(&rules, &map, problems)?;
    let land = match land {
        Some(land) => land,
        None => Land::new(&map, &definitions, problems)?,
    };
    complete(&mut map, &land.coast)?;
    let mut named = Names::new(problems);
    let mut ships = named.ships(&map.ships, &definitions);
    let mut first_worths = vec![0.0; named.teams.len().max(1)];
    for ship in &ships {
        first_worths[ship.first_team.0] += ship.class.cost * (1.0 - ship.old_harm.hull);
    }
    let mut bodies = named.bodies(&map.bodies, &definitions);
    let Names { things, teams, places, .. } = named;
    let placed_bodies = bodies.len();
    for ship in &mut ships {
        for number in 1..=ship.class.kegs {
            ship.kegs.push(BodyId(bodies.len()));
            let name = format!("{}'s keg {number}", ship.id);
            if let Some(keg) = problems.note(Body::keg(name, rules.battle.keg, &definitions)) {
                bodies.push(keg);
            }
        }
    }
    let mut scenario = Scenario {
        shot: Build::shapeless(definitions.groups.find("shot")?, land.build.parts[0].material),
        groups: definitions.groups,
        classes: definitions.classes,
        teams: teams.names().map(str::to_owned).collect(),
        team_ids: teams,
        goal: None,
        second_aim: None,
        joints: Vec::new(),
        nested: Vec::new(),
        land,
        first_worths,
        ships,
        bodies,
        placed_bodies,
        things,
        map,
        rules,
    };
    if scenario.map.check_size().is_ok() {
        problems.note(placement::check(&scenario, |thing| places[&thing]));
    }
    scenario.joints = compile_joints(&scenario, problems);
    if let Some(entry) = &scenario.map.goal {
        let goal = Goal::new(entry, &scenario).about(&ProblemSubject::Goal);
        scenario.goal = problems.note(goal.under("goal"));
    }
    if let Some(entry) = &scenario.map.second_aim {
        let aim = SecondAim::new(entry, &scenario).about(&ProblemSubject::SecondAim);
        scenario.second_aim = problems.note(aim.under("second_aim"));
    }
    Ok(scenario)
}

fn compile_joints(scenario: &Scenario, problems: &mut Problems) -> Vec<Joint> {
    let mut joints = Vec::new();
    for (index, entry) in scenario.map.joints.iter().enumerate() {
        let subject = ProblemSubject::Joint { between: entry.between.clone() };
        let joint = Joint::new(entry, scenario).about(&subject);
        if let Some(joint) = problems.note(joint.under(index).under("joints")) {
            joints.push(joint);
        }
    }
    joints
}

/// The names of a map's things and teams, as they are met.
struct Names<'a> {
    things: Register<Thing>,
    teams: Register<TeamId>,
    /// Each thing's index in its list of the map. It differs from its number once one is left out.
    places: BTreeMap<Thing, usize>,
    problems: &'a mut Problems,
}

impl<'a> Names<'a> {
    fn new(problems: &'a mut Problems) -> Self {
        let mut things = Register::of(NameKind::Id);
        things.insert(LAND, Thing::Land);
        things.insert(EDGE, Thing::Edge);
        Self { things, teams: Register::of(NameKind::Team), places: BTreeMap::new(), problems }
    }

    fn ships(&mut self, entries: &[ShipEntry], definitions: &Definitions) -> Vec<Ship> {
        let mut ships = Vec::new();
        for (place, entry) in entries.iter().enumerate() {
            let team = self.team(&entry.team).under("team");
            let ship = Ship::new(entry, team.clone().unwrap_or(TeamId(0)), definitions).also(team);
            let ship = ship.about(&ProblemSubject::Ship(entry.id.clone()));
            if let Some(ship) = self.enter(&entry.id, ShipId(ships.len()).into(), place, ship) {
                ships.push(ship);
            }
        }
        ships
    }

    fn bodies(&mut self, entries: &[BodyEntry], definitions: &Definitions) -> Vec<Body> {
        let mut bodies = Vec::new();
        for (place, entry) in entries.iter().enumerate() {
            let team = entry.fort.as_ref().map(|fort| self.team(&fort.team)).transpose();
            let body = Body::new(entry, team.clone().unwrap_or(None), definitions);
            let body = body.also(team.under("fort")).about(&ProblemSubject::Body(entry.id.clone()));
            if let Some(body) = self.enter(&entry.id, BodyId(bodies.len()).into(), place, body) {
                bodies.push(body);
            }
        }
        bodies
    }

    /// Takes a thing's id, and gives the thing back if it is sound.
    fn enter<T>(&mut self, id: &str, thing: Thing, place: usize, made: Checked<T>) -> Option<T> {
        let list = if matches!(thing, Thing::Ship(_)) { "ships" } else { "bodies" };
        let id_check = self.check_id(id).under("id").under(place).under(list);
        if self.problems.note(id_check).is_some() {
            self.things.insert(id, made.is_ok().then_some(thing));
        }
        self.places.insert(thing, place);
        self.problems.note(made.under(place).under(list))
    }

    fn check_id(&self, id: &str) -> Checked {
        require(!id.trim().is_empty(), Defect::EmptyId)?;
        let is_reserved = self.things.get(id).is_some_and(|thing| thing.is_shore());
        require(!is_reserved, Defect::ReservedId(id.to_owned()))?;
        require(!self.things.has(id), Defect::DuplicateId(id.to_owned()))
    }

    fn team(&mut self, name: &str) -> Checked<TeamId> {
        require(!name.trim().is_empty(), Defect::EmptyTeam)?;
        require(!names::same(name, MapFile::NOBODY), Defect::ReservedTeam(name.to_owned()))?;
        let id = self.teams.get(name).copied().unwrap_or(TeamId(self.teams.len()));
        self.teams.insert(name.trim(), id);
        Ok(id)
    }
}
