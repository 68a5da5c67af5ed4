//! What every turn of one match shares.

use crate::geometry::Waterways;
use crate::physics::Blueprint;
use crate::scenario::Scenario;
use std::sync::{Arc, OnceLock};

/// A scenario, with all that can be worked out from it once.
pub struct Stage {
    pub scenario: Arc<Scenario>,
    pub(super) blueprint: Arc<Blueprint>,

    waterways: OnceLock<Waterways>,
}

impl Stage {
    pub fn new(scenario: Scenario) -> Arc<Self> {
        let scenario = Arc::new(scenario);
        Self::with(Blueprint::new(&scenario), scenario)
    }

    fn with(blueprint: Blueprint, scenario: Arc<Scenario>) -> Arc<Self> {
        Arc::new(Self { blueprint: Arc::new(blueprint), scenario, waterways: OnceLock::new() })
    }

    /// The same stage, on which the engine moves everything at every tick.
    #[cfg(test)]
    pub fn without_short_cut(&self) -> Arc<Self> {
        Self::with(Blueprint::new(&self.scenario).without_short_cut(), self.scenario.clone())
    }

    /// The navigation grid. It is made when a captain or a route first needs it.
    pub fn waterways(&self) -> &Waterways {
        self.waterways
            .get_or_init(|| Waterways::new(&self.scenario.obstacles(), self.scenario.map.size))
    }
}
