//! Starting a duel: how orders will travel, and who invites whom.

use crate::app::context::AppContext;
use crate::app::keys::pressed;
use crate::app::screen::{Destination, Screen};
use crate::app::screens::exchange::{self, Inbox, SoundControls};
use crate::app::widgets::{self, Button, complain, note};
use crate::duel::{ConnectionStatus, Duel, DuelError, Invitation, TcpTransport, Transport, random};
use crate::game::{Carrier, Game};
use crate::link::{Link, LinkedInvitation, invitation_in};
use crate::session::Session;
use crate::text::{Diagnostic, Result};
use egui::{Key, Ui};
use std::time::Duration;

#[derive(Default)]
pub struct TwoPlayers {
    carrier: Carrier,
    inbox: Inbox,
    /// A link that has been handed to this page waits here for its next frame.
    handed: Option<String>,
    /// The microphone is kept here while an invitation is listened for.
    aloud: Option<SoundControls>,
    /// On the network, the invitation waits here for an address.
    invitation: Option<Invitation>,
    address: String,
    /// This connection is open while the host's map is awaited.
    connection: Option<TcpTransport>,
    trouble: Option<Diagnostic>,
}

impl TwoPlayers {
    fn show_sheet(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        widgets::heading(ui, "Two players", 28.0);
        let before = self.carrier;
        exchange::choose_carrier(ui, &mut self.carrier);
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
            if Button::brass("Choose a map and invite").first().show(ui) {
                return Some(Destination::DuelMap(self.carrier));
            }
            ui.add_space(8.0);
        }
        widgets::caption(
            ui,
            if self.invitation.is_none() { "Or join one" } else { "Join the match" },
        );
        let mut choice = None;
        match self.show_joining(ui, context) {
            Ok(destination) => choice = destination,
            Err(trouble) => {
                self.trouble = Some(trouble);
                self.connection = None;
            }
        }
        if let Some(trouble) = &self.trouble {
            complain(ui, trouble);
        }
        ui.add_space(10.0);
        if self.invitation.is_none() {
            widgets::caption(ui, "Or share this computer");
            if Button::paper("Hot seat").help("Take turns at this screen.").show(ui) {
                choice = Some(Destination::HotSeat);
            }
            ui.add_space(10.0);
        }
        let back = Button::small("Back").key("Esc").show(ui) || pressed(ui, Key::Escape);
        choice.or(back.then_some(Destination::Title))
    }

    fn show_joining(
        &mut self,
        ui: &mut Ui,
        context: &mut AppContext,
    ) -> Result<Option<Destination>> {
        if let Some(invitation) = self.invitation.clone() {
            return self.show_dialling(ui, invitation);
        }
        let Some(linked) = self.show_receiving(ui, context).transpose()? else { return Ok(None) };
        if let Some(session) = Session::already_joined(&linked.invitation) {
            return Ok(Some(session?.into()));
        }
        if self.carrier != Carrier::Network {
            return Ok(Some(Destination::Join(self.carrier, Box::new(linked))));
        }
        self.invitation = Some(linked.invitation);
        self.trouble = None;
        ui.memory_mut(egui::Memory::stop_text_input);
        ui.ctx().request_repaint();
        Ok(None)
    }

    fn show_receiving(
        &mut self,
        ui: &mut Ui,
        context: &mut AppContext,
    ) -> Option<Result<LinkedInvitation>> {
        if self.carrier != Carrier::Sound {
            let text = self.inbox.show(ui, "invitation").or(self.handed.take())?;
            return Some(invitation_in(&text).map_err(Diagnostic::from));
        }
        let is_listening = self.aloud.is_some();
        let label = if is_listening { "Stop listening" } else { "Listen for the invitation" };
        if Button::paper(label).show(ui) {
            self.aloud = if is_listening { None } else { Some(SoundControls::new(context)) };
        }
        let aloud = self.aloud.as_mut()?;
        aloud.show_listening(ui, true, context);
        let heard = aloud.transport.receive()?;
        Some(heard.and_then(|packet| Ok(Invitation::read(&packet)?.into())))
    }

    fn show_address(&mut self, ui: &mut Ui, invitation: Invitation) -> Result<Option<Destination>> {
        note(ui, "The invitation is good. Now give the address that the host's screen shows.");
        let entered = widgets::field(ui, &mut self.address, "Address", true);
        let connects = Button::brass("Connect").show(ui) || entered;
        if !connects || self.address.trim().is_empty() {
            return Ok(None);
        }
        match invitation.find_map() {
            Err(DuelError::NeedsMap(_)) => {
                self.connection = Some(TcpTransport::connect(&self.address, &invitation, true));
                Ok(None)
            }
            found => self.join(found?, invitation),
        }
    }

    fn show_dialling(
        &mut self,
        ui: &mut Ui,
        invitation: Invitation,
    ) -> Result<Option<Destination>> {
        let Some(connection) = &mut self.connection else {
            return self.show_address(ui, invitation);
        };
        note(ui, "Calling the host, who has the map…");
        ui.ctx().request_repaint_after(Duration::from_millis(100));
        connection.receive().transpose()?;
        if let Some(game) = connection.map.take() {
            return self.join(game, invitation);
        }
        if let ConnectionStatus::Waiting(Some(why)) = &connection.status {
            self.trouble = Some(Diagnostic::new(why));
        }
        if Button::paper("Hang up").show(ui) {
            self.connection = None;
            self.trouble = None;
        }
        Ok(None)
    }

    fn join(&mut self, game: Game, invitation: Invitation) -> Result<Option<Destination>> {
        let session =
            Session::of_duel(Duel::join(game, invitation, random()?)?, self.carrier, &self.address);
        Ok(Some(Destination::Dial(Box::new(session))))
    }
}

impl Screen for TwoPlayers {
    /// While this page asks for an invitation, it takes one, and tells of a link that is damaged.
    fn take_link(&mut self, text: &str) -> bool {
        let is_asking = self.carrier != Carrier::Sound && self.invitation.is_none();
        let is_taken = is_asking && matches!(Link::read(text), Ok(Link::Invitation(_)) | Err(_));
        self.handed = is_taken.then(|| text.to_owned());
        is_taken
    }

    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        widgets::sheet(ui, "two players", 520.0, |ui| self.show_sheet(ui, context))
    }
}
