//! Keeping the score, and deciding who has won. Both are settled at the end of a turn.

use super::events::EventKind;
use super::snapshot::Snapshot;
use super::tally::{Outcome, Verdict};
use super::turn::Turn;
use crate::scenario::{Goal, Scenario, ShipId, TeamId};
use std::collections::BTreeSet;

impl Snapshot {
    pub fn outcome(&self) -> Option<Outcome> {
        self.tally.outcome
    }

    /// For each team, the cost of its ships that are still in the fight, less their harm.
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

    /// Whether a team can still win by the goal, or by keeping another from its quarry.
    fn has_errand(&self, team: TeamId, scenario: &Scenario) -> bool {
        let Some(goal) = scenario.goal else { return false };
        match goal.zone() {
            Some(_) => self.fleet(team, scenario).any(|id| self.is_bound_for_zone(id, scenario)),
            None => {
                goal.team() == Some(team)
                    || goal
                        .quarry()
                        .is_some_and(|quarry| self.team_of(quarry, scenario) == Some(team))
            }
        }
    }
}

impl Turn {
    pub(super) fn note_arrivals(&mut self) {
        let scenario = &self.stage.scenario;
        let Some(Goal::Reach { zone, .. }) = scenario.goal else { return };
        for id in scenario.ship_ids() {
            if zone.contains(self.world.kinetics(id).pose.position)
                && self.state.is_bound_for_zone(id, scenario)
                && self.state.is_fighting(id.into())
            {
                let team = self.state.owner(id, scenario);
                self.state.tally.arrived.insert(team);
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
        let Some(Goal::Hold { zone, .. }) = scenario.goal else { return };
        let inside = scenario.ship_ids().filter(|&id| {
            self.state.is_fighting(id.into()) && zone.contains(self.state.ship(id).motion.position)
        });
        if let Some(team) =
            only(inside.map(|id| self.state.owner(id, scenario)).collect::<BTreeSet<_>>())
        {
            let held = &mut self.state.tally.held;
            held.resize(scenario.teams.len(), 0);
            held[team.0] = held[team.0].saturating_add(1);
            self.announce(zone.centre, EventKind::ZoneHeld { team });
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
            if beaten && !self.state.has_errand(team, scenario) && !fought.contains(&team) {
                self.state.tally.fleeing(team).saturating_add(1)
            } else {
                0
            }
        };
        let fleeing: Vec<_> = scenario.fleets().map(turns_fleeing).collect();
        for team in scenario.fleets().filter(|team| fleeing[team.0] >= rules.strike_after.max(1)) {
            self.state.tally.struck.insert(team);
            let afloat: Vec<_> = self
                .state
                .fleet(team, scenario)
                .filter(|&id| self.state.is_fighting(id.into()))
                .collect();
            for ship in afloat {
                self.state.ships[ship.0].abandon();
                self.state.ships[ship.0].struck = true;
                self.announce(self.state.ship(ship).motion.position, EventKind::Struck { ship });
            }
        }
        self.cast_off_idle_grapnels();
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
    let denied = |team: TeamId| {
        let others: Vec<_> = afloat.iter().copied().filter(|&other| other != team).collect();
        decided(leader(&others), Verdict::GoalDenied)
    };
    let is_held_by = |team, thing| state.team_of(thing, scenario) == Some(team);
    match scenario.goal {
        _ if !arrived.is_empty() => decided(only(arrived.iter().copied()), Verdict::GoalReached),
        Some(Goal::Hold { turns, .. })
            if afloat.iter().any(|&team| state.tally.held(team) >= turns) =>
        {
            decided(leader(&afloat), Verdict::ZoneHeld)
        }
        Some(Goal::Wreck { team, quarry }) if !state.is_fighting(quarry) => {
            decided(Some(team), Verdict::QuarryWrecked)
        }
        Some(Goal::Capture { team, quarry }) if !state.is_fighting(quarry.into()) => {
            // Wrecking her loses, even if she was the last of her fleet.
            let first = scenario.ship(quarry).first_team;
            denied(team)
                .filter(|outcome| outcome.winner.is_some())
                .or(decided(Some(first), Verdict::GoalDenied))
        }
        Some(goal @ (Goal::Wreck { team, .. } | Goal::Capture { team, .. }))
            if goal.quarry().is_some_and(|quarry| is_held_by(team, quarry)) =>
        {
            decided(Some(team), Verdict::QuarryTaken)
        }
        Some(Goal::Survive { team, turns }) if state.turn >= turns && afloat.contains(&team) => {
            decided(Some(team), Verdict::Survived)
        }
        _ if afloat.len() < scenario.fleets().count().min(2) => {
            let by = if state.tally.struck.is_empty() {
                Verdict::LastAfloat
            } else {
                Verdict::Surrender
            };
            decided(only(afloat.iter().copied()), by)
        }
        Some(Goal::Reach { team: Some(team), ship: Some(id), .. })
            if !state.is_fighting(id.into()) || !is_held_by(team, id.into()) =>
        {
            denied(team)
        }
        Some(goal)
            if let Some(team) = goal.team()
                && (out_of_time || !afloat.contains(&team)) =>
        {
            denied(team)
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
