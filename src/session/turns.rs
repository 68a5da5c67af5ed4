//! From one turn to the next. A turn joins the game, and is saved, before any of it is shown.

use super::event::SessionEvent;
use super::state::{Contest, Gathering, Hinting, LastTurn, Phase, Session};
use crate::game::Game;
use crate::planning::{FailedBoarding, Notice, Refusal};
use crate::predict::Job;
use crate::record::{Progress, Stored};
use crate::scenario::{ShipId, TeamId};
use crate::sim::{OpenOrders, Orders, Tick, TurnLog};
use crate::text::Result;

/// An order that is given in the last so many seconds of a turn is kept for the next.
const LAST_MOMENT: f32 = 1.0;

impl Session {
    /// Lets time pass, and takes in whatever has come meanwhile. Until every order is in, the sea stands still.
    pub fn elapse(&mut self, seconds: f32) {
        let seconds = seconds * self.pace();
        self.attend_network();
        self.attend_map();
        self.saver.poll(self.contest.game());
        self.take_fixed_orders();
        if let Some(last) = &mut self.last_turn {
            last.seconds_since += seconds;
        }
        match self.take_phase() {
            Phase::Opening(job) if job.is_done() => self.open_with(job.result()),
            Phase::Thinking(turn) if turn.thinking.is_done() => self.resolve(turn),
            Phase::Resolving(job) if job.is_done() => self.take_resolved(job),
            // Not a tick is shown until the turn is on the disk.
            held @ Phase::Playing { seconds: 0.0, .. } if self.saver.is_writing() => {
                self.phase = held;
            }
            Phase::Playing { log, seconds: shown } => self.show_more(log, shown, seconds),
            unchanged => self.phase = unchanged,
        }
        self.keep_playing_on();
        self.advance_lesson();
    }

    /// Waits until a turn that has been committed is in the game and on the disk, and offers it to
    /// the other player of a duel.
    pub fn finish(&mut self) {
        loop {
            match self.take_phase() {
                Phase::Thinking(turn) => self.resolve(turn),
                Phase::Resolving(job) => self.take_resolved(job),
                unchanged => {
                    self.phase = unchanged;
                    break;
                }
            }
        }
        self.saver.wait();
        self.attend_network();
    }

    /// Stores the stars of a mission that has just been decided, whether or not its end has been shown.
    pub fn award(&mut self, progress: &mut Stored<Progress>) -> Result<()> {
        let game = self.contest.game();
        if !(game.is_over() && self.may_earn_stars) {
            return Ok(());
        }
        self.may_earn_stars = false;
        progress.update(|progress| progress.award(game))
    }

    /// Begins the first planning since the match was opened.
    pub(super) fn open(&mut self) {
        self.begin_turn(&Orders::default());
        if self.contest.game().turns_played() == 0 {
            self.take_over();
        }
    }

    pub(super) fn open_with(&mut self, open: OpenOrders) {
        if let Contest::Local(game) = &mut self.contest {
            game.set_open_orders(open);
        }
        self.open();
    }

    /// The next player in hot seat is ready. Whatever was refused before then was not her asking.
    pub(super) fn take_over(&mut self) {
        self.phase = match self.take_phase() {
            Phase::HandingOver(turn) => {
                self.tools.forget_refusal();
                Phase::Planning(turn)
            }
            unchanged => unchanged,
        };
    }

    /// Plays the turn if it is being planned, and otherwise tells what the player must do instead.
    pub(super) fn play(&mut self) {
        let was_planning = self.is_planning();
        self.tools.finish_route(&mut self.planner);
        if let Err(error) = self.commit() {
            self.events.push(SessionEvent::SignalsDue(Some(error)));
            return;
        }
        let is_on_its_way = was_planning && self.network.is_connected();
        match self.phase {
            Phase::AwaitingRemote if !is_on_its_way => {
                self.events.push(SessionEvent::SignalsDue(None));
            }
            Phase::Over => self.events.push(SessionEvent::ResultDue),
            _ => {}
        }
    }

    pub(super) fn is_turn_all_but_over(&self) -> bool {
        let last_moment = Tick::LAST.seconds() - LAST_MOMENT;
        matches!(self.phase, Phase::Playing { seconds, .. } if seconds >= last_moment)
    }

