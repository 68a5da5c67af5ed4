//! The banner that shows a lesson's step.

use crate::app::keys::Keys;
use crate::app::widgets::{self, Button};
use crate::app::{hud, theme};
use crate::session::LessonStep;
use egui::{Align, Layout, Ui, vec2};

/// Points of width that are kept for the button.
const BUTTON_ROOM: f32 = 84.0;

/// Says whether the player has asked to skip the step.
pub fn show(ui: &mut Ui, lesson: LessonStep<'_>, keys: &Keys) -> bool {
    let LessonStep { words, number, count, .. } = lesson;
    let mut is_skipped = false;
    hud::banner(ui, "coach", |ui| {
        ui.horizontal_top(|ui| {
            let width = ui.available_width() - BUTTON_ROOM;
            ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
                ui.set_min_size(vec2(width, 42.0));
                widgets::prose(ui, &keys.spell(words), theme::sans(15.0), theme::INK, 5);
            });
            ui.with_layout(Layout::top_down(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                let label = if number == count { "Hide" } else { "Skip" };
                is_skipped = Button::small(label).key("").show(ui);
                ui.small(if count > 1 { format!("{number} of {count}") } else { String::new() });
            });
        });
    });
    is_skipped
}
