//! Round shot that is laid to skip all the way to its mark, and gains force as it goes.

use super::shot::{Shot, Trajectory};
use crate::rules::Load;
use crate::scenario::{Scenario, Thing};

/// Metres from one skip to the next.
const HOP: f32 = 45.0;
/// Metres above the water at which skimming shot flies, near enough.
pub const SKIM_HEIGHT: f32 = 0.3;

/// Whether this load skims when this ship or fort fires it.
pub fn skims(by: Thing, load: Load, scenario: &Scenario) -> bool {
    load == Load::Round && by.ship().is_some_and(|id| scenario.ship(id).class.effects.skim > 0.0)
}

impl Trajectory {
    /// The same line of fire, laid on the water one hop out unless its mark is nearer.
    pub(super) fn first_hop(self) -> Self {
        let way = (self.to - self.from).truncate();
        if way.length() <= HOP {
            return self;
        }
        Self { to: (self.from.truncate() + way.normalize() * HOP).extend(0.0), ..self }
    }
}

impl Shot {
    /// Sends a skimming shot on from the water at its full speed. Gives `false` once it has
    /// outrun its gun's range, and sinks.
    pub(super) fn skim_on(&mut self, scenario: &Scenario) -> bool {
        let Thing::Ship(by) = self.by else { return false };
        let class = &scenario.ship(by).class;
        let rules = &scenario.rules.battle;
        self.skips = self.skips.saturating_add(1);
        self.damage *= 1.0 + class.effects.skim;
        self.velocity.z = rules.gravity * HOP / rules.shot_speed / 2.0;
        f32::from(self.skips) * HOP <= class.range
    }
}
