//! The map of a duel: the inviter's choice, or the guest's copy of a custom one.

use super::browser::{Answer, Browser, Purpose};
use super::map_card::Origin;
use super::setup;
use super::shipyard::Shipyard;
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Screen};
use crate::app::widgets::note;
use crate::duel::{Duel, Invitation, MapReference, random};
use crate::game::{Carrier, Game};
use crate::import::Setup;
use crate::import::generate::Waters;
use crate::session::Session;
use crate::text::Result;
use egui::Ui;
use std::path::PathBuf;

pub struct DuelMapPage {
    browser: Browser,
    carrier: Carrier,
    /// Only the guest has one.
    invitation: Option<Invitation>,
    setup: Setup,
    budget: u16,
    shipyard: Option<Shipyard>,
}

impl DuelMapPage {
    pub fn new(carrier: Carrier, invitation: Option<Invitation>) -> Self {
        Self {
            browser: Browser::new(Purpose::Duel),
            carrier,
            invitation,
            setup: Setup::default(),
            budget: Setup::USUAL_BUDGET,
            shipyard: None,
        }
    }

    fn begin(&self, game: Game) -> Result<Duel> {
        if let Some(invitation) = self.invitation.clone() {
            return Ok(Duel::join(game, invitation)?);
        }
        let reference = match self.browser.chosen().origin {
            Origin::Generated(seed, waters) => MapReference::Generated {
                seed,
                waters: Waters::ALL.iter().take_while(|&&other| other != waters).count() as u8,
            },
            _ => MapReference::of(&game),
        };
        let setup = if setup::is_offered(&game) { self.setup.clone() } else { Setup::default() };
        let game = game.set_up(&setup)?.unwrap_or(game);
        Ok(Duel::invite(game, reference, setup, [random()?, random()?])?)
    }

    fn advice(&self) -> &'static str {
        match (&self.invitation, &self.browser.chosen().origin) {
            (Some(_), _) => {
                "The invitation is for a custom map. Ask the other player for its file, and open it here."
            }
            (_, Origin::File(..)) if self.carrier != Carrier::Network => {
                "The other player needs this file too."
            }
            _ => "You have the first fleet, and the other player the second.",
        }
    }
}

impl Screen for DuelMapPage {
    fn take_file(&mut self, path: PathBuf) -> Option<Destination> {
        self.browser.open(path);
        None
    }

    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        if let Some((shipyard, game)) = self.shipyard.as_mut().zip(self.browser.chosen().game()) {
            let stays = shipyard.show(ui, game.scenario(), &mut self.setup, &mut self.budget);
            self.shipyard.take_if(|_| !stays).inspect(|_| ui.ctx().request_repaint());
            return None;
        }
        let words = if self.invitation.is_some() {
            ["Find the map", "Join"]
        } else {
            ["Choose a map", "Invite"]
        };
        let advice = self.advice();
        let answer = self.browser.show(ui, words, |ui, browser, height| {
            browser.describe(ui, (height - 365.0).clamp(60.0, 230.0));

            if let Some(game) = browser
                .chosen()
                .game()
                .filter(|game| self.invitation.is_none() && setup::is_offered(game))
            {
                self.shipyard = setup::show(ui, game.scenario(), &mut self.setup, &mut self.budget)
                    .then(Shipyard::default);
            }
            ui.add_space(4.0);
            note(ui, advice);
        });
        let game = match answer? {
            Answer::Map(game) => game,
            Answer::Go(page) => return context.or_tell(page),
        };
        Some(Session::of_duel(context.or_tell(self.begin(*game))?, self.carrier, "").into())
    }
}
