//! The controls by which a duel's packets leave and arrive.

mod aloud;
mod codes;

pub use aloud::Aloud;
pub use codes::{Inbox, show_code};

use crate::app::{theme, widgets};
use crate::game::Carrier;
use egui::Ui;

pub fn choose_carrier(ui: &mut Ui, carrier: &mut Carrier) {
    let carriers = [
        (Carrier::Codes, "By codes"),
        (Carrier::Network, "By network"),
        (Carrier::Sound, "By sound"),
    ];
    widgets::choice(ui, carrier, &carriers);
}

pub fn note(ui: &mut Ui, text: &str) {
    widgets::prose(ui, text, theme::sans(13.0), theme::FADED_INK, 3);
}

/// An error, as a sentence.
pub fn complain(ui: &mut Ui, trouble: &impl std::fmt::Display) {
    let text = trouble.to_string();
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    widgets::prose(
        ui,
        &format!("{}{rest}.", first.to_uppercase()),
        theme::sans(13.0),
        theme::ALARM,
        4,
    );
}
