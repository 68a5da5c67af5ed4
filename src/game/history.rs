//! A match, as its first snapshot and the turns played since.

use super::difference::first_difference;
use super::duel_state::DuelState;
use crate::ai::{ComputerPlayers, RecentTurns};
use crate::fleets::{Setup, with_warship_names};
use crate::generate::{Waters, generate};
use crate::import::Assets;
use crate::rules::Rules;
use crate::scenario::{Scenario, TeamId, compile};
use crate::sim::{
    self, LoggedTurn, OpenOrders, Orders, Outcome, Snapshot, SnapshotHash, Stage, TurnLog, Verdict,
};
use crate::text::{Checked, ValidationError};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Clones are cheap: they share the map and the turns.
#[derive(Clone, Serialize, Deserialize)]
pub struct Game {
    #[serde(with = "crate::sim::portable::stage")]
    pub stage: Arc<Stage>,
    pub assets: Arc<Assets>,
    /// The computer's teams and captains, as of the last time that the match was played in the window.
    /// Captains with open orders are here wherever it was played.
    pub computer: Option<ComputerPlayers>,
    /// This player's side, if the match is played against someone at another computer.
    pub duel: Option<DuelState>,
    /// The duellist who has given up.
    pub resigned: Option<TeamId>,
    /// If the match is a voyage's battle, the tag by which the voyage knows its record.
    pub voyage_tag: Option<String>,
    /// How many turns have been taken back.
    pub undos: u32,
    /// Whether the player has had the battle's one hint.
    pub hinted: bool,
    pub start: Arc<Checkpoint>,
    pub turns: Vec<Arc<PlayedTurn>>,
}

/// A snapshot, and the hash that it was given when it was played. The hash stays, even when a later
/// release would spell the snapshot differently.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    #[serde(with = "crate::sim::portable::snapshot")]
    pub snapshot: Snapshot,
    pub hash: SnapshotHash,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayedTurn {
    pub orders: Orders,
    pub end: Checkpoint,
    /// The version of the simulation that played it.
    pub simulation: u32,
}

/// Who gives a team its orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controller {
    /// A person at this screen.
    Here,
    Computer,
    /// The other player of a duel.
    Remote,
}

impl Checkpoint {
    pub fn new(snapshot: Snapshot) -> Self {
        Self { hash: snapshot.hash(), snapshot }
    }

    pub(super) fn with_open_orders(&self, open: OpenOrders) -> Self {
        let mut changed = self.clone();
        changed.snapshot.open = open;
        changed
    }
}

impl Game {
    pub fn new(scenario: Scenario) -> Self {
        let start = Checkpoint::new(Snapshot::start(&scenario));
        Self::unplayed(Stage::new(scenario), Arc::default(), start)
    }

    /// A match with no turns, whose players have not been chosen.
    fn unplayed(stage: Arc<Stage>, assets: Arc<Assets>, start: Checkpoint) -> Self {
        Self {
            stage,
            assets,
            computer: None,
            duel: None,
            resigned: None,
            voyage_tag: None,
            undos: 0,
            hinted: false,
            start: Arc::new(start),
            turns: Vec::new(),
        }
    }

    pub fn with_assets(self, assets: impl Into<Arc<Assets>>) -> Self {
        Self { assets: assets.into(), ..self }
    }

    /// Starts on the same map with these choices, unless they change nothing.
    pub fn set_up(&self, setup: &Setup) -> Checked<Option<Self>> {
        let Some(scenario) = setup.apply(self.scenario())? else { return Ok(None) };
        Ok(Some(Self::new(scenario).with_assets(self.assets.clone())))
    }

    /// Starts on a generated map, as the menus offer it. An invitation names one by these two values alone.
    pub fn generated(seed: u64, waters: Waters) -> Checked<Self> {
        const SHIPS_A_SIDE: usize = 3;
        let map = with_warship_names(generate(seed, SHIPS_A_SIDE, Some(waters)));
        Ok(Self::new(compile(map, Rules::shipped())?))
    }

    /// The same match before its first turn.
    pub fn restarted(&self) -> Self {
        let start = self.start.with_open_orders(OpenOrders::default());
        Self::unplayed(self.stage.clone(), self.assets.clone(), start)
    }

    pub fn scenario(&self) -> &Scenario {
        &self.stage.scenario
    }

    pub fn controller(&self, team: TeamId) -> Controller {
        match (&self.duel, &self.computer) {
            (Some(duel), _) if duel.team != team => Controller::Remote,
            (None, Some(computer)) if computer.commands(team) => Controller::Computer,
            _ => Controller::Here,
        }
    }

