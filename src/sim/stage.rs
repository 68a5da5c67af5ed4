//! What every turn of one match shares.

use super::snapshot::Snapshot;
use crate::geometry::Waterways;
use crate::physics::Blueprint;
use crate::scenario::{Scenario, Thing};
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// A scenario, with all that can be worked out from it once.
pub struct Stage {
    pub scenario: Arc<Scenario>,
    pub(super) blueprint: Arc<Blueprint>,
    /// Whether any ship has an effect. Otherwise a tick need not look for them.
    pub(super) has_effects: bool,
    waterways: OnceLock<Arc<Waterways>>,
    /// The last grid that was made without some bodies, and which those were.
    breached: Mutex<Option<(BTreeSet<Thing>, Arc<Waterways>)>>,
}

impl Stage {
    pub fn new(scenario: Scenario) -> Arc<Self> {
        let scenario = Arc::new(scenario);
        Self::with(Blueprint::new(&scenario), scenario)
    }

    fn with(blueprint: Blueprint, scenario: Arc<Scenario>) -> Arc<Self> {
        Arc::new(Self {
            blueprint: Arc::new(blueprint),
            has_effects: scenario.ships.iter().any(|ship| !ship.class.effects.is_empty()),
            scenario,
            waterways: OnceLock::new(),
            breached: Mutex::default(),
        })
    }

    /// The same stage, on which the engine moves everything at every tick.
    #[cfg(test)]
    pub fn without_short_cut(&self) -> Arc<Self> {
        Self::with(Blueprint::new(&self.scenario).without_short_cut(), self.scenario.clone())
    }

    /// The navigation grid. It is made when a captain or a route first needs it.
    pub fn waterways(&self) -> &Arc<Waterways> {
        self.waterways.get_or_init(|| self.grid(&BTreeSet::new()))
    }

    /// The navigation grid, without any boom that has been broken by now.
    pub fn waterways_in(&self, state: &Snapshot) -> Arc<Waterways> {
        let open = self.scenario.broken_booms(&state.gone, &state.parted);
        if open.is_empty() {
            return self.waterways().clone();
        }
        let mut last = self.breached.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((made_without, grid)) = &*last
            && *made_without == open
        {
            return grid.clone();
        }
        let grid = self.grid(&open);
        *last = Some((open, grid.clone()));
        grid
    }

    fn grid(&self, without: &BTreeSet<Thing>) -> Arc<Waterways> {
        Arc::new(Waterways::new(&self.scenario.obstacles_but(without), self.scenario.map.size))
    }
}
