//! Which control has the keyboard.

use crate::app::pointer_kind::PointerKind;
use crate::app::theme;
use egui::text::{CCursor, CCursorRange};
use egui::{Id, Key, Response, Ui};

/// Rings whatever has the keyboard, and scrolls to it.
pub fn show_focus(ui: &Ui, response: &Response) {
    if response.has_focus() {
        ui.painter().rect_stroke(response.rect, 4.0, (2.0, theme::FOCUS), egui::StrokeKind::Inside);
        let id = Id::unique("last focus");
        if ui.data(|data| data.get_temp(id)) != Some(response.id) {
            ui.data_mut(|data| {
                data.insert_temp(id, response.id);
            });
            // A finger does its own scrolling, from the top.
            if !PointerKind::of(ui.ctx()).is_finger() {
                response.scroll_to_me(None);
            }
        }
    }
}

/// Gives the keyboard to a widget if nothing else has it.
pub fn offer_focus(ui: &Ui, response: &Response) {
    let is_free = ui
        .memory(|memory| memory.focused().is_none() && memory.is_above_modal_layer(ui.layer_id()));
    if is_free && ui.is_enabled() && !ui.input(|input| input.key_pressed(Key::Tab)) {
        response.request_focus();
    }
}

/// Gives the keyboard to a field, with all its text chosen so that typing replaces it.
pub fn type_over(ui: &Ui, field: &Response, text: &str) {
    let mut state = egui::TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
    let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    state.cursor.set_char_range(Some(all));
    state.store(ui.ctx(), field.id);
    field.request_focus();
}
