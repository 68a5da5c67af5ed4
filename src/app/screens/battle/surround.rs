//! All that lies over the sea in a battle. It steps aside while a turn is shown.

use super::bar::WORDS_WIDTH;
use super::mode::Mode;
use super::notices;
use super::request::Request;
use super::screen::Battle;
use super::sheet::Sheet;
use super::view::BattleView;
use super::{coach, hint};
use crate::app::hud::RequestedActions;
use crate::app::hud::overlay::{GAP, Overlay};
use crate::app::hud::scoreboard::{self, Scoreboard};
use crate::app::keys::Action;
use crate::app::pointer_kind::PointerKind;
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::session::{Command, Status};
use crate::sim::Tick;
use egui::{Align2, Pos2, Rect, Ui, pos2, vec2};

/// The most points of width for a banner.
const BANNER_WIDTH: f32 = 640.0;
/// Points from the foot of the room to the words that stand above the order bar.
const WORDS_HEIGHT: f32 = 70.0;
/// The thickness of the line that shows a turn's progress, in points.
const PROGRESS: f32 = 3.0;

impl Battle {
    /// Shows all that lies over the sea, and gives what a button there has asked for.
    pub(super) fn show_surround(
        &mut self,
        ui: &mut Ui,
        asked: &mut RequestedActions<'_>,
    ) -> Option<Request> {
        self.pointed = None;
        self.listed = None;
        let view = self.view();
        let seconds_shown = view.render_state().playing.map(|now| now.seconds);
        let is_aside = seconds_shown.is_some()
            || matches!(view.player_view.status(), Status::UnderWay(_))
            || view.player_view.is_playing_on()
            || self.mode.is_watching()
            || self.result_is_coming;
        let overlay = Overlay::over(ui);
        let mut request = None;
        let mut is_held = ui.input(|input| asked.keys.is_held(Action::LookAhead, input));
        let mut banner_room = overlay.room;
        let pieces = overlay.fading(!is_aside);
        if let Some(pieces) = pieces {
            request = self.show_top(pieces, &mut banner_room, asked);
            request = self.show_fleet(pieces).or(request);
            is_held |= self.show_foot(pieces, asked);
        } else if self.session.view().tools().has_refusal() {
            let view = BattleView::of(self.session.view(), &self.mode, &self.camera.camera);
            self.toast.show(overlay, &view, overlay.room.center_bottom());
        }
        // A failed save is told even while a turn is shown.
        if let Some(trouble) = self.session.view().save_trouble() {
            let words = format!("Not saved. {trouble}");
            show_banner(overlay, "not saved", &mut banner_room, |ui| {
                widgets::prose(ui, &words, theme::sans(15.0), theme::ALARM, 5);
            });
        }
        if let Some(pieces) = pieces {
            self.show_news(pieces, &mut banner_room, asked);
        }
        if let Some(seconds) = seconds_shown {
            show_progress(ui, seconds / Tick::LAST.seconds());
        }
        self.look_ahead(ui, is_held);
        request
    }

    /// Shows the pieces in the top corners, and leaves `room` as what lies between them.
    fn show_top(
        &mut self,
        overlay: Overlay<'_>,
        room: &mut Rect,
        asked: &mut RequestedActions<'_>,
    ) -> Option<Request> {
        let view = BattleView::of(self.session.view(), &self.mode, &self.camera.camera);
        if !view.hides_tools() {
            room.set_left(
                view.scoreboard().show(overlay, view.wants_details(overlay)).right() + GAP,
            );
        }
        let is_framing = self.camera.is_framing();
        let top_right = view.show_top_right(overlay, &self.log, is_framing, asked);
        room.set_right(top_right.rect.left() - GAP);
        if !is_framing
            && let Some(point) = self.minimap.show(overlay, &view.render_state(), view.camera)
        {
            self.camera.look_at(point);
        }
        if top_right.pauses {
            self.open(Sheet::Pause);
        }
        top_right.request
    }

    fn show_fleet(&mut self, overlay: Overlay<'_>) -> Option<Request> {
        let (ship, tile) = self.view().show_fleet(overlay)?;
        self.listed = Some(ship);
        if tile.clicked() && overlay.egui.input(|input| input.modifiers.command) {
            self.session.apply(Command::ToggleCompany(ship));
            return None;
        }
        tile.clicked().then_some(Request::Select(ship))
    }

