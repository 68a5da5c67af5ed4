//! What a captain is told of a match.

use crate::sim::{OpenOrders, Snapshot, Stage};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A match as it stands, and its last few turns.
#[derive(Clone, Serialize, Deserialize)]
pub struct RecentTurns {
    #[serde(with = "crate::sim::portable::stage")]
    pub stage: Arc<Stage>,
    /// The oldest state comes first, and the present last.
    #[serde(with = "crate::sim::portable::snapshots")]
    pub states: Vec<Snapshot>,
}

impl RecentTurns {
    /// The most past turns that any captain makes use of.
    pub const TURNS: usize = 4;

    pub(super) fn set_open_orders(&mut self, open: OpenOrders) {
        let present = self.states.len() - 1;
        self.states[present].open = open;
    }

    pub fn now(&self) -> &Snapshot {
        &self.states[self.states.len() - 1]
    }
}
