//! Setting up a battle: a map, two fleets and an opponent.

use super::browser::Browser;
use super::fleets::Fleets;
use super::layout::{page, scrolled, with_foot, with_sidebar, within};
use super::map_card::Origin;
use super::{Choice, Page};
use crate::ai::{ComputerPlayers, Level};
use crate::app::battle::Battle;
use crate::app::context::AppContext;
use crate::app::launch;
use crate::app::shell::Screen;
use crate::app::widgets::{self, Button};
use crate::game::Game;
use crate::record::Saves;
use crate::session::{MapWatch, Session};
use crate::text::Result;
use egui::Ui;
use std::path::PathBuf;

pub struct Skirmish {
    browser: Browser,
    /// With the browser's count of changes when they were made.
    fleets: Option<(u32, Fleets)>,
    /// `None` is a friend at this screen.
    opponent: Option<Level>,
}

impl Skirmish {
    pub fn new() -> Self {
        Self { browser: Browser::new(), fleets: None, opponent: Some(Level::Easy) }
    }

    pub fn on(file: PathBuf) -> Self {
        let mut skirmish = Self::new();
        skirmish.browser.open(Origin::file(file));
        skirmish
    }

    fn show_sides(&mut self, ui: &mut Ui) {
        self.fleets.take_if(|(made, _)| *made != self.browser.changes);
        let Some(game) = self.browser.chosen().game().filter(|game| is_open_to_choice(game)) else {
            return;
        };
        let (_, fleets) =
            self.fleets.get_or_insert_with(|| (self.browser.changes, Fleets::of(game.scenario())));
        fleets.show(ui, game.scenario());
        if game.scenario().fleets().count() > 1 {
            widgets::caption(ui, "Opponent");
            let levels = [
                (Some(Level::Easy), "Easy"),
                (Some(Level::Normal), "Normal"),
                (Some(Level::Hard), "Hard"),
                (None, "Hot seat"),
            ];
            widgets::choice(ui, &mut self.opponent, &levels);
        }
    }

    fn start(&self, game: &Game) -> Result<Box<dyn Screen>> {
        if let Some(path) = self.browser.chosen().path().filter(|_| game.duel.is_some()) {
            return launch::resume(path);
        }
        let refitted =
            self.fleets.as_ref().map(|(_, fleets)| fleets.refit(game)).transpose()?.flatten();
        let watch = match &self.browser.chosen().origin {
            Origin::File(path, options) if refitted.is_none() => {
                MapWatch::new(path, options.clone(), game)
            }
            _ => None,
        };
        let others = game.scenario().fleets().skip(1);
        let computer = match is_open_to_choice(game) {
            true => ComputerPlayers {
                captains: others.filter_map(|team| Some((team, self.opponent?))).collect(),
                seed: launch::fresh_seed(),
                ..ComputerPlayers::default()
            },
            false => game.usual_computer(),
        };
        let session =
            Session::new(refitted.unwrap_or_else(|| game.clone()), computer, Saves::fresh());
        Ok(Box::new(Battle::new(session).watching(watch)))
    }
}

/// A mission has its own sides, and a record has those that it was played with.
fn is_open_to_choice(game: &Game) -> bool {
    game.turns_played() == 0 && game.duel.is_none() && game.scenario().map.mission.is_none()
}

impl Page for Skirmish {
    fn browser(&mut self) -> Option<&mut Browser> {
        Some(&mut self.browser)
    }

    fn show(&mut self, ui: &Ui, context: &mut AppContext) -> Option<Choice> {
        if self.browser.show_files(ui) {
            return None;
        }
        page(ui, "Skirmish", 660.0, |ui, body| {
            let [maps, sidebar] = with_sidebar(body);
            let [sides, foot] = with_foot(sidebar, 40.0);
            self.browser.show_shelves(ui, maps);
            scrolled(ui, sides, "sides", |ui| {
                self.browser.describe(ui, (sides.height() - 290.0).clamp(100.0, 230.0));
                self.show_sides(ui);
            });
            let game = self.browser.chosen().game()?;
            within(ui, foot, |ui| Button::brass("Set sail").first().show(ui))
                .then(|| context.or_tell(self.start(game)))?
                .map(Choice::Start)
        })
    }
}
