//! A ship's named captain and her effects in words, beside the signs that the chart has for them.

use crate::app::draw::badges;
use crate::app::{theme, widgets};
use crate::scenario::{Ship, TeamId};
use egui::{Painter, Pos2, Sense, Ui, vec2};

/// Whether there is anything to say of her.
pub fn is_notable(ship: &Ship) -> bool {
    ship.captain.is_some() || !ship.class.effects.is_empty()
}

pub fn show(ui: &mut Ui, ship: &Ship, prize_of: Option<TeamId>) {
    if let Some(captain) = ship.captain_under(prize_of) {
        show_signed(ui, badges::broad_pennant, &captain.sentence());
    }
    if !ship.class.effects.is_empty() {
        show_signed(ui, badges::chevrons, &ship.class.effects.sentences().join(" "));
    }
}

fn show_signed(ui: &mut Ui, sign: fn(&Painter, Pos2), words: &str) {
    ui.add_space(2.0);
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        let (rect, _) = ui.allocate_exact_size(vec2(badges::RANK_WIDTH, 17.0), Sense::hover());
        sign(ui.painter(), rect.center());
        widgets::prose(ui, words, theme::sans(13.0), theme::INK, 5);
    });
}
