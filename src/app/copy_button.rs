//! A button that copies a text for a friend, and then says that it has.

use super::widgets::Button;
use egui::{Event, Id, Ui};

/// Ctrl+C copies the text too.
pub fn show_copy_button(ui: &mut Ui, text: &str, label: &str, is_first: bool) {
    let id = Id::unique("copied");
    let is_copied = ui.data(|data| data.get_temp::<String>(id)).as_deref() == Some(text);
    let label = if is_copied { "Copied: paste it into a chat" } else { label };
    let button =
        if is_first && !is_copied { Button::brass(label).first() } else { Button::paper(label) };
    let keyed =
        !ui.ctx().text_edit_focused() && ui.input(|input| input.events.contains(&Event::Copy));
    if button.show(ui) || keyed {
        ui.data_mut(|data| {
            data.insert_temp(id, text.to_owned());
        });
        ui.ctx().copy_text(text.to_owned());
    }
}
