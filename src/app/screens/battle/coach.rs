//! The line at the top of the window, which gives a lesson's step, the hint or what a trial shows.

use crate::app::hud::{medallion, signs, tip};
use crate::app::keys::Keys;
use crate::app::pointer_kind::PointerKind;
use crate::app::theme;
use crate::app::widgets::{self, Help};
use crate::session::LessonStep;
use egui::{Align, Layout, Response, Sense, Ui, vec2};

/// The button's width, in points.
const BUTTON: f32 = 22.0;

/// Says whether the player has asked to skip the step.
pub fn show(ui: &mut Ui, lesson: LessonStep<'_>, keys: &Keys) -> bool {
    let LessonStep { words, number, count, .. } = lesson;
    let label = if number == count { "Hide" } else { "Skip" };
    let words = match PointerKind::of(ui.ctx()) {
        PointerKind::Mouse => keys.spell(words),
        PointerKind::Finger => Keys::spell_without_keys(words),
    };
    let button = show_line(ui, &words, label);
    let place = format!("This is step {number} of {count}.");
    button.help_with(|ui| tip::explain(ui, label, "", &place)).clicked()
}

/// Shows what to watch in an officer's trial, and says whether the player has asked to leave it.
pub fn show_trial(ui: &mut Ui, words: &str) -> bool {
    const LABEL: &str = "End the trial";
    let button = show_line(ui, &format!("{words} Esc goes back."), LABEL);
    button.help_with(|ui| tip::explain(ui, LABEL, "Esc", "Nothing here counts.")).clicked()
}

/// Shows some words, and gives the wordless button that puts them away.
pub fn show_line(ui: &mut Ui, words: &str, label: &str) -> Response {
    let words = &PointerKind::of(ui.ctx()).reworded(words);
    let row = ui.horizontal_top(|ui| {
        let width = ui.available_width() - BUTTON - ui.spacing().item_spacing.x;
        let said =
            ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
                widgets::prose(ui, words, theme::sans(15.0), theme::INK, 5);
            });
        let size = vec2(BUTTON, said.response.rect.height());
        let (room, _) = ui.allocate_exact_size(size, Sense::hover());
        let rect = egui::Rect::from_center_size(room.center(), vec2(BUTTON, BUTTON));
        medallion::show(ui, rect.translate(vec2(4.0, 0.0)), label, signs::cross, false)
    });
    row.inner
}
