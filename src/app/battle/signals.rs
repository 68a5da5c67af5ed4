//! A duel's side of the battle: the sheet on which orders are sent and received.

use super::Battle;
use super::overlay::Overlay;
use super::plan::Plan;
use crate::ai::ComputerPlayers;
use crate::app::context::AppContext;
use crate::app::signals::{self, Aloud, Inbox};
use crate::app::widgets::{self, Button, complain, note};
use crate::duel::modem::Speed;
use crate::duel::{DuelError, Packet};
use crate::game::Carrier;
use crate::record::Saves;
use crate::session::{LinkStatus, Session, Station};
use crate::text::Diagnostic;
use egui::Ui;
use std::time::Duration;

pub struct Link {
    pub station: Station,
    speed: Speed,
}

#[derive(Default)]
pub struct Signals {
    inbox: Inbox,
    aloud: Option<Aloud>,
    address: Option<String>,
    refusal: Option<Diagnostic>,
    /// The invitation is shown in place of the first turn's code.
    invites: bool,
}

impl Battle {
    /// The station holds the match. The session only shows it, a turn behind while that is played.
    pub fn at_station(station: Station) -> Self {
        let duel = station.duel();
        let mut battle =
            Self::new(Session::new(duel.record(), ComputerPlayers::default(), Saves::default()));
        if let Some(orders) = duel.fixed() {
            battle.session.commit(&orders);
            battle.plan = Plan::new(duel.game(), duel.state.team, orders);
            battle.complete_forecast();
        }
        let is_new = duel.is_inviter() && duel.game().turns_played() == 0;
        let has_business = is_new
            || duel.fixed().is_some()
            || station.owes_last_word()
            || (duel.state.carrier == Carrier::Network && !duel.is_over());
        battle.overlay = has_business.then(|| Overlay::Signals(Box::default()));
        Self { link: Some(Link { station, speed: Speed::default() }), ..battle }
    }

    pub(super) fn trouble_saving(&self) -> Option<&Diagnostic> {
        self.link.as_ref().map_or(&self.session.saves, |link| &link.station.saves).trouble.as_ref()
    }

    pub(super) fn open_signals(&mut self) {
        self.overlay = Some(Overlay::Signals(Box::default()));
    }

    /// Says whether the plan's orders are now fixed.
    pub(super) fn fix_orders(&mut self) -> bool {
        let Some(Link { station, .. }) = &mut self.link else { return true };
        let refusal = station.fix(self.plan.draft()).err();
        let is_fixed = refusal.is_none();
        if !is_fixed || station.contact != LinkStatus::Connected {
            self.overlay =
                Some(Overlay::Signals(Box::new(Signals { refusal, ..Signals::default() })));
        }
        is_fixed
    }

    /// Takes the network's news, and starts the turn once both players' orders are in.
    pub(super) fn attend_link(&mut self, ui: &Ui) {
        let Some(Link { station, .. }) = &mut self.link else { return };
        let before = station.contact.clone();
        station.poll();
        let (game, shown) = (station.duel().game(), self.session.game().turns_played());
        let is_due = game.turns_played() > shown && self.session.is_waiting();
        if is_due {
            self.session.admit(&game.turns[shown].orders);
        }
        let change = Some(&station.contact).filter(|&contact| *contact != before);
        if is_due || change == Some(&LinkStatus::Connected) {
            self.overlay.take_if(|overlay| matches!(overlay, Overlay::Signals(_)));
            ui.ctx().request_repaint();
        }
        if station.contact != LinkStatus::Closed {
            ui.ctx().request_repaint_after(Duration::from_millis(120));
        }
        if matches!(change, Some(LinkStatus::Failed(_))) {
            self.open_signals();
        }
    }

    /// In the side panel.
    pub(super) fn show_contact(&mut self, ui: &mut Ui) {
        let Some(Link { station, .. }) = &self.link else { return };
        let text = match (station.duel().state.carrier, &station.contact) {
            (Carrier::Codes, _) => "Signals: by codes",
            (Carrier::Sound, _) => "Signals: by sound",
            (_, LinkStatus::Connected) => "Signals: connected",
            _ => "Signals: not connected",
        };
        let is_lost = station.duel().state.carrier == Carrier::Network
            && station.contact != LinkStatus::Connected;
        if Button::small(text).key("").lit(is_lost).show(ui) {
            self.open_signals();
        }
    }

