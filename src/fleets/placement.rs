//! Two fair fleets, for a map that has none.

use super::ship_names::ship_id;
use crate::geometry::{Coast, Heading, Vec2, Waterways};
use crate::map::{BodyEntry, MapFile, Role, ShipEntry};
use crate::rules::Rules;
use crate::scenario::{Scenario, compile_with};
use crate::text::findings::NO_ROOM;
use crate::text::{Checked, ValidationError};

/// The metres between the fleets that are tried, from the best to the least.
const GAPS: [f32; 7] = [400.0, 310.0, 230.0, 160.0, 100.0, 60.0, 32.0];
/// Metres from any shore at which a ship has room. A flagship likes twice that, for her consorts.
const ROOMY: f32 = 55.0;
/// A fight that is this share of the map's width from its port is as ill placed as one that is a whole
/// map off centre.
const FAR_FROM_PORT: f32 = 0.4;
/// Off a port, a flagship is ill placed within this share of the map's width from its edge.
const EDGE_ROOM: f32 = 0.12;
/// About how many places are tried for the middle of the fight.
const MIDDLES: usize = 900;
/// Metres of open water that a ship needs ahead of her to start under way: a turn's sailing.
pub const FIRST_RUN: f32 = 60.0;
/// If she can be, she is headed so as to have open water for all of her first forecast.
const FORECAST_RUN: f32 = 2.5 * FIRST_RUN;
/// Only so many bodies are kept clear of. A ship that starts on any further one is pushed off it.
pub(super) const MOST_BODIES: usize = 256;
/// Metres of water on each side of a way that a frigate can use.
pub const FRIGATE_ROOM: f32 = 7.0;

/// The fleets that are tried, from a squadron with sea room down to one sloop in a pond.
const FLEET_PLANS: [FleetPlan; 4] = [
    FleetPlan {
        classes: &["sloop", "brig", "sloop"],
        channel: 3.0 * FRIGATE_ROOM,
        berth: 30.0,
        gaps: 3,
    },
    FleetPlan { classes: &["sloop", "brig", "sloop"], channel: FRIGATE_ROOM, berth: 24.0, gaps: 4 },
    FleetPlan { classes: &["sloop", "sloop"], channel: 4.0, berth: 15.0, gaps: 5 },
    FleetPlan { classes: &["sloop"], channel: 4.0, berth: 12.5, gaps: GAPS.len() },
];

/// A fleet for each side, and the room that it needs.
#[derive(Clone, Copy)]
struct FleetPlan {
    /// The ships' classes, with the flagship's first.
    classes: &'static [&'static str],
    /// Metres of water on each side of the line between the fleets.
    channel: f32,
    /// Metres of water round each ship.
    berth: f32,
    /// How many of the [`GAPS`] will do.
    gaps: usize,
}

/// The entry of a ship that is under way, at this place in the red (0) or the blue (1) fleet.
pub fn ship(side: usize, place: usize, class: &str, position: Vec2, heading: Heading) -> ShipEntry {
    ShipEntry {
        id: ship_id(side, place),
        team: ["red", "blue"][side].to_owned(),
        class: class.to_owned(),
        position,
        heading,
        under_way: true,
        ..ShipEntry::default()
    }
}

/// Whether a ship has open water ahead for so many metres.
pub fn has_sea_room(waterways: &Waterways, at: Vec2, heading: Heading, metres: f32) -> bool {
    waterways.is_clear(at, at + heading.direction() * metres, FRIGATE_ROOM)
}

struct PlacedFleets {
    ships: Vec<ShipEntry>,
    /// The index of their plan in [`FLEET_PLANS`].
    crowding: usize,
}

/// Compiles a map, with two fleets if it has no ships. Also gives their crowding, which is 0 if they
/// have room to manoeuvre and more the less room they have, or `None` if they found no room at all.
pub fn compile_with_fleets(map: MapFile, rules: Rules) -> (Checked<Scenario>, Option<usize>) {
    compile_with_fleets_off(None, map, rules)
}

/// Works like [`compile_with_fleets`], except that the fleets meet as near as they can to a `port`.
pub fn compile_with_fleets_off(
    port: Option<Vec2>,
    map: MapFile,
    rules: Rules,
) -> (Checked<Scenario>, Option<usize>) {
    let mut crowding = Some(0);
    let compiled = compile_with(map, rules, |map, coast| {
        if map.ships.is_empty() && map.check_size().is_ok() {
            let placed = place_fleets(map, coast, port);
            crowding = placed.as_ref().map(|placed| placed.crowding);
            map.ships = placed.ok_or_else(|| ValidationError::new(NO_ROOM))?.ships;
            map.name_placed_fleets();
        }
        Ok(())
    });
    (compiled, crowding)
}

