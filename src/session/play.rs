//! From one turn to the next. A turn joins the game, and is saved, before any of it is shown.

use crate::duel::Duel;
use crate::game::{Controller, Game, Progress};
use crate::map::Mission;
use crate::planning::{Halt, Notice, Planner, Tools, first_notable_event};
use crate::predict::Job;
use crate::record::{Saver, Saves, Stored};
use crate::scenario::TeamId;
use crate::sim::{Orders, Snapshot, Tick, TurnLog};
use crate::text::Result;
use std::path::PathBuf;

/// The most turns that are played on without asking, and how many times faster they run.
const PLAY_ON: u8 = 12;
const HASTE: f32 = 4.0;

pub struct Session {
    pub(super) game: Game,
    pub(super) phase: Phase,
    /// The plan of the team whose side of things is on screen. It stays while its turn is shown.
    pub planner: Planner,
    pub tools: Tools,
    pub saver: Saver,
    pub voyage: Option<OnVoyage>,
    /// The last turn that was shown, and the seconds since it ended.
    pub aftermath: Option<(TurnLog, f32)>,
    /// Turns still to be played without asking, while nothing happens.
    playing_on: u8,
    /// Whether a turn has been played here, so that the result is the player's own.
    has_played: bool,
}

/// The voyage that a battle belongs to.
pub struct OnVoyage {
    pub reward: u32,
    pub path: PathBuf,
    /// From the last battle there is no retreat but giving up.
    pub price_of_retreat: Option<u32>,
}

pub enum Phase {
    /// In hot seat, plans are hidden until the next player is ready.
    HandingOver(Gathering),
    Planning(Gathering),
    /// Every player here has given orders, and the captains have not finished.
    Thinking(Gathering),
    AwaitingRemote,
    /// The turn is being worked out.
    Resolving(Job<(Game, TurnLog)>),
    /// The game's last turn is on screen, so many seconds in.
    Playing(Box<TurnLog>, f32),
    Over,
}

/// A turn's orders, as they come in.
pub struct Gathering {
    /// The players who come after the present one.
    waiting: Vec<TeamId>,
    given: Orders,
    /// The captains plan while the players do.
    thinking: Job<Orders>,
}

impl Session {
    /// The game says who controls each team.
    pub fn new(game: Game, saves: Saves) -> Self {
        let last =
            game.turns_played().checked_sub(1).map(|index| (game.replay(index), f32::INFINITY));
        let team = game.players().next().unwrap_or(TeamId(0));
        let mut session = Self {
            planner: Planner::new(&game, team, &Orders::default()),
            phase: Phase::Over,
            tools: Tools::default(),
            voyage: None,
            saver: Saver::new(saves),
            aftermath: last,
            playing_on: 0,
            has_played: false,
            game,
        };
        session.tools.ring_is_off = session.game.mission().is_some_and(Mission::is_plain_lesson);
        session.begin_turn(&Orders::default());
        if session.game.turns_played() == 0 {
            session.take_over();
        }
        session
    }

