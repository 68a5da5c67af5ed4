//! Setting up a battle: a map, two fleets and an opponent.

use super::battle_preview::BattlePreview;
use super::browser::{Answer, Browser, BrowsingFor};
use super::map_card::Origin;
use super::shipyard::Shipyard;
use super::{opponent, setup};
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Screen};
use crate::app::screens::seats;
use crate::app::settings::{SkirmishChoices, SkirmishMode};
use crate::app::theme;
use crate::app::widgets::{self, emblem};
use crate::game::{Game, Seating};
use crate::record::{Progress, Saves};
use crate::report::{briefing, words};
use crate::scenario::Scenario;
use crate::session::{Session, may_be_set_up};
use crate::text::Result;
use egui::Ui;
use std::path::PathBuf;

pub struct Skirmish {
    browser: Browser,
    choices: SkirmishChoices,
    /// These seats are for a map with a briefing, which has its own fleets and opponent.
    seating: Seating,
    preview: BattlePreview,
    shipyard: Option<Shipyard>,
}

impl Skirmish {
    pub fn new(file: Option<PathBuf>, last: &SkirmishChoices) -> Self {
        let mut browser = Browser::new(BrowsingFor::Skirmish);
        match (file, &last.map) {
            (Some(path), _) => browser.open(path),
            (None, Some(map)) => browser.recall(map),
            (None, None) => {}
        }
        let is_hot_seat = last.mode == SkirmishMode::HotSeat;
        let seating = if is_hot_seat { Seating::HotSeat } else { Seating::AsWritten };
        Self {
            browser,
            choices: last.clone(),
            seating,
            preview: BattlePreview::default(),
            shipyard: None,
        }
    }

    fn start(&self, game: Game) -> Result<Destination> {
        let card = self.browser.chosen();
        if game.duel.is_some()
            && let Some(path) = card.path()
        {
            return Session::resume(path).map(Destination::from);
        }
        let options = match &card.origin {
            Origin::File(_, options) => Some(options.clone()),
            _ => None,
        };
        if has_free_seats(&game) {
            return Ok(Session::seated(self.seating, game, Saves::fresh())
                .watching(options)
                .into());
        }
        let matchup = self.choices.matchup();
        Session::skirmish(game, &matchup, self.choices.budget, options, Saves::fresh())
            .map(Destination::from)
    }
}

/// A record has the seats that it was played in.
fn has_free_seats(game: &Game) -> bool {
    game.computer.is_none() && game.changeable_seating().is_some()
}

/// Shows the seats, the chosen side's goal, and any stars that it plays for. Gives the seats as they
/// are left.
fn show_seats(ui: &mut Ui, scenario: &Scenario, taken: Seating, progress: &Progress) -> Seating {
    let seating = seats::show(ui, scenario, taken.suited_to(scenario));
    if let Some(side) = seating.side() {
        widgets::sentence(ui, &words::goal(scenario, side), theme::INK);
    }
    if let (Seating::AsWritten, Some(mission)) = (seating, &scenario.map.mission) {
        emblem::starred_line(ui, progress.stars(&mission.id), &briefing::par(mission));
    }
    seating
}

impl Screen for Skirmish {
    fn take_file(&mut self, path: PathBuf) -> Option<Destination> {
        self.shipyard = None;
        self.browser.open(path);
        None
    }

    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        let SkirmishChoices { setup, budget, .. } = &mut self.choices;
        if let Some(shipyard) = &mut self.shipyard
            && let Some(game) = self.browser.chosen().game()
        {
            if !shipyard.show(ui, game.scenario(), setup, budget) {
                self.shipyard = None;
                ui.ctx().request_repaint();
            }
            return None;
        }
        let progress = context.progress.value.clone();
        let answer =
            self.browser.show(ui, context, ["Skirmish", "Set sail"], |ui, browser, height| {
                self.preview.follow(ui, browser.chosen().game(), &self.choices.matchup());
                browser.describe(ui, (height - 400.0).clamp(60.0, 230.0), self.preview.game());

                if let Some(game) = browser.chosen().game().filter(|game| has_free_seats(game)) {
                    self.seating = show_seats(ui, game.scenario(), self.seating, &progress);
                }
                let Some(game) = browser.chosen().game().filter(|game| may_be_set_up(game)) else {
                    return;
                };
                let has_enemy = game.scenario().fleets().count() > 1;
                if has_enemy {
                    opponent::show(ui, &mut self.choices);
                }
                let SkirmishChoices { setup, budget, .. } = &mut self.choices;
                if setup::show(ui, game.scenario(), setup, budget, self.preview.gained_ships()) {
                    self.shipyard = Some(Shipyard::default());
                }
                if has_enemy {
                    self.preview.show_outcome(ui);
                }
            });
        match answer? {
            Answer::Map(game) => {
                if may_be_set_up(&game) {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_map_closes_the_shipyard_of_the_last_one() {
        let mut page = Skirmish::new(None, &SkirmishChoices::default());
        page.shipyard = Some(Shipyard::default());
        page.take_file("mission.json".into());
        assert!(page.shipyard.is_none());
    }
}