    /// Shows the pieces along the bottom, and says whether the button that looks ahead is held.
    fn show_foot(&mut self, overlay: Overlay<'_>, asked: &mut RequestedActions<'_>) -> bool {
        let view = BattleView {
            scrub: self.scrub,
            ..BattleView::of(self.session.view(), &self.mode, &self.camera.camera)
        };
        view.show_bottom_left(overlay, asked);
        let toggles_steering = view.show_finger_tools(overlay, asked);
        let (right, is_held) = view.show_play(overlay, asked);
        // While the ghosts run, the timeline has the bar's place.
        let bar = if view.scrub.is_none() { view.show_bar(overlay, right, asked) } else { None };
        self.pointed = bar.and_then(|(_, pointed)| pointed);
        let foot = overlay.room.center_bottom();
        let beside_bar = bar.map(|(rect, _)| rect.left_center() - vec2(GAP, 0.0));
        view.show_warning(overlay, beside_bar.unwrap_or(foot - vec2(0.0, WORDS_HEIGHT / 2.0)));

        let above_bar = foot - vec2(0.0, WORDS_HEIGHT);
        if self.pointed.is_none() {
            match view.prompt() {
                Some(_) if view.is_bar_open(overlay) => {}
                Some(prompt) => view.show_prompt(overlay, prompt, above_bar),
                None => self.toast.show(overlay, &view, above_bar),
            }
        }
        if toggles_steering {
            self.mode = if matches!(self.mode, Mode::Steer) { Mode::Sail } else { Mode::Steer };
        }
        is_held
    }

    /// Shows the news of the map, or else the hint, a trial's line or the lesson's step.
    fn show_news(
        &mut self,
        overlay: Overlay<'_>,
        room: &mut Rect,
        asked: &mut RequestedActions<'_>,
    ) {
        let view = self.session.view();
        if let Some(news) = view.map_news() {
            show_banner(overlay, "map news", room, |ui| match news {
                Ok(()) => {
                    let text = "The map has changed. This match stays saved.";
                    widgets::prose(ui, text, theme::sans(13.5), theme::INK, 6);
                    asked.offer(ui, Action::Reload, Button::small("Start afresh on it").fit());
                }
                Err(error) => {
                    widgets::prose(ui, &error.to_string(), theme::sans(13.5), theme::ALARM, 6);
                }
            });
        } else if let Some(words) = hint::words(view) {
            show_banner(overlay, "hint line", room, |ui| hint::show_banner(ui, &words, asked));
        } else if view.tried_for().is_some() {
            let words = &view.scenario().map.description;
            self.is_trial_done |=
                show_banner(overlay, "trial line", room, |ui| coach::show_trial(ui, words));
        } else if let Some(step) = view.lesson_step() {
            let is_skipped =
                show_banner(overlay, "coach", room, |ui| coach::show(ui, step, asked.keys));
            if is_skipped && !self.mode.is_covered() {
                self.session.apply(Command::SkipLessonStep);
            }
        }
    }
}

impl BattleView<'_> {
    fn scoreboard(&self) -> Scoreboard<'_> {
        let view = self.player_view;
        let turn = (view.turns_shown() + usize::from(!view.is_over())).max(1);
        let of = scoreboard::deadline(self.scenario()).map(|last| format!(" of {last}"));
        Scoreboard {
            scenario: self.scenario(),
            start: view.snapshot(),
            standing: view.snapshot(),
            team: self.planner.team,
            player: view.only_player(),
            turn: format!("Turn {turn}{}", of.unwrap_or_default()),
            bonus: view.voyage().map_or(0, |voyage| voyage.bonus),
            is_trial: view.tried_for().is_some(),
            assumption: self.assumption(),
        }
    }

    fn show_prompt(&self, overlay: Overlay<'_>, prompt: &str, foot: Pos2) {
        let pointer = PointerKind::of(overlay.egui);
        let way_back =
            if pointer.is_finger() { "Tap the lit button to cancel." } else { "Esc goes back." };
        overlay.note("prompt", (Align2::CENTER_BOTTOM, foot), WORDS_WIDTH, |ui| {
            notices::say(ui, &pointer.reworded(&format!("{prompt} {way_back}")));
            self.show_odds(ui);
        });
    }
}

/// Shows a banner at the top of `room`, as near to the window's middle as it fits, and leaves the
/// room that is below it.
fn show_banner<R>(
    overlay: Overlay<'_>,
    name: &str,
    room: &mut Rect,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    let width = room.width().clamp(0.0, BANNER_WIDTH);
    let middle =
        overlay.room.center().x.min(room.right() - width / 2.0).max(room.left() + width / 2.0);
    let shown =
        overlay.banner(name, (Align2::CENTER_TOP, pos2(middle, room.top())), width, contents);
    room.set_top(shown.response.rect.bottom() + GAP);
    shown.inner
}

/// Draws a thin line along the foot of the window, across this share of it.
fn show_progress(ui: &Ui, share: f32) {
    let window = ui.available_rect_before_wrap();
    let line = window.with_min_y(window.bottom() - PROGRESS);
    let done = line.with_max_x(line.lerp_inside([share.clamp(0.0, 1.0), 0.0]).x);
    let layer = egui::LayerId::new(egui::Order::Foreground, egui::Id::unique("progress"));
    ui.ctx().layer_painter(layer).rect_filled(done, 0.0, theme::LOADED);
}
