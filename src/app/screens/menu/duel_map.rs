//! The map of a duel: the inviter's choice, or the guest's copy of a custom one.

use super::battle_preview::BattlePreview;
use super::browser::{Answer, Browser, BrowsingFor};
use super::map_card::Origin;
use super::setup;
use super::shipyard::Shipyard;
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Screen};
use crate::app::theme;
use crate::app::widgets::{self, complain, note};
use crate::duel::{Duel, Invitation, MapReference, random};
use crate::fleets::{Budget, Opposition, Setup};
use crate::game::{Carrier, Game};
use crate::generate::Waters;
use crate::import::atlas::Place;
use crate::import::{ImportOptions, own_maps};
use crate::predict::Job;
use crate::record;
use crate::session::{Matchup, Session, may_be_set_up};
use crate::sim::Stage;
use crate::text::{Diagnostic, Result, Warnings};
use egui::Ui;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub struct DuelMapPage {
    browser: Browser,
    carrier: Carrier,
    /// Only the guest has an invitation.
    invitation: Option<Invitation>,
    setup: Setup,
    budget: Budget,
    preview: BattlePreview,
    shipyard: Option<Shipyard>,
    /// Why the guest could not join on the map that she last tried, and that map.
    refusal: Option<(Arc<Stage>, Diagnostic)>,
    /// The guest may have kept the map under another name, or have several versions of it.
    search: Option<Job<Option<PathBuf>>>,
}

impl DuelMapPage {
    pub fn new(carrier: Carrier, invitation: Option<Invitation>) -> Self {
        let purpose = if invitation.is_some() {
            BrowsingFor::Joining
        } else {
            BrowsingFor::Inviting(carrier)
        };
        let mut browser = Browser::new(purpose);
        let search = invitation.clone().map(|invitation| {
            let maps = own_maps();
            for path in maps.iter().filter(|path| invitation.names_file(path)) {
                browser.open(path.clone());
            }
            search_for(invitation, maps)
        });
        Self {
            browser,
            carrier,
            invitation,
            setup: Setup::default(),
            budget: Budget::default(),
            preview: BattlePreview::default(),
            shipyard: None,
            refusal: None,
            search,
        }
    }

    /// The inviter's page, with a place that she has chosen in the chart room.
    pub fn at(carrier: Carrier, place: Place) -> Self {
        let mut page = Self::new(carrier, None);
        page.browser.open_place(place);
        page
    }

    fn begin(&self, game: Game) -> Result<Session> {
        if let Some(invitation) = self.invitation.clone() {
            // She may have been sent a better copy since this one was listed.
            let game = match &self.browser.chosen().origin {
                Origin::File(path, options) => {
                    record::open(path, options, &mut Warnings::default())?
                }
                _ => game,
            };
            let duel = Duel::join(game, invitation, random()?)?;
            return Ok(Session::of_duel(duel, self.carrier, ""));
        }
        let reference = match self.browser.chosen().origin {
            Origin::Generated(seed, waters) => {
                let place = Waters::ALL.iter().position(|&other| other == waters);
                MapReference::Generated { seed, waters: place.expect("every kind is listed") as u8 }
            }
            Origin::Atlas(ref place) => MapReference::Place(place.clone()),
            _ => MapReference::of(&game),
        };
        Session::invite(game, reference, &self.setup, self.budget, self.carrier)
    }

    fn advice(&self) -> String {
        let card = self.browser.chosen();
        let Some([ours, theirs]) = card.game().map(|game| game.scenario().map.sides()) else {
            return String::new();
        };
        let sides =
            format!("You command the {ours} fleet, and the other player the {theirs} fleet.");
        match card.origin {
            Origin::File(..) if self.carrier != Carrier::Network => {
                format!("{sides} She needs this map too, which you send with the invitation.")
            }
            _ => sides,
        }
    }
}

/// Looks among some files for the map of an invitation.
fn search_for(invitation: Invitation, maps: Vec<PathBuf>) -> Job<Option<PathBuf>> {
    Job::compute((invitation.packet().to_string(), maps), |(code, maps), cancel| {
        let invitation = Invitation::read(&code.parse().ok()?).ok()?;
        maps.into_iter().find(|path| {
            cancel.check();
            let map = record::open(path, &ImportOptions::default(), &mut Warnings::default());
            map.is_ok_and(|map| invitation.is_for(map))
        })
    })
}

/// Tells the guest which map to look for, and why the one that she tried will not do.
fn show_search(ui: &mut Ui, invitation: &Invitation, refusal: Option<&Diagnostic>) {
    let words = format!(
        "You need {}. Choose it here, or ask the other player for its file and open that.",
        invitation.needed_map()
    );
    widgets::prose(ui, &words, theme::sans(14.5), theme::INK, 5);
    if let Some(refusal) = refusal {
        complain(ui, refusal);
    }
    ui.add_space(4.0);
}

impl Screen for DuelMapPage {
    fn take_file(&mut self, path: PathBuf) -> Option<Destination> {
        self.shipyard = None;
        self.browser.open(path);
        None
    }

    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        if let Some(found) = self.search.take_if(|job| job.is_done()).and_then(Job::result) {
            self.browser.open(found);
        }
        if self.search.is_some() {
            ui.ctx().request_repaint_after(Duration::from_millis(60));
        }
        if let Some(shipyard) = &mut self.shipyard
            && let Some(game) = self.browser.chosen().game()
        {
            if !shipyard.show(ui, game.scenario(), &mut self.setup, &mut self.budget) {
                self.shipyard = None;
                ui.ctx().request_repaint();
            }
            return None;
        }
        let words = if self.invitation.is_some() {
            ["Find the map", "Join"]
        } else {
            ["Choose a map", "Invite"]
        };
        let advice = self.advice();
        let answer = self.browser.show(ui, context, words, |ui, browser, height| {
            if let Some(invitation) = &self.invitation {
                let chosen = browser.chosen().game().map(|game| &game.stage);
                self.refusal.take_if(|(tried, _)| chosen.is_none_or(|it| !Arc::ptr_eq(it, tried)));
                show_search(ui, invitation, self.refusal.as_ref().map(|(_, why)| why));
            }
            // Two people fight with the chosen fleets as they are, at one screen or at two.
            let matchup = Matchup { setup: self.setup.clone(), opposition: Opposition::HotSeat };
            self.preview.follow(ui, browser.chosen().game(), &matchup);
            browser.describe(ui, (height - 385.0).clamp(60.0, 230.0), self.preview.game());

            if self.invitation.is_some() {
                return;
            }
            if let Some(game) = browser.chosen().game()
                && may_be_set_up(game)
                && setup::show(ui, game.scenario(), &mut self.setup, &mut self.budget, &[])
            {
                self.shipyard = Some(Shipyard::default());
            }
            ui.add_space(4.0);
            note(ui, &advice);
        });
        let game = match answer? {
            Answer::Map(game) => game,
            Answer::Go(page) => return context.or_tell(page),
        };
        let stage = game.stage.clone();
        match self.begin(*game) {
            Err(refusal) if self.invitation.is_some() => {
                self.refusal = Some((stage, refusal));
                ui.ctx().request_repaint();
                None
            }
            begun => context.or_tell(begun).map(Destination::from),
        }
    }
}
