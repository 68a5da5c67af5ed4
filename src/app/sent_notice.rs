//! Telling a player where the map that she is sending has been put.

use super::theme;
use super::widgets::{self, Button};
use egui::Ui;
use std::path::Path;

/// Says when the notice is dismissed.
pub fn show_sent(ui: &Ui, file: &Path) -> bool {
    let path = file.to_string_lossy();
    widgets::notice(ui, "Ready to send", "Done", |ui| {
        let words = "The whole map is in this one file. Attach it to any chat or mail.";
        widgets::prose(ui, words, theme::sans(14.0), theme::INK, 2);
        widgets::prose(ui, &path, theme::serif(17.0), theme::DARK_BRASS, 3);
        widgets::note(
            ui,
            "Your friend chooses Skirmish, then Open a file. It is then in her list.",
        );
        ui.add_space(4.0);
        let help = "It can be pasted where a chat or a mail asks which file to attach.";
        if Button::small("Copy its path").key("").help(help).show(ui) {
            ui.ctx().copy_text(path.to_string());
        }
    })
}
