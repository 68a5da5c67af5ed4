//! Setting up a battle: a map, two fleets and an opponent.

use super::browser::{Answer, Browser};
use super::fleets::Fleets;
use super::map_card::Origin;
use crate::ai::{ComputerPlayers, Level};
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Screen};
use crate::app::widgets;
use crate::game::Game;
use crate::record::Saves;
use crate::session::{MapWatch, Session, fresh_seed};
use crate::text::Result;
use egui::Ui;
use std::path::PathBuf;

pub struct Skirmish {
    browser: Browser,
    /// The chosen fleets, with the browser's count of changes when they were made.
    fleets: Option<(u32, Fleets)>,
    /// `None` is a friend at this screen.
    opponent: Option<Level>,
}

/// A mission has its own sides, and a record has those that it was played with.
fn is_open_to_choice(game: &Game) -> bool {
    game.turns_played() == 0 && game.duel.is_none() && game.scenario().map.mission.is_none()
}

impl Skirmish {
    pub fn new(file: Option<PathBuf>) -> Self {
        let mut browser = Browser::new();
        file.into_iter().for_each(|path| browser.open(path));
        Self { browser, fleets: None, opponent: Some(Level::Easy) }
    }

    fn start(&self, game: Game) -> Result<Destination> {
        let (card, is_open) = (self.browser.chosen(), is_open_to_choice(&game));
        if let Some(path) = card.path().filter(|_| game.duel.is_some()) {
            return Session::resume(path).map(Destination::from);
        }
        let refitted =
            self.fleets.as_ref().map(|(_, fleets)| fleets.refit(&game)).transpose()?.flatten();
        let watch = match &card.origin {
            Origin::File(_, options) if refitted.is_none() => MapWatch::new(options.clone(), &game),
            _ => None,
        };
        let captains =
            game.scenario().fleets().skip(1).filter_map(|team| Some((team, self.opponent?)));
        let computer = match is_open {
            true => ComputerPlayers {
                captains: captains.collect(),
                steady: Vec::new(),
                seed: fresh_seed(),
            },
            false => game.usual_computer(),
        };
        let session = Session::against(computer, refitted.unwrap_or(game), Saves::fresh());
        Ok(Destination::Battle(Box::new(session), watch.map(Box::new)))
    }
}

impl Screen for Skirmish {
    fn take_file(&mut self, path: PathBuf) -> Option<Destination> {
        self.browser.open(path);
        None
    }

    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        let answer = self.browser.show(ui, ["Skirmish", "Set sail"], |ui, browser, height| {
            browser.describe(ui, (height - 290.0).clamp(100.0, 230.0));
            self.fleets.take_if(|(made, _)| *made != browser.changes);
            let Some(game) = browser.chosen().game().filter(|game| is_open_to_choice(game)) else {
                return;
            };
            let (_, fleets) =
                self.fleets.get_or_insert_with(|| (browser.changes, Fleets::of(game.scenario())));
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
        });
        match answer? {
            Answer::Map(game) => context.or_tell(self.start(*game)),
            Answer::Back => Some(Destination::Title),
        }
    }
}
