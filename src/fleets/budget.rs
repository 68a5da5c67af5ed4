//! What a fleet may cost, and the changes to a setup that keep within that.

use super::problem::FleetProblem;
use super::setup::{Fitting, Setup};
use crate::scenario::{Scenario, TeamId};
use serde::{Deserialize, Serialize};

/// The budgets between which a player steps.
const STEPS: [u16; 9] = [8, 12, 16, 20, 24, 32, 40, 60, 80];

/// Each fleet may cost so many points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Budget(pub u16);

impl Default for Budget {
    fn default() -> Self {
        Self(16)
    }
}

impl Budget {
    /// This budget, or the least that pays for both fleets as they are.
    pub fn covering(self, setup: &Setup, scenario: &Scenario) -> Self {
        let dearest = cost_of_dearer_fleet(setup, scenario);
        Self(self.0.max(STEPS.into_iter().find(|&step| step >= dearest).unwrap_or(dearest)))
    }

    /// The next lower budget, if there is one that still pays for both fleets.
    pub fn lowered(self, setup: &Setup, scenario: &Scenario) -> Option<Self> {
        let enough = cost_of_dearer_fleet(setup, scenario)..self.0;
        STEPS.into_iter().rfind(|step| enough.contains(step)).map(Self)
    }

    pub fn raised(self) -> Option<Self> {
        STEPS.into_iter().find(|&step| step > self.0).map(Self)
    }

    /// Checks both fleets. One that is just as the map gives it is always allowed.
    pub fn check(self, setup: &Setup, scenario: &Scenario) -> Result<(), FleetProblem> {
        for (team, chosen) in scenario.fleets().zip(&setup.fleets) {
            let is_refitted =
                setup.refits.iter().any(|fitting| usize::from(fitting.team) == team.0);
            if is_refitted || !chosen.is_empty() {
                self.check_team(setup, team, scenario)?;
            }
        }
        Ok(())
    }

    fn check_team(
        self,
        setup: &Setup,
        team: TeamId,
        scenario: &Scenario,
    ) -> Result<(), FleetProblem> {
        let excess = setup.spent(team, scenario) - f32::from(self.0);
        if excess > 0.0 { Err(FleetProblem::OverBudget(excess)) } else { Ok(()) }
    }
}

/// A class is named by its place in [`Scenario::ship_classes`].
impl Setup {
    pub fn with_ship_added(
        &self,
        team: TeamId,
        class: usize,
        scenario: &Scenario,
        budget: Budget,
    ) -> Result<Self, FleetProblem> {
        let mut counts = self.fleet(team, scenario);
        if total(&counts) >= Self::MOST {
            return Err(FleetProblem::ShipCount { most: Setup::MOST });
        }
        counts[class] += 1;
        let changed = self.with_counts(team, counts, scenario);
        budget.check_team(&changed, team, scenario)?;
        Ok(changed)
    }

    pub fn with_ship_removed(
        &self,
        team: TeamId,
        class: usize,
        scenario: &Scenario,
    ) -> Result<Self, FleetProblem> {
        let mut counts = self.fleet(team, scenario);
        if counts[class] == 0 || total(&counts) == 1 {
            return Err(FleetProblem::ShipCount { most: Setup::MOST });
        }
        counts[class] -= 1;
        Ok(self.with_counts(team, counts, scenario))
    }

    /// Puts a refit in, or takes it out if those ships have it. The result may not be allowed: see
    /// [`Self::check_refits`].
    pub fn with_refit_toggled(&self, fitting: Fitting) -> Self {
        let mut changed = self.clone();
        if changed.refits.contains(&fitting) {
            changed.refits.retain(|&other| other != fitting);
        } else {
            changed.refits.push(fitting);
        }
        changed
    }

    /// Checks that a team's ships of one class have room for their refits, and that it can pay for them.
    pub fn check_refits(
        &self,
        team: TeamId,
        class: usize,
        scenario: &Scenario,
        budget: Budget,
    ) -> Result<(), FleetProblem> {
        self.check_room_for_refits(team, class)?;
        budget.check_team(self, team, scenario)
    }

    /// Drops the choices that were made for another map and mean nothing on this one.
    pub fn suited_to(&self, scenario: &Scenario) -> Self {
        let mut suited = self.clone();
        for counts in &mut suited.fleets {
            if counts.len() != scenario.ship_classes().count() {
                counts.clear();
            }
        }
        for team in scenario.fleets().take(2) {
            suited = suited.with_counts(team, suited.fleet(team, scenario), scenario);
        }
        suited
    }

    /// A class that has no ship left loses its refits.
    fn with_counts(&self, team: TeamId, counts: Vec<u8>, scenario: &Scenario) -> Self {
        let mut changed = self.clone();
        changed.refits.retain(|fitting| {
            let has_ships = counts.get(usize::from(fitting.class)).is_some_and(|&count| count > 0);
            has_ships || usize::from(fitting.team) != team.0
        });
        let is_charted = counts == Self::charted_fleet(team, scenario);
        changed.fleets[team.0] = if is_charted { Vec::new() } else { counts };
        changed
    }
}

fn total(counts: &[u8]) -> usize {
    counts.iter().copied().map(usize::from).sum()
}

/// What the dearer of the first two fleets costs, in whole points.
fn cost_of_dearer_fleet(setup: &Setup, scenario: &Scenario) -> u16 {
    let costs = scenario.fleets().take(2).map(|team| setup.spent(team, scenario).ceil() as u16);
    costs.max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenes::shipped;

    const RED: TeamId = TeamId(0);

    #[test]
    fn ships_are_added_until_the_budget_is_spent_and_the_last_cannot_be_removed() {
        let game = shipped("narrows");
        let scenario = game.scenario();
        let budget = Budget(20);
        let mut setup = Setup::default();
        let refusal = loop {
            match setup.with_ship_added(RED, 2, scenario, budget) {
                Ok(larger) => setup = larger,
                Err(problem) => break problem,
            }
        };
        assert!(matches!(refusal, FleetProblem::OverBudget(_)) && setup != Setup::default());
        assert_eq!(budget.check(&setup, scenario), Ok(()));
        assert!(Budget(8).check(&setup, scenario).is_err());
        assert_eq!(Budget(8).check(&Setup::default(), scenario), Ok(()));
        assert_eq!(Budget(8).covering(&setup, scenario).check(&setup, scenario), Ok(()));

        let lone = Setup { fleets: [vec![1, 0, 0, 0, 0, 0], Vec::new()], ..Setup::default() };
        assert_eq!(
            lone.with_ship_removed(RED, 0, scenario),
            Err(FleetProblem::ShipCount { most: Setup::MOST })
        );
    }
}
