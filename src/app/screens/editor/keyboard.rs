//! What the keys do in the editor.

use super::editor_command::EditorCommand;
use super::screen::Editor;
use crate::app::keys::{Action, Keys};
use crate::app::system::TRY_KEY;
use crate::editor::Item;
use egui::{Event, Key, Modifiers, Ui};

/// The degrees by which a key of the helm turns the selection.
const TURN_STEP: f32 = 15.0;

impl Editor {
    /// While text is being typed, only the keys that it has no use for are taken.
    pub(super) fn take_keys(&mut self, ui: &Ui, keys: &Keys, asked: &mut Vec<EditorCommand>) {
        let is_typing = self.is_typing(ui);
        let mut has_shortcut = false;
        for event in ui.input(|input| input.events.clone()) {
            let Event::Key { key, pressed: true, modifiers, repeat, .. } = event else { continue };
            has_shortcut |= modifiers.command;
            match key {
                Key::S if modifiers.command && modifiers.shift => {
                    asked.push(EditorCommand::SaveAsNew);
                }
                Key::S if modifiers.command => asked.push(EditorCommand::Save),
                TRY_KEY if !repeat => asked.push(EditorCommand::Play),
                Key::F6 => asked.push(EditorCommand::TestEvenness),
                _ if is_typing => {}
                _ => self.take_editing_key(key, modifiers, repeat, asked),
            }
        }
        let actions = keys.pressed(ui);
        if has_shortcut || is_typing {
            return;
        }
        let can_turn = self.tools.drag.is_none() && !self.tools.selected.is_empty();
        for action in actions {
            match action {
                Action::Port if can_turn => self.turn_selection(-TURN_STEP),
                Action::Starboard if can_turn => self.turn_selection(TURN_STEP),
                _ => self.camera.perform(action),
            }
        }
    }

    fn turn_selection(&mut self, degrees: f32) {
        self.edited_map.document.change(|map| self.tools.selected.turn(map, degrees));
        self.stray_typing.has_turned = true;
    }

    /// Takes a key that would mean something else in a field of text.
    fn take_editing_key(
        &mut self,
        key: Key,
        modifiers: Modifiers,
        is_repeat: bool,
        asked: &mut Vec<EditorCommand>,
    ) {
        let document = &mut self.edited_map.document;
        match key {
            Key::Escape if !is_repeat => {
                let had_anything = self.tools.cancel_one_thing(document);
                if !had_anything {
                    asked.push(EditorCommand::Leave);
                }
            }
            Key::Z if modifiers.command && !modifiers.shift => asked.push(EditorCommand::Undo),
            Key::Y | Key::Z if modifiers.command => asked.push(EditorCommand::Redo),
            Key::D if modifiers.command => asked.push(EditorCommand::Duplicate),
            Key::A if modifiers.command => {
                self.tools.selected = (0..document.map().ships.len()).map(Item::Ship).collect();
            }
            Key::Delete | Key::Backspace => {
                let removed_corner = self.tools.corners.pop();
                // Backspace alone is how text is cleared. A Mac may have no other key for deleting.
                if removed_corner.is_none() && (key == Key::Delete || modifiers.mac_cmd) {
                    asked.push(EditorCommand::Delete);
                }
            }
            Key::Enter => self.tools.close_plot(document),
            Key::OpenBracket => self.tools.resize_brush(0.8),
            Key::CloseBracket => self.tools.resize_brush(1.25),
            _ => {}
        }
    }
}
