//! A voyage that is over: its battles, to be watched again, and what became of each ship.

use super::super::layout::{scrolled, with_foot, within};
use crate::app::screen::Destination;
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::record::SavedVoyage;
use crate::report::voyage::summing_up;
use crate::text::Result;
use crate::voyage::{BattleEnding, Voyage};
use egui::{Rect, Ui};

pub fn show(ui: &mut Ui, column: Rect, saved: &SavedVoyage) -> Option<Result<Destination>> {
    let [about, foot] = with_foot(column, 40.0);
    let voyage = saved.voyage();
    let to_watch = scrolled(ui, about, "about", |ui| {
        widgets::prose(ui, &summing_up(voyage), theme::sans(14.5), theme::INK, 5);
        let setup = format!("{}, {}, seed {}.", voyage.sea.name, voyage.difficulty, voyage.seed);
        widgets::note(ui, &setup);
        let to_watch = show_battles(ui, voyage);
        for ship in voyage.fleet.iter().chain(&voyage.gone) {
            let title = format!("{}, {}", ship.name, ship.class);
            widgets::prose(ui, &title, theme::serif(17.0), theme::DARK_BRASS, 1);
            widgets::prose(ui, &ship.history.join(" "), theme::sans(13.0), theme::INK, 12);
        }
        to_watch
    });
    let sails_again = within(ui, foot, |ui| Button::brass("Another voyage").first().show(ui));
    if let Some(stage) = to_watch {
        Some(saved.battle_of(stage).map(|game| Destination::Watch(Box::new(game))))
    } else if sails_again {
        Some(Ok(Destination::Voyages))
    } else {
        None
    }
}

/// Shows a button for each battle that was fought, and returns the stage of any that is pressed.
fn show_battles(ui: &mut Ui, voyage: &Voyage) -> Option<usize> {
    widgets::caption(ui, "Watch a battle");
    let mut pressed = None;
    for (stage, (offer, aftermath)) in voyage.fought().enumerate() {
        let title = format!("{}. {}", stage + 1, offer.title());
        let result = match aftermath.ending {
            BattleEnding::Won => "won",
            BattleEnding::Lost => "lost",
            BattleEnding::Drawn => "drawn",
            BattleEnding::Retreated => "fled",
        };
        let headline = aftermath.news.first().map_or("", String::as_str);
        // The result goes where a button would show its key.
        if Button::small(&title).left().key(result).help(headline).show(ui) {
            pressed = Some(stage);
        }
    }
    pressed
}
