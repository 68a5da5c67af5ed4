//! What the camera should show of a fight, and the view that shows it.

use super::camera::Camera;
use crate::game::Seating;
use crate::geometry::{Bounds, Vec2, vec2};
use crate::import::atlas::harbour_town;
use crate::scenario::{Scenario, ShipId, TeamId, Thing};
use crate::sim::{Snapshot, Tick, TurnLog};

/// The furthest zoom, in points to a metre.
const FURTHEST: f32 = 1.1;
/// The closest zoom in a fight.
const CLOSEST: f32 = 3.4;
/// The closest zoom out of a fight.
pub const CRUISING: f32 = 2.0;
/// The zoom of a first turn in a real harbour, which is wide so that the place is known by its shores.
const OPENING: f32 = 0.72;
/// A mission may open on its whole chart, if that takes no less than this zoom.
const LEAST_FOR_WHOLE_CHART: f32 = 0.6;
/// Beyond so many metres from the ship, a skirmish is shown whole or not at all.
const FAR_FROM_SHIP: f32 = 240.0;
/// The ship that the goal is about is shown if she is within so many metres, and there is room.
const GOAL_IN_SIGHT: f32 = 420.0;
/// Ships within so many metres of each other are of one skirmish.
const SKIRMISH_GAP: f32 = 130.0;
/// The selected ship's helm ring grows with the zoom.
const RING_ROOM: Room = Room { points: 62.0, metres: 26.0 };
/// Any other ship needs room for her hull and her health bar.
const SHIP_ROOM: Room = Room { points: 20.0, metres: 12.0 };
const PATH_ROOM: Room = Room { points: 8.0, metres: 0.0 };
/// A ship is engaged if an enemy is no more than this many metres beyond gunshot.
const BEYOND_GUNSHOT: f32 = 90.0;
/// Only so many of the nearest ships and forts are considered.
const MOST_CONSIDERED: usize = 40;
/// A view that holds everything is left alone, unless its zoom is less than this share of the best.
const SLACK: f32 = 0.85;

/// The room that a place needs round it. One part is fixed on screen, and the other on the map.
#[derive(Clone, Copy)]
struct Room {
    points: f32,
    metres: f32,
}

impl Room {
    fn on_screen(self, zoom: f32) -> f32 {
        self.points + self.metres * zoom
    }
}

/// A place that should be in view.
#[derive(Clone, Copy)]
struct FramedPoint {
    at: Vec2,
    room: Room,
}

/// What the camera should show.
pub struct Subject {
    /// Each group is shown whole or not at all. The most important comes first.
    groups: Vec<Vec<FramedPoint>>,
    /// These are shown even if that takes a wider view than any other: the player's whole fleet as a
    /// battle opens, and a place that she is told to look at.
    worth_widening: Vec<FramedPoint>,
    closest_zoom: f32,
    /// The view is centred as near to this as the groups allow, in place of on them.
    backdrop: Option<Vec2>,
    /// If the closest view would leave out any of these places, the whole chart is shown instead.
    briefed: Vec<Vec2>,
    /// Whether any view is good enough that has the ship herself in it.
    spares_moves: bool,
}

/// A ship or a fort that is still fighting.
#[derive(Clone, Copy)]
struct FramedFighter {
    thing: Thing,
    team: TeamId,
    position: Vec2,
}