/// Places the same ships on each side, with open sea between them. They lie in the port's stretch of
/// water, or else in the largest.
fn place_fleets(map: &MapFile, obstacles: &Coast, port: Option<Vec2>) -> Option<PlacedFleets> {
    let waterways = &Waterways::fine(obstacles, map.size);
    let bodies: &Vec<_> = &map.bodies.iter().filter_map(solid_circle).take(MOST_BODIES).collect();
    for (crowding, plan) in FLEET_PLANS.into_iter().enumerate() {
        let basins = waterways.basins(plan.channel);
        for sea in port.map(|port| basins.beside(port)).into_iter().chain([basins.largest()]) {
            let search = BerthSearch { map, waterways, bodies, plan, port, sea };
            if let Some(flagships) = search.flagship_berths()
                && let Some(ships) = search.fleets_round(flagships)
            {
                return Some(PlacedFleets { ships, crowding });
            }
        }
    }
    None
}

/// The centre and the radius of a circle round a body's solid shapes, if it has any.
pub(super) fn solid_circle(body: &BodyEntry) -> Option<(Vec2, f32)> {
    let solids = body.shapes.iter().filter(|shape| shape.role == Role::Solid);
    let forms = solids.filter_map(|shape| shape.form().ok());
    let radius = forms.map(|form| form.bounds().reach()).reduce(f32::max)?;
    Some((body.position, radius))
}

/// The search for the places at which one plan's ships start.
struct BerthSearch<'a> {
    map: &'a MapFile,
    waterways: &'a Waterways,
    /// The centre and the radius of each solid body.
    bodies: &'a [(Vec2, f32)],
    plan: FleetPlan,
    port: Option<Vec2>,
    /// The points of a grid that lie in the fleets' stretch of water.
    sea: Vec<Vec2>,
}