    /// Says whether it stays up.
    pub(super) fn show_signals(
        &mut self,
        ui: &Ui,
        signals: &mut Signals,
        context: &mut AppContext,
    ) -> bool {
        let Some(link) = &mut self.link else { return false };
        widgets::sheet(ui, "signals", 560.0, |ui| {
            widgets::heading(ui, "Signals", 28.0);
            let mut carrier = link.station.duel().state.carrier;
            signals::choose_carrier(ui, &mut carrier);
            link.station.set_carrier(carrier);
            signals.aloud = (carrier == Carrier::Sound)
                .then(|| signals.aloud.take().unwrap_or_else(Aloud::new));
            ui.add_space(4.0);
            match carrier {
                Carrier::Network => signals.show_network(ui, &mut link.station),
                _ => signals.show_exchange(ui, link, context),
            }
            signals.refusal.iter().for_each(|refusal| complain(ui, refusal));
            ui.add_space(8.0);
            let duel = link.station.duel();
            let text = if duel.is_over() || duel.fixed().is_some() {
                "Back to the chart"
            } else {
                "Plan the turn"
            };
            !Button::paper(text).key("Esc").show(ui)
        })
    }
}

impl Signals {
    /// By codes, or by sound.
    fn show_exchange(&mut self, ui: &mut Ui, link: &mut Link, context: &mut AppContext) {
        let duel = link.station.duel();
        let (turn, is_fixed) = (duel.game().turns_played() + 1, duel.fixed().is_some());
        let is_new = duel.is_inviter() && turn == 1;
        let invites = is_new && (self.invites || !is_fixed);
        let outgoing = match duel.outgoing() {
            _ if invites => {
                Some(("Invite the other player".to_owned(), duel.invitation().packet()))
            }
            Some(packet) if duel.is_over() => {
                Some(("Send this, so that they see the last turn".to_owned(), packet))
            }
            packet => packet
                .filter(|_| is_fixed)
                .map(|packet| (format!("Send your orders for turn {turn}"), packet)),
        };
        if let Some((caption, packet)) = &outgoing {
            widgets::caption(ui, caption);
            match &mut self.aloud {
                Some(aloud) => aloud.show_sending(ui, packet, !invites, &mut link.speed),
                None => signals::show_code(
                    ui,
                    packet,
                    if invites { "invitation" } else { "code" },
                    true,
                ),
            }
        }
        if invites {
            note(ui, "They choose Two players on the title screen, and join with it.");
        } else if !is_fixed && !duel.is_over() {
            note(ui, "Plan your turn and play it. Your orders are then sent from here.");
        }
        if is_new && is_fixed {
            self.invites ^= Button::small("Show the invitation").lit(self.invites).show(ui);
        }
        let awaits =
            is_fixed || (!duel.is_inviter() && duel.state.commitment.is_none() && !duel.is_over());
        if awaits {
            ui.add_space(6.0);
            widgets::caption(
                ui,
                if outgoing.is_some() {
                    "Then take their answer"
                } else {
                    "The inviter sends first"
                },
            );
        }
        let incoming = match &mut self.aloud {
            Some(aloud) => aloud.attend(ui, awaits, context).map(Ok),
            None => awaits.then(|| self.inbox.show(ui, "other player’s code")).flatten(),
        };
        self.take(incoming, &mut link.station);
    }

    fn take(&mut self, incoming: Option<Result<Packet, DuelError>>, station: &mut Station) {
        if let Some(packet) = incoming {
            self.refusal =
                packet.map_err(Diagnostic::from).and_then(|packet| station.receive(&packet)).err();
        }
    }

    fn show_network(&mut self, ui: &mut Ui, station: &mut Station) {
        let is_host = station.duel().is_inviter();
        let address = self.address.get_or_insert_with(|| station.address());
        widgets::caption(ui, if is_host { "Wait for the other player" } else { "Reach the host" });
        match &station.contact {
            LinkStatus::Closed | LinkStatus::Failed(_) => {
                note(
                    ui,
                    if is_host {
                        "At this address and port. 0.0.0.0 means any of this computer's."
                    } else {
                        "At the address that their screen shows."
                    },
                );
                let entered = widgets::field(ui, address, "Address", address.is_empty());
                if Button::brass(if is_host { "Host" } else { "Connect" }).first().show(ui)
                    || entered
                {
                    station.open_line(address);
                }
            }
            contact => {
                ui.label(match contact {
                    LinkStatus::Listening(addresses) => {
                        format!("Listening. They connect to {addresses}")
                    }
                    LinkStatus::Calling(None) => "Calling…".to_owned(),
                    LinkStatus::Calling(Some(why)) => {
                        format!("Still calling. The last try failed: {why}.")
                    }
                    _ => "The other player is here.".to_owned(),
                });
                if Button::small("Hang up").show(ui) {
                    station.hang_up();
                }
            }
        }
        if let LinkStatus::Failed(error) = &station.contact {
            complain(ui, error);
        }
        if is_host && station.duel().game().turns_played() == 0 {
            ui.add_space(6.0);
            widgets::caption(ui, "They also need the invitation");
            signals::show_code(
                ui,
                &station.duel().invitation().packet(),
                "invitation",
                matches!(station.contact, LinkStatus::Listening(_)),
            );
        }
    }
}
