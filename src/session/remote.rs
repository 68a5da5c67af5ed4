//! A session's dealings with the other player of a duel. Nothing here waits.

use super::event::SessionEvent;
use super::network::Network;
use super::state::{Phase, Session};
use crate::duel::{
    CodeTransport, Duel, DuelError, Invitation, Offer, Transport, random, sender_of,
};
use crate::editor::WholeMap;
use crate::game::Carrier;
use crate::link::{Link, LinkedInvitation, packet_in};
use crate::text::Result;

/// How this player's side of a duel stands.
#[derive(Clone, Copy)]
pub struct DuelView<'a> {
    session: &'a Session,
    duel: &'a Duel,
}

impl Session {
    /// Takes the messages that have come, and shows the turn that they complete, if any. Says
    /// whether any was taken.
    pub fn receive_from(&mut self, transport: &mut dyn Transport) -> Result<bool> {
        let mut has_changed = false;
        while let Some(duel) = self.contest.duel_mut() {
            let before = duel.game().latest().hash;
            let had_resignation = duel.game().resigned.is_some();
            if !duel.receive_from(transport)? {
                break;
            }
            has_changed = true;
            self.save();
            let game = self.contest.game();
            // After an upgrade the last turn may have been played again, and is then shown again.
            if game.latest().hash != before {
                self.show(game.replay(game.turns_played() - 1));
            } else if game.is_over() && !self.is_playing() {
                self.phase = Phase::Over;
                if !had_resignation && game.resigned.is_some() {
                    self.events.push(SessionEvent::ResultDue);
                }
            }
        }
        Ok(has_changed)
    }

    /// Takes the other player's code from a text, in which it may be bare or in a link.
    pub fn take_code(&mut self, text: &str) -> Result<()> {
        self.receive_from(&mut CodeTransport(Some(packet_in(text)?)))?;
        Ok(())
    }

    pub(super) fn duel_view(&self) -> Option<DuelView<'_>> {
        Some(DuelView { session: self, duel: self.contest.duel()? })
    }

    /// A resignation ends the match at once, unless a turn is being shown.
    pub(super) fn resign(&mut self) {
        let resigned = self.contest.duel_mut().map_or(Err(DuelError::NotADuel), Duel::resign);
        if let Err(error) = resigned {
            self.events.push(SessionEvent::SignalsDue(Some(error.into())));
            return;
        }
        self.save();
        if !self.is_playing() {
            self.phase = Phase::Over;
        }
        if self.network.is_connected() {
            self.events.push(SessionEvent::ResultDue);
        } else {
            self.events.push(SessionEvent::SignalsDue(None));
        }
    }

    /// The carrier is stored for the next time that the match is opened.
    pub(super) fn carry_by(&mut self, carrier: Carrier) {
        let Some(duel) = self.contest.duel_mut() else { return };
        duel.state_mut().carrier = carrier;
        self.network = Network::Closed;
        self.save();
    }

    pub(super) fn connect(&mut self, address: &str) {
        let Some(duel) = self.contest.duel_mut() else { return };
        match random() {
            Ok(private) => {
                duel.state_mut().address = address.trim().to_owned();
                duel.state_mut().ensure_private_bytes(private);
                self.network = Network::open(duel, address);
                self.save();
            }
            Err(error) => self.network = Network::Failed(error),
        }
    }

    /// Sends what may be sent over the network, and takes what has come.
    pub(super) fn attend_network(&mut self) {
        let was_connected = self.network.is_connected();
        let mut network = std::mem::take(&mut self.network);
        if let Network::Open(transport) = &mut network {
            if let Some(offer) = self.duel_view().and_then(DuelView::offer) {
                transport.send(&offer);
            }
            if let Err(error) = self.receive_from(&mut **transport) {
                network = Network::Failed(error);
                // The line may drop just after a resignation, whose result matters more.
                if !self.events.contains(&SessionEvent::ResultDue) {
                    self.events.push(SessionEvent::SignalsDue(None));
                }
            }
        }
        self.network = network;
        if self.network.is_connected() && !was_connected {
            self.events.push(SessionEvent::Connected);
        }
    }

    pub(super) fn final_turn_unconfirmed(&self) -> bool {
        self.duel_view().is_some_and(DuelView::final_turn_unconfirmed)
    }
}

impl<'a> DuelView<'a> {
    /// The map as one file, for a guest who does not have it.
    pub fn whole_map(self) -> Result<WholeMap> {
        WholeMap::of(self.duel.game())
    }

    /// The invitation with all that a link can carry: a custom map is enclosed if there is room for it.
    pub fn linked_invitation(self) -> LinkedInvitation {
        let bare = LinkedInvitation::from(self.invitation().clone());
        if bare.invitation.is_for_custom_map()
            && let Ok(whole) = self.whole_map()
        {
            let with_map = LinkedInvitation { enclosed: Some(whole.map().into()), ..bare.clone() };
            if Link::from(with_map.clone()).write(None).is_some() {
                return with_map;
            }
        }
        bare
    }

    /// Whether a link is this match's invitation, or either player's code in it.
    pub fn is_subject_of(self, link: &Link) -> bool {
        match link {
            Link::Invitation(linked) => linked.invitation == *self.invitation(),
            Link::Code(code) => sender_of(code, self.invitation()).is_some(),
            _ => false,
        }
    }

    pub fn is_inviter(self) -> bool {
        self.duel.is_inviter()
    }

    pub fn carrier(self) -> Carrier {
        self.duel.state().carrier.if_offered()
    }

    /// The address is where this player last hosted or connected.
    pub fn address(self) -> &'a str {
        &self.duel.state().address
    }

    pub fn network(self) -> &'a Network {
        &self.session.network
    }

    pub fn invitation(self) -> &'a Invitation {
        self.duel.invitation()
    }

    /// Whether the other player may still need the invitation.
    pub fn is_inviting(self) -> bool {
        self.is_inviter() && self.next_turn() == 1 && !self.is_decided()
    }

    /// The number of the turn for which orders are exchanged next.
    pub fn next_turn(self) -> usize {
        self.duel.game().turns_played() + 1
    }

    /// Whether the match is over, even if its last turn is still being shown.
    pub fn is_decided(self) -> bool {
        self.duel.is_over()
    }

    pub fn has_resignation(self) -> bool {
        self.duel.game().resigned.is_some()
    }

    pub fn has_fixed_orders(self) -> bool {
        self.duel.state().fixed.is_some()
    }

    pub fn has_something_to_say(self) -> bool {
        self.duel.outgoing().is_some()
    }

    pub fn awaits_other(self) -> bool {
        self.duel.awaits_other()
    }

    /// What may be sent. Nothing may until it is saved: after a restart, this side could not stand by it.
    pub fn offer(self) -> Option<Offer> {
        if self.session.saver.is_safe() { Some(self.duel.offer()) } else { None }
    }

    /// Whether the other player may yet lack the last turn of a finished match, or a resignation.
    pub fn final_turn_unconfirmed(self) -> bool {
        let is_confirmed = matches!(self.network(), Network::Open(transport) if self.duel.is_confirmed_by(&**transport));
        self.session.is_over() && !is_confirmed && self.has_something_to_say()
    }

    /// Whether this player has something to send by hand, or a connection to open.
    pub fn are_signals_due(self) -> bool {
        if self.network().is_connected() {
            false
        } else if self.is_decided() {
            self.final_turn_unconfirmed()
        } else {
            self.is_inviting() || self.has_fixed_orders() || self.carrier() == Carrier::Network
        }
    }
}