    /// The fleets that people command at this computer.
    pub fn players(&self) -> impl Iterator<Item = TeamId> + '_ {
        self.scenario().fleets().filter(|&team| self.controller(team) == Controller::Here)
    }

    /// The one fleet that is commanded at this computer, whose player may be spoken to as "you".
    pub fn only_player(&self) -> Option<TeamId> {
        let mut players = self.players();
        let first = players.next();
        if players.next().is_some() { None } else { first }
    }

    /// The team whose secrets are the only ones that may be used, while a duel is unfinished.
    pub fn duellist(&self) -> Option<TeamId> {
        let duel = self.duel.as_ref()?;
        if self.is_over() { None } else { Some(duel.team) }
    }

    /// The computer's part in the match: as it was played, or else as is usual on the map, with
    /// sealed orders.
    pub fn usual_computer(&self) -> ComputerPlayers {
        match self.computer.clone() {
            // A record from `run` names only its open captains, so the map's usual opponent joins them.
            Some(recorded) if !recorded.open.is_empty() => {
                recorded.filled(self.scenario()).opened()
            }
            Some(recorded) => recorded,
            None => ComputerPlayers::usual(self.scenario()),
        }
    }

    pub fn turns_played(&self) -> usize {
        self.turns.len()
    }

    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    /// A resignation decides the match, even if the other player's last turn has just decided it too.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.resigned {
            Some(team) => Some(Outcome { winner: Some(TeamId(1 - team.0)), by: Verdict::Resigned }),
            None => self.snapshot().outcome(),
        }
    }

    /// All that a team may know as it plans the next turn. A duellist's record holds the other's
    /// standing orders, so she is shown them.
    pub fn planning_view(&self, team: TeamId) -> Snapshot {
        let now = self.snapshot();
        let scenario = self.scenario();
        match self.duel.as_ref().filter(|duel| duel.team == team) {
            // These orders are to be played as they were fixed, with no cut.
            Some(duel) if duel.fixed.is_some() && duel.plan.is_none() => now.clone(),
            Some(duel) => now.planned_by(team, &duel.later_stops, scenario),
            None => now.seen_by(team, scenario),
        }
    }

    /// The state that the next turn starts from.
    pub fn snapshot(&self) -> &Snapshot {
        &self.latest().snapshot
    }

    pub fn latest(&self) -> &Checkpoint {
        self.after(self.turns.len())
    }

    /// The state after so many turns.
    pub fn after(&self, turns: usize) -> &Checkpoint {
        if turns == 0 { &self.start } else { &self.turns[turns - 1].end }
    }

    /// All that a computer captain is told.
    pub fn recent_turns(&self) -> RecentTurns {
        let turns = self.turns.len().saturating_sub(RecentTurns::TURNS)..=self.turns.len();
        RecentTurns {
            stage: self.stage.clone(),
            states: turns.map(|turns| self.after(turns).snapshot.clone()).collect(),
        }
    }

    /// Plays the next turn. An open team plays what it has fixed, whatever `orders` says.
    pub fn advance(&mut self, orders: Orders) -> TurnLog {
        let log = LoggedTurn::begin(&self.stage, self.snapshot(), &orders).finish();
        let orders = self.snapshot().with_open_orders(&orders, self.scenario()).into_owned();
        let end = Checkpoint::new(log.end.clone());
        self.turns.push(Arc::new(PlayedTurn { orders, end, simulation: sim::VERSION }));
        log
    }

    /// Takes back the last turn, and gives the orders that it was played with.
    pub fn undo(&mut self) -> Option<Orders> {
        let turn = self.turns.pop()?;
        self.undos = self.undos.saturating_add(1);
        Some(turn.orders.clone())
    }

    /// Keeps only what a captain recalls, for a long run that will not be saved or replayed.
    pub fn forget_history(&mut self) {
        let forgotten = self.turns.len().saturating_sub(RecentTurns::TURNS);
        self.start = Arc::new(self.after(forgotten).clone());
        self.turns.drain(..forgotten);
    }

    /// The turn at `index`. It ends as it was stored, whatever the simulation makes of it now.
    pub fn replay(&self, index: usize) -> TurnLog {
        let start = &self.after(index).snapshot;
        let end = &self.turns[index].end.snapshot;
        self.simulate(index).bent_to(start, end)
    }

    /// Checks that the turn at `index`, played again, ends as it was stored.
    pub fn verify(&self, index: usize) -> Checked {
        let stored = &self.turns[index];
        let start = &self.after(index).snapshot;
        if *start.with_open_orders(&stored.orders, self.scenario()) != stored.orders {
            let cause = format!("turn {} was not played with the orders fixed for it", index + 1);
            return Err(ValidationError::new(cause).under("orders").under(index).under("turns"));
        }
        let played = self.simulate(index).end;
        let Some(difference) = first_difference(&stored.end.snapshot, &played, self.scenario())
        else {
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

    /// A played turn's orders include those that were fixed for it.
    fn simulate(&self, index: usize) -> TurnLog {
        let start = self.after(index).with_open_orders(OpenOrders::default());
        LoggedTurn::begin(&self.stage, &start.snapshot, &self.turns[index].orders).finish()
    }
}
