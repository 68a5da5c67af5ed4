//! Choosing whom to fight: the computer with open orders or with sealed ones, or a friend.

use crate::ai::Level;
use crate::app::settings::SkirmishChoices;
use crate::app::widgets::{self, Button};
use crate::fleets::Odds;
use egui::Ui;

const LEVELS: [(Option<Level>, &str); 3] =
    [(Some(Level::Easy), "Easy"), (Some(Level::Normal), "Normal"), (Some(Level::Hard), "Hard")];

/// Open orders have a row of odds under them, and sealed orders a row of levels.
pub fn show(ui: &mut Ui, choices: &mut SkirmishChoices) {
    show_kinds(ui, choices);
    if choices.opponent.is_none() {
        return;
    }
    if choices.sealed {
        widgets::choice(ui, &mut choices.opponent, &LEVELS);
    } else {
        widgets::choice(ui, &mut choices.odds, &Odds::ALL.map(|odds| (odds, odds.name())));
    }
}

fn show_kinds(ui: &mut Ui, choices: &mut SkirmishChoices) {
    ui.columns_const(|[open, sealed, hot_seat]| {
        let kinds = [
            (open, false, "Open orders", "You see her next two turns, and she has more ships."),
            (sealed, true, "Sealed orders", "You must guess what she will do."),
        ];
        for (ui, is_sealed, name, help) in kinds {
            let is_chosen = choices.opponent.is_some() && choices.sealed == is_sealed;
            if Button::small(name).lit(is_chosen).help(help).show(ui) {
                choices.sealed = is_sealed;
                choices.opponent.get_or_insert_default();
            }
        }
        let button = Button::small("Hot seat").lit(choices.opponent.is_none());
        if button.help("A friend takes turns with you at this screen.").show(hot_seat) {
            choices.opponent = None;
        }
    });
}
