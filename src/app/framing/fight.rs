//! Which ships and places of a fight are worth showing, in order.

use super::{FramedPoint, Group, PATH_ROOM, RING_ROOM, Room, SHIP_ROOM};
use crate::geometry::{Bounds, Vec2};
use crate::scenario::{Scenario, ShipId, TeamId, Thing};
use crate::sim::{Snapshot, Tick, TurnLog};

/// Beyond so many metres from the ship, a skirmish is shown whole or not at all.
const FAR_FROM_SHIP: f32 = 240.0;
/// The ship that the goal is about is shown if she is within so many metres, and there is room.
const GOAL_IN_SIGHT: f32 = 420.0;
/// Ships within so many metres of each other are of one skirmish.
const SKIRMISH_GAP: f32 = 130.0;
/// A ship is engaged if an enemy is no more than this many metres beyond gunshot.
const BEYOND_GUNSHOT: f32 = 90.0;
/// Only so many of the nearest ships and forts are considered.
const MOST_CONSIDERED: usize = 40;
/// There is a melee if some ship that gives or takes harm has so many others within so many metres.
const MELEE_NEIGHBOURS: usize = 2;
const MELEE_REACH: f32 = 70.0;

/// A ship or a fort that is still fighting.
#[derive(Clone, Copy)]
pub struct FramedFighter {
    pub thing: Thing,
    pub team: TeamId,
    pub position: Vec2,
}

/// What a view is chosen from.
pub struct Fight<'a> {
    pub scenario: &'a Scenario,
    state: &'a Snapshot,
    turns: &'a [TurnLog],
    pub team: TeamId,
    /// The main ship comes first, and then the others by their distance from her.
    pub nearby: Vec<FramedFighter>,
}

impl<'a> Fight<'a> {
    pub fn about(
        ship: ShipId,
        scenario: &'a Scenario,
        state: &'a Snapshot,
        turns: &'a [TurnLog],
    ) -> Self {
        let team = state.owner(ship, scenario);
        Self { scenario, state, turns, team, nearby: nearest_fighters(scenario, state, ship) }
    }

    /// The main ship and the fighting, from what is closest to her to what is farthest. In a melee,
    /// those who stand off and take no part are given apart.
    pub fn action(&self) -> (Vec<Group>, Vec<Group>) {
        let Some(&main) = self.nearby.first() else { return Default::default() };
        let distance = |at: Vec2| at.distance(main.position);
        let is_melee = self
            .nearby
            .iter()
            .any(|one| self.neighbours(one) >= MELEE_NEIGHBOURS && self.takes_part(one.thing));
        let looks_on = |one: &FramedFighter| {
            is_melee && self.neighbours(one) == 0 && !self.takes_part(one.thing)
        };
        let (onlookers, fighters): (Vec<_>, Vec<_>) = self.engaged().partition(looks_on);
        let (close, far): (Vec<_>, Vec<_>) =
            fighters.into_iter().partition(|one| distance(one.position) < FAR_FROM_SHIP);

        let mut groups = vec![self.points_of(main)];
        groups.extend(close.into_iter().map(|one| self.points_of(one)));
        if let Some(&starred) =
            self.nearby.iter().find(|one| Some(one.thing) == self.scenario.starred())
            && distance(starred.position) < GOAL_IN_SIGHT
        {
            groups.push(self.points_of(starred));
        }
        for at in self.places_of_arrivals() {
            if distance(at) < FAR_FROM_SHIP + BEYOND_GUNSHOT {
                groups.push(vec![FramedPoint::ship(at)]);
            }
        }
        for skirmish in skirmishes(far) {
            groups.push(skirmish.into_iter().flat_map(|one| self.points_of(one)).collect());
        }
        (groups, onlookers.into_iter().map(|one| self.points_of(one)).collect())
    }

    /// Those who harm the main ship in the turns to come.
    pub fn attackers(&self) -> impl Iterator<Item = FramedFighter> {
        let harms_her = |one: &FramedFighter| {
            self.harms().any(|harm| harm == [one.thing, self.nearby[0].thing])
        };
        self.nearby.iter().copied().filter(harms_her)
    }

    fn neighbours(&self, of: &FramedFighter) -> usize {
        let others = self.nearby.iter().filter(|other| other.thing != of.thing);
        others.filter(|other| other.position.distance(of.position) < MELEE_REACH).count()
    }

    fn takes_part(&self, thing: Thing) -> bool {
        self.harms().any(|pair| pair.contains(&thing))
    }

    /// Who harms whom in the turns to come.
    fn harms(&self) -> impl Iterator<Item = [Thing; 2]> {
        let events = self.turns.iter().flat_map(|turn| &turn.events);
        events.flat_map(|event| event.what.harms()).map(|(victim, _, by)| [by, victim])
    }

