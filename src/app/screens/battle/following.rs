//! Letting time pass for the session, and following the events that come of it.

use super::encore::{self, Encore};
use super::ending::Ending;
use super::mode::Mode;
use super::presses;
use super::screen::Battle;
use super::sheet::Sheet;
use super::signals::Signals;
use crate::app::camera_controller::CameraController;
use crate::app::context::AppContext;
use crate::app::draw::Playing;
use crate::app::hud::log::Log;
use crate::app::hud::minimap::Minimap;
use crate::app::pace::{LONGEST_FRAME, overrun, pace};
use crate::app::sound::Cue;
use crate::session::{Account, ComingAccount, SessionEvent};
use crate::sim::Tick;
use egui::Ui;
use std::sync::Arc;

/// Seconds of the last turn's smoke before the ending begins.
const RESULT_AFTER: f32 = 1.2;

impl Battle {
    /// Does what the session's events call for.
    pub(super) fn follow_session(&mut self, context: &mut AppContext) {
        for event in self.session.take_events() {
            match event {
                SessionEvent::AimNeeded(control) => self.mode = Mode::Aim(control),
                SessionEvent::HintOffered => self.open(Sheet::HintOffer),
                SessionEvent::TurnBegan | SessionEvent::Connected => {
                    if matches!(self.mode, Mode::Sheet(Sheet::Signals(_))) {
                        self.mode = Mode::Sail;
                    }
                }
                SessionEvent::TurnAdvanced(seconds) => {
                    let view = self.session.view();
                    let playing = view.playing().map(|(log, _)| log);
                    if let Some(log) = playing.or(view.last_turn().map(|last| &last.log)) {
                        let turn = Playing::of(log, seconds.start);
                        context.sound.hear(turn, view.scenario(), seconds, &self.camera.camera);
                    }
                }
                SessionEvent::TurnEnded => {
                    self.log_last_turn();
                    if self.is_loss_unseen() && !self.mode.is_covered() {
                        self.mode = Mode::Linger;
                    }
                }
                SessionEvent::TurnUndone => {
                    self.log.forget_from(self.session.view().snapshot().turn + 1);
                    self.result_is_coming = false;
                }
                SessionEvent::Decided { is_won } => {
                    if self.session.view().tried_for().is_none() {
                        context.sound.play(if is_won { Cue::Victory } else { Cue::Defeat });
                    }
                    self.result_is_coming = true;
                }
                SessionEvent::ResultDue if self.result_is_coming => self.begin_encore(),
                SessionEvent::ResultDue => self.show_result(),
                SessionEvent::SignalsDue(error) => {
                    self.open(Sheet::Signals(Box::new(Signals::with_error(error))));
                }
                SessionEvent::MapReloaded => self.start_afresh(),
            }
        }
    }

    pub(super) fn log_last_turn(&mut self) {
        let view = self.session.view();
        if let Some(last) = view.last_turn() {
            self.log.write_up(view.scenario(), &last.start, &last.log, view.only_player());
        }
    }

    /// An officer's trial has no encore and no result.
    fn begin_encore(&mut self) {
        if self.session.view().tried_for().is_some() {
            self.is_trial_done = true;
        } else if let Some(summary) = self.session.view().summary() {
            self.mode = Mode::Encore(Encore::new(summary.work_out_account()));
        }
    }

    pub(super) fn play_encore_again(&mut self, account: Arc<Account>) {
        self.mode = Mode::Encore(Encore::new(ComingAccount::ready(account)));
    }

    fn show_result(&mut self) {
        self.result_is_coming = false;
        let view = self.session.view();
        let Some(summary) = view.summary() else { return };
        let account = match std::mem::take(&mut self.mode) {
            Mode::Encore(encore) => encore.account,
            _ => summary.work_out_account(),
        };
        self.open(Sheet::Result(Box::new(Ending::new(view.scenario(), account))));
    }

    /// Forgets all about the old map, but for where the camera was.
    pub(super) fn start_afresh(&mut self) {
        let view = self.session.view();
        let mut camera = CameraController::new(view.scenario().map.size);
        camera.adopt(&self.camera);
        self.camera = camera;
        self.mode = Sheet::opening(view).map_or(Mode::Sail, Mode::Sheet);
        self.next_ship_at = None;
        self.result_is_coming = false;
        self.guess_offer = None;
        self.listed = None;
        self.cursor = None;
        self.put_ghosts_away();
        self.log = Log::default();
        self.minimap = Minimap::default();
    }

    /// Lets time pass for the session, and for whatever is being watched.
    pub(super) fn elapse(&mut self, ui: &Ui, context: &mut AppContext) {
        let seconds = self.seconds_to_show(ui, context);
        self.session.elapse(seconds);
        self.follow_session(context);
        self.watch(ui, seconds, context);
        let has_smoke_cleared = self.seconds_since_last_turn() >= RESULT_AFTER;
        let is_free = !self.mode.is_covered() && !self.mode.is_watching();
        if self.result_is_coming && has_smoke_cleared && is_free {
            self.begin_encore();
        }
        let awarded = self.session.award(&mut context.progress);
        context.or_tell(awarded);
    }

    /// How many seconds of the battle this frame stands for.
    fn seconds_to_show(&self, ui: &Ui, context: &AppContext) -> f32 {
        if self.mode.stops_time() {
            return 0.0;
        }
        let seconds = ui.input(|input| input.unstable_dt).min(LONGEST_FRAME);
        if context.settings.reduced_motion {
            return seconds * context.settings.pace();
        }
        let pace = pace(&self.view().render_state());
        match self.mode {
            Mode::Encore(_) => seconds * pace.min(encore::SPEED),
            _ => seconds * pace * context.settings.pace(),
        }
    }

    /// Goes on with what is being watched, and ends it when it is over or cut short.
    fn watch(&mut self, ui: &Ui, seconds: f32, context: &AppContext) {
        let is_interrupted = presses::any(ui);
        let is_loss_unseen = self.is_loss_unseen();
        let view = self.session.view();
        match &mut self.mode {
            Mode::Review(shown) => {
                *shown += seconds;
                let overrun = view.last_turn().map_or(0.0, |last| overrun(&last.log.events));
                let is_over = *shown >= Tick::LAST.seconds() + overrun;
                self.hear_again(seconds, context);
                if is_over || view.playing().is_some() {
                    self.mode = Mode::Sail;
                }
            }
            Mode::Linger if is_interrupted || !is_loss_unseen => {
                self.mode = Mode::Sail;
                presses::swallow_all_but_orders(ui, &context.settings.keys);
            }
            Mode::Encore(encore) => {
                let had_begun = encore.render_state(view.scenario()).is_some();
                if encore.advance(seconds, ui.input(|input| input.time)) || is_interrupted {
                    presses::swallow_all(ui);
                    self.show_result();
                } else if had_begun {
                    self.hear_again(seconds, context);
                }
            }
            _ => {}
        }
    }

    /// Sounds the last so many seconds of what is being shown again.
    fn hear_again(&self, seconds: f32, context: &AppContext) {
        context.sound.hear_last(seconds, &self.view().render_state(), &self.camera.camera);
    }

    /// Whether a ship that the last turn lost has yet to go down, or her flag to.
    fn is_loss_unseen(&self) -> bool {
        let last_turn = self.session.view().last_turn();
        last_turn.is_some_and(|last| last.seconds_since < overrun(&last.log.events))
    }

    pub(super) fn seconds_since_last_turn(&self) -> f32 {
        self.session.view().last_turn().map_or(f32::INFINITY, |last| last.seconds_since)
    }
}
