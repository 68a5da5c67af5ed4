//! Buttons that several pages share.

use super::layout::within;
use crate::app::widgets::{self, Button};
use egui::{PointerButton, Rect, Ui};
use std::fmt::Display;

/// Shows a page's main button, and a small one beside it. Says which were pressed.
pub fn main_and_side_buttons(ui: &mut Ui, room: Rect, verb: Button<'_>, other: &str) -> [bool; 2] {
    let (wide, narrow) = room.split_left_right_at_x(room.right() - 76.0);
    [
        within(ui, wide.with_max_x(wide.right() - 6.0), |ui| verb.show(ui)),
        within(ui, narrow.with_min_y(room.top() + 3.0), |ui| Button::paper(other).show(ui)),
    ]
}

/// Shows a Send button at the end of `room`. Gives the room that is left, and whether it was pressed.
pub fn send_button(ui: &mut Ui, room: Rect, help: &str) -> (Rect, bool) {
    let (rest, end) = room.split_left_right_at_x(room.right() - 78.0);
    let button = Button::paper("Send").help(help);
    let is_pressed = within(ui, end.with_min_y(room.top() + 3.0), |ui| button.show(ui));
    (rest.with_max_x(rest.right() - 6.0), is_pressed)
}

/// Shows the button that makes a purchase, and the reason if it cannot be made.
pub fn show_buy_button(ui: &mut Ui, words: &str, allowed: Result<(), impl Display>) -> bool {
    let button = Button::paper(words).lit(allowed.is_ok());
    let is_pressed = button.enabled(allowed.is_ok()).show(ui);
    if let Err(refusal) = allowed {
        widgets::complain(ui, &refusal);
    }
    is_pressed
}

/// Whether this frame's click is the second half of a double click. A button that asks to be pressed
/// again ignores that half, since it is no answer to the question that the first half asked.
pub fn is_double_click(ui: &Ui) -> bool {
    ui.input(|input| input.pointer.button_double_clicked(PointerButton::Primary))
}
