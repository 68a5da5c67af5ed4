//! Orders that are fixed ahead, where everyone can see them.

use super::orders::Orders;
use crate::scenario::{ShipId, TeamId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// What each open team has fixed, for the coming turn first. A team with nothing fixed has no entry.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OpenOrders(BTreeMap<TeamId, Vec<Arc<Orders>>>);

impl OpenOrders {
    /// An open captain has fixed so many turns whenever a turn is planned.
    pub const TURNS: usize = 2;

    pub fn is_open(&self, team: TeamId) -> bool {
        self.0.contains_key(&team)
    }

    pub fn teams(&self) -> impl Iterator<Item = TeamId> + '_ {
        self.0.keys().copied()
    }

    /// The turns that a team has fixed, the coming one first.
    pub fn turns(&self, team: TeamId) -> &[Arc<Orders>] {
        self.0.get(&team).map_or(&[], Vec::as_slice)
    }

    /// Fixes a team's orders for the first turn that it has not fixed.
    pub fn fix(&mut self, team: TeamId, orders: Orders) {
        self.0.entry(team).or_default().push(Arc::new(orders));
    }

    /// Forgets what any other team has fixed.
    pub fn keep_only(&mut self, teams: &[TeamId]) {
        self.0.retain(|team, _| teams.contains(team));
    }

    /// Drops the coming turn, which has been handed to the ships.
    pub(super) fn pass_turn(&mut self) {
        self.0.retain(|_, turns| {
            turns.remove(0);
            !turns.is_empty()
        });
    }

    /// Takes back all that was fixed for one ship.
    pub(super) fn void(&mut self, ship: ShipId) {
        for orders in self.0.values_mut().flatten() {
            Arc::make_mut(orders).ships.remove(&ship);
        }
    }
}