    /// Takes back the last turn, and offers its orders again.
    pub(super) fn undo_turn(&mut self) {
        if let Contest::Local(game) = &mut self.contest
            && let Some(orders) = game.undo()
        {
            self.save();
            self.last_turn = None;
            self.begin_turn(&orders);
            self.events.push(SessionEvent::TurnUndone);
        }
    }

    /// Begins to show the game's last turn, which must have been given to the saver.
    pub(super) fn show(&mut self, mut log: TurnLog) {
        let played = self.contest.game().turns_played();
        log.end = self.contest.seen_after(played, self.planner.team);
        self.phase = Phase::Playing { log: Box::new(log), seconds: 0.0 };
        self.may_earn_stars = true;
        self.refresh_seen();
        self.events.push(SessionEvent::TurnBegan);
    }

    /// The first player's plan starts from `orders`.
    pub(super) fn begin_turn(&mut self, orders: &Orders) {
        if let Contest::Local(game) = &mut self.contest {
            game.fix_open_orders();
        }
        let game = self.contest.game();
        self.tools = self.tools.renewed();
        self.hinting = Hinting::Idle;
        if game.is_over() {
            self.phase = Phase::Over;
        } else if let Some(fixed) = self.contest.duel().and_then(|duel| duel.planned()) {
            self.planner.renew(game, self.planner.team, &fixed);
            self.planner.complete_forecast();
            self.phase = Phase::AwaitingRemote;
        } else {
            let thinking = game.computer.clone().unwrap_or_default().think(game.recent_turns());
            let turn = Gathering { waiting: self.planners(), given: Orders::default(), thinking };
            self.call_next_player(turn, orders);
        }
        self.refresh_seen();
    }

    /// The caller must put a phase back.
    fn take_phase(&mut self) -> Phase {
        std::mem::replace(&mut self.phase, Phase::Over)
    }

    /// Fixes the present player's orders. Only a duel can refuse them.
    fn commit(&mut self) -> Result<()> {
        if !self.is_planning() {
            return Ok(());
        }
        if let Some(duel) = self.contest.duel_mut() {
            duel.fix(&self.planner.orders())?;
            self.save();
        }
        self.close_plan();
        Ok(())
    }

    /// Ends the present player's planning, and goes on to whoever is next.
    pub(super) fn close_plan(&mut self) {
        self.planner.complete_forecast();
        self.tools = self.tools.renewed();
        self.hinting = Hinting::Idle;
        match self.take_phase() {
            Phase::Planning(_) if self.contest.duel().is_some() => {
                self.phase = Phase::AwaitingRemote;
            }
            Phase::Planning(mut turn) => {
                turn.given.merge(self.planner.orders());
                self.call_next_player(turn, &Orders::default());
                self.refresh_seen();
            }
            unchanged => self.phase = unchanged,
        }
    }

    /// Lists the players here who have a ship left. If none has, the first is still asked to play each turn.
    fn planners(&self) -> Vec<TeamId> {
        let game = self.contest.game();
        let now = game.snapshot();
        let has_a_ship =
            |&team: &TeamId| now.fleet(team, game.scenario()).any(|id| now.ship(id).is_fighting());
        let mut teams: Vec<_> = game.players().filter(has_a_ship).collect();
        if teams.is_empty() {
            teams.push(game.players().next().unwrap_or(TeamId(0)));
        }
        teams
    }

    fn call_next_player(&mut self, mut turn: Gathering, orders: &Orders) {
        if !turn.waiting.is_empty() {
            self.planner.renew(self.contest.game(), turn.waiting.remove(0), orders);
            self.phase =
                if self.is_hot_seat() { Phase::HandingOver(turn) } else { Phase::Planning(turn) };
            if let Some(failed) = self.failed_boarding() {
                self.tools.warn(Notice::BoardingFailed(failed), &self.planner);
                // Her order to board still stands, and would seem to be working.
                if failed.fault.is_in_her_course() {
                    self.tools.tell(Notice::BoardingFailed(failed), &self.planner);
                }
            }
        } else if turn.thinking.is_done() {
            self.resolve(turn);
        } else {
            self.phase = Phase::Thinking(turn);
        }
    }

