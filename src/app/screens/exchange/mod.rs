//! The controls by which a duel's packets leave and arrive.

mod aloud;
mod codes;

pub use aloud::SoundControls;
pub use codes::{Inbox, show_code, take_paste};

use crate::app::widgets;
use crate::game::Carrier;
use egui::Ui;

/// Shows nothing where there is no choice.
pub fn choose_carrier(ui: &mut Ui, carrier: &mut Carrier) {
    if Carrier::OFFERED.len() == 1 {
        return;
    }
    let carriers = [
        (Carrier::Codes, "By codes"),
        (Carrier::Network, "By network"),
        (Carrier::Sound, "By sound"),
    ];
    widgets::choice(ui, carrier, &carriers);
}
