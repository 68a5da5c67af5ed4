//! All the computer's teams in one match.

use super::level::Level;
use super::recent_turns::RecentTurns;
use super::search::{self, Captain};
use super::steady;
use crate::map::Opponent;
use crate::predict::{Cancel, Job};
use crate::scenario::{Scenario, TeamId};
use crate::sim::{OpenOrders, Orders};
use crate::text::json::is_default;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ComputerPlayers {
    pub captains: Vec<(TeamId, Level)>,
    /// Teams that only hold course and fire at will.
    #[serde(default, skip_serializing_if = "is_default")]
    pub steady: Vec<TeamId>,
    /// Those of these teams that fix their orders two turns ahead, for all to see.
    #[serde(default, skip_serializing_if = "is_default")]
    pub open: Vec<TeamId>,
    pub seed: u64,
}

impl ComputerPlayers {
    /// The computer has one team, under a captain of this level.
    pub fn one(team: TeamId, level: Level, seed: u64) -> Self {
        Self { captains: vec![(team, level)], seed, ..Self::default() }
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

    /// The same players, all with open orders.
    pub fn opened(mut self) -> Self {
        self.open = self.teams().collect();
        self.open.sort();
        self
    }

    pub fn sealed(self) -> Self {
        Self { open: Vec::new(), ..self }
    }

    pub fn set_open(&mut self, team: TeamId) {
        if let Err(place) = self.open.binary_search(&team) {
            self.open.insert(place, team);
        }
    }

    /// Leaves out the teams whose orders are sealed.
    pub fn only_open(&self) -> Self {
        let mut open = self.clone();
        open.captains.retain(|(team, _)| self.open.contains(team));
        open.steady.retain(|team| self.open.contains(team));
        open
    }

    /// Adds other players to these. The others' seed is kept, and so is their choice for any team
    /// that both command. A team that is open in either stays so.
    pub fn overridden_by(mut self, others: &Self) -> Self {
        self.captains.retain(|&(team, _)| !others.commands(team));
        self.captains.extend(&others.captains);
        self.captains.sort_by_key(|&(team, _)| team);
        self.steady.retain(|&team| !others.commands(team));
        self.steady.extend(&others.steady);
        for &team in &others.open {
            self.set_open(team);
        }
        Self { seed: others.seed, ..self }
    }

    /// The same players on a map with `now` fleets, where there were `before`. A fleet that is new
    /// gets a `normal` captain.
    pub fn for_fleets(mut self, before: usize, now: usize) -> Self {
        self.captains.retain(|(team, _)| team.0 < now);
        self.steady.retain(|team| team.0 < now);
        self.captains.extend((before..now).map(|team| (TeamId(team), Level::Normal)));
        if self.open.is_empty() { self } else { self.opened() }
    }

    pub fn teams(&self) -> impl Iterator<Item = TeamId> + '_ {
        self.captains.iter().map(|&(team, _)| team).chain(self.steady.iter().copied())
    }

    pub fn commands(&self, team: TeamId) -> bool {
        self.teams().any(|commanded| commanded == team)
    }

    /// The orders of the teams that are sealed, for the coming turn.
    pub fn orders(&self, known: &RecentTurns) -> Orders {
        self.orders_given(known, &Orders::default())
    }

    /// The best that the captains can do, when some orders have been given for them.
    pub fn orders_given(&self, known: &RecentTurns, given: &Orders) -> Orders {
        self.sealed_orders(known, given, &Cancel::default())
    }

    /// What the open teams have fixed, and what they now add to be two turns ahead. They all fix a turn
    /// at the same moment, so none of them sees another's orders for it.
    pub fn open_orders(&self, mut known: RecentTurns, cancel: &Cancel) -> OpenOrders {
        let mut open = known.now().open.clone();
        open.keep_only(&self.open);
        for turns_fixed in 0..OpenOrders::TURNS {
            known.set_open_orders(open.clone());
            for &team in &self.open {
                if open.turns(team).len() == turns_fixed {
                    open.fix(team, self.orders_of(team, &known, &Orders::default(), cancel));
                }
            }
        }
        open
    }

    fn sealed_orders(&self, known: &RecentTurns, given: &Orders, cancel: &Cancel) -> Orders {
        let mut orders = Orders::default();
        for team in self.teams().filter(|team| !self.open.contains(team)) {
            orders.merge(self.orders_of(team, known, given, cancel));
        }
        orders
    }

    /// One team's orders, for the first turn that it has not fixed.
    fn orders_of(
        &self,
        team: TeamId,
        known: &RecentTurns,
        given: &Orders,
        cancel: &Cancel,
    ) -> Orders {
        match self.captains.iter().find(|&&(commanded, _)| commanded == team) {
            Some(&(_, level)) => {
                let captain =
                    Captain { team, level, seed: self.seed, is_open: self.open.contains(&team) };
                search::orders(known, captain, given, cancel)
            }
            None => steady::orders(known, team),
        }
    }

    /// Starts to work out [`Self::orders`] in the background.
    pub fn think(&self, known: RecentTurns) -> Job<Orders> {
        Job::compute((self.clone(), known), |(players, known), cancel| {
            players.sealed_orders(&known, &Orders::default(), cancel)
        })
    }
}