impl Subject {
    /// Frames the fight about a ship, or about the nearest to her if she is out of it. `turns` are
    /// those to come.
    pub fn fight(scenario: &Scenario, state: &Snapshot, turns: &[TurnLog], ship: ShipId) -> Self {
        let nearby = nearest_fighters(scenario, state, ship);
        let team = state.owner(ship, scenario);
        let starred = scenario.goal.and_then(|goal| goal.subject());
        let points_of = |one: FramedFighter| {
            one.points(turns, if one.thing == nearby[0].thing { RING_ROOM } else { SHIP_ROOM })
        };
        let is_close =
            |one: &FramedFighter| one.position.distance(nearby[0].position) < FAR_FROM_SHIP;
        let engaged = nearby.iter().copied().filter(|one| one.is_engaged(&nearby, scenario));
        let (close, far): (Vec<_>, Vec<_>) = engaged.partition(is_close);
        let is_fight_on = !close.is_empty() || !far.is_empty();

        let mut groups = Vec::new();
        if let Some(&main) = nearby.first() {
            groups.push(points_of(main));
        }
        groups.extend(close.into_iter().map(points_of));
        let is_starred_and_near = |one: &&FramedFighter| {
            Some(one.thing) == starred && one.position.distance(nearby[0].position) < GOAL_IN_SIGHT
        };
        if let Some(&one) = nearby.iter().find(is_starred_and_near) {
            groups.push(points_of(one));
        }
        if let ([first, _], Some(main)) = (turns, nearby.first()) {
            // A ship that enters close by for the second turn is shown coming.
            for id in
                scenario.ship_ids().filter(|&id| !state.is_at_sea(id) && first.end.is_at_sea(id))
            {
                let at = first.end.ship(id).motion.position;
                if at.distance(main.position) < FAR_FROM_SHIP + BEYOND_GUNSHOT {
                    groups.push(vec![FramedPoint { at, room: SHIP_ROOM }]);
                }
            }
        }
        for skirmish in skirmishes(far) {
            groups.push(skirmish.into_iter().flat_map(points_of).collect());
        }
        if !is_fight_on || state.turn == 0 {
            // On the way to a fight, the view takes in her fleet and what it has come for.
            groups.extend(nearby.iter().copied().filter(|one| one.team == team).map(points_of));
            if let Some(thing) = starred {
                let at = state.motion(thing, scenario).position;
                groups.push(vec![FramedPoint { at, room: SHIP_ROOM }]);
            }
            if let Some(zone) = scenario.zone() {
                let corners = Bounds::around([zone.centre]).grown(zone.radius).corners();
                groups.push(corners.map(|at| FramedPoint { at, room: PATH_ROOM }).into());
            }
            groups.extend(nearby.iter().copied().filter(|one| one.team != team).map(points_of));
        }
        let mut closest_zoom = if is_fight_on { CLOSEST } else { CRUISING };
        let harbour = harbour_town(&scenario.map).filter(|_| state.turn == 0);
        if let Some(town) = harbour {
            groups.push(vec![FramedPoint { at: town, room: RING_ROOM }]);
            closest_zoom = OPENING;
        }
        let backdrop = harbour.map(|_| scenario.map.size / 2.0);
        let mut briefed = Vec::new();
        if state.turn == 0 && Seating::is_offered_on(scenario) {
            // The first view of a mission has what its briefing is about: the enemy and the goal.
            let enemy = nearby.iter().find(|one| one.team != team && one.thing.ship().is_some());
            briefed.extend(enemy.map(|one| one.position));
            briefed.extend(starred.map(|thing| state.motion(thing, scenario).position));
        }
        let mut worth_widening = Vec::new();
        if state.turn == 0 {
            for one in nearby.iter().filter(|one| one.team == team && one.thing.ship().is_some()) {
                worth_widening.push(FramedPoint { at: one.position, room: SHIP_ROOM });
            }
        }
        Self { groups, worth_widening, closest_zoom, backdrop, briefed, spares_moves: false }
    }

    /// With `spares_moves`, the view is left alone for as long as the ship herself stays in it.
    pub fn sparing_moves(self, spares_moves: bool) -> Self {
        Self { spares_moves, ..self }
    }

    /// Adds a place that matters next after the ship herself.
    pub fn with(mut self, place: Option<Vec2>) -> Self {
        if let Some(at) = place {
            let index = self.groups.len().min(1);
            self.groups.insert(index, vec![FramedPoint { at, room: SHIP_ROOM }]);
        }
        self
    }

    /// Adds a place that the player is told to look at.
    pub fn with_beacon(mut self, place: Option<Vec2>) -> Self {
        self.worth_widening.extend(place.map(|at| FramedPoint { at, room: SHIP_ROOM }));
        self.with(place)
    }

