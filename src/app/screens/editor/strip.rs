//! The strip along the bottom: the commands for the whole map, and a line of help or news.

use super::editor_command::EditorCommand;
use super::screen::Editor;
use super::tool_state::Latch;
use crate::app::hud;
use crate::app::pointer_kind::PointerKind;
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::editor::Item;
use egui::{Align2, Ui};

impl Editor {
    /// How to use the tool in hand, or what can be done with the selection.
    fn help(&self) -> &'static str {
        match (self.tools.latch, self.tools.selected.only()) {
            (Some(Latch::Adding), _) => "Tap a thing to add it, or to leave it out.",
            (Some(Latch::TryingCourse), _) => "Tap where she is to sail.",
            (None, Some(Item::Ship(_))) => "Drag her + to lay a line. Right-click to try a course.",
            (None, None) if !self.tools.selected.is_empty() => {
                "Drag one to move all, or the knob to turn them."
            }
            (None, _) => {
                let [_, help] = self.tools.tool.words();
                help
            }
        }
    }

    pub(super) fn show_strip(&self, ui: &mut Ui, asked: &mut Vec<EditorCommand>) {
        let document = &self.edited_map.document;
        let is_saved = self.edited_map.path().is_some();
        let save = if is_saved && !self.edited_map.has_changes() { "Saved" } else { "Save" };
        hud::strip(ui, |ui| {
            for (name, key, command, is_enabled) in [
                ("Leave", "Esc", EditorCommand::Leave, true),
                (save, "Ctrl+S", EditorCommand::Save, true),
                ("Save a copy", "", EditorCommand::SaveAsNew, is_saved),
                ("Send to a friend", "", EditorCommand::Send, true),
                ("Undo", "Ctrl+Z", EditorCommand::Undo, document.can_undo()),
                ("Redo", "Ctrl+Y", EditorCommand::Redo, document.can_redo()),
            ] {
                let is_pressed = Button::dark(name).key(key).enabled(is_enabled).show(ui);
                if is_pressed {
                    asked.push(command);
                }
            }
            let help = PointerKind::of(ui.ctx()).reworded(self.help());
            let (words, colour) = match &self.news {
                _ if self.stray_typing.is_going_on => {
                    ("To type, first click a field.", theme::GOLD)
                }
                Some((revision, news)) if *revision == document.revision().map => {
                    (news.as_str(), theme::GOLD)
                }
                _ => (help.as_str(), theme::OLD_PAPER),
            };
            let room = ui.available_rect_before_wrap().shrink2(egui::vec2(8.0, 0.0));
            ui.interact(room, ui.next_auto_id().with("news"), egui::Sense::hover())
                .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, words));
            widgets::write(
                ui.painter(),
                room,
                Align2::RIGHT_CENTER,
                words,
                theme::sans(12.5),
                colour,
            );
        });
    }
}
