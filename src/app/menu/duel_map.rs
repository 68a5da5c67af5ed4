//! The map of a duel: the inviter's choice, or the guest's copy of a custom one.

use super::browser::Browser;
use super::layout::{page, scrolled, with_foot, with_sidebar, within};
use super::map_card::Origin;
use super::{Choice, Page};
use crate::app::context::AppContext;
use crate::app::launch;
use crate::app::widgets::{Button, note};
use crate::duel::{Duel, Invitation, MapReference, random};
use crate::game::{Carrier, Game};
use crate::import::generate::Waters;
use crate::session::Station;
use crate::text::Result;
use egui::Ui;

pub struct DuelMapPage {
    browser: Browser,
    carrier: Carrier,
    /// The guest's.
    invitation: Option<Invitation>,
}

impl DuelMapPage {
    pub fn new(carrier: Carrier, invitation: Option<Invitation>) -> Self {
        Self { browser: Browser::new(), carrier, invitation }
    }

    fn begin(&self, game: &Game) -> Result<Duel> {
        if let Some(invitation) = self.invitation.clone() {
            return Ok(Duel::join(game.clone(), invitation)?);
        }
        let chart = match self.browser.chosen().origin {
            Origin::Generated(seed, waters) => MapReference::Generated {
                seed,
                waters: Waters::ALL.iter().take_while(|&&other| other != waters).count() as u8,
            },
            _ => MapReference::of(game),
        };
        Ok(Duel::invite(game.clone(), chart, [random()?, random()?])?)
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

impl Page for DuelMapPage {
    fn browser(&mut self) -> Option<&mut Browser> {
        Some(&mut self.browser)
    }

    fn show(&mut self, ui: &Ui, context: &mut AppContext) -> Option<Choice> {
        if self.browser.show_files(ui) {
            return None;
        }
        let (title, verb) = if self.invitation.is_some() {
            ("Find the map", "Join")
        } else {
            ("Choose a map", "Invite")
        };
        page(ui, title, 660.0, |ui, body| {
            let [maps, sidebar] = with_sidebar(body);
            let [about, foot] = with_foot(sidebar, 40.0);
            self.browser.show_shelves(ui, maps);
            scrolled(ui, about, "about", |ui| {
                self.browser.describe(ui, 230.0);
                ui.add_space(8.0);
                note(ui, self.advice());
            });
            let game = self.browser.chosen().game()?;
            let duel = within(ui, foot, |ui| Button::brass(verb).first().show(ui))
                .then(|| context.or_tell(self.begin(game)))??;
            Some(Choice::Start(launch::duel(Station::begin(duel, self.carrier))))
        })
    }
}
