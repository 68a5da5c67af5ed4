//! The words that pointing at a control brings up.

use crate::app::pointer_kind::PointerKind;
use crate::app::{theme, widgets};
use egui::{Sense, Ui, vec2};

/// Points that are kept beside the title for each letter of the key's name, and for its cap.
const LETTER_ROOM: f32 = 7.0;
const CAP_ROOM: f32 = 16.0;

/// Shows a control's name, its key if it has one, and what it is for.
pub fn explain(ui: &mut Ui, title: &str, key: &str, help: &str) {
    ui.spacing_mut().item_spacing.y = 1.0;
    let pointer = PointerKind::of(ui.ctx());
    let key = if pointer.is_finger() { "" } else { key };
    let key_room = CAP_ROOM + LETTER_ROOM * key.len() as f32;
    let room = ui.available_width() - key_room;
    let title = widgets::line(ui.painter(), title, theme::sans(15.0), theme::INK, room);
    let (rect, _) = ui.allocate_exact_size(title.size() + vec2(key_room, 0.0), Sense::hover());
    ui.painter().galley(rect.min, title, theme::INK);
    if !key.is_empty() {
        widgets::key_cap(ui.painter(), rect.right_center() + vec2(0.0, 1.0), key);
    }
    if !help.is_empty() {
        widgets::prose(ui, &pointer.reworded(help), theme::sans(13.0), theme::FADED_INK, 4);
    }
}
