//! The orders that stand for a ship, and whether she can be given another as things are.

use super::order::Order;
use super::snapshot::{ShipState, Snapshot};
use crate::scenario::{Scenario, ShipId};
use crate::text::{Checked, ensure};

impl ShipState {
    /// The orders that stand for her, other than her course and her fire.
    pub fn standing_orders(&self) -> impl Iterator<Item = Order> + use<> {
        let always = [
            Order::Target(self.target),
            Order::Load(self.load),
            Order::Sail(self.condition.sail),
            Order::Anchor(self.condition.is_anchored()),
            Order::Grapple(self.grapple),
        ];
        always.into_iter().chain(self.mortar.map(Order::Mortar))
    }
}

impl Snapshot {
    /// Checks that she can carry the order out now. The orders were written when things stood as in `then`,
    /// so one against an enemy who has since become a prize is no mistake. It is merely void.
    pub fn check_order(
        &self,
        ship: ShipId,
        order: &Order,
        then: &Self,
        scenario: &Scenario,
    ) -> Checked {
        order.check(ship, scenario)?;
        if let Some(victim) = order.victim() {
            ensure!(
                [self, then].iter().any(|state| state.are_enemies(ship, victim, scenario)),
                "she cannot {} \"{}\", who is on her own side; name an enemy",
                order.key(),
                scenario.name_of(victim)
            );
        }
        ensure!(
            *order != Order::Anchor(true)
                || self.ship(ship).condition.is_anchored()
                || self.anchors_left(ship, scenario) > 0,
            "she has used all her anchors; leave out \"anchor\""
        );
        Ok(())
    }

    /// Whether giving the order now would be neither a mistake nor void.
    pub fn allows(&self, ship: ShipId, order: &Order, scenario: &Scenario) -> bool {
        self.check_order(ship, order, self, scenario).is_ok()
            && order.victim().is_none_or(|victim| self.is_fighting(victim))
    }
}
