//! Letting time pass for the session, and following the events that come of it.

use super::ending::Ending;
use super::mode::Mode;
use super::screen::Battle;
use super::sheet::Sheet;
use super::signals::Signals;
use crate::app::camera_controller::CameraController;
use crate::app::context::AppContext;
use crate::app::hud::log::Log;
use crate::app::hud::minimap::Minimap;
use crate::app::playback::pace;
use crate::app::sound::Cue;
use crate::session::SessionEvent;
use crate::sim::Tick;
use egui::Ui;

/// Seconds of the last turn's smoke before the result is shown.
const RESULT_AFTER: f32 = 1.2;
/// The most seconds that one frame counts for. After a stall the turn goes on from where it was.
const LONGEST_FRAME: f32 = 0.5;

impl Battle {
    /// Does what the session's events call for.
    pub(super) fn follow_session(&mut self, ui: &Ui, context: &mut AppContext) {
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
                        context.sound.hear(&log.events, seconds, &self.camera.camera);
                    }
                }
                SessionEvent::TurnEnded => self.log_last_turn(),
                SessionEvent::TurnUndone => {
                    self.log.forget_from(self.session.view().snapshot().turn + 1);
                    self.result_is_coming = false;
                }
                SessionEvent::Decided { is_won } => {
                    context.sound.play(if is_won { Cue::Victory } else { Cue::Defeat });
                    self.result_is_coming = true;
                }
                SessionEvent::ResultDue => self.show_result(ui),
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
            self.log.write_up(view.scenario(), &last.start, &last.log);
        }
    }

    fn show_result(&mut self, ui: &Ui) {
        self.result_is_coming = false;
        if let Some(ending) = Ending::new(ui, self.session.view()) {
            self.open(Sheet::Result(Box::new(ending)));
        }
    }

    /// Forgets all about the old map, but for where the camera was.
    fn start_afresh(&mut self) {
        let view = self.session.view();
        let mut camera = CameraController::new(view.scenario().map.size);
        camera.adopt(&self.camera);
        self.camera = camera;
        self.mode = Sheet::opening(view).map_or(Mode::Sail, Mode::Sheet);
        self.next_ship_at = None;
        self.result_is_coming = false;
        self.advice = None;
        self.cursor = None;
        self.scrub = None;
        self.log = Log::default();
        self.minimap = Minimap::default();
    }

    /// Lets time pass for the session, and for a turn that is being shown again.
    pub(super) fn elapse(&mut self, ui: &Ui, context: &mut AppContext) {
        let seconds = self.seconds_to_show(ui, context);
        self.advance_review(seconds, context);
        self.session.elapse(seconds);
        self.follow_session(ui, context);
        let has_smoke_cleared = self.seconds_since_last_turn() >= RESULT_AFTER;
        if self.result_is_coming && has_smoke_cleared && !self.mode.is_covered() {
            self.show_result(ui);
        }
        let awarded = self.session.award(&mut context.progress);
        context.or_tell(awarded);
    }

    /// How many seconds of the battle this frame stands for.
    fn seconds_to_show(&self, ui: &Ui, context: &AppContext) -> f32 {
        if self.mode.stops_time() {
            return 0.0;
        }
        let seconds =
            ui.input(|input| input.unstable_dt).min(LONGEST_FRAME) * context.settings.pace();
        match self.view().render_state().playing {
            Some(now) if !context.settings.reduced_motion => {
                seconds * pace(now.events, now.seconds)
            }
            _ => seconds,
        }
    }

    fn advance_review(&mut self, seconds: f32, context: &mut AppContext) {
        let Mode::Review(shown) = &mut self.mode else { return };
        let view = self.session.view();
        if let Some(last) = view.last_turn() {
            context.sound.hear(&last.log.events, *shown..*shown + seconds, &self.camera.camera);
        }
        *shown += seconds;
        if *shown >= Tick::LAST.seconds() || view.playing().is_some() {
            self.mode = Mode::Sail;
        }
    }

    pub(super) fn seconds_since_last_turn(&self) -> f32 {
        self.session.view().last_turn().map_or(f32::INFINITY, |last| last.seconds_since)
    }
}
