//! The orders that a map writes for its own ships.

use super::order::Order;
use super::snapshot::Snapshot;
use crate::map::ShipOrderEntry;
use crate::scenario::{Scenario, ShipId};
use crate::text::defect::ProblemSubject;
use crate::text::{Check, Checked, Problems, limits};

impl Scenario {
    /// What the map orders a ship to do in the turn after so many. Gives `None` if it has no list
    /// for her.
    pub fn written_orders(&self, ship: ShipId, turns_before: usize) -> Option<Vec<Order>> {
        let list = &self.map.ships[ship.0].orders;
        if list.is_empty() {
            return None;
        }
        let orders = list.get(turns_before).and_then(|entry| entry.orders(self).ok());
        Some(orders.unwrap_or_default())
    }

    /// Finds every mistake in the ships' lists, each with a path that leads into the map.
    pub fn check_written_orders(&self) -> Checked {
        if self.map.ships.iter().all(|entry| entry.orders.is_empty()) {
            return Ok(());
        }
        let start = Snapshot::start(self);
        let mut problems = Problems::default();
        for (place, entry) in self.map.ships.iter().enumerate() {
            // A map that is being made leaves out a ship that has problems of her own.
            let Ok(ship) = self.find_ship(&entry.id) else { continue };
            let check = start.check_list(ship, &entry.orders, self);
            let check = check.about(&ProblemSubject::Ship(entry.id.clone()));
            problems.note(check.under("orders").under(place).under("ships"));
        }
        problems.finish()
    }
}

impl Snapshot {
    fn check_list(&self, ship: ShipId, list: &[ShipOrderEntry], scenario: &Scenario) -> Checked {
        limits::at_most(list.len(), limits::TURNS, "turns of orders")?;
        let mut problems = Problems::default();
        for (index, entry) in list.iter().enumerate() {
            let check = self.check_entry(ship, entry, scenario);
            problems.note(check.of(format!("turn {}", index + 1)).under(index));
        }
        problems.finish()
    }

    fn check_entry(&self, ship: ShipId, entry: &ShipOrderEntry, scenario: &Scenario) -> Checked {
        for order in entry.orders(scenario)? {
            self.check_order(ship, &order, self, scenario).under(order.key())?;
        }
        Ok(())
    }
}
