//! The sheet on which a duel's orders are sent and received.

use super::request::Request;
use crate::app::context::AppContext;
use crate::app::screens::exchange::{self, Aloud, Inbox};
use crate::app::widgets::{self, Button, complain, note};
use crate::duel::{ANYWHERE, Duel, LinkStatus, Offer, Transport};
use crate::game::Carrier;
use crate::session::{Network, Session};
use crate::text::Diagnostic;
use egui::Ui;

#[derive(Default)]
pub struct Signals {
    inbox: Inbox,
    aloud: Option<Aloud>,
    address: Option<String>,
    error: Option<Diagnostic>,
    /// The invitation is shown in place of the first turn's code.
    invites: bool,
}

impl Signals {
    pub fn with_error(error: Option<Diagnostic>) -> Self {
        Self { error, ..Self::default() }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        network: &mut Network,
        context: &mut AppContext,
    ) -> Option<Request> {
        let duel = session.duel()?;
        widgets::heading(ui, "Signals", 28.0);
        let mut carrier = duel.state().carrier;
        exchange::choose_carrier(ui, &mut carrier);
        if carrier != duel.state().carrier {
            *network = Network::Closed;
            session.remember(|state| state.carrier = carrier);
        }
        self.aloud = (carrier == Carrier::Sound)
            .then(|| self.aloud.take().unwrap_or_else(|| Aloud::new(context)));
        ui.add_space(4.0);
        match carrier {
            Carrier::Network => self.show_network(ui, &duel, session, network),
            _ => self.show_exchange(ui, &duel, session, context),
        }
        self.error.iter().for_each(|error| complain(ui, error));
        ui.add_space(8.0);
        let text = if !session.is_planning() { "Back to the chart" } else { "Plan the turn" };
        Button::paper(text).key("Esc").show(ui).then_some(Request::Close)
    }

    /// Codes or sound carry the orders.
    fn transport(&mut self) -> &mut dyn Transport {
        self.aloud.as_mut().map_or(&mut self.inbox.transport, |aloud| &mut aloud.transport)
    }

    fn show_exchange(
        &mut self,
        ui: &mut Ui,
        duel: &Duel,
        session: &mut Session,
        context: &mut AppContext,
    ) {
        let (turn, is_fixed) = (duel.game().turns_played() + 1, duel.fixed().is_some());
        let is_new = duel.is_inviter() && turn == 1 && !duel.is_over();
        let offer = session.offer().filter(|_| is_fixed || session.is_over());
        if is_new && (self.invites || !is_fixed) {
            let invitation = duel.invitation().packet();
            widgets::caption(ui, "Invite the other player");
            match &mut self.aloud {
                Some(aloud) => aloud.show_sending(ui, &invitation),
                None => exchange::show_code(ui, &invitation.to_string(), "invitation", true),
            }
            note(ui, "They choose Two players on the title screen, and join with it.");
        } else if let Some(offer @ Offer { packet: Some(packet), .. }) = &offer {
            self.transport().send(offer);
            let caption = match duel.game().resigned {
                Some(_) => "Send this, to say that you resign".to_owned(),
                None if duel.is_over() => "Send this, so that they see the last turn".to_owned(),
                None => format!("Send your orders for turn {turn}"),
            };
            widgets::caption(ui, &caption);
            match &mut self.aloud {
                Some(aloud) => aloud.show_sending(ui, packet),
                None => exchange::show_code(ui, &self.inbox.transport.outgoing, "code", true),
            }
        } else if !is_fixed && !session.is_over() {
            note(ui, "Plan your turn and play it. Your orders are then sent from here.");
        } else if session.saver.trouble.is_some() && offer.is_none() {
            complain(ui, &"nothing can be sent until the match has been saved");
        }
        if is_new && is_fixed {
            self.invites ^= Button::small("Show the invitation").lit(self.invites).show(ui);
        }
        let is_silent = duel.outgoing().is_none();
        let awaits = duel.awaits_other();
        if awaits {
            ui.add_space(6.0);
            widgets::caption(
                ui,
                if is_silent { "The inviter sends first" } else { "Then take their answer" },
            );
        }
        match &mut self.aloud {
            Some(aloud) => aloud.attend(ui, awaits, context),
            None if awaits => self.inbox.show(ui, "other player’s code"),
            None if !duel.is_over() && turn > 1 => {
                ui.add_space(6.0);
                widgets::caption(ui, "If they have resigned");
                self.inbox.show(ui, "other player’s code");
            }
            None => {}
        }
        match session.receive_from(self.transport()) {
            Err(error) => self.error = Some(error),
            Ok(()) if session.game().duel.as_ref() != Some(duel.state()) => self.error = None,
            Ok(()) => {}
        }
    }

    fn show_network(
        &mut self,
        ui: &mut Ui,
        duel: &Duel,
        session: &mut Session,
        network: &mut Network,
    ) {
        let is_host = duel.is_inviter();
        let address = self.address.get_or_insert_with(|| match &duel.state().address {
            none if none.is_empty() && is_host => ANYWHERE.to_owned(),
            last => last.clone(),
        });
        widgets::caption(ui, if is_host { "Wait for the other player" } else { "Reach the host" });
        if let Network::Open(link) = network {
            ui.label(match (&link.status, &link.addresses) {
                (LinkStatus::Connected, _) => "The other player is here.".to_owned(),
                (_, Some(addresses)) => format!("Listening. They connect to {addresses}"),
                (LinkStatus::Waiting(None), _) => "Calling…".to_owned(),
                (LinkStatus::Waiting(Some(why)), _) => {
                    format!("Still calling. The last try failed: {why}.")
                }
            });
            if Button::small("Hang up").show(ui) {
                *network = Network::Closed;
            }
        } else {
            note(
                ui,
                if is_host {
                    "At this address and port. [::] means any of this computer's."
                } else {
                    "At the address that their screen shows."
                },
            );
            let entered = widgets::field(ui, address, "Address", address.is_empty());
            if Button::brass(if is_host { "Host" } else { "Connect" }).first().show(ui) || entered {
                *network = Network::open(session, address);
            }
        }
        if let Network::Failed(error) = network {
            complain(ui, error);
        }
        if is_host && duel.game().turns_played() == 0 && !duel.is_over() {
            ui.add_space(6.0);
            widgets::caption(ui, "They also need the invitation");
            exchange::show_code(
                ui,
                &duel.state().invitation,
                "invitation",
                matches!(network, Network::Open(_)),
            );
        }
    }
}
