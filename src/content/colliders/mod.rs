//! The collision rules of `colliders.set`: how kinds of things meet.

mod declaration;
mod inheritance;
mod syntax;
mod table;
#[cfg(test)]
mod tests;

pub use inheritance::Settled;
pub use table::{GroupId, GroupRules, GroupTable};

use crate::content::diagnostic::{Result, Warnings};
use crate::content::source::Source;
use serde::{Deserialize, Serialize};

/// Each type is one bit of a `u32`.
const MOST_TYPES: usize = 32;

/// A group with its inheritance settled, as records and `check --json` give it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Group {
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
    /// Kilometres an hour.
    pub speed: f32,
    /// Metres.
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
        closing * 3.6 < self.speed && depth < self.penetration
    }
}

/// The shipped groups, with those of a map's own file laid over them.
pub fn read(own: Option<&Source>, warnings: &mut Warnings) -> Result<Settled> {
    let shipped =
        Source::new("colliders.set", include_str!("../../../resources/set/colliders.set"));
    inheritance::settle(&[&shipped].into_iter().chain(own).collect::<Vec<_>>(), warnings)
}
