//! Telling the camera what the battle screen is showing.

use super::mode::Mode;
use super::screen::Battle;
use crate::app::camera_controller::FramingKey;
use crate::app::clock::AnimationClock;
use crate::app::direction::ShownTurn;
use crate::app::framing::Subject;
use crate::geometry::Vec2;
use crate::predict::Forecast;
use crate::scenario::TeamId;
use crate::session::PlayerView;
use crate::sim::Tick;
use egui::Ui;

impl Battle {
    /// `beacon` is a place that a lesson or a hint points at.
    pub(super) fn move_camera(&mut self, ui: &Ui, beacon: Option<Vec2>) {
        self.camera.camera.leave_room_for(self.pointer_kind);
        let view = self.session.view();
        let viewport = ui.available_rect_before_wrap();
        if let Mode::Encore(encore) = &self.mode
            && let Some(close_up) =
                encore.close_up(view.scenario(), viewport, AnimationClock::of(ui.ctx()))
        {
            self.camera.cut_to(close_up);
            return;
        }
        let planner = view.planner();
        let shown = shown_turn(view, &self.mode);
        let start = shown.map_or(view.snapshot(), |turn| turn.start);
        let is_hasty = view.is_playing_on();
        let turns = match shown {
            Some(turn) => Some(std::slice::from_ref(turn.log)),
            None if view.shows_plan() && !is_hasty => {
                planner.preview.forecast().map(Forecast::turns)
            }
            None => None,
        };
        let framing_key = FramingKey {
            turn: start.turn as usize,
            // Everyone watches a turn together.
            team: if shown.is_some() { TeamId(0) } else { planner.team },
            is_playing: shown.is_some(),
            has_paths: turns.is_some(),
            beacon: beacon.filter(|_| shown.is_none()),
        };
        // Until the next forecast is known, there is no telling what view it will need.
        let awaits_paths = turns.is_none() && !view.is_over();
        // Words that point at a place often send her on from there to the goal.
        let goal = beacon.and(view.scenario().zone()).map(|zone| zone.centre);
        let subject = || {
            Subject::fight(view.scenario(), start, turns.unwrap_or_default(), planner.selected())
                .with(goal)
                .with_beacon(beacon)
                .sparing_moves(shown.is_some() || awaits_paths)
        };
        self.camera.update(ui, viewport, framing_key, shown.filter(|_| !is_hasty), subject);
    }
}

/// The turn that is playing, or being shown again, or whose losses are still being watched.
fn shown_turn<'a>(view: PlayerView<'a>, mode: &Mode) -> Option<ShownTurn<'a>> {
    let (start, log, seconds) = match (mode, view.last_turn()) {
        (Mode::Review(seconds), Some(last)) => (&last.start, &last.log, *seconds),
        (Mode::Linger, Some(last)) => {
            (&last.start, &last.log, Tick::LAST.seconds() + last.seconds_since)
        }
        _ => {
            let (log, seconds) = view.playing()?;
            (view.snapshot(), log, seconds)
        }
    };
    Some(ShownTurn { scenario: view.scenario(), start, log, seconds })
}
