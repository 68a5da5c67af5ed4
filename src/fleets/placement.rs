//! Two fair fleets, for a map that has none.

use crate::geometry::{Coast, Heading, Vec2, Waterways};
use crate::map::{BodyEntry, MapFile, Role, ShipEntry};
use crate::rules::Rules;
use crate::scenario::{Scenario, compile_with};
use crate::text::findings::NO_ROOM;
use crate::text::{Checked, ValidationError};

const NAMES: [[&str; 6]; 2] = [
    ["tern", "gannet", "petrel", "albatross", "skua", "fulmar"],
    ["kite", "harrier", "shrike", "condor", "merlin", "osprey"],
];
/// Metres between the fleets, from the best to the least.
const GAPS: [f32; 7] = [400.0, 310.0, 230.0, 160.0, 100.0, 60.0, 32.0];
/// Metres from any shore at which a ship has room. A flagship likes twice that, for her consorts.
const ROOMY: f32 = 55.0;
/// About how many places are tried for the middle of the fight.
const MIDDLES: usize = 900;
/// Metres of open water that a ship needs ahead of her to start under way: a turn's sailing.
pub const FIRST_RUN: f32 = 60.0;
/// Bodies that are kept clear of. A ship that starts on any further one is pushed off it.
const MOST_BODIES: usize = 256;
/// Metres of water on each side of a way that a frigate can use.
pub const FRIGATE_ROOM: f32 = 7.0;

/// What the ship at this place in the red (0) or the blue (1) fleet is called.
pub fn name(side: usize, place: usize) -> String {
    let (name, round) = (NAMES[side][place % NAMES[side].len()], place / NAMES[side].len());
    if round == 0 { name.to_owned() } else { format!("{name}-{}", round + 1) }
}

pub fn ship(side: usize, place: usize, class: &str, position: Vec2, heading: Heading) -> ShipEntry {
    ShipEntry {
        id: name(side, place),
        team: ["red", "blue"][side].to_owned(),
        class: class.to_owned(),
        position,
        heading,
        under_way: true,
        ..ShipEntry::default()
    }
}

pub fn has_sea_room(waterways: &Waterways, at: Vec2, heading: Heading) -> bool {
    waterways.is_clear(at, at + heading.direction() * FIRST_RUN, FRIGATE_ROOM)
}

pub struct Placed {
    pub ships: Vec<ShipEntry>,
    /// 0 if they have room to manoeuvre, and more the less they have.
    pub crowding: usize,
}

/// Compiles a map, with two fleets if it has no ships. Also gives their [`Placed::crowding`], or
/// nothing if they found no room.
pub fn launch(map: MapFile, rules: Rules) -> (Checked<Scenario>, Option<usize>) {
    let mut crowding = Some(0);
    let compiled = compile_with(map, rules, |map, coast| {
        if map.ships.is_empty() && map.check_size().is_ok() {
            let placed = place(map, coast);
            crowding = placed.as_ref().map(|placed| placed.crowding);
            map.ships = placed.ok_or_else(|| ValidationError::new(NO_ROOM))?.ships;
        }
        Ok(())
    });
    (compiled, crowding)
}

/// The same ships on each side, in the largest stretch of water, with open sea between them.
pub fn place(map: &MapFile, obstacles: &Coast) -> Option<Placed> {
    let waterways = &Waterways::fine(obstacles, map.size);
    let solid_reach = |body: &BodyEntry| {
        let solids = body
            .shapes
            .iter()
            .filter(|shape| shape.role == Role::Solid)
            .filter_map(|shape| shape.form().ok());
        solids
            .map(|form| form.bounds().reach())
            .reduce(f32::max)
            .map(|reach| (body.position, reach))
    };
    let bodies: &Vec<_> = &map.bodies.iter().filter_map(solid_reach).take(MOST_BODIES).collect();
    // From a squadron with sea room down to one sloop in a pond.
    let attempts = [
        (&["sloop", "brig", "sloop"][..], 3.0 * FRIGATE_ROOM, 30.0, 3),
        (&["sloop", "brig", "sloop"], FRIGATE_ROOM, 24.0, 4),
        (&["sloop", "sloop"], 4.0, 15.0, 5),
        (&["sloop"], 4.0, 12.5, GAPS.len()),
    ];
    attempts.into_iter().enumerate().find_map(|(attempt, (classes, room, berth, gaps))| {
        let roads =
            Roads { map, waterways, bodies, room, berth, sea: waterways.basins(room).largest() };
        let ships = roads.line_up(roads.stations(&GAPS[..gaps], classes.len() == 1)?, classes)?;
        Some(Placed { ships, crowding: attempt })
    })
}

/// The water in which fleets are placed.
struct Roads<'a> {
    map: &'a MapFile,
    waterways: &'a Waterways,
    /// The centre and the reach of each solid body.
    bodies: &'a [(Vec2, f32)],
    /// Metres of water on each side of the line between the fleets, and round each ship.
    room: f32,
    berth: f32,
    sea: Vec<Vec2>,
}

