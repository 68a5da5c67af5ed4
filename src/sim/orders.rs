//! The orders that are given for one turn, to one ship and to them all.

use super::course::Course;
use super::order::{Fire, Order, OrderKind};
use crate::scenario::ShipId;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// One ship's new orders: at most one of each kind, sorted by kind.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ShipOrders(Vec<Order>);

impl ShipOrders {
    /// The order is rounded to the grid, and replaces any other of its kind.
    pub fn give(&mut self, order: Order) {
        match self.0.binary_search_by_key(&order.kind(), Order::kind) {
            Ok(place) => self.0[place] = order.rounded(),
            Err(place) => self.0.insert(place, order.rounded()),
        }
    }

    pub fn withdraw(&mut self, kind: OrderKind) {
        self.0.retain(|order| order.kind() != kind);
    }

    pub fn get(&self, kind: OrderKind) -> Option<&Order> {
        self.0.iter().find(|order| order.kind() == kind)
    }

    pub fn contains(&self, order: &Order) -> bool {
        self.0.contains(order)
    }

    pub fn course(&self) -> Option<&Course> {
        match self.get(OrderKind::Course) {
            Some(Order::Course(course)) => Some(course),
            _ => None,
        }
    }

    pub fn fire(&self) -> Option<Fire> {
        match self.get(OrderKind::Fire) {
            Some(Order::Fire(fire)) => Some(*fire),
            _ => None,
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Order> {
        self.0.iter()
    }
}

impl FromIterator<Order> for ShipOrders {
    fn from_iter<T: IntoIterator<Item = Order>>(orders: T) -> Self {
        let mut all = Self::default();
        for order in orders {
            all.give(order);
        }
        all
    }
}

/// One turn's new orders. Where a ship gets no order of some kind, she keeps the one that she had.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Orders {
    pub(super) ships: BTreeMap<ShipId, ShipOrders>,
}

impl Orders {
    pub fn give(&mut self, ship: ShipId, order: Order) {
        self.ships.entry(ship).or_default().give(order);
    }

    pub fn give_all(&mut self, ship: ShipId, orders: impl IntoIterator<Item = Order>) {
        let given = self.ships.entry(ship).or_default();
        for order in orders {
            given.give(order);
        }
    }

    pub fn set_course(&mut self, ship: ShipId, course: Course) {
        self.give(ship, Order::Course(course));
    }

    pub fn withdraw(&mut self, ship: ShipId, kind: OrderKind) {
        if let Some(orders) = self.ships.get_mut(&ship) {
            orders.withdraw(kind);
        }
    }

    pub fn of(&self, ship: ShipId) -> &ShipOrders {
        static NONE: ShipOrders = ShipOrders(Vec::new());
        self.ships.get(&ship).unwrap_or(&NONE)
    }

    pub fn course(&self, ship: ShipId) -> Option<&Course> {
        self.of(ship).course()
    }

    /// Takes in `others`, which replace all the orders of any ship that they name.
    pub fn merge(&mut self, others: Self) {
        self.ships.extend(others.ships);
    }

    /// Takes in `changes`, each of which replaces only the ship's order of its own kind.
    pub fn amend(&mut self, changes: &Self) {
        for (ship, orders) in changes.iter() {
            self.give_all(ship, orders.iter().cloned());
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (ShipId, &ShipOrders)> {
        self.ships.iter().map(|(&ship, orders)| (ship, orders))
    }

    /// Every order, with the ship that it is for.
    pub fn flattened(&self) -> impl Iterator<Item = (ShipId, &Order)> {
        self.iter().flat_map(|(ship, orders)| orders.iter().map(move |order| (ship, order)))
    }
}
