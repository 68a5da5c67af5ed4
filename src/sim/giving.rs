//! Handing a turn's orders to the ships, as it begins.

use super::choice::Choice;
use super::condition::Side;
use super::events::{Event, EventKind, Line};
use super::orders::{Orders, ShipOrder};
use super::snapshot::Snapshot;
use super::tick::Tick;
use crate::geometry::Vec2;
use crate::rules::Load;
use crate::scenario::{Scenario, ShipId};

/// Something that an order makes happen at once, and where.
type Deed = (Vec2, EventKind);

impl Snapshot {
    /// The state with which a turn's first tick begins, and what has happened by then. A ship that
    /// is out of the fight takes no orders, and a choice that is not allowed is passed over.
    pub fn given(&self, orders: &Orders, scenario: &Scenario) -> (Self, Vec<Event>) {
        let (mut state, mut deeds) = (self.clone(), Vec::new());
        let cut = self.duellist.map(|_| self.cut(orders, scenario));
        let orders = cut.as_ref().map_or(orders, |(orders, _)| orders);
        for (id, order) in orders.iter() {
            if self.ships.get(id.0).is_some_and(|ship| ship.is_fighting()) {
                deeds.extend(state.give(id, order, scenario));
            }
        }
        for (id, stops) in cut.into_iter().flat_map(|(_, later)| later) {
            state.ships[id.0].helm.keep_for_later(stops);
        }
        for shell in scenario.ship_ids().filter_map(|id| state.lob(id, scenario)) {
            deeds.push((shell.from, EventKind::Lobbed { by: shell.by, point: shell.to }));
        }
        let event = |(position, what)| Event { tick: Tick(1), position, what };
        (state, deeds.into_iter().map(event).collect())
    }

    fn give(&mut self, id: ShipId, order: &ShipOrder, scenario: &Scenario) -> Vec<Deed> {
        let ship = &mut self.ships[id.0];
        if let Some(course) = &order.course {
            ship.helm.set_course(course.clone());
        }
        ship.fire = order.fire.unwrap_or(ship.fire);
        let is_leaving = order.course.is_some() && !order.choices.contains(&Choice::Anchor(true));
        let choices =
            order.choices.iter().copied().chain(is_leaving.then_some(Choice::Anchor(false)));
        let mut deeds = Vec::new();
        for choice in choices {
            if self.allows(id, choice, scenario) {
                deeds.extend(self.choose(id, choice, scenario));
            }
        }
        if let Some(keg) = order.drop_keg.then(|| self.drop_keg(id, scenario)).flatten() {
            let position = self.motion(keg.into(), scenario).position;
            deeds.push((position, EventKind::KegDropped { ship: id }));
        }
        deeds
    }

    fn choose(&mut self, id: ShipId, choice: Choice, scenario: &Scenario) -> Option<Deed> {
        let ship = &mut self.ships[id.0];
        match choice {
            Choice::Target(target) => ship.target = target,
            Choice::Load(load) => self.change_load(id, load, scenario),
            Choice::Sail(sail) => ship.condition.sail = sail,
            Choice::Mortar(point) => ship.mortar = Some(point),
            Choice::Anchor(true) if ship.condition.cable.is_some() => {}
            Choice::Anchor(true) => {
                let place = self.let_go(id, scenario).place;
                return Some((place, EventKind::Anchor { ship: id, line: Line::Fast }));
            }
            Choice::Anchor(false) => {
                let place = ship.motion.pose().to_map(ship.condition.cable.take()?.end);
                return Some((place, EventKind::Anchor { ship: id, line: Line::CastOff }));
            }
            Choice::Grapple(target) => {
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
        let (ship, class, rules) =
            (&mut self.ships[id.0], &scenario.ship(id).class, &scenario.rules.choices);
        if std::mem::replace(&mut ship.load, load) == load {
            return;
        }
        let ticks = ship.condition.ticks_for(class.reload.min(rules.change_load), rules);
        for side in Side::armed(class) {
            *ship.condition.reloading_mut(side) = ship.condition.reloading(side).max(ticks);
        }
    }
}
