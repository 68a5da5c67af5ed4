//! Whether the first team has met its second aim.

use super::events::Cause;
use super::snapshot::Snapshot;
use super::turn::Turn;
use crate::map::Mobility;
use crate::scenario::{Mishap, Scenario, SecondAim, ShipId, Thing};

/// An aim that is met or has failed stays so, and none is still open once the match is decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AimState {
    Open,
    Met,
    Failed,
}

impl Snapshot {
    /// How the map's second aim stands, if it has one.
    pub fn second_aim(&self, scenario: &Scenario) -> Option<AimState> {
        let aim = scenario.second_aim?;
        let is_over = self.outcome().is_some();
        let is_ours_at_the_end = |thing| {
            is_over
                && !self.is_lost(thing)
                && self.team_of(thing, scenario) == Some(SecondAim::TEAM)
        };
        let has_struck = |thing: Thing| thing.ship().is_some_and(|id| self.ship(id).struck);
        let is_met = match aim {
            SecondAim::Protect(thing) => is_ours_at_the_end(thing),
            SecondAim::Capture(ship) => is_ours_at_the_end(ship.into()),
            SecondAim::Wreck(thing) => {
                (self.is_lost(thing) && !has_struck(thing)) || is_ours_at_the_end(thing)
            }
            SecondAim::Cause(..) => self.tally.mishap_caused,
        };
        Some(if is_met {
            AimState::Met
        } else if is_over || aim.subject().is_some_and(|thing| self.is_lost(thing)) {
            AimState::Failed
        } else {
            AimState::Open
        })
    }
}

impl Turn {
    /// Notes the harm that is about to be done to a thing, if it is her own side's doing.
    pub(super) fn note_self_harm(&mut self, victim: Thing, cause: Cause) {
        let scenario = &self.stage.scenario;
        let (Some(SecondAim::Cause(..)), Thing::Ship(ship)) = (scenario.second_aim, victim) else {
            return;
        };
        match cause {
            Cause::Collision(Thing::Edge) => {}
            Cause::Collision(other) if scenario.mobility(other) == Mobility::Static => {
                self.note_mishap(Mishap::Aground, ship);
            }
            Cause::Collision(_) => {}
            Cause::Shot(_) | Cause::Blast(_) | Cause::Fire(_) | Cause::Magazine(_) => {
                let agent = scenario.culprit(cause.agent());
                if self.state.team_of(agent, scenario) == Some(self.state.owner(ship, scenario)) {
                    self.note_mishap(Mishap::FriendlyFire, ship);
                }
            }
        }
    }

    pub(super) fn note_mishap(&mut self, mishap: Mishap, ship: ShipId) {
        let scenario = &self.stage.scenario;
        if let Some(SecondAim::Cause(wanted, victim)) = scenario.second_aim
            && wanted == mishap
            && victim.is_none_or(|victim| victim == ship)
            && self.state.ship(ship).is_fighting()
            && self.state.owner(ship, scenario) != SecondAim::TEAM
        {
            self.state.tally.mishap_caused = true;
        }
    }
}