impl BerthSearch<'_> {
    fn is_free(&self, at: Vec2) -> bool {
        let berth = self.plan.berth;
        self.waterways.clearance(at) >= berth
            && self.bodies.iter().all(|&(centre, radius)| centre.distance(at) > radius + berth)
    }

    /// How far a point is from where the fight should be. That is the port, or else the middle of the
    /// map, from which it is measured as a share of the map's diagonal.
    fn off_centre(&self, at: Vec2) -> f32 {
        match self.port {
            Some(port) => at.distance(port) / (FAR_FROM_PORT * self.map.size.x),
            None => (at.distance(self.map.size / 2.0) / self.map.size.length()).min(1.0),
        }
    }

    /// From 0 to 1, how nearly a flagship lies on the edge of a port's map, where the sea is cut off.
    fn nearness_to_edge(&self, flagships: [Vec2; 2]) -> f32 {
        if self.port.is_none() {
            return 0.0;
        }
        let [red, blue] = flagships.map(|at| at.min(self.map.size - at).min_element());
        (1.0 - red.min(blue) / (EDGE_ROOM * self.map.size.x)).max(0.0)
    }

    /// Where the flagships start, which is in sight of each other. For lone ships, any two berths
    /// will do as a last resort.
    fn flagship_berths(&self) -> Option<[Vec2; 2]> {
        let is_open = |&[red, blue]: &[Vec2; 2]| {
            self.is_free(red)
                && self.is_free(blue)
                && self.waterways.is_clear(red, blue, self.plan.channel)
        };
        let in_sight = self.ranked_pairs().find(is_open);
        if in_sight.is_none() && self.plan.classes.len() == 1 {
            return self.furthest_berths();
        }
        in_sight
    }

    /// Pairs of places for the flagships, the best first. A pair is better for being far apart, in
    /// roomy water, central, and across the wind so that neither side has it.
    fn ranked_pairs(&self) -> impl Iterator<Item = [Vec2; 2]> {
        let across_wind = self.map.wind.in_turn(1).from.turned(90.0);
        // A prime stride does not fall into step with the grid's rows.
        let stride = prime_from(self.sea.len() / MIDDLES);
        let central =
            self.sea.iter().min_by(|a, b| self.off_centre(**a).total_cmp(&self.off_centre(**b)));
        // A port draws the fleets in, and would otherwise start them within gunshot.
        let gap_weight = if self.port.is_some() { 2.2 } else { 1.0 };
        let mut pairs = Vec::new();
        for &middle in self.sea.iter().step_by(stride).chain(central) {
            // The line between the flagships is tried at every 15°.
            for step in (-5..=6_i8).map(f32::from) {
                for &gap in &GAPS[..self.plan.gaps] {
                    let reach = across_wind.turned(15.0 * step).direction() * gap / 2.0;
                    let ends = [middle - reach, middle + reach];
                    let Some(room) = self.roominess(middle, ends) else { continue };
                    let score = 1.5 * room + gap_weight * gap / GAPS[0]
                        - step.abs() / 8.0
                        - 2.0 * self.off_centre(middle)
                        - self.nearness_to_edge(ends);
                    pairs.push((score, ends));
                }
            }
        }
        pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
        pairs.into_iter().map(|(_, ends)| ends)
    }

    /// A score for the water round two flagships and between them, unless one has too little to lie in.
    fn roominess(&self, middle: Vec2, ends: [Vec2; 2]) -> Option<f32> {
        let [red, blue] = ends.map(|at| self.waterways.clearance(at).min(2.0 * ROOMY));
        let at_ends = red.min(blue);
        let in_middle = self.waterways.clearance(middle).min(ROOMY);
        (at_ends >= self.plan.berth).then(|| (at_ends / ROOMY).sqrt() + in_middle / ROOMY / 2.0)
    }

    /// Two berths that are about as far apart as any, whatever lies between them.
    fn furthest_berths(&self) -> Option<[Vec2; 2]> {
        let berths: Vec<_> = self.sea.iter().copied().filter(|&at| self.is_free(at)).collect();
        let furthest_from = |from: Vec2| {
            berths.iter().copied().max_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))
        };
        let red = furthest_from(*berths.first()?)?;
        let blue = furthest_from(red)?;
        (blue.distance(red) > 2.1 * self.plan.berth).then_some([red, blue])
    }

    /// The red fleet and then the blue, if every consort finds a berth.
    fn fleets_round(&self, flagships: [Vec2; 2]) -> Option<Vec<ShipEntry>> {
        let classes = self.plan.classes;
        // The sides choose their berths in turn, so these are red's and blue's alternately.
        let mut berths = flagships.to_vec();
        for place in 1..classes.len() {
            for side in 0..2 {
                berths.push(self.consort_berth(flagships, side, place, &berths)?);
            }
        }
        let mut ships = Vec::new();
        for side in 0..2 {
            let (flagship, enemy) = (flagships[side], flagships[1 - side]);
            for (place, class) in classes.iter().enumerate() {
                let at = berths[place * 2 + side];
                let [with_flagship, at_enemy] =
                    [flagship, at].map(|from| Heading::along(enemy - from).rounded());
                let clear_for = |metres: f32| {
                    [with_flagship, at_enemy]
                        .into_iter()
                        .find(|&heading| has_sea_room(self.waterways, at, heading, metres))
                };
                let open = clear_for(FORECAST_RUN).or(clear_for(FIRST_RUN));
                let entry = ship(side, place, class, at, open.unwrap_or(at_enemy));
                ships.push(ShipEntry { under_way: open.is_some(), ..entry });
            }
        }
        Some(ships)
    }

    /// A consort lies abreast of her flagship, or as near to that as has a clear way to the enemy's.
    fn consort_berth(
        &self,
        flagships: [Vec2; 2],
        side: usize,
        place: usize,
        taken: &[Vec2],
    ) -> Option<Vec2> {
        let spacing = 2.1 * self.plan.berth.min(24.0);
        let abreast = (flagships[1] - flagships[0]).normalize().perp();
        let (flagship, enemy) = (flagships[side], flagships[1 - side]);
        let wanted = flagship + abreast * spacing * if place == 1 { 1.2 } else { -1.2 };
        let is_near = |at: &Vec2| {
            at.distance(flagship) < 3.0 * spacing
                && at.distance(enemy) > 0.8 * flagship.distance(enemy)
        };
        let cost = |at: Vec2| at.distance(wanted) - 0.8 * self.waterways.clearance(at).min(ROOMY);
        let places = self.sea.iter().copied().chain([wanted]);
        let mut near: Vec<_> = places.filter(is_near).map(|at| (cost(at), at)).collect();
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        let fits = |&at: &Vec2| {
            taken.iter().all(|other| other.distance(at) >= spacing)
                && self.is_free(at)
                && self.waterways.is_clear(at, enemy, self.plan.channel.min(FRIGATE_ROOM))
        };
        near.into_iter().map(|(_, at)| at).find(fits)
    }
}

/// The first prime that is at least `least`, counting 1 as a prime.
fn prime_from(least: usize) -> usize {
    let mut number = least.max(1);
    while (2..=number.isqrt()).any(|divisor| number.is_multiple_of(divisor)) {
        number += 1;
    }
    number
}
