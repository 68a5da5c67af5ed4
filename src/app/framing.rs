//! What the camera should show of a fight, and the view that shows it.

use super::camera::Camera;
use crate::geometry::{Bounds, Vec2, vec2};
use crate::scenario::{Scenario, ShipId, Thing};
use crate::sim::{Snapshot, Tick, TurnLog};

/// Points to a metre: the furthest out, and the closest in a fight and out of one.
const FURTHEST: f32 = 1.1;
const CLOSEST: f32 = 3.0;
pub const CRUISING: f32 = 2.0;
/// Beyond so many metres from the ship, a skirmish is shown whole or not at all.
const APART: f32 = 240.0;
/// Ships within so many metres of each other are of one skirmish.
const TOGETHER: f32 = 130.0;
/// Points at the left that are kept for the minimap.
const MINIMAP_ROOM: f32 = 90.0;
/// Points of room round a ship that may have a helm ring, round one with only a tag, and round a path.
const RING_ROOM: f32 = 132.0;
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
}

impl Subject {
    /// The fight about a ship, or about the nearest to her if she is out of it. `turns` are those to come.
    pub fn fight(scenario: &Scenario, state: &Snapshot, turns: &[TurnLog], ship: ShipId) -> Self {
        let at = |thing| state.motion(thing, scenario).position;
        let mut near: Vec<_> = state.fighting(scenario).collect();
        let team = state.owner(ship, scenario);
        near.sort_by_key(|&(thing, _)| {
            (thing != ship.into(), at(thing).distance(at(ship.into())) as u32)
        });
        near.truncate(NEAREST);
        let range = |thing: Thing| {
            let mortar = thing
                .ship()
                .and_then(|id| scenario.ship(id).class.mortar)
                .map_or(0.0, |mortar| mortar.range);
            scenario.battery(thing).map_or(0.0, |battery| battery.range).max(mortar)
        };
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
        let is_close = |one: &&(Thing, _)| at(one.0).distance(at(near[0].0)) < APART;
        let (close, mut far): (Vec<_>, Vec<_>) = engaged.iter().copied().partition(is_close);
        let starred = scenario.goal.and_then(|goal| goal.subject());
        let at_stake = near.iter().filter(|one| Some(one.0) == starred).find(is_close);
        let mut groups: Vec<_> =
            near.first().into_iter().chain(close).chain(at_stake).map(group).collect();
        while !far.is_empty() {
            let mut skirmish: Vec<&(Thing, _)> = vec![far.remove(0)];
            while let Some(next) = far.iter().position(|one| {
                skirmish.iter().any(|other| at(one.0).distance(at(other.0)) < TOGETHER)
            }) {
                skirmish.push(far.remove(next));
            }
            groups.push(skirmish.into_iter().flat_map(group).collect());
        }
        if engaged.is_empty() || state.turn == 0 {
            // On the way to a fight: her fleet, and what it has come for.
            groups.extend(near.iter().filter(|one| one.1 == team).map(group));
            groups.extend(starred.map(|thing| vec![(at(thing), TAG_ROOM)]));
            groups.extend(scenario.zone().map(|zone| {
                Bounds::around([zone.centre])
                    .grown(zone.radius)
                    .corners()
                    .map(|at| (at, PATH_ROOM))
                    .into()
            }));
            groups.extend(near.iter().filter(|one| one.1 != team).map(group));
        }
        Self { groups, closest: if engaged.is_empty() { CRUISING } else { CLOSEST } }
    }

    /// With a place that matters next after the ship herself.
    pub fn with(mut self, place: Option<Vec2>) -> Self {
        let index = self.groups.len().min(1);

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
        let least = camera.filling_zoom().max(FURTHEST).min(zoom);
        for group in &self.groups {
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
    let corners =
        |&(at, room): &Spot| [at - vec2(room + MINIMAP_ROOM, room) / zoom, at + room / zoom];
    Bounds::around(spots.iter().flat_map(corners))
}
