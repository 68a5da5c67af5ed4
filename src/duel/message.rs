//! What one player says about a turn, authenticated with the invitation's secret.

use super::crypto::digest;
use super::error::DuelError;
use super::invitation::{self, Invitation};
use super::packet::Packet;
use super::wire_orders::WireOrders;
use crate::scenario::TeamId;
use serde::{Deserialize, Serialize};

pub const INVITER: TeamId = TeamId(0);
pub const GUEST: TeamId = TeamId(1);

const TAG_BYTES: usize = 8;

pub type Commitment = [u8; 16];

/// The inviter's orders, with the salt that hid them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SaltedOrders {
    pub salt: [u8; 12],
    pub orders: WireOrders,
}

impl SaltedOrders {
    pub fn commitment(&self, turn: usize) -> Commitment {
        digest("commitment", &[&(turn as u64).to_le_bytes(), &self.salt, &self.orders.to_bytes()])
    }
}

/// Each reveal is of the last turn played, and each commitment or answer is for the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Statement {
    Commit(Commitment),
    RevealAndCommit(SaltedOrders, Commitment),
    Reveal(SaltedOrders),
    Answer(WireOrders),
    /// The guest has no answer yet, but the inviter needs her state: see [`super::protocol`].
    Played,
    /// The resignation reveals her orders for the last turn, if there is one, so that the guest sees it.
    InviterResigns(Option<SaltedOrders>),
    GuestResigns,
}

impl Statement {
    pub fn reveal(&self) -> Option<&SaltedOrders> {
        match self {
            Self::RevealAndCommit(reveal, _) | Self::Reveal(reveal) => Some(reveal),
            Self::InviterResigns(reveal) => reveal.as_ref(),
            Self::Commit(_) | Self::Answer(_) | Self::Played | Self::GuestResigns => None,
        }
    }

    pub fn commitment(&self) -> Option<Commitment> {
        match self {
            Self::Commit(commitment) | Self::RevealAndCommit(_, commitment) => Some(*commitment),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub statement: Statement,
    /// The number of turns that its sender has played.
    pub played: u32,
    /// A hash of the state after those turns.
    pub state: [u8; 4],
}

impl Message {
    pub fn sender(&self) -> TeamId {
        match self.statement {
            Statement::Commit(_)
            | Statement::RevealAndCommit(..)
            | Statement::Reveal(_)
            | Statement::InviterResigns(_) => INVITER,
            Statement::Answer(_) | Statement::Played | Statement::GuestResigns => GUEST,
        }
    }

    pub fn is_resignation(&self) -> bool {
        matches!(self.statement, Statement::InviterResigns(_) | Statement::GuestResigns)
    }

    pub fn seal(&self, secret: &[u8; 16]) -> Packet {
        seal(postcard::to_allocvec(self).expect("a message is plain data"), secret)
    }

    pub fn open(packet: &Packet, secret: &[u8; 16]) -> Result<Self, DuelError> {
        if packet.body().first() == Some(&invitation::MARK) {
            return Err(DuelError::IsInvitation);
        }
        let (signed, tag) =
            packet.body().split_last_chunk::<TAG_BYTES>().ok_or(DuelError::Damaged)?;
        let (body, id) = signed.split_last_chunk().ok_or(DuelError::Damaged)?;
        if *id != match_id(secret) {
            return Err(DuelError::OtherMatch);
        }
        // The tags are compared as numbers, so that the time taken says nothing of where they differ.
        if u64::from_le_bytes(*tag) != u64::from_le_bytes(digest("tag", &[secret, signed])) {
            return Err(DuelError::Forged);
        }
        postcard::from_bytes(body).map_err(|_| DuelError::Damaged)
    }
}

/// The team that sent a packet, if it is a message of this invitation's match.
pub fn sender_of(packet: &Packet, invitation: &Invitation) -> Option<TeamId> {
    Message::open(packet, &invitation.secret).ok().map(|message| message.sender())
}

pub fn seal(mut body: Vec<u8>, secret: &[u8; 16]) -> Packet {
    body.extend(match_id(secret));
    body.extend(digest::<TAG_BYTES>("tag", &[secret, &body]));
    Packet::new(body)
}

fn match_id(secret: &[u8; 16]) -> [u8; 2] {
    digest("match", &[secret])
}
