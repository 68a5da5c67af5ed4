//! A match, as its first snapshot and the turns played since.

use super::difference::first_difference;
use super::duel_state::DuelState;
use crate::ai::ComputerPlayers;
use crate::import::Assets;
use crate::import::generate::{Waters, generate};
use crate::rules::Rules;
use crate::scenario::{Scenario, TeamId, compile};
use crate::sim::{self, LoggedTurn, Orders, Snapshot, Stage, TurnLog};
use crate::text::{Checked, ValidationError};
use std::sync::Arc;

#[derive(Clone)]
pub struct Game {
    pub stage: Arc<Stage>,
    pub assets: Arc<Assets>,
    /// Who the computer was when it was last played in the window.
    pub crew: Option<ComputerPlayers>,
    /// Turns that have been taken back.
    pub undos: u32,
    /// If it is played against someone at another computer.
    pub seat: Option<DuelState>,
    pub(super) start: Snapshot,
    pub(super) turns: Vec<PlayedTurn>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlayedTurn {
    pub orders: Orders,
    pub end: Snapshot,
    /// The version of the simulation that played it.
    pub simulation: u32,
}

impl Game {
    pub fn new(scenario: Scenario) -> Self {
        Self {
            start: Snapshot::start(&scenario),
            stage: Stage::new(scenario),
            assets: Arc::default(),
            crew: None,
            undos: 0,
            seat: None,
            turns: Vec::new(),
        }
    }

    pub fn with_assets(self, assets: impl Into<Arc<Assets>>) -> Self {
        Self { assets: assets.into(), ..self }
    }

    /// On a generated map, as the menus offer it. An invitation names one by these two values alone.
    pub fn generated(seed: u64, waters: Waters) -> Checked<Self> {
        compile(generate(seed, 3, Some(waters)), Rules::shipped()).map(Self::new)
    }

    /// The same match before its first turn.
    pub fn restarted(&self) -> Self {
        Self {
            stage: self.stage.clone(),
            assets: self.assets.clone(),
            crew: None,
            undos: 0,
            seat: None,
            start: self.start.clone(),
            turns: Vec::new(),
        }
    }

    /// Those that the turn at `index` was played with.
    pub fn orders_of(&self, index: usize) -> &Orders {
        &self.turns[index].orders
    }

    pub fn scenario(&self) -> &Scenario {
        &self.stage.scenario
    }

    /// The team whose secrets are the only ones that may be used, while a duel is unfinished.
    pub fn duellist(&self) -> Option<TeamId> {
        self.seat.as_ref().filter(|_| self.snapshot().outcome().is_none()).map(|seat| seat.team)
    }

    /// The fleets that people command at this computer.
    pub fn players(&self) -> impl Iterator<Item = TeamId> + '_ {
        self.scenario()
            .fleets()
            .filter(|&team| self.crew.as_ref().is_none_or(|crew| !crew.commands(team)))
            .filter(|&team| self.seat.as_ref().is_none_or(|seat| seat.team == team))
    }

    /// The computer's part in it: as it was played, or else the map's usual.
    pub fn usual_crew(&self) -> ComputerPlayers {
        self.crew.clone().unwrap_or_else(|| ComputerPlayers::usual(self.scenario()))
    }

    pub fn turns_played(&self) -> usize {
        self.turns.len()
    }

    /// The state that the next turn starts from.
    pub fn snapshot(&self) -> &Snapshot {
        self.snapshot_after(self.turns.len())
    }

    pub fn snapshot_after(&self, turns: usize) -> &Snapshot {
        turns.checked_sub(1).map_or(&self.start, |last| &self.turns[last].end)
    }

    #[cfg(test)]
    pub fn start_mut(&mut self) -> &mut Snapshot {
        &mut self.start
    }

    /// Adds a turn that was played from [`Self::snapshot`] with these orders.
    pub(super) fn push(&mut self, orders: Orders, end: Snapshot) {
        self.turns.push(PlayedTurn { orders, end, simulation: sim::VERSION });
    }

    /// Keeps only the present, for a long run that will not be saved or replayed.
    pub fn forget_history(&mut self) {
        if let Some(last) = self.turns.drain(..).next_back() {
            self.start = last.end;
        }
    }

    /// Plays the turn at `index` again, from the snapshot stored before it.
    pub fn replay(&self, index: usize) -> TurnLog {
        LoggedTurn::begin(&self.stage, self.snapshot_after(index), &self.turns[index].orders)
            .finish()
    }

    /// Checks that a replay of the turn at `index` ended as the stored turn did.
    pub fn verify(&self, index: usize, replayed: &Snapshot) -> Checked {
        let stored = &self.turns[index];
        let Some(difference) = first_difference(&stored.end, replayed, self.scenario()) else {
            return Ok(());
        };
        let mut cause = format!("turn {} differs: {difference}", index + 1);
        if stored.simulation != sim::VERSION {
            cause += &format!(
                "; it was played by simulation version {}, and this is version {}",
                stored.simulation,
                sim::VERSION
            );
        }
        Err(ValidationError::new(cause).under("snapshot").under(index).under("turns"))
    }

    /// A version of the simulation, other than this one, that played some turn.
    pub fn other_simulation(&self) -> Option<u32> {
        self.turns.iter().map(|turn| turn.simulation).find(|&version| version != sim::VERSION)
    }
}
