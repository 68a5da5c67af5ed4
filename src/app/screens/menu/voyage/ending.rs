//! A voyage that is over: its battles, to be watched again, and what became of each ship.

use super::super::layout::{scrolled, with_foot, within};
use crate::app::screen::Destination;
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::record::SavedVoyage;
use crate::report::voyage::summing_up;
use crate::text::Result;
use crate::voyage::Ending;
use egui::{Rect, Ui};

pub fn show(ui: &mut Ui, column: Rect, saved: &SavedVoyage) -> Option<Result<Destination>> {
    let ([about, foot], voyage) = (with_foot(column, 40.0), saved.voyage());
    let watched = scrolled(ui, about, "about", |ui| {
        widgets::prose(ui, &summing_up(voyage), theme::sans(14.5), theme::INK, 5);
        widgets::note(
            ui,
            &format!("{}, {}, seed {}.", voyage.sea.name, voyage.difficulty, voyage.seed),
        );
        widgets::caption(ui, "Watch a battle");
        let pressed = voyage.fought().enumerate().filter(|(stage, (offer, end))| {
            let words = format!("{}. {}", stage + 1, offer.title());
            Button::small(&words)
                .left()
                .key(match end.ending {
                    Ending::Won => "won",
                    Ending::Lost => "lost",
                    Ending::Drawn => "drawn",
                    Ending::Retreated => "fled",
                })
                .help(&end.news[..1.min(end.news.len())].concat())
                .show(ui)
        });
        let watched = pressed.last().map(|(stage, _)| stage);
        for ship in voyage.fleet.iter().chain(&voyage.gone) {
            widgets::prose(
                ui,
                &format!("{}, {}", ship.name, ship.class),
                theme::serif(17.0),
                theme::DARK_BRASS,
                1,
            );
            widgets::prose(ui, &ship.history.join(" "), theme::sans(13.0), theme::INK, 12);
        }
        watched
    });
    let again = within(ui, foot, |ui| Button::brass("Another voyage").first().show(ui));
    let watch = |stage| saved.battle_of(stage).map(|game| Destination::Watch(Box::new(game)));
    watched.map(watch).or(again.then_some(Ok(Destination::Voyages)))
}
