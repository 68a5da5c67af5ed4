//! Taking the losses out of a guessed turn, for a captain who must plan the turn after it.

use super::snapshot::{ShipState, Snapshot};
use crate::scenario::Scenario;

impl Snapshot {
    /// Each ship that has been wrecked, taken or given up since `before` is as she then was, but
    /// for her place. The match is no nearer to being decided.
    pub fn with_losses_undone(mut self, before: &Self, scenario: &Scenario) -> Self {
        for id in scenario.ship_ids().filter(|&id| before.ship(id).is_fighting()) {
            let is_kept = self.ship(id).is_fighting()
                && self.owner(id, scenario) == before.owner(id, scenario);
            if !is_kept {
                let mut ship =
                    ShipState { motion: self.ship(id).motion, ..before.ship(id).clone() };
                ship.condition.cable = None;
                ship.condition.grapnel = None;
                self.ships[id.0] = ship;
            }
        }
        for id in scenario.ship_ids() {
            let line = self.ship(id).condition.grapnel;
            if line.is_some_and(|line| !self.is_foe_of(id, line.to, scenario)) {
                self.ships[id.0].condition.grapnel = None;
            }
        }
        self.clear_stale_targets(scenario);
        self.tally = before.tally.clone();
        self
    }
}
