//! From one turn to the next: playing, playing on, handing over, undoing and the end.

use super::{Battle, Plan};
use crate::app::draw::effects;
use crate::app::hud::{self, struck};
use crate::app::replay::Replay;
use crate::app::shell::Next;
use crate::content::printable;
use crate::game::{Session, autosave};
use crate::report::words;
use crate::sim::{Course, Event, Orders, Snapshot, TurnLog};
use egui::{Key, Ui};

/// The most turns that one key plays on, and how many times faster they run.
const PLAY_ON: u8 = 12;
const HASTE: f32 = 4.0;

impl Battle {
    pub(super) fn elapse(&mut self, seconds: f32) {
        self.aftermath.1 += seconds;
        if let Some(log) =
            self.session.elapse(if self.playing_on > 0 { seconds * HASTE } else { seconds })
        {
            self.finish_turn(log);
        }
        if self.playing_on > 0 && self.is_planning() && self.plan.preview.is_current() {
            // It stops short of a turn in which something is foreseen.
            let quiet = self.plan.preview.whole().is_some_and(|(_, events)| is_quiet(events));
            if quiet { self.session.commit(self.plan.draft()) } else { self.playing_on = 0 }
        }
    }

    pub(super) fn take_commands(&mut self, ui: &Ui) {
        let interrupts = |event: &egui::Event| {
            matches!(
                event,
                egui::Event::Key { pressed: true, repeat: false, .. }
                    | egui::Event::PointerButton { pressed: true, .. }
            )
        };
        if self.playing_on > 0 && ui.input(|input| input.events.iter().any(interrupts)) {
            self.playing_on = 0;
        } else if self.curtain {
            self.curtain = !struck(ui, Key::Enter);
        } else if struck(ui, Key::P) {
            self.commit();
        } else if struck(ui, Key::Space) {
            self.play_on();
        } else if struck(ui, Key::U) {
            self.undo_turn();
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        let smoking = !self.aftermath.0.is_empty() && self.aftermath.1 < effects::LONGEST;
        let under_way = self.session.planner().is_none() && !self.session.is_over();
        smoking || under_way || self.playing_on > 0 || self.tools_are_busy()
    }

    pub(super) fn commit(&mut self) {
        if self.is_planning() {
            (self.drag, self.aiming) = (None, false);
            self.session.commit(self.plan.draft());
            self.session.elapse(0.0);
            self.take_seat(Orders::default());
        }
    }

    pub(super) fn play_on(&mut self) {
        if self.is_planning() && !self.session.is_hot_seat() {
            self.playing_on = PLAY_ON;
            self.commit();
        }
    }

    pub(super) fn undo_turn(&mut self) {
        if let Some(orders) = self.session.undo() {
            self.log.forget_from(self.game().snapshot().turn + 1);
            self.aftermath.0.clear();
            self.take_seat(orders);
        }
    }

    /// The hand-over screen, or the end of the match.
    pub(super) fn show_banner(&mut self, ui: &Ui) -> Next {
        let (viewport, stage) = (self.navigator.camera.viewport(), self.game().stage.clone());
        if self.curtain {
            let title = format!("Over to {}", printable(&stage.scenario.teams[self.plan.team.0]));
            let choice =
                hud::banner(ui, viewport, &title, "Everyone else, look away.", &["Ready  (Enter)"]);
            self.curtain = choice.is_none();
        }
        let outcome = self
            .game()
            .snapshot()
            .outcome()
            .filter(|_| self.aftermath.1 > 1.0 || self.aftermath.0.is_empty())?;
        let title = match (outcome.winner, &self.game().players().collect::<Vec<_>>()[..]) {
            (Some(winner), &[player]) if winner == player => "Victory",
            (Some(_), [_]) => "Defeat",
            _ => "The battle is over",
        };
        let text = printable(&words::outcome(outcome, &stage.scenario));
        match hud::banner(ui, viewport, title, &text, &["Rematch", "Watch the replay"])? {
            0 => Some(Box::new(self.rematch())),
            _ => Some(Box::new(Replay::new(self.game().clone()))),
        }
    }

    fn rematch(&self) -> Self {
        let mut crew = self.game().crew.clone().unwrap_or_default();
        crew.seed = crew.seed.wrapping_add(1);
        Self::new(Session::new(self.game().restarted(), crew, Vec::from_iter(autosave::fresh())))
    }

    fn finish_turn(&mut self, log: TurnLog) {
        let before = self.game().snapshot_after(self.game().turns_played() - 1);
        let goes_on = is_quiet(&log.events)
            && !self.needs_orders(before, &log.end)
            && !self.session.is_over();
        self.log.add(log.end.turn, &log.events, self.session.game().scenario());
        self.playing_on = if goes_on { self.playing_on.saturating_sub(1) } else { 0 };
        let surprises = self.surprises(&log.end);
        self.aftermath = (log.events, 0.0);
        self.take_seat(Orders::default());
        self.findings.surprises = surprises;
    }

    /// Begins the present planner's plan, if there is one, from these orders.
    fn take_seat(&mut self, orders: Orders) {
        let Some(team) = self.session.planner() else { return };
        self.plan = Plan::new(self.game(), team, orders);
        self.findings = Default::default();
        self.curtain = self.session.is_hot_seat();
        if self.game().scenario().ship(self.selected).team != team
            || !self.look(self.selected).is_fighting()
        {
            self.select(self.plan.first_ship(self.game()));
        }
    }

    /// Whether one of our ships has just reached her mark, or will soon be in range of an enemy.
    fn needs_orders(&self, before: &Snapshot, now: &Snapshot) -> bool {
        /// Metres that two ships can close in a turn.
        const CLOSING: f32 = 90.0;
        let scenario = self.game().scenario();
        scenario.fleet(self.plan.team).filter(|&id| now.ship(id).is_fighting()).any(|id| {
            let [was, is] = [before, now].map(|state| state.ship(id).motion.position);
            let class = &scenario.ship(id).class;
            let arrived = matches!(now.ship(id).helm.course, Some(Course::SailTo { point, .. }) if point.distance(is) < class.length && was.distance(is) > 1.0);
            let mut enemies = now.fighting(scenario).filter(|&(_, team)| team != self.plan.team);
            arrived || enemies.any(|(enemy, _)| now.motion(enemy, scenario).position.distance(is) < class.range + CLOSING)
        })
    }
}

/// Whether no event involves a ship. Ice may grind on ice all day.
fn is_quiet(events: &[Event]) -> bool {
    !events.iter().any(|event| event.what.involves_a_ship())
}
