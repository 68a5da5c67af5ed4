//! Starting a duel: how orders will travel, and who invites whom.

use super::venue::Venue;
use super::{Choice, Page};
use crate::app::desk::Desk;
use crate::app::keys::struck;
use crate::app::launch;
use crate::app::signals::{self, Aloud, Inbox, complain, note};
use crate::app::widgets::{self, Plate};
use crate::content::{Diagnostic, Result};
use crate::game::{Carrier, Game};
use crate::link::{Duel, Invitation, News, Packet, Refusal, Station, Wire};
use egui::{Key, Ui};
use std::time::Duration;

#[derive(Default)]
pub struct TwoPlayers {
    carrier: Carrier,
    inbox: Inbox,
    /// While an invitation is listened for.
    aloud: Option<Aloud>,
    /// On the network, it waits for an address.
    invitation: Option<Invitation>,
    address: String,
    /// While the host's map is awaited.
    wire: Option<Wire>,
    trouble: Option<Diagnostic>,
}

impl TwoPlayers {
    fn show_sheet(&mut self, ui: &mut Ui, desk: &mut Desk) -> Option<Choice> {
        widgets::heading(ui, "Two players", 28.0);
        let before = self.carrier;
        signals::choose_carrier(ui, &mut self.carrier);
        if self.carrier != before {
            *self = Self { carrier: self.carrier, ..Self::default() };
        }
        note(
            ui,
            match self.carrier {
                Carrier::Codes => {
                    "Each turn is a short code to paste into any chat or mail. Play at any pace."
                }
                Carrier::Network => {
                    "One hosts and the other connects. You both plan at the same time."
                }
                Carrier::Sound => "Two computers in one room chirp their orders to each other.",
            },
        );
        ui.add_space(4.0);
        if self.invitation.is_none() {
            widgets::caption(ui, "Start a match");
            if Plate::brass("Choose a map and invite").first().show(ui) {
                return Some(Choice::Open(Box::new(Venue::new(self.carrier, None))));
            }
            ui.add_space(8.0);
        }
        widgets::caption(
            ui,
            if self.invitation.is_none() { "Or join one" } else { "Join the match" },
        );
        let choice = self.show_joining(ui, desk).unwrap_or_else(|trouble| {
            (self.trouble, self.wire) = (Some(trouble), None);
            None
        });
        self.trouble.iter().for_each(|trouble| complain(ui, trouble));
        ui.add_space(10.0);
        let back = Plate::small("Back").key("Esc").show(ui) || struck(ui, Key::Escape);
        choice.or(back.then_some(Choice::Back))
    }

    fn show_joining(&mut self, ui: &mut Ui, desk: &mut Desk) -> Result<Option<Choice>> {
        let Some(invitation) = self.invitation.clone() else {
            if let Some(packet) = self.show_receiving(ui, desk) {
                (self.invitation, self.trouble) = (Some(Invitation::read(&packet?)?), None);
                ui.memory_mut(egui::Memory::stop_text_input);
                ui.ctx().request_repaint();
            }
            return Ok(None);
        };
        if self.carrier == Carrier::Network {
            return self.show_dialling(ui, invitation);
        }
        self.invitation = None;
        match invitation.find_map() {
            Err(Refusal::NeedsMap) => {
                Ok(Some(Choice::Open(Box::new(Venue::new(self.carrier, Some(invitation))))))
            }
            found => self.join(found?, invitation),
        }
    }

    fn show_receiving(&mut self, ui: &mut Ui, desk: &mut Desk) -> Option<Result<Packet, Refusal>> {
        if self.carrier != Carrier::Sound {
            return self.inbox.show(ui, "invitation");
        }
        if Plate::paper(if self.aloud.is_some() {
            "Stop listening"
        } else {
            "Listen for the invitation"
        })
        .show(ui)
        {
            self.aloud = self.aloud.is_none().then(Aloud::new);
        }
        self.aloud.as_mut()?.attend(ui, true, desk).map(Ok)
    }

    fn show_dialling(&mut self, ui: &mut Ui, invitation: Invitation) -> Result<Option<Choice>> {
        let Some(wire) = &self.wire else {
            note(ui, "The invitation is good. Now give the address that the host's screen shows.");
            let entered = widgets::field(ui, &mut self.address, "Address", true);
            if !(Plate::brass("Connect").show(ui) || entered) || self.address.trim().is_empty() {
                return Ok(None);
            }
            match invitation.find_map() {
                Err(Refusal::NeedsMap) => {
                    self.wire = Some(Wire::connect(&self.address, &invitation, true))
                }
                found => return self.join(found?, invitation),
            }
            return Ok(None);
        };
        note(ui, "Calling the host, who has the map…");
        ui.ctx().request_repaint_after(Duration::from_millis(100));
        match wire.news(Duration::ZERO) {
            Some(News::Map(game)) => return self.join(*game, invitation),
            Some(News::Failed(error)) => return Err(error),
            Some(News::Lost(why)) => self.trouble = Some(Diagnostic::new(why)),
            _ => {}
        }
        if Plate::paper("Hang up").show(ui) {
            (self.wire, self.trouble) = (None, None);
        }
        Ok(None)
    }

    fn join(&mut self, game: Game, invitation: Invitation) -> Result<Option<Choice>> {
        let mut station = Station::begin(Duel::join(game, invitation)?, self.carrier);
        if self.carrier == Carrier::Network {
            station.open_line(&self.address);
        }
        Ok(Some(Choice::Start(launch::duel(station))))
    }
}

impl Page for TwoPlayers {
    fn show(&mut self, ui: &Ui, desk: &mut Desk) -> Option<Choice> {
        widgets::sheet(ui, "two players", 520.0, |ui| self.show_sheet(ui, desk))
    }
}
