//! Telling the camera what the battle screen is showing.

use super::mode::Mode;
use super::screen::Battle;
use crate::app::camera_controller::FramingKey;
use crate::app::framing::Subject;
use crate::geometry::Vec2;
use crate::predict::Forecast;
use egui::Ui;

impl Battle {
    /// `beacon` is a place that a lesson or a hint points at.
    pub(super) fn move_camera(&mut self, ui: &Ui, beacon: Option<Vec2>) {
        let view = self.session.view();
        let planner = view.planner();
        let reviewed = if matches!(self.mode, Mode::Review(_)) { view.last_turn() } else { None };
        let (start, playing) = match reviewed {
            Some(last) => (&last.start, Some(&last.log)),
            None => (view.snapshot(), view.playing().map(|(log, _)| log)),
        };
        let turns = match playing {
            Some(log) => Some(std::slice::from_ref(log)),
            None if view.shows_plan() => planner.preview.forecast().map(Forecast::turns),
            None => None,
        };
        let framing_key = FramingKey {
            turn: view.turns_shown() - usize::from(reviewed.is_some()),
            team: planner.team,
            is_playing: playing.is_some(),
            has_paths: turns.is_some(),
        };
        let subject = || {
            Subject::fight(view.scenario(), start, turns.unwrap_or_default(), planner.selected())
                .with(beacon)
        };
        self.camera.update(ui, ui.available_rect_before_wrap(), framing_key, subject);
    }
}
