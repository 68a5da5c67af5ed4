//! Finding berths for ships that join a fleet, which itself stays as it is.

use super::placement::{FRIGATE_ROOM, MOST_BODIES, solid_circle};
use crate::geometry::{Heading, Pose, Segment, Vec2, Waterways, vec2};
use crate::map::{MapFile, Mobility, ShipEntry};
use crate::rules::ShipClass;
use crate::scenario::{Scenario, Ship, TeamId, compile};
use crate::text::Checked;

/// Berths are tried on a grid with cells of so many metres, for so many cells each way from the leader.
const CELL: f32 = 8.0;
const CELLS: i8 = 40;
/// A metre astern of the leader, and a metre ahead of her, is as bad as so many metres abreast.
const ASTERN: f32 = 2.5;
const AHEAD: f32 = 4.0;
/// A ship's first two turns take her no further than so many seconds at her listed speed.
const RUN_SECONDS: f32 = 7.0;
/// Metres of water that are left between a hull and the shore, or a drifting body.
const SEA_ROOM: f32 = 10.0;
/// Metres of water between the bow of one ship and the stern of another, however they lie.
const BETWEEN_SHIPS: f32 = 22.0;
/// The least metres between the first runs of two ships.
const BETWEEN_RUNS: f32 = 28.0;
/// A new ship is at least this share as far from each enemy, and from the goal, as her fleet is.
const NO_NEARER: f32 = 0.95;
/// Where the leader's heading has no room, she may start on these, in degrees from it.
const OTHER_HEADINGS: [f32; 4] = [20.0, -20.0, 40.0, -40.0];

impl Scenario {
    /// The map with a further ship of each of these classes, as far as they find room. They come last
    /// in its list of ships. There is no new map if none does.
    pub(super) fn with_ships_added(
        &self,
        team: TeamId,
        classes: &[&ShipClass],
    ) -> Checked<Option<Self>> {
        if classes.is_empty() {
            return Ok(None);
        }
        let Some(mut formation) = Formation::new(self, team) else { return Ok(None) };
        let mut spare_names = self.spare_names(team);
        let mut ships = self.map.ships.clone();
        for class in classes {
            let Some(berth) = formation.best_berth(class) else { continue };
            ships.push(ShipEntry {
                id: spare_names.next().unwrap_or_default(),
                team: self.teams[team.0].clone(),
                class: class.name.clone(),
                position: berth.position,
                heading: berth.heading,
                under_way: berth.run > 0.0 && formation.leader.under_way,
                ..ShipEntry::default()
            });
            formation.berths.push(berth);
        }
        if ships.len() == self.ships.len() {
            return Ok(None);
        }
        compile(MapFile { ships, ..self.map.clone() }, self.rules.clone()).map(Some)
    }
}

/// Where a ship starts, and the water that she needs.
#[derive(Clone, Copy)]
struct Berth {
    team: TeamId,
    position: Vec2,
    heading: Heading,
    length: f32,
    /// The metres that she may sail in her first two turns.
    run: f32,
}

impl Berth {
    fn new(team: TeamId, class: &ShipClass, position: Vec2, heading: Heading) -> Self {
        Self { team, position, heading, length: class.length, run: class.speed * RUN_SECONDS }
    }

    fn track(&self) -> Segment {
        Segment::new(self.position, self.position + self.heading.direction() * self.run)
    }

    fn is_clear_of(&self, other: &Self) -> bool {
        let [ours, theirs] = self.track().nearest_points(other.track());
        let room = self.length.midpoint(other.length) + BETWEEN_SHIPS;
        self.position.distance(other.position) >= room
            && ours.distance(theirs) >= BETWEEN_RUNS
            && self.track().crossing(other.track()).is_none()
    }
}

/// A fleet that ships are joining, and all that they must keep clear of.
struct Formation<'a> {
    /// The ship that is nearest to the middle of the fleet.
    leader: &'a Ship,
    waterways: Waterways,
    /// The places that are tried, the best first.
    places: Vec<Vec2>,
    /// The berths of every team's ships.
    berths: Vec<Berth>,
    /// The centre and the radius of each solid body that may move.
    drifting: Vec<(Vec2, f32)>,
}

