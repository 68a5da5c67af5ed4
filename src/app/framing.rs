//! What the camera should show of a fight, and the view that shows it.

use super::camera::Camera;
use crate::geometry::{Bounds, Vec2};
use crate::scenario::{Scenario, ShipId, Thing};
use crate::sim::{Snapshot, Tick, TurnLog};

/// Points to a metre: the furthest out, and the closest in a fight and out of one.
const FURTHEST: f32 = 1.1;
const CLOSEST: f32 = 3.0;
pub const CRUISING: f32 = 2.0;
/// Unless the whole fight can be shown, a ship more than so many metres away is shown only if she
/// needs no less zoom than this.
const APART: f32 = 240.0;
const LEGIBLE: f32 = 1.5;
/// Points of room round a ship that may have a helm ring, round one with only a tag, and round a path.
const RING_ROOM: f32 = 125.0;
const TAG_ROOM: f32 = 56.0;
const PATH_ROOM: f32 = 20.0;
/// Metres beyond gunshot within which a ship is engaged.
const CLOSING: f32 = 90.0;
/// Only so many of the nearest ships and forts are considered.
const NEAREST: usize = 40;
/// A view that holds everything is left alone, unless it is this much further out than it need be.
const SLACK: f32 = 0.8;

/// A place, and the points of room that it needs on screen.
type Spot = (Vec2, f32);

pub struct Subject {
    /// Each is shown whole or not at all, the most important first.
    groups: Vec<Vec<Spot>>,
    closest: f32,
    /// How many of the groups are worth going all the way out for.
    vital: usize,
}

impl Subject {
    /// The fight about a ship, or about the nearest to her if she is out of it. `turns` are those to come.
    pub fn fight(scenario: &Scenario, state: &Snapshot, turns: &[TurnLog], ship: ShipId) -> Self {
        let at = |thing| state.motion(thing, scenario).position;
        let mut near: Vec<_> = state.fighting(scenario).collect();
        let team = scenario.ship(ship).team;
        near.sort_by_key(|&(thing, _)| {
            (thing != ship.into(), at(thing).distance(at(ship.into())) as u32)
        });
        near.truncate(NEAREST);
        let range = |thing| scenario.battery(thing).map_or(0.0, |battery| battery.range);
        let is_engaged = |&(thing, team): &(Thing, _)| {
            let mut enemies = near.iter().filter(|other| other.1 != team);
            enemies.any(|&(enemy, _)| {
                at(enemy).distance(at(thing)) < range(thing).max(range(enemy)) + CLOSING
            })
        };
        let group = |&(thing, side): &(Thing, _)| {
            let Thing::Ship(id) = thing else { return vec![(at(thing), TAG_ROOM)] };
            let path =
                turns.iter().flat_map(|log| log.tracks.path(id).step_by(Tick::LAST.index() / 2));
            let room = if thing == near[0].0 {
                RING_ROOM
            } else if side == team {
                (RING_ROOM + TAG_ROOM) / 2.0
            } else {
                TAG_ROOM
            };
            path.map(|pose| (pose.position, PATH_ROOM)).chain([(at(thing), room)]).collect()
        };
        let engaged: Vec<_> = near.iter().filter(|one| is_engaged(one)).collect();
        let mut groups: Vec<_> =
            near.first().into_iter().chain(engaged.iter().copied()).map(group).collect();
        if engaged.is_empty() {
            // On the way to a fight: her fleet, and where it is bound.
            groups.extend(near.iter().filter(|one| one.1 == team).map(group));
            groups.extend(scenario.goal.map(|goal| {
                Bounds::around([goal.centre])
                    .grown(goal.radius)
                    .corners()
                    .map(|at| (at, PATH_ROOM))
                    .into()
            }));
            groups.extend(near.iter().filter(|one| one.1 != team).map(group));
        }
        let is_close = |one: &&&(Thing, _)| at(one.0).distance(at(near[0].0)) < APART;
        let vital = if engaged.is_empty() {
            usize::MAX
        } else {
            1 + engaged.iter().filter(is_close).count()
        };
        Self { groups, vital, closest: if engaged.is_empty() { CRUISING } else { CLOSEST } }
    }

    /// With a place that matters next after the ship herself.
    pub fn with(mut self, place: Option<Vec2>) -> Self {
        let index = self.groups.len().min(1);
        self.vital = self.vital.saturating_add(place.iter().count());
        self.groups.splice(index..index, place.map(|place| vec![(place, TAG_ROOM)]));
        self
    }

    /// Where the ship herself is, and where she goes.
    pub fn lead(&self) -> impl DoubleEndedIterator<Item = Vec2> + '_ {
        self.groups.iter().take(1).flatten().map(|spot| spot.0)
    }

    /// The closest view of as many groups as can be had, and whether `camera` is as good.
    pub fn view(&self, camera: &Camera) -> Option<(Camera, bool)> {
        let size = Vec2::from(<[f32; 2]>::from(camera.viewport().size()));
        let (mut spots, mut zoom) = (self.groups.first()?.clone(), self.closest);
        let fits = |spots: &[Spot], zoom: f32| extent(spots, zoom).size().cmple(size / zoom).all();
        let vital =
            if fits(&self.groups.concat(), FURTHEST * 1.03) { usize::MAX } else { self.vital };
        for (index, group) in self.groups.iter().enumerate() {
            let least =
                camera.filling_zoom().max(if index < vital { FURTHEST } else { LEGIBLE }).min(zoom);
            let more = [&spots[..], group].concat();
            let mut zooms = std::iter::successors(Some(zoom), |zoom| Some(zoom * 0.97))
                .take_while(|&zoom| zoom >= least);
            if let Some(fitting) = zooms.find(|&zoom| fits(&more, zoom)) {
                (spots, zoom) = (more, fitting);
            }
        }
        let mut best = camera.clone();
        best.set_zoom(zoom);
        best.look_at(extent(&spots, zoom).centre());
        // Room that lies off the map can be had by no view, and a little may be spared.
        let needed = extent(&spots, camera.zoom() / SLACK);
        let holds = |corner: &Vec2| {
            camera.view().grown(0.5).contains(corner.clamp(best.view().min, best.view().max))
        };
        let is_as_good = camera.zoom() >= best.zoom() * SLACK && needed.corners().iter().all(holds);
        Some((best, is_as_good))
    }
}

fn extent(spots: &[Spot], zoom: f32) -> Bounds {
    Bounds::around(spots.iter().flat_map(|&(at, room)| [at - room / zoom, at + room / zoom]))
}
