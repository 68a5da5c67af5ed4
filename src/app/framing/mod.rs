//! What the camera should show of a fight, and the view that shows it.

mod fight;

use self::fight::Fight;
use super::camera::Camera;
use crate::game::Seating;
use crate::geometry::{Bounds, Vec2, vec2};
use crate::import::atlas::harbour_town;
use crate::scenario::{Scenario, ShipId};
use crate::sim::{Snapshot, TurnLog};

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
/// The selected ship's helm ring grows with the zoom.
const RING_ROOM: Room = Room { points: 62.0, metres: 26.0 };
/// Any other ship needs room for her hull and a word beside it.
const SHIP_ROOM: Room = Room { points: 20.0, metres: 12.0 };
const PATH_ROOM: Room = Room { points: 8.0, metres: 0.0 };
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

impl FramedPoint {
    /// A place with room for a ship that is not selected.
    fn ship(at: Vec2) -> Self {
        Self { at, room: SHIP_ROOM }
    }
}

/// Places that are shown together or not at all.
type Group = Vec<FramedPoint>;

/// What the camera should show.
pub struct Subject {
    /// The most important group comes first.
    groups: Vec<Group>,
    /// These come last, and are not worth a wider view than that out of a fight.
    onlookers: Vec<Group>,
    /// These are shown even if that takes a wider view than any other: the player's whole fleet as a
    /// battle opens, and a place that she is told to look at.
    worth_widening: Vec<FramedPoint>,
    closest_zoom: f32,
    /// The view is centred as near to this as the groups allow, in place of on them.
    preferred_centre: Option<Vec2>,
    /// If the closest view would leave out any of these places, the whole chart is shown instead.
    briefed: Vec<Vec2>,
    /// Whether any view is good enough that has the ship herself in it.
    spares_moves: bool,
}

impl Subject {
    /// Frames the fight about a ship, or about the nearest to her if she is out of it. `turns` are
    /// those to come.
    pub fn fight(scenario: &Scenario, state: &Snapshot, turns: &[TurnLog], ship: ShipId) -> Self {
        let fight = Fight::about(ship, scenario, state, turns);
        let is_opening = state.turn == 0;
        let is_fight_on = fight.engaged().next().is_some();
        let (groups, onlookers) = fight.action();
        let mut subject = Self {
            groups,
            onlookers,
            worth_widening: Vec::new(),
            closest_zoom: if is_fight_on { CLOSEST } else { CRUISING },
            preferred_centre: None,
            briefed: Vec::new(),
            spares_moves: false,
        };
        if is_opening || !is_fight_on {
            subject.groups.extend(fight.approach());
        }
        if is_opening {
            subject.add_opening(&fight);
        }
        subject
    }

    /// The first view of a battle has the player's whole fleet, the shores of a real harbour, and
    /// what a mission's briefing is about: the enemy and the goal.
    fn add_opening(&mut self, fight: &Fight<'_>) {
        let Fight { scenario, team, .. } = *fight;
        let ships = || fight.nearby.iter().filter(|one| one.thing.ship().is_some());
        for one in ships().filter(|one| one.team == team) {
            self.worth_widening.push(FramedPoint::ship(one.position));
        }
        if let Some(town) = harbour_town(&scenario.map) {
            self.groups.push(vec![FramedPoint { at: town, room: RING_ROOM }]);
            self.closest_zoom = OPENING;
            self.preferred_centre = Some(scenario.map.size / 2.0);
        }
        if Seating::is_offered_on(scenario) {
            self.briefed.extend(ships().find(|one| one.team != team).map(|one| one.position));
            self.briefed.extend(fight.place_of_starred());
        }
        if scenario.map.mission.is_some() {
            self.briefed.extend(fight.attackers().map(|one| one.position));
        }
    }

    /// With `spares_moves`, the view is left alone for as long as the ship herself stays in it.
    pub fn sparing_moves(self, spares_moves: bool) -> Self {
        Self { spares_moves, ..self }
    }

    /// Adds a place that matters next after the ship herself.
    pub fn with(mut self, place: Option<Vec2>) -> Self {
        if let Some(at) = place {
            let index = self.groups.len().min(1);
            self.groups.insert(index, vec![FramedPoint::ship(at)]);
        }
        self
    }

    /// Adds a place that the player is told to look at.
    pub fn with_beacon(mut self, place: Option<Vec2>) -> Self {
        self.worth_widening.extend(place.map(FramedPoint::ship));
        self.with(place)
    }

    /// Gives the places where the ship herself is, and where she goes.
    pub fn main_ship(&self) -> impl DoubleEndedIterator<Item = Vec2> + '_ {
        self.groups.iter().take(1).flatten().map(|point| point.at)
    }

    /// Finds the closest view of as many groups as can be had, and says whether `camera`'s is as
    /// good.
    pub fn view(&self, camera: &Camera) -> Option<(Camera, bool)> {
        let (shown, zoom) = self.what_fits(camera)?;
        let best = self.view_of(&shown, zoom, camera);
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
            self.main_ship().all(|at| clearance(camera, at) + 0.5 >= clearance(&best, at).min(0.0))
        } else {
            camera.zoom() >= best.zoom() * SLACK && shown.iter().all(is_in_old_view)
        };
        Some((best, is_old_view_as_good))
    }

    /// Takes each group in turn if it still fits, and gives their places and the zoom that holds them.
    fn what_fits(&self, camera: &Camera) -> Option<(Vec<FramedPoint>, f32)> {
        let room = room_of(camera);
        let mut zoom = self.closest_zoom;
        if self.preferred_centre.is_some() {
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
        let wanted = self.groups.iter().map(|group| (group, least_zoom));
        let onlookers = self.onlookers.iter().map(|group| (group, least_zoom.max(CRUISING)));
        for (group, least_zoom) in wanted.chain(onlookers) {
            let with_group = [&shown[..], group].concat();
            if let Some(fitting) = zoom_out_to_fit(&with_group, room, zoom, least_zoom) {
                shown = with_group;
                zoom = fitting;
            }
        }
        Some((shown, zoom))
    }

    /// Gives `camera` as it would be with these places in view at this zoom.
    fn view_of(&self, shown: &[FramedPoint], zoom: f32, camera: &Camera) -> Camera {
        let mut view = camera.clone();
        view.set_zoom(zoom);
        let needed = extent(shown, zoom);
        let spare = (room_of(camera) / zoom - needed.size()).max(Vec2::ZERO) / 2.0;
        let shift = self
            .preferred_centre
            .map_or(Vec2::ZERO, |at| (at - needed.centre()).clamp(-spare, spare));
        view.centre_on(needed.centre() + shift);
        // The view goes past the map's edge only for what would otherwise lie under a panel.
        for point in shown.iter().rev() {
            view.reveal(point.at, point.room.on_screen(zoom).min(SHIP_ROOM.on_screen(zoom)));
        }
        view
    }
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

/// The width and the height of a camera's clear room, in points.
fn room_of(camera: &Camera) -> Vec2 {
    vec2(camera.clear_room().width(), camera.clear_room().height())
}

/// How many points inside the clear room a place is. It is negative outside.
fn clearance(camera: &Camera, place: Vec2) -> f32 {
    -camera.clear_room().signed_distance_to_pos(camera.to_screen(place))
}
