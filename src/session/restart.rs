//! Beginning a session again: for a rematch, in other seats, or on a map that has been saved since.

use super::event::SessionEvent;
use super::state::Session;
use super::watch::MapWatch;
use crate::ai::ComputerPlayers;
use crate::game::{Game, Seating};
use crate::record::Saves;

impl Session {
    /// Begins the same match from its start, and saves it if this one is saved. The captains think
    /// afresh, except in a mission.
    pub fn rematch(&mut self) -> Self {
        let game = self.contest.game();
        if let Some(voyage) = &self.tried_for {
            return Self::trial(game.trial_afresh(), voyage);
        }
        let mut computer = game.usual_computer();
        if game.mission().is_none() {
            computer.seed = computer.seed.wrapping_add(1);
        }
        let restarted = game.restarted();
        self.successor(computer, restarted)
    }

    /// Begins again in other seats, before the first turn. The files are the same, and a computer
    /// whose orders were sealed keeps them so.
    pub fn reseated(&mut self, seating: Seating) -> Self {
        let game = self.contest.game();
        let before = game.usual_computer();
        let is_sealed =
            self.was_sealed || (before.open.is_empty() && before.teams().next().is_some());
        let computer = ComputerPlayers { seed: before.seed, ..seating.computer(game.scenario()) };
        let computer = if is_sealed { computer } else { computer.opened() };
        let restarted = game.restarted();
        let saver = std::mem::take(&mut self.saver);
        Self { saver, was_sealed: is_sealed, ..self.successor(computer, restarted) }
    }

    /// Before the first turn, a map that has been saved and is sound is taken up without asking.
    pub(super) fn attend_map(&mut self) {
        let Some(watch) = &mut self.watch else { return };
        watch.poll();
        if self.contest.game().turns_played() == 0 && self.is_planning() {
            self.reload_map();
        }
    }

    /// The same people and captains play the newer map. If this match has begun, its files are left to it.
    pub(super) fn reload_map(&mut self) {
        let Some(newer) = self.watch.as_mut().and_then(MapWatch::take_map) else { return };
        self.finish();
        let older = self.contest.game();
        let matchup = self.watch.as_ref().and_then(|watch| watch.matchup.as_ref());
        let computer = if let Some(matchup) = matchup {
            matchup.computer(newer.scenario(), older.usual_computer().seed)
        } else if older.mission().is_some() {
            let usual = ComputerPlayers::usual(newer.scenario());
            if older.has_open_captains() { usual.opened() } else { usual }
        } else {
            let [before, now] = [older, &newer].map(|game| game.scenario().fleets().count());
            older.usual_computer().for_fleets(before, now)
        };
        let mut session = self.successor(computer, newer);
        if self.contest.game().turns_played() == 0 {
            session.saver = std::mem::take(&mut self.saver);
        }
        session.events.push(SessionEvent::MapReloaded);
        *self = session;
    }

    /// The match that follows this one is saved if this one is, and is for the same maker.
    fn successor(&mut self, computer: ComputerPlayers, game: Game) -> Self {
        let saves = if self.saver.has_files() { Saves::fresh() } else { Saves::default() };
        let session = Self::against(computer, game, saves);
        Self {
            watch: self.watch.take(),
            is_from_the_editor: self.is_from_the_editor,
            was_sealed: self.was_sealed,
            ..session
        }
    }
}
