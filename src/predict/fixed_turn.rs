//! What an open ship has fixed for one turn, as far as it will be carried out.

use crate::geometry::Vec2;
use crate::scenario::{Scenario, ShipId};
use crate::sim::{Fire, Order, Snapshot};

#[derive(Debug, PartialEq)]
pub struct FixedTurn {
    /// These orders change something as the turn begins. A new course always counts as a change.
    pub changes: Vec<Order>,
    /// These standing orders are left as they are. Her course is not among them.
    pub kept: Vec<Order>,
}

impl FixedTurn {
    /// Gives her orders for the turn that begins in `state`, if they are open and she is in the fight.
    pub(super) fn of(id: ShipId, state: &Snapshot, scenario: &Scenario) -> Option<Self> {
        let fixed = state.open.turns(state.owner(id, scenario)).first()?.of(id);
        let ship = state.ship(id);
        if !ship.is_fighting() {
            return None;
        }
        let mut kept: Vec<_> = ship.standing_orders().chain([Order::Fire(ship.fire)]).collect();
        let mut changes = Vec::new();
        for order in fixed.iter() {
            let is_possible = match order {
                Order::Keg => state.kegs_left(id, scenario) > 0,
                _ => state.allows(id, order, scenario),
            };
            if is_possible && !kept.contains(order) {
                changes.push(order.clone());
            }
        }
        let is_leaving = fixed.course().is_some() && !fixed.contains(&Order::Anchor(true));
        let cut = Order::Anchor(false);
        if is_leaving && kept.contains(&Order::Anchor(true)) && !changes.contains(&cut) {
            changes.push(cut);
        }
        kept.retain(|old| changes.iter().all(|new| new.kind() != old.kind()));
        Some(Self { changes, kept })
    }

    /// Every order that she has in this turn.
    pub fn in_force(&self) -> impl Iterator<Item = &Order> {
        self.changes.iter().chain(&self.kept)
    }

    /// The point at which she is to fire one broadside.
    pub fn aim(&self) -> Option<Vec2> {
        self.in_force().find_map(|order| match order {
            Order::Fire(Fire::At(point)) => Some(*point),
            _ => None,
        })
    }
}
