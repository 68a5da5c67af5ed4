//! How a duel's packets travel.

use super::error::DuelError;
use super::packet::Packet;
use crate::text::Result;

/// Where one player stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    /// The turns that she has played.
    pub played: usize,
    /// What she has to say, if anything.
    pub packet: Option<Packet>,
}

/// Nothing here waits.
pub trait Transport {
    /// Puts an offer on its way, unless it is the last one again. Her record must have been saved.
    fn send(&mut self, offer: &Offer);

    /// The next packet that has come, or what went wrong instead.
    fn receive(&mut self) -> Option<Result<Packet>>;

    /// Is told that the last packet was refused, and says whether that is an error.
    fn refused(&mut self, error: DuelError) -> Result<()> {
        Err(error.into())
    }
}

/// Codes, which the players carry themselves.
#[derive(Default)]
pub struct CodeTransport {
    /// The code for this player to pass on.
    pub outgoing: String,
    /// What she has typed or pasted.
    pub incoming: Option<String>,
}

impl Transport for CodeTransport {
    fn send(&mut self, offer: &Offer) {
        self.outgoing = offer.packet.as_ref().map(Packet::to_string).unwrap_or_default();
    }

    fn receive(&mut self) -> Option<Result<Packet>> {
        Some(self.incoming.take()?.parse().map_err(|error: DuelError| error.into()))
    }
}
