//! All the computer's teams in one match.

use super::level::Level;
use super::recent_turns::RecentTurns;
use super::search;
use crate::map::Opponent;
use crate::predict::{Cancel, Job};
use crate::scenario::{Scenario, TeamId};
use crate::sim::{Course, Orders};
use crate::text::json::is_default;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ComputerPlayers {
    pub captains: Vec<(TeamId, Level)>,
    /// Teams that only hold course and fire at will.
    #[serde(default, skip_serializing_if = "is_default")]
    pub steady: Vec<TeamId>,
    pub seed: u64,
}

impl ComputerPlayers {
    /// The computer has one team, under a captain of this level.
    pub fn one(team: TeamId, level: Level, seed: u64) -> Self {
        Self { captains: vec![(team, level)], steady: Vec::new(), seed }
    }

    /// The map's usual opponent, against a player who has the first team.
    pub fn usual(scenario: &Scenario) -> Self {
        Self::default().filled(scenario)
    }

    /// Leaves the first free team to a player, and gives the rest to the map's usual opponent.
    pub fn filled(mut self, scenario: &Scenario) -> Self {
        let others: Vec<_> =
            scenario.fleets().filter(|&team| !self.commands(team)).skip(1).collect();
        let opponent = scenario.map.mission.as_ref().map(|mission| mission.opponent);
        for team in others {
            match opponent.unwrap_or_default() {
                Opponent::Steady => self.steady.push(team),
                Opponent::Easy => self.captains.push((team, Level::Easy)),
                Opponent::Normal => self.captains.push((team, Level::Normal)),
                Opponent::Hard => self.captains.push((team, Level::Hard)),
            }
        }
        self
    }

    /// The same players on a map with `now` fleets, where there were `before`. A fleet that is new
    /// gets a `normal` captain.
    pub fn for_fleets(mut self, before: usize, now: usize) -> Self {
        self.captains.retain(|(team, _)| team.0 < now);
        self.steady.retain(|team| team.0 < now);
        self.captains.extend((before..now).map(|team| (TeamId(team), Level::Normal)));
        self
    }

    pub fn teams(&self) -> impl Iterator<Item = TeamId> + '_ {
        self.captains.iter().map(|&(team, _)| team).chain(self.steady.iter().copied())
    }

    pub fn commands(&self, team: TeamId) -> bool {
        self.teams().any(|commanded| commanded == team)
    }

    pub fn orders(&self, known: &RecentTurns) -> Orders {
        self.orders_given(known, &Orders::default())
    }

    /// The best that the captains can do, when some orders have been given for them.
    pub fn orders_given(&self, known: &RecentTurns, given: &Orders) -> Orders {
        self.decide(known, given, &Cancel::default())
    }

    fn decide(&self, known: &RecentTurns, given: &Orders, cancel: &Cancel) -> Orders {
        let mut orders = Orders::default();
        for &team in &self.steady {
            for id in known.now().fleet(team, &known.stage.scenario) {
                orders.set_course(id, Course::Hold);
            }
        }
        for &(team, level) in &self.captains {
            orders.merge(search::orders(known, team, level, self.seed, given, cancel));
        }
        orders
    }

    /// Starts on the orders in the background.
    pub fn think(&self, known: RecentTurns) -> Job<Orders> {
        let players = self.clone();
        Job::start(move |cancel| players.decide(&known, &Orders::default(), cancel))
    }
}
