//! Playing a match: opening it, giving orders, predicting and advancing.

use super::orders::Orders;
use super::state::State;
use crate::ai::{ComputerPlayers, Level};
use crate::game::Game;
use crate::import::{FileFormat, ImportOptions};
use crate::predict::{Predictor, Slice};
use crate::record::{self, Outputs, Slot};
use crate::report::{TurnReport, verdict};
use crate::sim::{self, OrdersEntry, Snapshot};
use crate::text::{Diagnostic, Source, Warnings, ensure, names};
use std::fmt;
use std::path::Path;

/// A match, between two turns. Clones share the map, and play on independently.
#[derive(Clone)]
pub struct Match {
    game: Game,
    warnings: Vec<Diagnostic>,
}

impl Match {
    /// Starts a match on a map, given as a path or a name, or continues a record. Maps from
    /// Tiled and GeoJSON are read with the default options.
    pub fn open(map: impl AsRef<Path>) -> Result<Self, Diagnostic> {
        Self::load(|warnings| record::open(map.as_ref(), &ImportOptions::default(), warnings))
    }

    /// Like [`Match::open`], from the text of a map or a record.
    pub fn from_json(text: &str) -> Result<Self, Diagnostic> {
        let source = Source::new("<text>", text.trim_start_matches('\u{feff}'));
        Self::load(|warnings| record::open_source(source, &ImportOptions::default(), warnings))
    }

    /// What was odd in the file, though it could be read: an unknown key, for one.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// How many turns have been played.
    pub fn turns_played(&self) -> usize {
        self.game.turns_played()
    }

    /// The ships, land, wind and goal as they are now. It holds nobody's orders.
    pub fn state(&self) -> State {
        State::new(self.game.snapshot(), self.game.scenario())
    }

    /// The winning team's name, or `"draw"`, once the match is decided.
    pub fn winner(&self) -> Option<&str> {
        self.game.outcome().map(|outcome| verdict::winner(outcome, self.game.scenario()))
    }

    /// The orders that a computer captain would give one team in the next turn. She sees only what
    /// a player sees, open orders included, and the same seed always gives the same orders. For a team
    /// that has open orders itself, they are those that it has fixed.
    pub fn captain(&self, team: &str, level: Level, seed: u64) -> Result<Orders, Diagnostic> {
        let scenario = self.game.scenario();
        let team = scenario.find_team(team)?;
        if let Some(fixed) = self.game.snapshot().open.turns(team).first() {
            return Ok(self.spelt(fixed));
        }
        Ok(self.spelt(&ComputerPlayers::one(team, level, seed).orders(&self.game.recent_turns())))
    }

    /// Gives a team to a captain with open orders, who fixes them two turns ahead from now on. Her
    /// ships then take no other orders, and every forecast uses hers. A record keeps her.
    ///
    /// The same match and the same seed always give the same orders. A match has one seed for all
    /// its captains, so this one replaces any earlier one. Orders that are already fixed stand.
    pub fn add_open_captain(
        &mut self,
        team: &str,
        level: Level,
        seed: u64,
    ) -> Result<(), Diagnostic> {
        let team = self.game.scenario().find_team(team)?;
        self.game.keep_open_captains_of(&ComputerPlayers::one(team, level, seed).opened());
        Ok(())
    }

    /// What a team has fixed for the next turn and the one after it. The list is empty if its orders
    /// are sealed, or the match is over.
    pub fn fixed_orders(&self, team: &str) -> Result<Vec<Orders>, Diagnostic> {
        let team = self.game.scenario().find_team(team)?;
        Ok(self.game.snapshot().open.turns(team).iter().map(|fixed| self.spelt(fixed)).collect())
    }

    /// Foresees the next turn, given everyone's orders. The match does not change.
    pub fn predict(&self, orders: &Orders) -> Result<TurnReport, Diagnostic> {
        Ok(self.foresee(self.game.snapshot(), &self.resolve(orders)?))
    }

    /// Foresees the next turn as one team can: ships with sealed orders are taken to hold course.
    pub fn predict_as(&self, team: &str, orders: &Orders) -> Result<TurnReport, Diagnostic> {
        let now = self.game.snapshot();
        let scenario = self.game.scenario();
        let orders = self.resolve(orders)?;
        let team = scenario.find_team(team)?;
        Ok(self.foresee(&now.seen_by(team, scenario), &orders.known_to(team, now, scenario)))
    }

    /// Plays the next turn. Once the match is decided there is none, and this is an error.
    pub fn advance(&mut self, orders: &Orders) -> Result<TurnReport, Diagnostic> {
        let log = self.game.advance(self.resolve(orders)?);
        self.game.fix_open_orders();
        Ok(TurnReport::new(&log, log.end.hash(), self.game.scenario(), true))
    }

    /// Writes the match as a record, replacing the file atomically. It refuses a read-only file, one
    /// that is being written and the match's own map. Unless the file holds an earlier state of this
    /// match, it first keeps a copy of it, as `NAME.kept-1.json`.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Diagnostic> {
        let output =
            Outputs::new(&self.game.assets, drop).claim(path.as_ref(), Some(FileFormat::Record))?;
        Slot::new(output).save(&self.game)
    }

    fn load(
        open: impl FnOnce(&mut Warnings) -> Result<Game, Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let mut warnings = Warnings::default();
        let mut game = open(&mut warnings)?;
        ensure!(
            game.duellist().is_none(),
            "this is an unfinished duel, which only `duel` or `play` may continue"
        );
        game.duel = None;
        game.fix_open_orders();
        Ok(Self { game, warnings: warnings.into_vec() })
    }

    /// The orders as a program would have given them.
    fn spelt(&self, orders: &sim::Orders) -> Orders {
        let mut entries = OrdersEntry::default();
        for (ship, entry) in OrdersEntry::of(orders, self.game.scenario()).0 {
            entries.0.insert(names::folded(&ship), entry);
        }
        Orders(entries)
    }

    fn resolve(&self, orders: &Orders) -> Result<sim::Orders, Diagnostic> {
        ensure!(self.winner().is_none(), "the match is over");
        Ok(orders.0.resolve_for([self.game.snapshot(); 2], self.game.scenario())?)
    }

    fn foresee(&self, from: &Snapshot, orders: &sim::Orders) -> TurnReport {
        let predictor = Predictor::new(&self.game.stage, from, orders);
        let log = predictor.complete(Slice::WHOLE_TURN);
        TurnReport::new(&log, log.end.hash(), self.game.scenario(), true)
    }
}

impl fmt::Debug for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Match")
            .field("map", &self.game.scenario().title())
            .field("turns_played", &self.turns_played())
            .finish_non_exhaustive()
    }
}
