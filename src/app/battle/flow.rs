//! From one turn to the next: playing, playing on, handing over and undoing.

use super::Battle;
use super::overlay::Overlay;
use super::plan::Plan;
use crate::app::context::AppContext;
use crate::app::draw::AFTERMATH;
use crate::app::sound::Cue;
use crate::sim::{Course, Event, Orders, Snapshot, TurnLog};
use egui::Ui;

/// The most turns that one key plays on, and how many times faster they run.
const PLAY_ON: u8 = 12;
const HASTE: f32 = 4.0;

impl Battle {
    pub(super) fn elapse(&mut self, seconds: f32, context: &mut AppContext) {
        let seconds = if self.playing_on > 0 { seconds * HASTE } else { seconds };
        self.aftermath.1 += seconds;
        let heard = self.session.live().map_or(0.0, |live| live.seconds());
        if let Some(log) = self.session.elapse(seconds) {
            context.sound.hear(&log.events, heard..f32::MAX, &self.camera_controller.camera);
            self.finish_turn(log);
            self.reward(context);
        } else if let Some(live) = self.session.live() {
            context.sound.hear(
                live.so_far().events(),
                heard..live.seconds(),
                &self.camera_controller.camera,
            );
        }
        if self.playing_on > 0 && self.is_planning() && self.plan.preview.is_current() {
            // It stops short of a turn in which something is foreseen.
            let quiet = self.plan.preview.whole().is_some_and(|(_, events)| is_quiet(events));
            if quiet { self.session.commit(self.plan.draft()) } else { self.playing_on = 0 }
        }
    }

    /// Any key or click ends playing on, and does nothing else.
    pub(super) fn stops_playing_on(&mut self, ui: &Ui) -> bool {
        let interrupts = |event: &egui::Event| {
            matches!(
                event,
                egui::Event::Key { pressed: true, repeat: false, .. }
                    | egui::Event::PointerButton { pressed: true, .. }
            )
        };
        ui.input(|input| input.events.iter().any(interrupts))
            && std::mem::take(&mut self.playing_on) > 0
    }

    pub(super) fn is_busy(&self) -> bool {
        let smoking = self.aftermath.1 < AFTERMATH;
        let moving = smoking || self.session.live().is_some() || self.playing_on > 0;
        (moving && (self.overlay.is_none() || self.is_curtained())) || self.tools_are_busy()
    }

    pub(super) fn commit(&mut self) {
        if self.is_planning() && self.fix_orders() {
            (self.drag, self.click) = Default::default();
            self.complete_forecast();
            self.session.commit(self.plan.draft());
            self.session.elapse(0.0);
            self.take_seat(Orders::default());
        }
    }

    /// A turn is shown against the forecast for its very orders, unless that would stall it.
    pub(super) fn complete_forecast(&mut self) {
        if self.game().scenario().ships.len() <= super::plan::CROWD {
            self.plan.preview.catch_up();
        }
    }

    pub(super) fn play_on(&mut self) {
        if self.is_planning() && self.session.is_solo() {
            self.playing_on = PLAY_ON;
            self.commit();
        }
    }

    pub(super) fn undo_turn(&mut self) {
        if let Some(orders) = self.session.undo() {
            self.log.forget_from(self.game().snapshot().turn + 1);
            (self.aftermath, self.judged) = ((None, AFTERMATH), false);
            self.take_seat(orders);
        }
    }

    fn reward(&mut self, context: &mut AppContext) {
        let Some(outcome) = self.game().snapshot().outcome() else { return };
        let is_won = self.game().players().any(|team| Some(team) == outcome.winner);
        context.sound.play(if is_won { Cue::Victory } else { Cue::Defeat });
        let awarded = context.progress.update(|progress| progress.award(self.game()));
        context.or_tell(awarded);
    }

    fn finish_turn(&mut self, log: TurnLog) {
        let before = &self.game().after(self.game().turns_played() - 1).snapshot;
        let goes_on = is_quiet(&log.events)
            && !self.needs_orders(before, &log.end)
            && !self.session.is_over();
        self.log.add(log.end.turn, &log.events, self.session.game().scenario());
        self.playing_on = if goes_on { self.playing_on.saturating_sub(1) } else { 0 };
        let surprises = self.surprises(&log.end);
        self.aftermath = (Some(log), 0.0);
        self.take_seat(Orders::default());
        self.findings.surprises = surprises;
        if self.link.as_ref().is_some_and(|link| link.station.owes_last_word()) {
            self.open_signals();
        }
    }

    /// Begins the present planner's plan, if there is one, from these orders.
    fn take_seat(&mut self, orders: Orders) {
        let Some(team) = self.session.planner() else { return };
        self.plan = Plan::new(self.game(), team, orders);
        self.findings = Default::default();
        self.overlay = self.session.is_hot_seat().then_some(Overlay::Curtain);
        if self.game().scenario().ship(self.selected).team != team
            || !self.ship_view(self.selected).is_fighting()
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
