//! A fleet gives up once its battle is decided, unless it has a goal to sail for or ships to come.

use super::events::EventKind;
use super::snapshot::Snapshot;
use super::turn::Turn;
use crate::scenario::{Scenario, TeamId};
use std::collections::BTreeSet;

/// How a fleet's worth compares, as a share of each of these.
#[derive(Clone, Copy)]
struct Strength {
    of_its_start: f32,
    of_the_best: f32,
    /// What it was worth at the start, against the best fleet of then.
    first_odds: f32,
}

/// A fleet is about to give up, in so many turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surrender {
    /// It fights on if it harms an enemy first.
    Beaten(u32),
    /// Only becoming the strongest fleet can save it.
    Hopeless(u32),
}

impl Snapshot {
    /// Whichever way of giving up comes sooner for a team, if either has begun.
    pub fn coming_surrender(&self, team: TeamId, scenario: &Scenario) -> Option<Surrender> {
        let rules = &scenario.rules.battle;
        let fleeing = self.tally.fleeing(team);
        let beaten_in = rules.strike_after.saturating_sub(fleeing);
        if let Some(hopeless) = rules.hopeless
            && self.tally.hopeless(team) > 0
        {
            // The turn in which it fell so low is the first that is counted.
            let turns = hopeless.turns.saturating_add(1).saturating_sub(self.tally.hopeless(team));
            if fleeing == 0 || turns <= beaten_in {
                return Some(Surrender::Hopeless(turns));
            }
        }
        (fleeing > 0).then_some(Surrender::Beaten(beaten_in))
    }

    /// Whether a team can still win by the goal, or by keeping another from its quarry.
    fn has_goal_to_play_for(&self, team: TeamId, scenario: &Scenario) -> bool {
        let Some(goal) = scenario.goal else { return false };
        if goal.zone().is_some() {
            return self.fleet(team, scenario).any(|id| self.is_bound_for_zone(id, scenario));
        }
        let holds_quarry =
            goal.quarry().is_some_and(|quarry| self.team_of(quarry, scenario) == Some(team));
        goal.team() == Some(team) || holds_quarry
    }

    /// There is an entry for each fleet. It is `None` for one that is out of the fight, has ships
    /// to come, or has a goal.
    fn strengths(&self, scenario: &Scenario) -> Vec<Option<Strength>> {
        let worth = self.worth(scenario);
        let best = worth.iter().copied().fold(0.0, f32::max);
        let first_best = scenario.first_worths.iter().copied().fold(0.0, f32::max);
        let strength = |team: TeamId| {
            let may_give_up = worth[team.0] > 0.0
                && !self.has_ships_to_come(team, scenario)
                && !self.has_goal_to_play_for(team, scenario);
            may_give_up.then(|| Strength {
                of_its_start: worth[team.0] / scenario.first_worths[team.0],
                of_the_best: worth[team.0] / best,
                first_odds: scenario.first_worths[team.0] / first_best,
            })
        };
        scenario.fleets().map(strength).collect()
    }
}

impl Turn {
    /// `fought` has the teams that have harmed an enemy in this turn.
    pub(super) fn surrender_beaten_fleets(
        &mut self,
        scenario: &Scenario,
        fought: &BTreeSet<TeamId>,
    ) {
        let rules = &scenario.rules.battle;
        let mut fleeing = vec![0; scenario.fleets().count()];
        let mut hopeless = fleeing.clone();
        for (team, strength) in scenario.fleets().zip(self.state.strengths(scenario)) {
            let Some(strength) = strength else { continue };
            let is_beaten = strength.of_its_start.max(strength.of_the_best) < rules.beaten_share;
            if is_beaten && !fought.contains(&team) {
                fleeing[team.0] = self.state.tally.fleeing(team).saturating_add(1);
            }
            if self.is_hopeless(team, strength) {
                hopeless[team.0] = self.state.tally.hopeless(team).saturating_add(1);
            }
            let has_lost_hope = rules.hopeless.is_some_and(|rule| hopeless[team.0] > rule.turns);
            if has_lost_hope || fleeing[team.0] >= rules.strike_after.max(1) {
                self.strike(team, scenario);
            }
        }
        self.release_stale_grapnels();
        self.state.tally.fleeing = empty_if_all_zero(fleeing);
        self.state.tally.hopeless = empty_if_all_zero(hopeless);
    }

    fn is_hopeless(&self, team: TeamId, strength: Strength) -> bool {
        let rules = &self.stage.scenario.rules.battle;
        let Some(rule) = rules.hopeless else { return false };
        if self.state.tally.hopeless(team) > 0 {
            // The count stops only if it turns the tables, so that a lucky hit cannot start it afresh.
            return strength.of_the_best < 1.0;
        }
        // A fleet that a map sends out against such odds must first lose its own share.
        let has_fallen =
            strength.first_odds >= rule.share || strength.of_its_start < rules.beaten_share;
        has_fallen && strength.of_the_best < rule.share
    }

    fn strike(&mut self, team: TeamId, scenario: &Scenario) {
        self.state.tally.struck.insert(team);
        let fleet: Vec<_> = self.state.fleet(team, scenario).collect();
        for ship in fleet {
            if self.state.ship(ship).is_fighting() {
                self.state.ships[ship.0].clear_orders();
                self.state.ships[ship.0].struck = true;
                self.state.ships[ship.0].condition.burning = None;
                self.announce(self.state.ship(ship).motion.position, EventKind::Struck { ship });
            }
        }
    }
}

fn empty_if_all_zero(counts: Vec<u32>) -> Vec<u32> {
    if counts.iter().all(|&count| count == 0) { Vec::new() } else { counts }
}