    /// Gives the places where the ship herself is, and where she goes.
    pub fn main_ship(&self) -> impl DoubleEndedIterator<Item = Vec2> + '_ {
        self.groups.iter().take(1).flatten().map(|point| point.at)
    }

    /// Finds the closest view of as many groups as can be had, and says whether `camera`'s is as
    /// good.
    pub fn view(&self, camera: &Camera) -> Option<(Camera, bool)> {
        let room = vec2(camera.clear_room().width(), camera.clear_room().height());
        let mut zoom = self.closest_zoom;
        if self.backdrop.is_some() {
            zoom = zoom.max(camera.filling_zoom());
        }
        let least_zoom = camera.filling_zoom().max(FURTHEST).min(zoom);
        let mut shown = self.groups.first()?.clone();
        let widened = [&shown[..], &self.worth_widening].concat();
        let widest = least_zoom.min(LEAST_FOR_WHOLE_CHART);
        if !self.worth_widening.is_empty()
            && let Some(fitting) = zoom_out_to_fit(&widened, room, zoom, widest)
        {
            shown = widened;
            zoom = fitting;
        }
        let least_zoom = least_zoom.min(zoom);
        for group in &self.groups {
            let with_group = [&shown[..], group].concat();
            if let Some(fitting) = zoom_out_to_fit(&with_group, room, zoom, least_zoom) {
                shown = with_group;
                zoom = fitting;
            }
        }
        let mut best = camera.clone();
        best.set_zoom(zoom);
        let needed = extent(&shown, zoom);
        let spare = (room / zoom - needed.size()).max(Vec2::ZERO) / 2.0;
        let lean =
            self.backdrop.map_or(Vec2::ZERO, |at| (at - needed.centre()).clamp(-spare, spare));
        best.centre_on(needed.centre() + lean);
        // The view goes past the map's edge only for what would otherwise lie under a panel.
        for point in shown.iter().rev() {
            best.reveal(point.at, point.room.on_screen(zoom).min(SHIP_ROOM.on_screen(zoom)));
        }
        let mut whole = camera.clone();
        whole.show_whole();
        let is_left_out = |&place: &Vec2| clearance(&best, place) < SHIP_ROOM.points;
        if self.briefed.iter().any(is_left_out) && whole.zoom() >= LEAST_FOR_WHOLE_CHART {
            let is_old_view_as_good = self.spares_moves || camera.zoom() == whole.zoom();
            return Some((whole, is_old_view_as_good));
        }

        // A little of each room may be spared, and so may what even the best view does not give.
        let is_in_old_view = |point: &FramedPoint| {
            let wanted = point.room.on_screen(camera.zoom()) * SLACK;
            clearance(camera, point.at) + 0.5 >= wanted.min(clearance(&best, point.at))
        };
        let is_old_view_as_good = if self.spares_moves {
            self.main_ship().all(|at| camera.view().contains(at))
        } else {
            camera.zoom() >= best.zoom() * SLACK && shown.iter().all(is_in_old_view)
        };
        Some((best, is_old_view_as_good))
    }
}

impl FramedFighter {
    /// Gives a ship's path and then her position, with this much room.
    fn points(self, turns: &[TurnLog], room: Room) -> Vec<FramedPoint> {
        let Thing::Ship(id) = self.thing else {
            return vec![FramedPoint { at: self.position, room: SHIP_ROOM }];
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

/// Zooms out in small steps until the points fit the room, and gives up below the `least` zoom.
fn zoom_out_to_fit(points: &[FramedPoint], room: Vec2, from: f32, least: f32) -> Option<f32> {
    let mut zoom = from;
    while zoom >= least {
        if extent(points, zoom).size().cmple(room / zoom).all() {
            return Some(zoom);
        }
        zoom *= 0.97;
    }
    None
}

/// The part of the map that the points and their room take up at a zoom.
fn extent(points: &[FramedPoint], zoom: f32) -> Bounds {
    let corners = |&FramedPoint { at, room }: &FramedPoint| {
        let metres = room.on_screen(zoom) / zoom;
        [at - metres, at + metres]
    };
    Bounds::around(points.iter().flat_map(corners))
}

/// How many points inside the clear room a place is. It is negative outside.
fn clearance(camera: &Camera, place: Vec2) -> f32 {
    -camera.clear_room().signed_distance_to_pos(camera.to_screen(place))
}
