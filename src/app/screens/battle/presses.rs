//! The presses of keys and buttons that cut short whatever is being watched.

use crate::app::keys::{Action, Keys};
use egui::{Event, Key, Ui};

/// Whether any key or button has gone down in this frame.
pub fn any(ui: &Ui) -> bool {
    ui.input(|input| input.events.iter().any(is_a_press))
}

/// Takes this frame's presses away, so that they do nothing else.
pub fn swallow_all(ui: &Ui) {
    ui.input_mut(|input| input.events.retain(|event| !is_a_press(event)));
}

/// Takes away the presses that need a plan on screen. An order's key is obeyed, but the player has
/// seen no plan yet to click on or to play.
pub fn swallow_all_but_orders(ui: &Ui, keys: &Keys) {
    let swallowed_keys = [Key::Escape, keys.key(Action::Play), keys.key(Action::PlayOn)];
    let is_swallowed = |event: &Event| match *event {
        Event::PointerButton { pressed, .. } => pressed,
        Event::Key { key, pressed: true, .. } => swallowed_keys.contains(&key),
        _ => false,
    };
    ui.input_mut(|input| input.events.retain(|event| !is_swallowed(event)));
}

fn is_a_press(event: &Event) -> bool {
    matches!(
        event,
        Event::Key { pressed: true, repeat: false, .. }
            | Event::PointerButton { pressed: true, .. }
    )
}
