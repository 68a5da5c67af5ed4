//! Every saved match: to watch, to go on with, or to be rid of.

use super::layout::{grid, page, scrolled, with_foot, with_sidebar, within};
use super::map_card::{MapCard, Origin};
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Screen};
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::game::Game;
use crate::record::{GuardedFile, autosave};
use crate::report::words;
use crate::session::Session;
use egui::{Align2, Ui};
use std::path::Path;

pub struct Replays {
    /// The saved matches, with the last played first.
    entries: Vec<MapCard>,
    chosen: usize,
    /// Deleting has been asked for once, and is done if it is asked for again.
    deleting: bool,
}

impl Replays {
    pub fn new() -> Self {
        let entries = autosave::all().into_iter().map(|path| MapCard::new(Origin::file(path)));
        Self { entries: entries.collect(), chosen: 0, deleting: false }
    }

    fn show_list(&mut self, ui: &mut Ui) {
        grid(ui, self.entries.len(), 150.0, |ui, index, width| {
            let response = self.entries[index].card(
                ui,
                egui::vec2(width, width * 0.6),
                15.0,
                index == self.chosen,
            );
            let foot = response.rect.shrink(5.0);
            let note = self.entries[index].game().map(standing).unwrap_or_default();
            widgets::write(
                ui.painter(),
                foot,
                Align2::CENTER_BOTTOM,
                &note,
                theme::sans(12.0),
                theme::FADED_INK,
            );
            if response.clicked() {
                self.chosen = index;
                self.deleting = false;
                response.surrender_focus();
            }
        });
    }

    fn show_choices(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        let entry = &self.entries[self.chosen];
        let mut choice = None;
        let path = entry.path()?.clone();
        if let Some(game) = entry.game() {
            if Button::brass("Watch").first().show(ui) {
                choice = Some(Destination::Replay(Box::new(game.clone())));
            }
            // A finished duel may still have its last turn to send.
            let goes_on = !game.is_over() || game.duel.is_some();
            if goes_on && Button::paper("Continue").show(ui) {
                choice = context.or_tell(Session::resume(&path)).map(Destination::from);
            }
        }
        let text = if self.deleting { "Press again to delete it for good" } else { "Delete" };
        if Button::small(text).lit(self.deleting).show(ui) {
            if self.deleting {
                self.delete_chosen(&path, context);
            }
            self.deleting = !self.deleting;
        }
        choice
    }

    fn delete_chosen(&mut self, path: &Path, context: &mut AppContext) {
        let deleted = GuardedFile::reopen(path).and_then(GuardedFile::delete);
        if context.or_tell(deleted).is_some() {
            self.entries.remove(self.chosen);
        }
        self.chosen = self.chosen.min(self.entries.len().saturating_sub(1));
    }
}

fn standing(game: &Game) -> String {
    let turns = words::counted(game.turns_played(), "turn");
    let Some(outcome) = game.outcome() else { return format!("Unfinished, {turns}") };
    match outcome.winner {
        None => format!("Drawn in {turns}"),
        Some(team) => format!("{turns}, won by {}", game.scenario().teams[team.0]),
    }
}

impl Screen for Replays {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        page(ui, "Replays", 660.0, |ui, body| {
            if self.entries.is_empty() {
                let words =
                    "Nothing yet. Every battle that you play, except on a voyage, is kept here.";
                widgets::write(
                    ui.painter(),
                    body,
                    Align2::CENTER_CENTER,
                    words,
                    theme::serif(19.0),
                    theme::FADED_INK,
                );
                return None;
            }
            let [list, sidebar] = with_sidebar(body);
            let [about, foot] = with_foot(sidebar, 112.0);
            scrolled(ui, list, "replays", |ui| self.show_list(ui));
            scrolled(ui, about, "about", |ui| {
                let entry = &mut self.entries[self.chosen];
                entry.describe(ui, 200.0, None);
                if let Some(path) = entry.path() {
                    widgets::prose(
                        ui,
                        &path.to_string_lossy(),
                        theme::sans(11.5),
                        theme::FADED_INK,
                        4,
                    );
                }
            });
            within(ui, foot, |ui| self.show_choices(ui, context))
        })
    }
}
