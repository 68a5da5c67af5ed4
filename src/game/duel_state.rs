//! One player's side of a duel, as her record keeps it. `duel` gives it its meaning.

use crate::scenario::{Scenario, TeamId};
use crate::sim::{Course, LaterStops, Orders, OrdersEntry};
use crate::text::json::is_default;
use crate::text::{Check, Checked, ensure};
use serde::{Deserialize, Serialize};

/// A secret that tells the guest from anyone else who has the invitation.
pub type Seat = [u8; 16];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DuelState {
    /// The inviter has the first team, and the guest the second.
    pub team: TeamId,
    pub invitation: String,
    /// These bytes are never sent. The inviter's salts and the guest's seat are made from them.
    pub private: [u8; 16],
    /// This player's orders for the next turn, once they are fixed, as they are sent.
    pub fixed: Option<OrdersEntry>,
    /// The plan that `fixed` was cut from. Orders that were fixed under simulation 2 were not cut.
    #[serde(default, skip_serializing_if = "is_default")]
    pub plan: Option<UncutPlan>,
    /// The stops that were cut from her courses in the last turn. They are never sent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub later_stops: LaterStops,
    /// The guest whom the inviter has let in over the network.
    #[serde(default, skip_serializing_if = "is_default")]
    pub guest: Option<Seat>,
    /// What the inviter has promised the guest for the next turn.
    pub commitment: Option<[u8; 16]>,
    /// How the window last carried the messages.
    #[serde(default)]
    pub carrier: Carrier,
    /// The address at which the window last hosted or connected.
    #[serde(default)]
    pub address: String,
}

/// One turn's orders as the player gave them. They are never sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UncutPlan {
    pub orders: OrdersEntry,
    pub later_stops: LaterStops,
}

impl DuelState {
    /// This player's orders for the next turn as she gave them, once they are fixed.
    pub fn planned(&self, scenario: &Scenario) -> Option<Orders> {
        let entry = match &self.plan {
            Some(plan) => &plan.orders,
            None => self.fixed.as_ref()?,
        };
        entry.resolve(scenario).ok()
    }

    /// Gives a guest private bytes, if she has none. Guests who joined under simulation 2 have
    /// none, and so would all have one seat.
    pub fn ensure_private_bytes(&mut self, random: [u8; 16]) {
        if self.team == TeamId(1) && self.private == [0; 16] {
            self.private = random;
        }
    }

    /// Checks a duel that has been read from a file.
    pub fn check(&self, scenario: &Scenario) -> Checked {
        ensure!(
            scenario.fleets().count() == 2 && self.team.0 < 2,
            "its duel is not between two fleets"
        );
        if let Some(fixed) = &self.fixed {
            fixed.resolve(scenario).under("fixed")?;
        }
        if let Some(plan) = &self.plan {
            plan.orders.resolve(scenario).under("orders").under("plan")?;
            check_stops(&plan.later_stops, scenario).under("plan")?;
        }
        check_stops(&self.later_stops, scenario)
    }
}

fn check_stops(later: &LaterStops, scenario: &Scenario) -> Checked {
    for (id, stops) in later {
        ensure!(id.0 < scenario.ships.len(), "it has a course for a ship that is not on the map");
        if let Some((&point, via)) = stops.split_last() {
            Course::SailTo { point, via: via.to_vec() }.check()?;
        }
    }
    Ok(())
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Carrier {
    #[default]
    Codes,
    Network,
    Sound,
}

impl Carrier {
    /// A page has no sockets and no modem.
    pub const OFFERED: &[Self] = if cfg!(target_family = "wasm") {
        &[Self::Codes]
    } else {
        &[Self::Codes, Self::Network, Self::Sound]
    };

    /// A duel that was saved on the desktop goes on by codes in a page.
    pub fn if_offered(self) -> Self {
        if Self::OFFERED.contains(&self) { self } else { Self::Codes }
    }
}
