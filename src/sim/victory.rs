//! Keeping the score, and deciding who has won. Both are settled at the end of a turn.

use super::events::EventKind;
use super::snapshot::Snapshot;
use super::tally::{Outcome, Verdict};
use super::turn::Turn;
use crate::scenario::{Goal, Scenario, ShipId, TeamId, Thing};
use std::collections::BTreeSet;

impl Snapshot {
    pub fn outcome(&self) -> Option<Outcome> {
        self.tally.outcome
    }

    /// For each team, the cost of its ships that are in the fight or still to come, less their harm.
    pub fn worth(&self, scenario: &Scenario) -> Vec<f32> {
        let mut worth = vec![0.0; scenario.teams.len()];
        for id in scenario.ship_ids() {
            let team = self.owner(id, scenario);
            if !self.tally.struck.contains(&team) {
                worth[team.0] += scenario.ship(id).class.cost * self.ship(id).condition.hull();
            }
        }
        worth
    }

    /// For each team with ships, its worth as a share of that at the start. Prizes can take it past 1.
    pub fn points(&self, scenario: &Scenario) -> Vec<f32> {
        let worth = self.worth(scenario);
        scenario.fleets().map(|team| worth[team.0] / scenario.first_worths[team.0]).collect()
    }

    /// Whether the goal has a zone for this ship to hold or to reach.
    pub fn is_bound_for_zone(&self, id: ShipId, scenario: &Scenario) -> bool {
        scenario.goal.is_some_and(|goal| goal.is_bound_for_zone(id, self.owner(id, scenario)))
    }
}

impl Turn {
    pub(super) fn note_goal_reached(&mut self) {
        let scenario = &self.stage.scenario;
        let Some(Goal::Reach { zone, .. }) = scenario.goal else { return };
        for id in scenario.ship_ids() {
            if zone.contains(self.world.kinetics(id).pose.position)
                && self.state.is_bound_for_zone(id, scenario)
                && self.state.is_fighting(id.into())
            {
                let team = self.state.owner(id, scenario);
                self.state.tally.reached_goal.insert(team);
            }
        }
    }

    /// Runs once the turn's last motions are in the snapshot.
    pub(super) fn judge(&mut self) {
        let scenario = self.stage.scenario.clone();
        let fought = std::mem::take(&mut self.state.tally.fought);
        let reached_goal = std::mem::take(&mut self.state.tally.reached_goal);
        if self.state.outcome().is_some() || scenario.is_free_sailing() {
            return;
        }
        self.count_zone(&scenario);
        self.surrender_beaten_fleets(&scenario, &fought);
        self.state.tally.outcome = Standings::of(&self.state, &scenario).outcome(&reached_goal);
    }

    fn count_zone(&mut self, scenario: &Scenario) {
        let Some(Goal::Hold { zone, .. }) = scenario.goal else { return };
        let inside = scenario.ship_ids().filter(|&id| {
            self.state.is_fighting(id.into()) && zone.contains(self.state.ship(id).motion.position)
        });
        let teams: BTreeSet<_> = inside.map(|id| self.state.owner(id, scenario)).collect();
        if let Some(team) = only(teams) {
            let held = &mut self.state.tally.held;
            held.resize(scenario.teams.len(), 0);
            held[team.0] = held[team.0].saturating_add(1);
            self.announce(zone.centre, EventKind::ZoneHeld { team });
        }
    }
}

/// How the fleets stand at the end of a turn.
struct Standings<'a> {
    state: &'a Snapshot,
    scenario: &'a Scenario,
    points: Vec<f32>,
    /// The fleets that have a ship in the fight or still to come.
    afloat: Vec<TeamId>,
}

impl<'a> Standings<'a> {
    fn of(state: &'a Snapshot, scenario: &'a Scenario) -> Self {
        let points = state.points(scenario);
        let afloat = scenario.fleets().filter(|team| points[team.0] > 0.0).collect();
        Self { state, scenario, points, afloat }
    }