    /// On the way to a fight, the view takes in her fleet, what it has come for, and the enemy.
    pub fn approach(&self) -> Vec<Group> {
        let mut groups = Vec::new();
        for &friend in self.nearby.iter().filter(|one| one.team == self.team) {
            groups.push(self.points_of(friend));
        }
        if let Some(at) = self.place_of_starred() {
            groups.push(vec![FramedPoint::ship(at)]);
        }
        if let Some(zone) = self.scenario.zone() {
            let corners = Bounds::around([zone.centre]).grown(zone.radius).corners();
            groups.push(corners.map(|at| FramedPoint { at, room: PATH_ROOM }).into());
        }
        for &enemy in self.nearby.iter().filter(|one| one.team != self.team) {
            groups.push(self.points_of(enemy));
        }
        groups
    }

    pub fn engaged(&self) -> impl Iterator<Item = FramedFighter> {
        self.nearby.iter().copied().filter(|one| one.is_engaged(&self.nearby, self.scenario))
    }

    fn points_of(&self, one: FramedFighter) -> Group {
        let is_main = one.thing == self.nearby[0].thing;
        one.points(self.turns, if is_main { RING_ROOM } else { SHIP_ROOM })
    }

    pub fn place_of_starred(&self) -> Option<Vec2> {
        Some(self.state.motion(self.scenario.starred()?, self.scenario).position)
    }

    /// Where ships enter the map for the second of two turns.
    fn places_of_arrivals(&self) -> Vec<Vec2> {
        let [first, _] = self.turns else { return Vec::new() };
        let arrives = |&id: &ShipId| !self.state.is_at_sea(id) && first.end.is_at_sea(id);
        let arrivals = self.scenario.ship_ids().filter(arrives);
        arrivals.map(|id| first.end.ship(id).motion.position).collect()
    }
}

impl FramedFighter {
    /// Gives a ship's path and then her position, with this much room.
    fn points(self, turns: &[TurnLog], room: Room) -> Group {
        let Thing::Ship(id) = self.thing else {
            return vec![FramedPoint::ship(self.position)];
        };
        let mut points = Vec::new();
        for turn in turns {
            for pose in turn.tracks.path(id).step_by(Tick::LAST.index() / 2) {
                points.push(FramedPoint { at: pose.position, room: PATH_ROOM });
            }
        }
        points.push(FramedPoint { at: self.position, room });
        points
    }

    fn is_engaged(self, others: &[Self], scenario: &Scenario) -> bool {
        let mut enemies = others.iter().filter(|other| other.team != self.team);
        enemies.any(|enemy| {
            let gunshot = self.range(scenario).max(enemy.range(scenario));
            enemy.position.distance(self.position) < gunshot + BEYOND_GUNSHOT
        })
    }

    /// The metres that its guns or its mortar reach.
    fn range(self, scenario: &Scenario) -> f32 {
        let guns = scenario.battery(self.thing).map_or(0.0, |battery| battery.range);
        let mortar = self.thing.ship().and_then(|id| scenario.ship(id).class.mortar);
        guns.max(mortar.map_or(0.0, |mortar| mortar.range))
    }
}

/// Lists the ship herself if she is still fighting, and then the others by their distance from her.
fn nearest_fighters(scenario: &Scenario, state: &Snapshot, ship: ShipId) -> Vec<FramedFighter> {
    let ship = Thing::Ship(ship);
    let position = |thing: Thing| state.motion(thing, scenario).position;
    let fighter = |(thing, team)| FramedFighter { thing, team, position: position(thing) };
    let mut all: Vec<_> = state.fighting(scenario).map(fighter).collect();
    all.sort_by_key(|one| (one.thing != ship, one.position.distance(position(ship)) as u32));
    all.truncate(MOST_CONSIDERED);
    all
}

/// Splits fighters into groups, in each of which every member is near some other.
fn skirmishes(mut unsorted: Vec<FramedFighter>) -> Vec<Vec<FramedFighter>> {
    let belongs_to = |one: &FramedFighter, skirmish: &[FramedFighter]| {
        skirmish.iter().any(|other| one.position.distance(other.position) < SKIRMISH_GAP)
    };
    let mut skirmishes = Vec::new();
    while !unsorted.is_empty() {
        let mut skirmish = vec![unsorted.remove(0)];
        while let Some(next) = unsorted.iter().position(|one| belongs_to(one, &skirmish)) {
            skirmish.push(unsorted.remove(next));
        }
        skirmishes.push(skirmish);
    }
    skirmishes
}
