//! A collision group, as records and `check --json` give it.

use serde::{Deserialize, Serialize};

/// Each type is one bit of a `u32`.
pub const MOST_TYPES: usize = 32;

/// A group with its inheritance settled, as records and `check --json` give it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CollisionGroup {
    pub collider_id: Option<String>,
    pub collide_with: Vec<String>,
    pub no_contacts_at_all: bool,
    pub no_contact_with: Vec<String>,
    pub blocking: Option<Blocking>,
    pub can_push: Vec<String>,
    pub can_push_broken: Vec<String>,
    pub use_ram_volume: Vec<String>,
    pub point_collider: bool,
    pub reject_collider_by_volume: bool,
}

/// The limits of a contact that is a lean rather than a blow.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blocking {
    /// The closing speed, in kilometres an hour.
    pub speed: f32,
    /// The depth of the contact, in metres.
    pub penetration: f32,
}

impl Default for Blocking {
    fn default() -> Self {
        Self { speed: 10.0, penetration: 0.5 }
    }
}

impl Blocking {
    /// `closing` is in m/s, and `depth` in metres.
    pub fn covers(self, closing: f32, depth: f32) -> bool {
        closing < self.metres_a_second() && depth < self.penetration
    }

    /// The speed of closing below which a contact is a lean.
    pub fn metres_a_second(&self) -> f32 {
        const KM_H_PER_M_S: f32 = 3.6;
        self.speed / KM_H_PER_M_S
    }
}
