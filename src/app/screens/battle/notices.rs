//! What the player is told while planning. An answer to something that she did is shown for a few
//! seconds. A warning that merely stands is a sign, whose sentence waits for the pointer.

use super::bar::WORDS_WIDTH;
use super::view::BattleView;
use crate::app::clock::AnimationClock;
use crate::app::hud::overlay::{GAP, Overlay};
use crate::app::hud::{drawer, medallion, signs};
use crate::app::keys::Action;
use crate::app::{theme, widgets};
use crate::planning::Notice;
use crate::report::logbook;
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
    /// The answer that was last shown, and the time at which it came up.
    shown: Option<(Notice, f64)>,
    last_action: Option<Action>,
    /// The action that came just before that answer.
    question: Option<Action>,
}

impl Toast {
    /// Whoever asks the same again is answered again.
    pub fn note_action(&mut self, action: Action) {
        if self.question == Some(action) {
            self.shown = None;
        }
        self.last_action = Some(action);
    }

    /// Shows any answer above `foot`, until it has had its time.
    pub fn show(&mut self, overlay: Overlay<'_>, view: &BattleView<'_>, foot: Pos2) {
        let now = overlay.egui.input(|input| input.time);
        let Some(answer) = view.notice().filter(|notice| !is_a_warning(notice)) else {
            self.shown = None;
            return;
        };
        let is_at_work = matches!(answer, Notice::SeekingHint | Notice::SeekingRoute);
        let since = match &self.shown {
            Some((shown, since)) if *shown == answer && !is_at_work => *since,
            _ => {
                self.question = self.last_action;
                now
            }
        };
        let words = logbook::notice(&answer, view.scenario());
        self.shown = Some((answer, since));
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
    fn notice(&self) -> Option<Notice> {
        if self.player_view.shows_plan() || self.player_view.tools().has_refusal() {
            self.player_view.tools().notice(self.planner)
        } else {
            None
        }
    }

    /// Shows the sign of any warning, with its right side at a place.
    pub(super) fn show_warning(&self, overlay: Overlay<'_>, right: Pos2) {
        let Some(notice) = self.notice().filter(|_| self.is_planning()) else { return };
        let warning =
            if is_a_warning(&notice) { Some(notice) } else { self.planner.futile_order() };
        let Some(warning) = warning else { return };
        let rect = medallion::row(Align2::RIGHT_CENTER, right, 1);
        let sign = overlay
            .piece("warning", rect, |ui| medallion::show(ui, rect, WARNING, signs::warning, true));
        if drawer::is_open(&sign, rect) {
            let words = logbook::notice(&warning, self.scenario());
            let place = (Align2::LEFT_BOTTOM, rect.left_top() - vec2(0.0, 3.0 * GAP));
            overlay.note("warning words", place, WORDS_WIDTH, |ui| say(ui, &words));
        }
    }
}

pub fn say(ui: &mut Ui, words: &str) {
    widgets::prose(ui, &capitalised(words), theme::sans(14.5), theme::INK, 4);
}

/// Whether a notice tells how things stand, and answers nothing that the player has just done.
fn is_a_warning(notice: &Notice) -> bool {
    matches!(
        notice,
        Notice::NoGunBears(_)
            | Notice::OutOfRange(_)
            | Notice::NoWay(_)
            | Notice::BoardingWillFail(_)
            | Notice::BoarderOffCourse(_)
            | Notice::BoardingFailed(_)
            | Notice::SpoilsThePrize(_)
            | Notice::IfAsDrawn(_)
            | Notice::Upset(_)
    )
}