impl<'a> Formation<'a> {
    fn new(scenario: &'a Scenario, team: TeamId) -> Option<Self> {
        let fleet: Vec<_> = scenario.first_fleet(team).map(|id| scenario.ship(id)).collect();
        let middle =
            fleet.iter().map(|ship| ship.start.position).sum::<Vec2>() / fleet.len() as f32;
        let off_middle = |ship: &Ship| ship.start.position.distance(middle);
        let leader =
            fleet.iter().copied().min_by(|a, b| off_middle(a).total_cmp(&off_middle(b)))?;

        let mut places = places_round(leader.start.pose());
        for point in points_to_keep_off(scenario, team) {
            let distances = fleet.iter().map(|ship| ship.start.position.distance(point));
            let least = NO_NEARER * distances.fold(f32::MAX, f32::min);
            places.retain(|at| at.distance(point) >= least);
        }
        let berth_of = |ship: &Ship| {
            Berth::new(ship.first_team, &ship.class, ship.start.position, ship.start.heading)
        };
        let loose = scenario.map.bodies.iter().filter(|body| body.motion != Mobility::Static);
        Some(Self {
            leader,
            waterways: Waterways::fine(&scenario.obstacles(), scenario.map.size),
            places,
            berths: scenario.ships.iter().map(berth_of).collect(),
            drifting: loose.filter_map(solid_circle).take(MOST_BODIES).collect(),
        })
    }

    /// A ship sails as the leader does, or else a little off that. At the worst she starts with no way on.
    fn best_berth(&self, class: &ShipClass) -> Option<Berth> {
        let on_heading = |at: Vec2, degrees: f32| {
            Berth::new(self.leader.first_team, class, at, self.leader.start.heading.turned(degrees))
        };
        let in_line = self.places.iter().map(|&at| on_heading(at, 0.0));
        let turned = self.places.iter().flat_map(|&at| OTHER_HEADINGS.map(|by| on_heading(at, by)));
        let stopped = in_line.clone().map(|berth| Berth { run: 0.0, ..berth });
        in_line.chain(turned).chain(stopped).find(|berth| self.has_room_for(berth))
    }

    fn has_room_for(&self, berth: &Berth) -> bool {
        let track = berth.track();
        let room = berth.length / 2.0 + SEA_ROOM;
        let is_clear_of_body =
            |&(centre, radius): &(Vec2, f32)| track.distance_to(centre) >= radius + room;
        let is_friend_in_sight = |other: &Berth| {
            other.team == berth.team
                && self.waterways.is_clear(berth.position, other.position, FRIGATE_ROOM)
        };
        self.waterways.clearance(berth.position) >= room
            && self.berths.iter().all(|other| berth.is_clear_of(other))
            && self.drifting.iter().all(is_clear_of_body)
            && self.waterways.is_clear(track.a, track.b, room)
            && self.berths.iter().any(is_friend_in_sight)
    }
}

/// The other teams' ships and forts, and the middle of the goal's ring.
fn points_to_keep_off(scenario: &Scenario, team: TeamId) -> Vec<Vec2> {
    let is_hostile = |&thing: &_| scenario.first_team(thing).is_some_and(|other| other != team);
    let hostile = scenario.things().filter(is_hostile).map(|thing| scenario.start(thing).position);
    hostile.chain(scenario.zone().map(|zone| zone.centre)).collect()
}

/// The points of a grid round a leader. The best come first, which make a line abreast and then a second rank.
fn places_round(leader: Pose) -> Vec<Vec2> {
    let mut offsets = Vec::new();
    for ahead in -CELLS..=CELLS {
        for abreast in -CELLS..=CELLS {
            offsets.push(vec2(ahead.into(), abreast.into()) * CELL);
        }
    }
    let cost = |offset: &Vec2| offset.y.abs() + (offset.x * AHEAD).max(-offset.x * ASTERN);
    offsets.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
    let on_map =
        |offset: Vec2| leader.position + leader.forward * offset.x + leader.starboard() * offset.y;
    offsets.into_iter().map(|offset| on_map(offset).round()).collect()
}
