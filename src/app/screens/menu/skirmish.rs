//! Setting up a battle: a map, two fleets and an opponent.

use super::browser::{Answer, Browser, Purpose};
use super::map_card::Origin;
use super::setup;
use super::shipyard::Shipyard;
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Screen};
use crate::app::settings::SkirmishChoices;
use crate::game::Game;
use crate::record::Saves;
use crate::session::{MapWatch, Session};
use crate::text::Result;
use egui::Ui;
use std::path::PathBuf;

pub struct Skirmish {
    browser: Browser,
    choices: SkirmishChoices,
    shipyard: Option<Shipyard>,
}

impl Skirmish {
    pub fn new(file: Option<PathBuf>, last: &SkirmishChoices) -> Self {
        let mut browser = Browser::new(Purpose::Skirmish);
        match (file, &last.map) {
            (Some(path), _) => browser.open(path),
            (None, Some(map)) => browser.recall(map),
            (None, None) => {}
        }
        Self { browser, choices: last.clone(), shipyard: None }
    }

    fn start(&self, game: Game) -> Result<Destination> {
        let (card, is_open) = (self.browser.chosen(), setup::is_offered(&game));
        if let Some(path) = card.path().filter(|_| game.duel.is_some()) {
            return Session::resume(path).map(Destination::from);
        }
        let refitted = if is_open { game.set_up(&self.choices.setup)? } else { None };
        let watch = match &card.origin {
            Origin::File(_, options) if refitted.is_none() => MapWatch::new(options.clone(), &game),
            _ => None,
        };
        let computer = match is_open {
            true => setup::computer(game.scenario(), self.choices.opponent),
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
        let SkirmishChoices { setup, budget, .. } = &mut self.choices;
        if let Some((shipyard, game)) = self.shipyard.as_mut().zip(self.browser.chosen().game()) {
            let stays = shipyard.show(ui, game.scenario(), setup, budget);
            self.shipyard.take_if(|_| !stays).inspect(|_| ui.ctx().request_repaint());
            return None;
        }
        let answer = self.browser.show(ui, ["Skirmish", "Set sail"], |ui, browser, height| {
            browser.describe(ui, (height - 365.0).clamp(60.0, 230.0));

            let Some(game) = browser.chosen().game().filter(|game| setup::is_offered(game)) else {
                return;
            };
            self.shipyard =
                setup::show(ui, game.scenario(), &mut self.choices.setup, &mut self.choices.budget)
                    .then(Shipyard::default);
            if game.scenario().fleets().count() > 1 {
                setup::show_opponent(ui, &mut self.choices.opponent);
            }
        });
        match answer? {
            Answer::Map(game) => {
                if setup::is_offered(&game) {
                    context.settings.skirmish = SkirmishChoices {
                        map: Some(self.browser.choice()),
                        ..self.choices.clone()
                    };
                }
                context.or_tell(self.start(*game))
            }
            Answer::Go(page) => context.or_tell(page),
        }
    }
}