impl Roads<'_> {
    fn is_free(&self, at: Vec2) -> bool {
        self.waterways.clearance(at) >= self.berth
            && self.bodies.iter().all(|&(centre, reach)| centre.distance(at) > reach + self.berth)
    }

    /// Where the flagships start: in sight of each other, and as near as may be far apart, in roomy
    /// water, central, and across the wind so that neither has it. As a `last_resort`, any two berths will do.
    fn stations(&self, gaps: &[f32], last_resort: bool) -> Option<[Vec2; 2]> {
        let across = self.map.wind.in_turn(1).from.turned(90.0);
        let off_centre =
            |at: Vec2| (at.distance(self.map.size / 2.0) / self.map.size.length()).min(1.0);
        // A prime stride does not fall into step with the grid's rows.
        let stride = (self.sea.len() / MIDDLES..)
            .find(|&n| n > 0 && (2..n).take_while(|d| d * d <= n).all(|d| n % d != 0))?;
        let central = self.sea.iter().min_by(|a, b| off_centre(**a).total_cmp(&off_centre(**b)));
        let mut pairs = Vec::new();
        for &middle in self.sea.iter().step_by(stride).chain(central) {
            for (step, &gap) in
                (-5..=6_i8).flat_map(|step| gaps.iter().map(move |gap| (f32::from(step), gap)))
            {
                let reach = across.turned(15.0 * step).direction() * gap / 2.0;
                let ends = [middle - reach, middle + reach];
                let rooms = [ends[0], middle, ends[1]]
                    .map(|at| self.waterways.clearance(at).min(2.0 * ROOMY));
                if rooms[0].min(rooms[2]) >= self.berth {
                    let room =
                        (rooms[0].min(rooms[2]) / ROOMY).sqrt() + rooms[1].min(ROOMY) / ROOMY / 2.0;
                    pairs.push((
                        1.5 * room + gap / GAPS[0] - step.abs() / 8.0 - 2.0 * off_centre(middle),
                        ends,
                    ));
                }
            }
        }
        pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
        let is_open = |ends: &[Vec2; 2]| {
            ends.iter().all(|&at| self.is_free(at))
                && self.waterways.is_clear(ends[0], ends[1], self.room)
        };
        pairs.into_iter().map(|(_, ends)| ends).find(is_open).or_else(|| {
            let berths = self.sea.iter().copied().filter(|&at| last_resort && self.is_free(at));
            let furthest = |from: Vec2| {
                berths.clone().max_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))
            };
            let first = furthest(berths.clone().next()?)?;
            Some([
                first,
                furthest(first).filter(|second| second.distance(first) > 2.1 * self.berth)?,
            ])
        })
    }

    /// Consorts lie abreast of their flagship, or as near to that as has a clear way to the enemy's.
    fn line_up(&self, stations: [Vec2; 2], classes: &[&str]) -> Option<Vec<ShipEntry>> {
        let (spacing, abreast) =
            (2.1 * self.berth.min(24.0), (stations[1] - stations[0]).normalize().perp());
        let mut taken = stations.to_vec();
        for place in 1..classes.len() {
            for side in 0..2 {
                let (flagship, enemy) = (stations[side], stations[1 - side]);
                let wanted = flagship + abreast * spacing * if place == 1 { 1.2 } else { -1.2 };
                let is_near = |at: &Vec2| {
                    at.distance(flagship) < 3.0 * spacing
                        && at.distance(enemy) > 0.8 * flagship.distance(enemy)
                };
                let cost = |at: &Vec2| {
                    at.distance(wanted) - 0.8 * self.waterways.clearance(*at).min(ROOMY)
                };
                let mut near: Vec<_> = self
                    .sea
                    .iter()
                    .copied()
                    .chain([wanted])
                    .filter(is_near)
                    .map(|at| (cost(&at), at))
                    .collect();
                near.sort_by(|a, b| a.0.total_cmp(&b.0));
                let fits = |at: &Vec2| {
                    taken.iter().all(|other| other.distance(*at) >= spacing)
                        && self.is_free(*at)
                        && self.waterways.is_clear(*at, enemy, self.room.min(FRIGATE_ROOM))
                };
                taken.push(near.into_iter().map(|(_, at)| at).find(fits)?);
            }
        }
        let entry = |side: usize, place: usize| {
            let (at, opposite) = (taken[place * 2 + side], stations[1 - side]);
            let ways = [opposite - stations[side], opposite - at]
                .map(|way| Heading::along(way).degrees().round().into());
            let open = ways.into_iter().find(|&heading| has_sea_room(self.waterways, at, heading));
            ShipEntry {
                under_way: open.is_some(),
                ..ship(side, place, classes[place], at, open.unwrap_or(ways[1]))
            }
        };
        Some(
            (0..2)
                .flat_map(|side| (0..classes.len()).map(move |place| entry(side, place)))
                .collect(),
        )
    }
}
