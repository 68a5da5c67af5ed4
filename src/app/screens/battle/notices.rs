//! What the player is told while planning. An answer to something that she did is shown for a few
//! seconds. A warning that merely stands is a sign, whose sentence waits to be asked for.

use super::bar::WORDS_WIDTH;
use super::view::BattleView;
use crate::app::clock::AnimationClock;
use crate::app::hud::overlay::{GAP, Overlay};
use crate::app::hud::{drawer, medallion, signs};
use crate::app::{theme, widgets};
use crate::planning::Notice;
use crate::report::notice;
use crate::session::Status;
use crate::text::names::capitalised;
use egui::{Align2, Pos2, Ui, vec2};
use std::time::Duration;

/// An answer stays up for this many seconds, and as many more as its letters take to read.
const LEAST_SECONDS: f32 = 2.5;
const LETTERS_A_SECOND: f32 = 25.0;
const FADE_SECONDS: f32 = 0.4;
pub const WARNING: &str = "Warning";

#[derive(Default)]
pub struct Toast {
    /// The number of the answer that was last shown, and the time at which it came up.
    shown: Option<(u64, f64)>,
}

impl Toast {
    /// Shows any answer above `foot`, until it has had its time.
    pub fn show(&mut self, overlay: Overlay<'_>, view: &BattleView<'_>, foot: Pos2) {
        let now = overlay.egui.input(|input| input.time);
        let Some(answer) = view.answer() else {
            self.shown = None;
            return;
        };
        let since = if matches!(answer, Notice::SeekingHint | Notice::SeekingRoute) {
            now
        } else {
            let number = view.player_view.tools().answer_number();
            self.shown.take_if(|(shown, _)| *shown != number);
            self.shown.get_or_insert((number, now)).1
        };
        let words = notice::words(&answer, view.scenario());
        let seconds = LEAST_SECONDS + words.len() as f32 / LETTERS_A_SECOND;
        let left = seconds - (now - since) as f32;
        if left <= 0.0 {
            return;
        }
        let fade = if AnimationClock::of(overlay.egui).reduced { 0.0 } else { FADE_SECONDS };
        overlay.egui.request_repaint_after(Duration::from_secs_f32((left - fade).max(0.0)));
        let overlay = overlay.with_opacity((left / fade).min(1.0));
        overlay.note("toast", (Align2::CENTER_BOTTOM, foot), WORDS_WIDTH, |ui| say(ui, &words));
    }
}

impl BattleView<'_> {
    /// While the plan is hidden only a refusal is told, and behind the curtain nothing is.
    fn answer(&self) -> Option<Notice> {
        let view = self.player_view;
        let is_told = view.shows_plan() || view.tools().has_refusal();
        view.tools().answer().filter(|_| is_told && view.status() != Status::HandingOver)
    }

    /// Whether the keyboard asks for the words that otherwise wait for the pointer.
    pub(super) fn wants_details(&self, overlay: Overlay<'_>) -> bool {
        !self.mode.is_covered() && drawer::are_details_wanted(overlay.egui)
    }

    /// Shows the sign of any warning, with its right side at a place.
    pub(super) fn show_warning(&self, overlay: Overlay<'_>, right: Pos2) {
        if !self.is_planning() {
            return;
        }
        let Some(warning) = self.player_view.tools().warning(self.planner) else { return };
        let rect = medallion::row(Align2::RIGHT_CENTER, right, 1);
        let sign = overlay
            .piece("warning", rect, |ui| medallion::show(ui, rect, WARNING, signs::warning, true));
        let is_wanted = self.wants_details(overlay);
        if drawer::is_open(&sign, rect) || is_wanted {
            let words = notice::words(&warning, self.scenario());
            let place = (Align2::LEFT_BOTTOM, rect.left_top() - vec2(0.0, 3.0 * GAP));
            overlay.note("warning words", place, WORDS_WIDTH, |ui| say(ui, &words));
        }
    }
}

pub fn say(ui: &mut Ui, words: &str) {
    widgets::prose(ui, &capitalised(words), theme::sans(14.5), theme::INK, 4);
}
