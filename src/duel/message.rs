//! One player's word on a turn, authenticated with the invitation's secret.

use super::crypto::digest;
use super::error::DuelError;
use super::invitation;
use super::packet::Packet;
use super::wire_orders::WireOrders;
use crate::scenario::TeamId;
use serde::{Deserialize, Serialize};

const TAG: usize = 8;

pub type Commitment = [u8; 16];

/// The inviter's orders, with the salt that hid them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    pub salt: [u8; 12],
    pub orders: WireOrders,
}

impl Opening {
    pub fn commitment(&self, turn: usize) -> Commitment {
        digest("commitment", &[&(turn as u64).to_le_bytes(), &self.salt, &self.orders.to_bytes()])
    }
}

/// Each reveal is of the last turn played, and each commitment or answer is for the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Word {
    Commit(Commitment),
    RevealAndCommit(Opening, Commitment),
    Reveal(Opening),
    Answer(WireOrders),
    /// The guest has no answer yet, but the inviter needs her state: see [`super::protocol`].
    Played,
    /// With her reveal of the last turn, if there is one, so that the guest sees it.
    InviterResigns(Option<Opening>),
    GuestResigns,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub word: Word,
    /// Turns that its sender has played, and a hash of the state after them.
    pub played: u32,
    pub state: [u8; 4],
}

impl Message {
    pub fn sender(&self) -> TeamId {
        TeamId(matches!(self.word, Word::Answer(_) | Word::Played | Word::GuestResigns).into())
    }

    pub fn seal(&self, secret: &[u8; 16]) -> Packet {
        seal(postcard::to_allocvec(self).expect("a message is plain data"), secret)
    }

    pub fn open(packet: &Packet, secret: &[u8; 16]) -> Result<Self, DuelError> {
        if packet.body().first() == Some(&invitation::MARK) {
            return Err(DuelError::IsInvitation);
        }
        let (signed, tag) = packet.body().split_last_chunk::<TAG>().ok_or(DuelError::Damaged)?;
        let (body, id) = signed.split_last_chunk().ok_or(DuelError::Damaged)?;
        if *id != match_id(secret) {
            return Err(DuelError::OtherMatch);
        }
        // As one number, so that the time taken says nothing of where they differ.
        if u64::from_le_bytes(*tag) != u64::from_le_bytes(digest("tag", &[secret, signed])) {
            return Err(DuelError::Forged);
        }
        postcard::from_bytes(body).map_err(|_| DuelError::Damaged)
    }
}

pub fn seal(mut body: Vec<u8>, secret: &[u8; 16]) -> Packet {
    body.extend(match_id(secret));
    body.extend(digest::<TAG>("tag", &[secret, &body]));
    Packet::new(body)
}

fn match_id(secret: &[u8; 16]) -> [u8; 2] {
    digest("match", &[secret])
}
