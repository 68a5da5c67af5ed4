//! Waypoints round land, for one hull in one wind, proved by sailing them in the predictor.

use super::outlook::Outlook;
use crate::geometry::{Heading, Vec2, Waterways};
use crate::map::Mobility;
use crate::scenario::ShipId;
use crate::sim::{Course, Event, EventKind, OrderKind, Rig};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

/// Turns after which a way is given up.
const MOST_TURNS: u32 = 3_000;
/// Degrees off a leg at which she tacks, when the leg is too near the wind.
const TACK: f32 = 48.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Route {
    pub via: Vec<Vec2>,
    pub point: Vec2,
    /// The turns that pass until she is within half her length of the point.
    pub turns: u32,
    /// The number of her collisions with land, or anything else that is fixed.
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
        let ways = self.ways(ship, point);
        let routes: Vec<_> = ways.par_iter().filter_map(|way| self.sail(ship, way)).collect();
        routes.into_iter().min_by_key(|route| (route.collisions, route.turns, route.via.len()))
    }

    /// The different ways that are worth sailing. Each starts at the ship and ends at the point.
    fn ways(&self, ship: ShipId, point: Vec2) -> Vec<Vec<Vec2>> {
        let scenario = &self.stage.scenario;
        let waterways = &*self.stage.waterways_in(&self.snapshot);
        let class = &scenario.ship(ship).class;
        let from = self.snapshot.ship(ship).motion.position;
        let rig = self.snapshot.rig(ship, scenario);
        let mut ways = Vec::new();
        for room in [class.beam * 0.8, class.length * 0.55, class.length] {
            let approach = waterways.cost_field([(point, 0.0)], room);
            let steps: Vec<_> = approach.way(from).chain([point]).collect();
            let legs = straightened(waterways, from, &steps, room);
            let [port, starboard] =
                [TACK, -TACK].map(|degrees| tacked(waterways, &rig, &legs, degrees, room));
            for way in [port, starboard, legs] {
                if !ways.contains(&way) {
                    ways.push(way);
                }
            }
        }
        ways
    }

    /// Sails a way with every gun silent, for as long as it could take at her slowest.
    fn sail(&self, ship: ShipId, way: &[Vec2]) -> Option<Route> {
        let [_, via @ .., point] = way else { return None };
        let scenario = &self.stage.scenario;
        let mut route = Route { via: via.to_vec(), point: *point, turns: 0, collisions: 0 };
        let mut orders = self.orders.clone();
        orders.amend(&self.snapshot.orders_to_hold_fire());
        orders.set_course(ship, route.course());
        orders.withdraw(ship, OrderKind::Anchor);
        let near_enough = scenario.ship(ship).class.length / 2.0;
        let is_grounding = |event: &&Event| match event.what {
            EventKind::Collision { between: [ours, other], .. } => {
                ours == ship.into() && scenario.mobility(other) == Mobility::Static
            }
            _ => false,
        };
        let mut snapshot = self.snapshot.clone();
        for _ in 0..self.turns_allowed(ship, way) {
            // The orders are given once, and stand from then on.
            let (end, events) = self.play(&snapshot, &std::mem::take(&mut orders));
            route.collisions += events.iter().filter(is_grounding).count();
            route.turns += 1;
            if end.ship(ship).motion.position.distance(route.point) < near_enough {
                return Some(route);
            }
            snapshot = end;
        }
        None
    }

    /// The turns that a way takes on her slowest heading, with half as many again and a few to spare.
    fn turns_allowed(&self, ship: ShipId, way: &[Vec2]) -> u32 {
        let scenario = &self.stage.scenario;
        let top_speed = scenario.ship(ship).class.speed;
        let rig = self.snapshot.rig(ship, scenario);
        let mut slowest = top_speed / 3.0;
        for degrees in (0..360_u16).step_by(10) {
            slowest =
                slowest.min(rig.speed_along(Heading::from_degrees(degrees.into()).direction()));
        }
        let slowest = slowest.max(top_speed / 20.0);
        let length: f32 = way.array_windows().map(|[a, b]| a.distance(*b)).sum();
        MOST_TURNS.min(8 + (length / (2.0 * slowest)) as u32)
    }
}

/// The way from `from` along `steps`, by as few straight legs as keep `room` from everything.
fn straightened(waterways: &Waterways, from: Vec2, steps: &[Vec2], room: f32) -> Vec<Vec2> {
    let mut legs = vec![from];
    let mut here = from;
    let mut rest = steps;
    while !rest.is_empty() {
        let is_direct = |&to: &Vec2| {
            // A leg cannot have more room than its ends have.
            let room_at_ends = 0.9 * waterways.clearance(here).min(waterways.clearance(to));
            waterways.is_clear(here, to, room.min(room_at_ends).max(1.0))
        };
        // A leg takes at least three steps, even where no straight line is clear.
        let furthest_direct = rest.iter().rposition(is_direct).unwrap_or(0);
        let next = furthest_direct.max(2).min(rest.len() - 1);
        here = rest[next];
        legs.push(here);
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
        let along = (to - from).normalize_or_zero();
        let first_tack = Heading::along(to - from).turned(degrees).direction();
        let corner = from + first_tack * from.distance(to) / 2.0 / first_tack.dot(along).max(0.1);
        let is_quicker = seconds(from, corner) + seconds(corner, to) < seconds(from, to) * 0.9;
        if is_quicker
            && waterways.is_clear(from, corner, room)
            && waterways.is_clear(corner, to, room)
        {
            tacked.push(corner);
        }
        tacked.push(to);
    }
    tacked
}