    /// A boarding that the team on screen had ordered, and that failed in the last turn.
    fn failed_boarding(&self) -> Option<FailedBoarding> {
        let game = self.contest.game();
        let scenario = game.scenario();
        let log = &self.last_turn.as_ref()?.log;
        let index = game.turns_played().checked_sub(1)?;
        let (start, _) = game.after(index).snapshot.given(&game.turns[index].orders, scenario);
        let mut fleet = start.fleet(self.planner.team, scenario);
        fleet.find_map(|id| {
            let boarder = start.ship(id);
            let prey = boarder.grapple.filter(|_| boarder.is_fighting())?;
            FailedBoarding::after_turn([id, prey], &start, log, scenario)
        })
    }

    /// Works out again what may be shown, after the turn or the team on screen has changed.
    fn refresh_seen(&mut self) {
        let shown = self.turns_shown();
        let team = self.planner.team;
        self.seen = self.contest.seen_after(shown, team);
        if shown == 0 {
            self.last_turn = None;
        }
        if let Some(last) = &mut self.last_turn {
            last.start = self.contest.seen_after(shown - 1, team);
            last.log.end = self.seen.clone();
        }
    }

    fn resolve(&mut self, turn: Gathering) {
        let mut orders = turn.given;
        orders.merge(turn.thinking.result());
        let mut game = self.contest.game().clone();
        self.phase = Phase::Resolving(Job::start(move |_| {
            let log = game.advance(orders);
            (game, log)
        }));
    }

    fn take_resolved(&mut self, job: Job<(Game, TurnLog)>) {
        let (game, log) = job.result();
        self.fixing = game.has_open_captains().then(|| game.start_fixing_open_orders());
        self.contest = Contest::Local(Box::new(game));
        self.save();
        self.show(log);
    }

    /// Adds what the open captains have fixed to the game and its save, if they have finished.
    fn take_fixed_orders(&mut self) {
        if let Some(job) = self.fixing.take_if(|job| job.is_done())
            && let Contest::Local(game) = &mut self.contest
        {
            game.set_open_orders(job.result());
            self.save();
        }
    }

    fn show_more(&mut self, log: Box<TurnLog>, shown: f32, more: f32) {
        let seconds = shown + more;
        if seconds < Tick::LAST.seconds() {
            self.events.push(SessionEvent::TurnAdvanced(shown..seconds));
            self.phase = Phase::Playing { log, seconds };
        } else if self.fixing.is_some() {
            // The turn waits at its last moment for a captain who is slower than it.
            self.phase = Phase::Playing { log, seconds: shown };
        } else {
            self.events.push(SessionEvent::TurnAdvanced(shown..f32::MAX));
            self.end_turn(*log);
        }
    }

    fn end_turn(&mut self, log: TurnLog) {
        let halt = self.reason_to_halt(&log);
        // In hot seat, the next player would learn from either of these what the last had planned.
        let surprises =
            if self.is_hot_seat() { Vec::new() } else { self.planner.surprises(&log.end) };
        let upset = if self.is_hot_seat() { None } else { self.planner.upset(&log) };
        self.last_turn = Some(LastTurn { start: self.seen.clone(), log, seconds_since: 0.0 });
        let selected = self.planner.selected();
        self.begin_turn(&Orders::default());
        self.tools.surprises = surprises;
        if let Some(upset) = upset
            && self.failed_boarding().is_none()
        {
            self.tools.warn(Notice::Upset(upset), &self.planner);
        }
        self.events.push(SessionEvent::TurnEnded);
        if self.is_over() {
            let winner = self.contest.game().outcome().and_then(|end| end.winner);
            let is_won = self.contest.game().players().any(|team| Some(team) == winner);
            self.events.push(SessionEvent::Decided { is_won });
            self.playing_on = 0;
        }
        if self.final_turn_unconfirmed() {
            self.events.push(SessionEvent::SignalsDue(None));
        }
        self.count_turn_played_on(halt);
        self.obey_early_commands(selected);
    }

    /// The commands were meant for `ship`, and no other gets them in her place.
    fn obey_early_commands(&mut self, ship: ShipId) {
        let early = std::mem::take(&mut self.early);
        if early.is_empty() || self.is_over() {
            return;
        }
        if self.planner.selected() == ship {
            for command in early {
                self.apply(command);
            }
        } else if self.seen.ship(ship).is_fighting() {
            self.refuse(Refusal::NotOursToOrder(ship));
        } else {
            self.refuse(Refusal::OutOfTheFight(ship));
        }
    }
}
