//! One player's side of a duel, as her record keeps it. `duel` gives it its meaning.

use crate::scenario::TeamId;
use crate::sim::OrdersEntry;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DuelState {
    /// The inviter has the first team, and the guest the second.
    pub team: TeamId,
    pub invitation: String,
    /// Never sent. The inviter's salts are made from it.
    pub private: [u8; 16],
    /// This player's orders for the next turn, once they are fixed.
    pub fixed: Option<OrdersEntry>,
    /// What the inviter has promised the guest for the next turn.
    pub commitment: Option<[u8; 16]>,
    /// How the window last carried the messages.
    #[serde(default)]
    pub carrier: Carrier,
    /// Where it last hosted or connected.
    #[serde(default)]
    pub address: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Carrier {
    #[default]
    Codes,
    Network,
    Sound,
}