    /// The game is a turn ahead of the screen while that turn is playing.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn phase(&self) -> &Phase {
        &self.phase
    }

    /// The turns that have been shown to their end.
    pub fn turns_shown(&self) -> usize {
        self.game.turns_played() - usize::from(self.playing().is_some())
    }

    /// The state that the turn on screen starts from.
    pub fn snapshot(&self) -> &Snapshot {
        &self.game.after(self.turns_shown()).snapshot
    }

    pub fn playing(&self) -> Option<(&TurnLog, f32)> {
        if let Phase::Playing(log, seconds) = &self.phase { Some((log, *seconds)) } else { None }
    }

    pub fn is_planning(&self) -> bool {
        matches!(self.phase, Phase::Planning(_))
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over)
    }

    pub fn is_hot_seat(&self) -> bool {
        self.game.players().count() > 1
    }

    /// Whether nobody else's time or trust is at stake.
    pub fn is_solo(&self) -> bool {
        !self.is_hot_seat() && self.game.duel.is_none()
    }

    /// Whether the plan may be shown. In hot seat, everyone watches the turn together.
    pub fn shows_plan(&self) -> bool {
        self.is_planning() || !(self.is_over() || self.is_hot_seat())
    }

    /// The team on screen may have no player, if only the computer is left.
    pub fn takes_orders(&self) -> bool {
        self.is_planning()
            && self.game.controller(self.planner.team) == Controller::Here
            && self.snapshot().ship(self.planner.selected()).is_fighting()
    }

    /// Whether the present player's orders are the last from this screen.
    pub fn is_last_planner(&self) -> bool {
        matches!(&self.phase, Phase::HandingOver(turn) | Phase::Planning(turn) if turn.waiting.is_empty())
    }

    /// Whether it will change soon with no help from the player.
    pub fn is_busy(&self) -> bool {
        match self.phase {
            Phase::Planning(_) => {
                self.playing_on > 0 || self.tools.is_busy() || !self.planner.preview.is_complete()
            }
            Phase::Resolving(_) | Phase::Playing(..) => true,
            _ => false,
        }
    }

    /// The next player in hot seat is ready.
    pub fn take_over(&mut self) {
        self.phase = match std::mem::replace(&mut self.phase, Phase::Over) {
            Phase::HandingOver(turn) => Phase::Planning(turn),
            unchanged => unchanged,
        };
    }

    /// Fixes the present player's orders. Only a duel can refuse them.
    pub fn commit(&mut self) -> Result<()> {
        if !self.is_planning() {
            return Ok(());
        }
        let orders = self.planner.orders();
        if let Some(mut duel) = self.duel() {
            duel.fix(&orders)?;
            self.keep(duel.game().clone());
        }
        self.planner.complete_forecast();
        self.tools = self.tools.renewed();
        if let Phase::Planning(mut turn) = std::mem::replace(&mut self.phase, Phase::AwaitingRemote)
            && self.game.duel.is_none()
        {
            turn.given.merge(orders);
            self.call_next_player(turn, &Orders::default());
            self.elapse(0.0);
        }
        Ok(())
    }

    /// Plays turns, faster, until something happens or an enemy is near.
    pub fn play_on(&mut self) {
        if self.is_planning() && self.is_solo() {
            self.playing_on = PLAY_ON;
            let _ = self.commit();
        }
    }

    /// Gives `true` if it was playing on.
    pub fn stop_playing_on(&mut self) -> bool {
        std::mem::take(&mut self.playing_on) > 0
    }

    /// Takes back the last turn, and offers its orders again. Between two people, or on a voyage, a turn stands.
    pub fn undo_turn(&mut self) {
        if self.is_solo()
            && self.voyage.is_none()
            && (self.is_planning() || self.is_over())
            && let Some(orders) = self.game.undo()
        {
            self.saver.save(&self.game);
            self.aftermath = None;
            self.begin_turn(&orders);
        }
    }

    /// Lets time pass. Until every order is in, the sea stands still.
    pub fn elapse(&mut self, seconds: f32) {
        let seconds = if self.playing_on > 0 { seconds * HASTE } else { seconds };
        self.saver.poll(&self.game);
        self.aftermath.iter_mut().for_each(|(_, since)| *since += seconds);
        match std::mem::replace(&mut self.phase, Phase::Over) {
            Phase::Thinking(turn) if turn.thinking.is_done() => self.resolve(turn),
            Phase::Resolving(job) if job.is_done() => self.show(job.result()),
            // Not a tick is shown until the turn is on the disk.
            held @ Phase::Playing(_, 0.0) if self.saver.is_writing() => self.phase = held,
            Phase::Playing(log, at) if at + seconds >= Tick::LAST.seconds() => self.end_turn(*log),
            Phase::Playing(log, at) => self.phase = Phase::Playing(log, at + seconds),
            unchanged => self.phase = unchanged,
        }
        if self.playing_on > 0 && self.is_planning() && self.planner.preview.is_complete() {
            // It stops short of a turn in which something is foreseen.
            match self
                .planner
                .preview
                .forecast()
                .and_then(|ahead| first_notable_event(&ahead.first().events))
            {
                Some(event) => self.halt(Halt::Foreseen(event)),
                None => _ = self.commit(),
            }
        }
    }

    /// Waits until a turn that has been committed is in the game and on the disk.
    pub fn finish(&mut self) {
        match std::mem::replace(&mut self.phase, Phase::Over) {
            Phase::Thinking(turn) => self.resolve(turn),
            Phase::Resolving(job) => self.show(job.result()),
            unchanged => {
                self.phase = unchanged;
                return self.saver.wait();
            }
        }
        self.finish();
    }

    /// Stores the stars of a mission that has just been decided, whether or not its end has been shown.
    pub fn award(&mut self, progress: &mut Stored<Progress>) -> Result<()> {
        let is_due = self.game.is_over() && std::mem::take(&mut self.has_played);
        if is_due { progress.update(|progress| progress.award(&self.game)) } else { Ok(()) }
    }

    /// This player's side of the protocol, if the match is a duel.
    pub fn duel(&self) -> Option<Duel> {
        Duel::resume(self.game.duel.as_ref().map(|_| self.game.clone())?).ok()
    }

    /// Takes a later state of the game, and saves it.
    pub(super) fn keep(&mut self, game: Game) {
        self.game = game;
        self.saver.save(&self.game);
    }

    pub(super) fn show(&mut self, (game, log): (Game, TurnLog)) {
        self.keep(game);
        (self.phase, self.has_played) = (Phase::Playing(Box::new(log), 0.0), true);
    }

    /// The first player's plan starts from `orders`.
    fn begin_turn(&mut self, orders: &Orders) {
        let (game, snapshot) = (&self.game, self.game.snapshot());
        self.tools = self.tools.renewed();
        if game.is_over() {
            self.phase = Phase::Over;
        } else if let Some(fixed) = self.duel().and_then(|duel| duel.planned()) {
            self.planner.renew(game, self.planner.team, &fixed);
            self.planner.complete_forecast();
            self.phase = Phase::AwaitingRemote;
        } else {
            let is_afloat = |&team: &TeamId| {
                snapshot.fleet(team, game.scenario()).any(|id| snapshot.ship(id).is_fighting())
            };
            let mut waiting: Vec<_> = game.players().filter(is_afloat).collect();
            waiting.extend(waiting.is_empty().then(|| game.players().next().unwrap_or(TeamId(0))));
            let thinking = game.computer.clone().unwrap_or_default().think(game.recent_turns());
            self.call_next_player(
                Gathering { waiting, given: Orders::default(), thinking },
                orders,
            );
        }
    }

    fn call_next_player(&mut self, mut turn: Gathering, orders: &Orders) {
        if turn.waiting.is_empty() {
            return self.phase = Phase::Thinking(turn);
        }
        self.planner.renew(&self.game, turn.waiting.remove(0), orders);
        self.phase =
            if self.is_hot_seat() { Phase::HandingOver(turn) } else { Phase::Planning(turn) };
    }

    fn resolve(&mut self, Gathering { mut given, thinking, .. }: Gathering) {
        given.merge(thinking.result());
        let mut game = self.game.clone();
        self.phase = Phase::Resolving(Job::start(move |_| {
            let log = game.advance(given);
            (game, log)
        }));
    }

    fn end_turn(&mut self, log: TurnLog) {
        let halt = (first_notable_event(&log.events).map(Halt::Happened))
            .or_else(|| self.game.call_for_orders(self.planner.team))
            .or((self.playing_on == 1).then_some(Halt::LongQuiet(PLAY_ON)));
        let surprises =
            if self.is_hot_seat() { Vec::new() } else { self.planner.surprises(&log.end) };
        self.aftermath = Some((log, 0.0));
        self.begin_turn(&Orders::default());
        self.tools.surprises = surprises;
        match halt {
            _ if self.playing_on == 0 || self.game.is_over() => self.playing_on = 0,
            Some(halt) => self.halt(halt),
            None => self.playing_on -= 1,
        }
    }

    fn halt(&mut self, why: Halt) {
        self.playing_on = 0;
        self.tools.tell(Notice::Halted(why), &self.planner);
    }
}
