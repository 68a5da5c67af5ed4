//! Two fair fleets, for a map that has none.

use crate::geometry::{Coast, Heading, Vec2, Waterways};
use crate::map::{BodyEntry, MapFile, Role, ShipEntry};
use crate::text::{Checked, ValidationError};

const NAMES: [[&str; 6]; 2] = [
    ["tern", "gannet", "petrel", "albatross", "skua", "fulmar"],
    ["kite", "harrier", "shrike", "condor", "merlin", "osprey"],
];
/// Metres from the middle of the fight to each fleet, where there is room.
const HALF_GAP: f32 = 200.0;
/// Metres of open water that a ship needs ahead of her to start under way: a turn's sailing.
const FIRST_RUN: f32 = 60.0;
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

/// The same ships on each side, in the largest stretch of connected water, facing each other across
/// the wind so that neither has it.
pub fn place(map: &MapFile, obstacles: &Coast) -> Checked<Vec<ShipEntry>> {
    let waterways = Waterways::fine(obstacles, map.size);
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
    let bodies: Vec<_> = map.bodies.iter().filter_map(solid_reach).take(MOST_BODIES).collect();
    // From a squadron with sea room down to one sloop in a pond.
    let attempts = [
        (&["sloop", "brig", "sloop"][..], FRIGATE_ROOM, 24.0),
        (&["sloop", "sloop"], 4.0, 15.0),
        (&["sloop"], 4.0, 12.5),
    ];
    let placed = attempts.into_iter().find_map(|(classes, room, berth)| {
        let sea = waterways.basins(room).largest();
        let is_free = |at: Vec2| {
            waterways.clearance(at) >= berth
                && bodies.iter().all(|&(centre, reach)| centre.distance(at) > reach + berth)
        };
        let berths: Vec<_> = sea.into_iter().filter(|&at| is_free(at)).collect();
        line_up(map, &waterways, &berths, classes, berth * 2.1)
    });
    let size = map.size;
    placed.ok_or_else(|| ValidationError::new(format!(
        "the map has no ships, and at {size} m it has no open water with room for two; enlarge it, \
         as with --metres-per-tile or --width, choose less land with --solid, or widen its bbox"
    )))
}

fn line_up(
    map: &MapFile,
    waterways: &Waterways,
    berths: &[Vec2],
    classes: &[&str],
    spacing: f32,
) -> Option<Vec<ShipEntry>> {
    let nearest = |to: Vec2, taken: &[Vec2]| {
        let free =
            berths.iter().filter(|at| taken.iter().all(|other| other.distance(**at) >= spacing));
        let scored =
            free.map(|&at| (at.distance(to) - 1.5 * waterways.clearance(at).min(50.0), at));
        scored.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, at)| at)
    };
    let wind = map.wind.in_turn(1);
    let across = wind.from.turned(90.0).direction();
    let middle = nearest(map.size / 2.0, &[])?;
    let reach = across * HALF_GAP.min(0.38 * (across * map.size).length());
    let mut taken = Vec::new();
    for place in 0..classes.len() {
        for (side, station) in [middle - reach, middle + reach].into_iter().enumerate() {
            let abreast = wind.downwind() * spacing * [0.0, 1.2, -1.2][place];
            taken.push(nearest(
                taken.get(side).map_or(station, |&flagship| flagship + abreast),
                &taken,
            )?);
        }
    }
    let entry = |side: usize, place: usize| {
        let heading = Heading::along(taken[1 - side] - taken[side]).degrees().round().into();
        let at = taken[place * 2 + side];
        ShipEntry {
            under_way: has_sea_room(waterways, at, heading),
            ..ship(side, place, classes[place], at, heading)
        }
    };
    Some(
        (0..2)
            .flat_map(|side| (0..classes.len()).map(move |place| (side, place)))
            .map(|(side, place)| entry(side, place))
            .collect(),
    )
}
