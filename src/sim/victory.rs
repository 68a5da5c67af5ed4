//! Keeping the score, and deciding who has won. Both are settled at the end of a turn.

use super::events::EventKind;
use super::snapshot::Snapshot;
use super::tally::{Outcome, Verdict};
use super::turn::Turn;
use crate::scenario::{Scenario, Task, TeamId};
use std::collections::BTreeSet;

impl Snapshot {
    pub fn outcome(&self) -> Option<Outcome> {
        self.tally.outcome
    }

    /// For each team, the cost of its ships that are still in the fight, less their harm.
    pub fn worth(&self, scenario: &Scenario) -> Vec<f32> {
        let mut worth = vec![0.0; scenario.teams.len()];
        for id in
            scenario.ship_ids().filter(|&id| !self.tally.struck.contains(&scenario.ship(id).team))
        {
            worth[scenario.ship(id).team.0] +=
                scenario.ship(id).class.cost * self.ship(id).condition.hull();
        }
        worth
    }

    /// For each team with ships, the share of its starting worth that is left.
    pub fn points(&self, scenario: &Scenario) -> Vec<f32> {
        let worth = self.worth(scenario);
        scenario.fleets().map(|team| worth[team.0] / scenario.fleet_costs[team.0]).collect()
    }
}

impl Turn {
    pub(super) fn note_arrivals(&mut self) {
        let scenario = &self.stage.scenario;
        let Some(goal) = scenario.goal.filter(|goal| matches!(goal.task, Task::Reach { .. }))
        else {
            return;
        };
        for id in scenario.ship_ids() {
            if goal.contains(self.world.kinetics(id).pose.position)
                && goal.is_for(id, scenario)
                && self.state.is_fighting(id.into())
            {
                self.state.tally.arrived.insert(scenario.ship(id).team);
            }
        }
    }

    /// Runs once the turn's last motions are in the snapshot.
    pub(super) fn judge(&mut self) {
        let scenario = self.stage.scenario.clone();
        let (fought, arrived) = (
            std::mem::take(&mut self.state.tally.fought),
            std::mem::take(&mut self.state.tally.arrived),
        );
        if self.state.outcome().is_some() || scenario.is_free_sailing() {
            return;
        }
        self.count_zone(&scenario);
        self.strike_colours(&scenario, &fought);
        self.state.tally.outcome = outcome(&self.state, &scenario, &arrived);
    }

    fn count_zone(&mut self, scenario: &Scenario) {
        let Some(goal) = scenario.goal.filter(|goal| matches!(goal.task, Task::Hold { .. })) else {
            return;
        };
        let inside = scenario.ship_ids().filter(|&id| {
            self.state.is_fighting(id.into()) && goal.contains(self.state.ship(id).motion.position)
        });
        if let Some(team) = only(inside.map(|id| scenario.ship(id).team).collect::<BTreeSet<_>>()) {
            let held = &mut self.state.tally.held;
            held.resize(scenario.teams.len(), 0);
            held[team.0] = held[team.0].saturating_add(1);
            self.announce(goal.centre, EventKind::ZoneHeld { team });
        }
    }

    /// A beaten fleet that keeps out of the fight gives up, unless it has a goal to sail for.
    fn strike_colours(&mut self, scenario: &Scenario, fought: &BTreeSet<TeamId>) {
        let rules = &scenario.rules.battle;
        let (worth, points) = (self.state.worth(scenario), self.state.points(scenario));
        let best = worth.iter().copied().fold(0.0, f32::max);
        let turns_fleeing = |team: TeamId| {
            let beaten = worth[team.0] > 0.0
                && points[team.0].max(worth[team.0] / best) < rules.beaten_share;
            let has_errand = scenario
                .goal
                .is_some_and(|goal| scenario.fleet(team).any(|id| goal.is_for(id, scenario)));
            if beaten && !has_errand && !fought.contains(&team) {
                self.state.tally.fleeing(team).saturating_add(1)
            } else {
                0
            }
        };
        let fleeing: Vec<_> = scenario.fleets().map(turns_fleeing).collect();
        for team in scenario.fleets().filter(|team| fleeing[team.0] >= rules.strike_after.max(1)) {
            self.state.tally.struck.insert(team);
            let afloat: Vec<_> =
                scenario.fleet(team).filter(|&id| self.state.is_fighting(id.into())).collect();
            for ship in afloat {
                self.state.ships[ship.0].abandon();
                self.state.ships[ship.0].struck = true;
                self.announce(self.state.ship(ship).motion.position, EventKind::Struck { ship });
            }
        }
        self.state.tally.fleeing =
            if fleeing.iter().any(|&turns| turns > 0) { fleeing } else { Vec::new() };
    }
}

fn outcome(state: &Snapshot, scenario: &Scenario, arrived: &BTreeSet<TeamId>) -> Option<Outcome> {
    let points = state.points(scenario);
    let afloat: Vec<_> = scenario.fleets().filter(|team| points[team.0] > 0.0).collect();
    let leader = |teams: &[TeamId]| {
        // To a thousandth, so that rounding alone decides nothing.
        let standing =
            |team: &TeamId| (state.tally.held(*team), (points[team.0] * 1000.0).round() as u32);
        let best = teams.iter().map(standing).max();
        only(teams.iter().copied().filter(|team| Some(standing(team)) == best))
    };
    let out_of_time = state.turn >= scenario.map.turn_limit;
    let decided = |winner, by| Some(Outcome { winner, by });
    match scenario.goal.map(|goal| goal.task) {
        _ if !arrived.is_empty() => decided(only(arrived.iter().copied()), Verdict::GoalReached),
        Some(Task::Hold { turns })
            if afloat.iter().any(|&team| state.tally.held(team) >= turns) =>
        {
            decided(leader(&afloat), Verdict::ZoneHeld)
        }
        _ if afloat.len() < scenario.fleets().count().min(2) => {
            let by = if state.tally.struck.is_empty() {
                Verdict::LastAfloat
            } else {
                Verdict::Surrender
            };
            decided(only(afloat), by)
        }
        Some(Task::Reach { team: Some(runner), ship })
            if out_of_time
                || !afloat.contains(&runner)
                || ship.is_some_and(|id| !state.is_fighting(id.into())) =>
        {
            let others: Vec<_> = afloat.into_iter().filter(|&team| team != runner).collect();
            decided(leader(&others), Verdict::GoalDenied)
        }
        // Alone, there is nobody to be ahead of.
        _ if out_of_time => {
            decided(leader(&afloat).filter(|_| afloat.len() > 1), Verdict::TurnLimit)
        }
        _ => None,
    }
}

fn only(teams: impl IntoIterator<Item = TeamId>) -> Option<TeamId> {
    let mut teams = teams.into_iter();
    teams.next().filter(|_| teams.next().is_none())
}
