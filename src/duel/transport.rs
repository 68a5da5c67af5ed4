//! How a duel's packets travel.

use super::error::DuelError;
use super::packet::Packet;
use crate::game::Seat;
use crate::text::Result;
use serde::{Deserialize, Serialize};

/// How far one player has got in the match, and who she is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayerStatus {
    /// The turns that she has played.
    pub played: usize,
    pub is_over: bool,
    /// Whether she has yet to take any message.
    pub is_newcomer: bool,
    pub seat: Seat,
}

/// All that one player has for the other at present.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub status: PlayerStatus,
    /// What she has to say, if anything.
    pub packet: Option<Packet>,
}

/// A way for packets to travel. None of its methods waits.
pub trait Transport {
    /// Puts an offer on its way, unless it is the last one again. Her record must have been saved.
    fn send(&mut self, offer: &Offer);

    /// The next packet that has come, or what went wrong instead.
    fn receive(&mut self) -> Option<Result<Packet>>;

    /// Where the other player last said that she stood. Only the network says.
    fn other(&self) -> Option<PlayerStatus> {
        None
    }

    /// Tells the transport that the last packet was refused. The transport decides whether that is an error.
    fn refused(&mut self, error: DuelError) -> Result<()> {
        Err(error.into())
    }
}

/// Codes, which the players carry themselves. It holds the one that has been typed or pasted.
pub struct CodeTransport(pub Option<Packet>);

impl Transport for CodeTransport {
    /// The player copies her code herself.
    fn send(&mut self, _: &Offer) {}

    fn receive(&mut self) -> Option<Result<Packet>> {
        self.0.take().map(Ok)
    }
}
