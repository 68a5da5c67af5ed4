//! Telling the editor's keys from words that were meant for a field of text, and missed it.
//!
//! A capital, or a letter or digit that the editor has no use for, shows that someone is typing. From
//! then on plain keys do nothing, until she takes up the pointer or presses Escape.

use crate::app::keys::{Action, Keys};
use crate::app::system::TRY_KEY;
use crate::editor::MapDocument;
use egui::{Event, FocusDirection, Key, Ui};

/// The actions that the editor has, and whose keys may be letters.
const ACTIONS: [Action; 8] = [
    Action::Port,
    Action::Starboard,
    Action::North,
    Action::South,
    Action::East,
    Action::West,
    Action::ZoomIn,
    Action::ZoomOut,
];

#[derive(Default)]
pub struct StrayTyping {
    pub is_going_on: bool,
    /// Whether the document's unfinished step is a turn by keys, which may yet prove to be the first
    /// letters of a word.
    pub has_turned: bool,
}

impl StrayTyping {
    /// Takes stray keys out of the frame's input, so it must come before any control. `is_wanted`
    /// says that a field, a list or a sheet has the keys.
    pub fn sift(&mut self, ui: &Ui, keys: &Keys, is_wanted: bool, document: &mut MapDocument) {
        let events = ui.input(|input| input.events.clone());
        let is_pointing =
            |event: &Event| matches!(event, Event::PointerMoved(_) | Event::PointerButton { .. });
        if is_wanted || events.iter().any(is_pointing) {
            self.is_going_on = false;
            if std::mem::take(&mut self.has_turned) {
                document.finish();
            }
        }
        if is_wanted {
            return;
        }
        if events.iter().any(|event| is_writing(event, keys)) {
            self.is_going_on = true;
            if std::mem::take(&mut self.has_turned) {
                document.cancel();
            }
        }
        if self.is_going_on {
            self.is_going_on = !events.iter().any(|event| plain_key(event) == Some(Key::Escape));
            let is_kept =
                |key| matches!(key, TRY_KEY | Key::F6) || key == keys.key(Action::FullScreen);
            ui.input_mut(|input| input.events.retain(|event| plain_key(event).is_none_or(is_kept)));
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
    }
}

/// The key that an event presses, unless that is with Ctrl or Command.
fn plain_key(event: &Event) -> Option<Key> {
    match *event {
        Event::Key { key, pressed: true, modifiers, .. } if !modifiers.command => Some(key),
        _ => None,
    }
}

fn is_writing(event: &Event, keys: &Keys) -> bool {
    let Some(key) = plain_key(event) else { return false };
    let &[letter] = key.name().as_bytes() else { return false };
    let is_shifted = matches!(event, Event::Key { modifiers, .. } if modifiers.shift);
    (is_shifted && letter.is_ascii_alphabetic()) || ACTIONS.iter().all(|&it| keys.key(it) != key)
}
