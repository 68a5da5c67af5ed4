//! A duel as the window keeps it: saved at every step, and carried over the network if asked.
//! Nothing here waits.

use crate::duel::{DEFAULT_PORT, Duel, News, Packet, TcpTransport, local_addresses};
use crate::game::Carrier;
use crate::record::Saves;
use crate::sim::Orders;
use crate::text::{Diagnostic, Result};
use std::time::Duration;

/// How things stand on the network.
#[derive(Clone, Debug, PartialEq)]
pub enum LinkStatus {
    Closed,
    /// With the addresses that the guest might dial.
    Listening(String),
    /// With why the last try failed.
    Calling(Option<String>),
    Connected,
    Failed(Diagnostic),
}

pub struct Station {
    duel: Duel,
    pub saves: Saves,
    pub contact: LinkStatus,
    wire: Option<TcpTransport>,
    /// Where the host listens.
    addresses: Option<String>,
    /// Turns that the other player is known to have played.
    confirmed: usize,
}

impl Station {
    pub fn new(duel: Duel, saves: Saves) -> Self {
        Self { duel, saves, contact: LinkStatus::Closed, wire: None, addresses: None, confirmed: 0 }
    }

    /// A match that has just begun, and is saved at once.
    pub fn begin(mut duel: Duel, carrier: Carrier) -> Self {
        duel.state.carrier = carrier;
        let mut station = Self::new(duel, Saves::fresh());
        station.settle();
        station
    }

    pub fn duel(&self) -> &Duel {
        &self.duel
    }

    /// The one that was last used, or for a host the usual one.
    pub fn address(&self) -> String {
        match &self.duel.state.address {
            none if none.is_empty() && self.duel.is_inviter() => format!("0.0.0.0:{DEFAULT_PORT}"),
            address => address.clone(),
        }
    }

    /// Whether the guest may yet lack the last turn of a finished match.
    pub fn owes_last_word(&self) -> bool {
        self.duel.is_over()
            && self.duel.is_inviter()
            && self.confirmed < self.duel.game().turns_played()
    }

    pub fn set_carrier(&mut self, carrier: Carrier) {
        if std::mem::replace(&mut self.duel.state.carrier, carrier) != carrier {
            self.hang_up();
            self.settle();
        }
    }

    /// The inviter listens at this address, and the guest dials it.
    pub fn open_line(&mut self, address: &str) {
        self.duel.state.address = address.trim().to_owned();
        if self.duel.is_inviter() {
            match TcpTransport::host(address, &self.duel) {
                Ok((wire, at)) => {
                    (self.wire, self.addresses) = (Some(wire), Some(local_addresses(at)))
                }
                Err(error) => return self.contact = LinkStatus::Failed(error),
            }
        } else {
            self.wire = Some(TcpTransport::connect(address, self.duel.invitation(), false));
        }
        self.contact = self.seeking(None);
        self.settle();
    }

    pub fn hang_up(&mut self) {
        (self.wire, self.contact) = (None, LinkStatus::Closed);
    }

    pub fn fix(&mut self, orders: &Orders) -> Result<()> {
        let mut next = self.duel.clone();
        next.fix(orders)?;
        self.adopt(next)
    }

    pub fn receive(&mut self, packet: &Packet) -> Result<()> {
        let mut next = self.duel.clone();
        next.receive(packet)?;
        self.adopt(next)
    }

    /// Takes what has come over the network.
    pub fn poll(&mut self) {
        while let Some(wire) = &self.wire
            && let Some(news) = wire.news(Duration::ZERO)
        {
            match news {
                News::Connected => self.contact = LinkStatus::Connected,
                News::Lost(why) => self.contact = self.seeking(Some(why)),
                News::Failed(error) => self.fail(error),
                News::Map(_) => {}
                News::Status(played, packet) => {
                    self.confirmed = played;
                    let mut next = self.duel.clone();
                    let changed =
                        packet.map_or(Ok(false), |packet| wire.deliver(&packet, &mut next));
                    if let Err(error) =
                        changed.and_then(|changed| if changed { self.adopt(next) } else { Ok(()) })
                    {
                        self.fail(error);
                    }
                }
            }
        }
    }

    fn seeking(&self, why: Option<String>) -> LinkStatus {
        self.addresses.clone().map_or(LinkStatus::Calling(why), LinkStatus::Listening)
    }

    fn fail(&mut self, error: Diagnostic) {
        (self.wire, self.contact) = (None, LinkStatus::Failed(error));
    }

    /// A step that cannot be saved is not taken: after a restart, this side could not stand by it.
    fn adopt(&mut self, next: Duel) -> Result<()> {
        self.saves.save(&next.record())?;
        self.duel = next;
        self.wire.iter().for_each(|wire| wire.offer(&self.duel));
        Ok(())
    }

    /// For a change that binds nobody. The screen shows any trouble in saving it.
    fn settle(&mut self) {
        let _ = self.saves.save(&self.duel.record());
        self.wire.iter().for_each(|wire| wire.offer(&self.duel));
    }
}
