//! Everything that changes in a match, as plain data.

use super::Orders;
use super::helm::Helm;
use super::meetings::Meetings;
use crate::content::json::is_default;
use crate::content::{Fault, Scenario, ShipId, Thing, ensure, limits};
use crate::geometry::Motion;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The state of a match between two turns.
///
/// A field added later must be left out of the JSON while it has its default value. That keeps the
/// hashes in older records true.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// Turns played so far.
    pub turn: u32,
    /// In the order of [`ShipId`].
    pub ships: Vec<ShipState>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub meetings: Meetings,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShipState {
    pub motion: Motion,
    #[serde(default, skip_serializing_if = "is_default")]
    pub helm: Helm,
}

impl Snapshot {
    /// The state before the first turn.
    pub fn start(scenario: &Scenario) -> Self {
        let ships =
            scenario.ships.iter().map(|s| ShipState { motion: s.start, helm: Helm::default() });
        Self { turn: 0, ships: ships.collect(), meetings: Meetings::default() }
    }

    pub fn ship(&self, id: ShipId) -> &ShipState {
        &self.ships[id.0]
    }

    /// Covers every bit of the snapshot: each number prints in a form that reads back the same.
    pub fn hash(&self) -> SnapshotHash {
        let json = serde_json::to_vec(self).expect("a snapshot is plain data");
        SnapshotHash(xxhash_rust::xxh3::xxh3_64(&json))
    }

    /// Checks a snapshot from a file, so that playing on from it cannot fail.
    pub fn check(&self, scenario: &Scenario) -> Result<(), Fault> {
        let (found, expected) = (self.ships.len(), scenario.ships.len());
        ensure!(found == expected, "it has {found} ships, but the map has {expected}");
        for (index, ship) in self.ships.iter().enumerate() {
            limits::check_point(ship.motion.position)
                .and_then(|()| ship.helm.check())
                .map_err(|fault| fault.under(index).under("ships"))?;
        }
        let exists = |thing| !matches!(thing, Thing::Ship(id) if id.0 >= expected);
        ensure!(self.meetings.things().all(exists), "it names a thing that is not on the map");
        Ok(())
    }

    pub(super) fn give(&mut self, orders: &Orders) {
        for (id, order) in orders.iter() {
            if let Some(course) = &order.course {
                self.ships[id.0].helm.set_course(course.clone());
            }
        }
    }
}

/// A fingerprint of a snapshot, written as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct SnapshotHash(u64);

impl fmt::Display for SnapshotHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<SnapshotHash> for String {
    fn from(hash: SnapshotHash) -> Self {
        hash.to_string()
    }
}

impl TryFrom<String> for SnapshotHash {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&text, 16).map(Self).map_err(|_| "a hash is 16 hexadecimal digits")
    }
}
