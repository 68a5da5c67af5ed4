//! Keeping the open captains two turns ahead of the match.

use super::history::{Game, PlayedTurn};
use crate::ai::{ComputerPlayers, RecentTurns};
use crate::predict::{Cancel, Job};
use crate::sim::{OpenOrders, Orders, TurnLog};
use std::sync::Arc;

impl Game {
    /// Makes the open ones among these captains part of the match, if there are any, and has them fix
    /// their orders. Its other computer players stay.
    pub fn keep_open_captains_of(&mut self, computer: &ComputerPlayers) {
        if !computer.open.is_empty() {
            let present = self.computer.take().unwrap_or_default();
            self.computer = Some(present.overridden_by(&computer.only_open()));
        }
        self.fix_open_orders();
    }

    /// Whether any captain's orders are open.
    pub fn has_open_captains(&self) -> bool {
        self.computer.as_ref().is_some_and(|computer| !computer.open.is_empty())
    }

    /// Whether any open captain has yet to fix some of her turns.
    pub fn lacks_open_orders(&self) -> bool {
        let is_behind = |&team| self.snapshot().open.turns(team).len() < OpenOrders::TURNS;
        !self.is_over() && self.computer.iter().flat_map(|computer| &computer.open).any(is_behind)
    }

    /// Has each open captain fix what she has not, and waits for her. What she fixes depends only on
    /// the match and her seed, so a record that was saved before she had finished loses nothing.
    pub fn fix_open_orders(&mut self) {
        self.set_open_orders(open_orders_due(self.open_captains_at_work(), &Cancel::default()));
    }

    /// Starts the open captains thinking in the background, for [`Self::set_open_orders`].
    pub fn start_fixing_open_orders(&self) -> Job<OpenOrders> {
        Job::compute(self.open_captains_at_work(), open_orders_due)
    }

    pub fn set_open_orders(&mut self, open: OpenOrders) {
        if open == self.snapshot().open {
            return;
        }
        let latest = self.latest().with_open_orders(open);
        match self.turns.last_mut() {
            Some(turn) => *turn = Arc::new(PlayedTurn { end: latest, ..PlayedTurn::clone(turn) }),
            None => self.start = Arc::new(latest),
        }
    }

    /// Plays the next turn with these orders, and those of the match's own computer players.
    pub fn play_against_computer(&mut self, mut orders: Orders) -> TurnLog {
        self.fix_open_orders();
        if let Some(computer) = &self.computer {
            orders.merge(computer.orders(&self.recent_turns()));
        }
        let log = self.advance(orders);
        self.fix_open_orders();
        log
    }

    /// The captains who have orders to fix, and what they know.
    fn open_captains_at_work(&self) -> Option<(ComputerPlayers, RecentTurns)> {
        let computer =
            self.computer.clone().filter(|_| self.has_open_captains() && !self.is_over())?;
        Some((computer, self.recent_turns()))
    }
}

fn open_orders_due(at_work: Option<(ComputerPlayers, RecentTurns)>, cancel: &Cancel) -> OpenOrders {
    match at_work {
        Some((computer, known)) => computer.open_orders(known, cancel),
        None => OpenOrders::default(),
    }
}
