//! Firing a mortar, whose shell flies over everything and falls in the next turn.

use super::events::{Cause, EventKind};
use super::shell::Shell;
use super::snapshot::Snapshot;
use super::turn::Turn;
use crate::geometry::Vec2;
use crate::physics::TICK_SECONDS;
use crate::rules::Mortar;
use crate::scenario::{Scenario, ShipId};

impl Mortar {
    /// The nearest place to `point` that the mortar can reach from `from`.
    pub fn fall(&self, from: Vec2, point: Vec2) -> Vec2 {
        let distance = from.distance(point);
        let reach = distance.clamp(self.min_range, self.range);
        if reach == distance {
            return point;
        }
        from + (point - from).normalize_or(Vec2::NEG_Y) * reach
    }
}

impl Snapshot {
    /// Fires her mortar, if it is loaded and has a mark.
    pub(super) fn fire_mortar(&mut self, by: ShipId, scenario: &Scenario) -> Option<Shell> {
        let mortar = scenario.ship(by).class.mortar?;
        let ship = &mut self.ships[by.0];
        if ship.condition.mortar_reloading > 0 {
            return None;
        }
        let mark = ship.mortar.take()?;
        ship.condition.mortar_reloading =
            ship.condition.ticks_for(mortar.reload, &scenario.rules.choices);
        let from = ship.motion.position;
        let shell = Shell { by, from, to: mortar.fall(from, mark), flown: 0 };
        self.shells.push(shell);
        Some(shell)
    }
}

impl Turn {
    pub(super) fn fly_shells(&mut self) {
        if self.state.shells.is_empty() {
            return;
        }
        let scenario = &self.stage.scenario;
        for shell in &mut self.state.shells {
            shell.flown = shell.flown.saturating_add(1);
        }
        let has_fallen =
            |shell: &mut Shell| shell.progress(TICK_SECONDS / 2.0, &scenario.rules) > 1.0;
        let fallen: Vec<_> = self.state.shells.extract_if(.., has_fallen).collect();
        for Shell { by, to, .. } in fallen {
            self.announce(to, EventKind::Burst { by });
            if let Some(mortar) = self.stage.scenario.ship(by).class.mortar {
                self.blast(Cause::Blast(by.into()), to, mortar.shell());
            }
        }
    }
}