    /// The first of these rules that applies decides the match. `reached_goal` holds the teams that have
    /// reached the goal in this turn.
    fn outcome(&self, reached_goal: &BTreeSet<TeamId>) -> Option<Outcome> {
        if !reached_goal.is_empty() {
            return Some(Outcome {
                winner: only(reached_goal.iter().copied()),
                by: Verdict::GoalReached,
            });
        }
        if let Some(outcome) = self.decided_by_goal() {
            return Some(outcome);
        }
        if self.afloat.len() < self.scenario.fleets().count().min(2) {
            let has_any_struck = !self.state.tally.struck.is_empty();
            let by = if has_any_struck { Verdict::Surrender } else { Verdict::LastAfloat };
            return Some(Outcome { winner: only(self.afloat.iter().copied()), by });
        }
        if let Some(team) = self.team_that_has_failed() {
            return Some(Outcome { winner: self.leader_besides(team), by: Verdict::GoalDenied });
        }
        if self.is_out_of_time() {
            // A fleet that is alone has nobody to be ahead of.
            let winner = if self.afloat.len() > 1 { self.leader(&self.afloat) } else { None };
            return Some(Outcome { winner, by: Verdict::TurnLimit });
        }
        None
    }

    /// These outcomes count even if only one fleet is left afloat.
    fn decided_by_goal(&self) -> Option<Outcome> {
        let state = self.state;
        let won = |team, by| Some(Outcome { winner: Some(team), by });
        match self.scenario.goal? {
            Goal::Hold { turns, .. }
                if self.afloat.iter().any(|&team| state.tally.held(team) >= turns) =>
            {
                Some(Outcome { winner: self.leader(&self.afloat), by: Verdict::ZoneHeld })
            }
            Goal::Wreck { team, quarry } if state.is_lost(quarry) => {
                won(team, Verdict::QuarryWrecked)
            }
            Goal::Wreck { team, quarry } if self.holds(team, quarry) => {
                won(team, Verdict::QuarryTaken)
            }
            Goal::Capture { team, quarry } if state.is_lost(quarry.into()) => {
                // Wrecking her loses, even if she was the last of her fleet.
                let first_team = self.scenario.ship(quarry).first_team;
                won(self.leader_besides(team).unwrap_or(first_team), Verdict::GoalDenied)
            }
            Goal::Capture { team, quarry } if self.holds(team, quarry.into()) => {
                won(team, Verdict::QuarryTaken)
            }
            Goal::Survive { team, turns } if state.turn >= turns && self.afloat.contains(&team) => {
                won(team, Verdict::Survived)
            }
            _ => None,
        }
    }

    /// The team that has the goal, once it cannot meet it.
    fn team_that_has_failed(&self) -> Option<TeamId> {
        let goal = self.scenario.goal?;
        if let Goal::Reach { team: Some(team), ship: Some(id), .. } = goal
            && (self.state.is_lost(id.into()) || !self.holds(team, id.into()))
        {
            return Some(team);
        }
        goal.team().filter(|team| self.is_out_of_time() || !self.afloat.contains(team))
    }

    fn is_out_of_time(&self) -> bool {
        self.state.turn >= self.scenario.map.turn_limit
    }

    fn holds(&self, team: TeamId, thing: Thing) -> bool {
        self.state.team_of(thing, self.scenario) == Some(team)
    }

    /// The team that has held the zone longest, and then has the most points. A tie has no leader.
    fn leader(&self, teams: &[TeamId]) -> Option<TeamId> {
        // Points count to a thousandth, so that rounding alone decides nothing.
        let rank = |team: TeamId| {
            (self.state.tally.held(team), (self.points[team.0] * 1000.0).round() as u32)
        };
        let best = teams.iter().copied().map(rank).max()?;
        only(teams.iter().copied().filter(|&team| rank(team) == best))
    }

    fn leader_besides(&self, team: TeamId) -> Option<TeamId> {
        let others: Vec<_> = self.afloat.iter().copied().filter(|&other| other != team).collect();
        self.leader(&others)
    }
}

/// The one team, if there is exactly one.
fn only(teams: impl IntoIterator<Item = TeamId>) -> Option<TeamId> {
    let mut teams = teams.into_iter();
    let first = teams.next()?;
    if teams.next().is_some() { None } else { Some(first) }
}
