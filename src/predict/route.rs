//! Waypoints round land, for one hull in one wind, proved by sailing them in the predictor.

use super::what_if::Outlook;
use crate::geometry::{Heading, Vec2, Waterways};
use crate::map::Mobility;
use crate::scenario::{ShipId, Thing};
use crate::sim::{Course, EventKind, Fire, Order, OrderKind, Rig};
use rayon::prelude::*;

/// Turns after which a way is given up.
const LONGEST: u32 = 3_000;
/// Degrees off a leg at which she tacks, when the leg is too near the wind.
const TACK: f32 = 48.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub via: Vec<Vec2>,
    pub point: Vec2,
    /// Until she is within half her length of the point.
    pub turns: u32,
    /// With land or anything else that is fixed.
    pub collisions: usize,
}

impl Route {
    pub fn course(&self) -> Course {
        Course::SailTo { point: self.point, via: self.via.clone() }
    }
}

impl Outlook {
    /// Of several ways that give land a wider or a narrower berth, with and without tacking, the
    /// one that touches least and then arrives first. `None` if none arrives.
    pub fn route(&self, ship: ShipId, point: Vec2) -> Option<Route> {
        let scenario = &self.stage.scenario;
        let (waterways, class) =
            (&*self.stage.waterways_in(&self.snapshot), &scenario.ship(ship).class);
        let from = self.snapshot.ship(ship).motion.position;
        let (rig, mut ways) = (self.snapshot.rig(ship, scenario), Vec::new());
        for room in [class.beam * 0.8, class.length * 0.55, class.length] {
            let approach = waterways.approach([(point, 0.0)], room);
            let legs =
                straightened(waterways, from, approach.way(from).chain([point]).collect(), room);
            let [port, starboard] =
                [TACK, -TACK].map(|degrees| tacked(waterways, &rig, &legs, degrees, room));
            for way in [port, starboard, legs] {
                if !ways.contains(&way) {
                    ways.push(way);
                }
            }
        }
        let sailed: Vec<_> = ways
            .par_iter()
            .filter_map(|way| self.sail(ship, way[1..way.len() - 1].to_vec(), point))
            .collect();
        sailed.into_iter().min_by_key(|route| (route.collisions, route.turns, route.via.len()))
    }

    /// Sails a way with every gun silent, for as long as it could take at her slowest.
    fn sail(&self, ship: ShipId, via: Vec<Vec2>, point: Vec2) -> Option<Route> {
        let scenario = &self.stage.scenario;
        let class = &scenario.ship(ship).class;
        let mut snapshot = self.snapshot.clone();
        let stops: Vec<_> = [snapshot.ship(ship).motion.position]
            .into_iter()
            .chain(via.iter().copied())
            .chain([point])
            .collect();
        let length: f32 = stops.array_windows().map(|[a, b]| a.distance(*b)).sum();
        let mut route = Route { via, point, turns: 0, collisions: 0 };
        let mut orders = self.orders.clone();
        scenario.ship_ids().for_each(|id| orders.give(id, Order::Fire(Fire::Hold)));
        orders.set_course(ship, route.course());
        orders.withdraw(ship, OrderKind::Anchor);
        let (rig, round) =
            (snapshot.rig(ship, scenario), (0..36_u8).map(|step| f32::from(step) * 10.0));
        let speeds =
            round.map(|degrees| rig.speed_along(Heading::from_degrees(degrees).direction()));
        let slowest = speeds.fold(class.speed / 3.0, f32::min).max(class.speed / 20.0);
        while route.turns < LONGEST.min(8 + (length / (2.0 * slowest)) as u32) {
            let events;
            (snapshot, events) = self.play(&snapshot, &std::mem::take(&mut orders));
            let grounds = |[ours, other]: [Thing; 2]| {
                ours == ship.into() && scenario.mobility(other) == Mobility::Static
            };
            route.collisions += events
                .iter()
                .filter(
                    |e| matches!(e.what, EventKind::Collision { between, .. } if grounds(between)),
                )
                .count();
            route.turns += 1;
            if snapshot.ship(ship).motion.position.distance(point) < class.length / 2.0 {
                return Some(route);
            }
        }
        None
    }
}

/// From `from` along `way` to its end, by as few straight legs as keep `room` from everything.
fn straightened(waterways: &Waterways, from: Vec2, way: Vec<Vec2>, room: f32) -> Vec<Vec2> {
    let (mut legs, mut rest) = (vec![from], &way[..]);
    while let Some(&here) = legs.last().filter(|_| !rest.is_empty()) {
        let is_direct = |&to: &Vec2| {
            waterways.is_clear(
                here,
                to,
                room.min(0.9 * waterways.clearance(here).min(waterways.clearance(to))).max(1.0),
            )
        };
        let next = rest.iter().rposition(is_direct).unwrap_or(0).max(2).min(rest.len() - 1);
        legs.push(rest[next]);
        rest = &rest[next + 1..];
    }
    legs
}

/// The same way with a dog-leg in each leg that is quicker sailed so, where there is room.
fn tacked(waterways: &Waterways, rig: &Rig, way: &[Vec2], degrees: f32, room: f32) -> Vec<Vec2> {
    let seconds =
        |from: Vec2, to: Vec2| from.distance(to) / rig.speed_along((to - from).normalize_or_zero());
    let mut tacked = vec![way[0]];
    for &[from, to] in way.array_windows() {
        let (along, board) = (
            (to - from).normalize_or_zero(),
            Heading::along(to - from).turned(degrees).direction(),
        );
        let corner = from + board * from.distance(to) / 2.0 / board.dot(along).max(0.1);
        let pays = seconds(from, corner) + seconds(corner, to) < seconds(from, to) * 0.9;
        tacked.extend(
            (pays
                && waterways.is_clear(from, corner, room)
                && waterways.is_clear(corner, to, room))
            .then_some(corner),
        );
        tacked.push(to);
    }
    tacked
}
