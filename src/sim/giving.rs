//! Handing a turn's orders to the ships, as it begins.

use super::condition::Side;
use super::events::{Event, EventKind, Line};
use super::order::Order;
use super::orders::{Orders, ShipOrders};
use super::snapshot::Snapshot;
use super::tick::Tick;
use crate::geometry::Vec2;
use crate::rules::Load;
use crate::scenario::{Scenario, ShipId};

/// An event that an order causes at once, and where it happens.
type PlacedEvent = (Vec2, EventKind);

impl Snapshot {
    /// The state with which a turn's first tick begins, and what has happened by then. A ship that
    /// is out of the fight takes no orders, and an order that is not allowed is passed over.
    pub fn given(&self, orders: &Orders, scenario: &Scenario) -> (Self, Vec<Event>) {
        let mut state = self.clone();
        let mut events = Vec::new();
        let orders = &*self.with_open_orders(orders, scenario);
        state.open.pass_turn();
        let cut = self.duellist.is_some().then(|| self.cut(orders, scenario));
        let orders = match &cut {
            Some((cut_orders, _)) => cut_orders,
            None => orders,
        };
        for (id, orders) in orders.iter() {
            if self.ships.get(id.0).is_some_and(|ship| ship.is_fighting()) {
                events.extend(state.give(id, orders, scenario));
            }
        }
        if let Some((_, later_stops)) = cut {
            for (id, stops) in later_stops {
                state.ships[id.0].helm.keep_for_later(stops);
            }
        }
        for id in scenario.ship_ids() {
            if let Some(shell) = state.fire_mortar(id, scenario) {
                events.push((shell.from, EventKind::Lobbed { by: id, point: shell.to }));
            }
        }
        let event = |(position, what)| Event { tick: Tick(1), position, what };
        (state, events.into_iter().map(event).collect())
    }

    /// A new course cuts her cable or slips her mooring, unless she anchors in the same turn.
    /// Her keg is dropped last.
    fn give(&mut self, id: ShipId, orders: &ShipOrders, scenario: &Scenario) -> Vec<PlacedEvent> {
        let mut events = Vec::new();
        for order in orders.iter() {
            if *order != Order::Keg && self.allows(id, order, scenario) {
                events.extend(self.obey(id, order, scenario));
            }
        }
        if orders.course().is_some() && !orders.contains(&Order::Anchor(true)) {
            events.extend(self.obey(id, &Order::Anchor(false), scenario));
        }
        if orders.contains(&Order::Keg) {
            events.extend(self.obey(id, &Order::Keg, scenario));
        }
        events
    }

    fn obey(&mut self, id: ShipId, order: &Order, scenario: &Scenario) -> Option<PlacedEvent> {
        let ship = &mut self.ships[id.0];
        match *order {
            Order::Course(ref course) => ship.helm.set_course(course.clone()),
            Order::Fire(fire) => ship.fire = fire,
            Order::Keg => {
                let keg = self.drop_keg(id, scenario)?;
                let position = self.motion(keg.into(), scenario).position;
                return Some((position, EventKind::KegDropped { ship: id }));
            }
            Order::Target(target) => ship.target = target,
            Order::Load(load) => self.change_load(id, load, scenario),
            Order::Sail(sail) => ship.condition.sail = sail,
            Order::Mortar(point) => ship.mortar = Some(point),
            Order::Anchor(true) if ship.condition.is_anchored() => {}
            Order::Anchor(true) => {
                let place = self.drop_anchor(id, scenario).place;
                return Some((place, EventKind::Anchor { ship: id, line: Line::Fast }));
            }
            Order::Anchor(false) if ship.condition.moored => {
                ship.condition.moored = false;
                let slipped = EventKind::Anchor { ship: id, line: Line::CastOff };
                return Some((ship.motion.position, slipped));
            }
            Order::Anchor(false) => {
                let cable = ship.condition.cable.take()?;
                let place = ship.motion.pose().to_map(cable.end);
                return Some((place, EventKind::Anchor { ship: id, line: Line::CastOff }));
            }
            Order::Grapple(target) => {
                ship.grapple = target;
                let old = ship.condition.grapnel.take_if(|line| Some(line.to) != target)?;
                let what = EventKind::Grapple { by: id, target: old.to, line: Line::CastOff };
                return Some((ship.motion.pose().to_map(old.ends[0]), what));
            }
        }
        None
    }

    /// Guns that are being loaded take the new shot, but none is ready sooner than a loaded one.
    fn change_load(&mut self, id: ShipId, load: Load, scenario: &Scenario) {
        let ship = &mut self.ships[id.0];
        if ship.load == load {
            return;
        }
        ship.load = load;
        let class = &scenario.ship(id).class;
        let rules = &scenario.rules.choices;
        let ticks = ship.condition.ticks_for(class.reload.min(rules.change_load), rules);
        for side in Side::armed(class) {
            ship.condition.delay_guns(side, ticks);
        }
    }
}
