//! Everything that changes in a match, as plain data.

use super::Orders;
use super::helm::Helm;
use super::meetings::Meetings;
use super::passage::Passage;
use crate::content::json::is_default;
use crate::content::{BodyId, Fault, Mobility, Scenario, ShipId, Thing, ensure, limits};
use crate::geometry::{Motion, Vec2};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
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
    /// Those that can move, in the order of [`BodyId`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub bodies: Vec<BodyState>,
    /// Pairs that overlap without force.
    #[serde(default, skip_serializing_if = "is_default")]
    pub touching: BTreeSet<[Thing; 2]>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub passages: Vec<Passage>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShipState {
    pub motion: Motion,
    #[serde(default, skip_serializing_if = "is_default")]
    pub helm: Helm,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BodyState {
    pub id: BodyId,
    pub motion: Motion,
    /// The point of its route that it is making for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leg: usize,
}

impl Snapshot {
    /// The state before the first turn.
    pub fn start(scenario: &Scenario) -> Self {
        let ships =
            scenario.ships.iter().map(|s| ShipState { motion: s.start, helm: Helm::default() });
        let body = |id| BodyState { id, motion: scenario.body(id).start, leg: 0 };
        Self {
            turn: 0,
            ships: ships.collect(),
            meetings: Meetings::default(),
            bodies: movable_bodies(scenario).map(body).collect(),
            touching: BTreeSet::new(),
            passages: scenario.nested.iter().copied().map(Passage::leaving).collect(),
        }
    }

    pub fn ship(&self, id: ShipId) -> &ShipState {
        &self.ships[id.0]
    }

    /// How any thing lies and moves.
    pub fn motion(&self, thing: Thing, scenario: &Scenario) -> Motion {
        let moving = match thing {
            Thing::Ship(id) => Some(self.ship(id).motion),
            Thing::Body(id) => self
                .bodies
                .binary_search_by_key(&id, |body| body.id)
                .ok()
                .map(|at| self.bodies[at].motion),
            Thing::Land | Thing::Edge => None,
        };
        moving.unwrap_or(Motion { velocity: Vec2::ZERO, spin: 0.0, ..scenario.start(thing) })
    }

    /// Everything that can move.
    pub fn motions(&self) -> impl Iterator<Item = (Thing, Motion)> + '_ {
        let ships =
            self.ships.iter().enumerate().map(|(index, ship)| (ShipId(index).into(), ship.motion));
        ships.chain(self.bodies.iter().map(|body| (body.id.into(), body.motion)))
    }

    pub fn broken<'a>(&'a self, scenario: &'a Scenario) -> impl Iterator<Item = Thing> + 'a {
        scenario.body_ids().filter(|&id| scenario.body(id).broken).map(Thing::Body)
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
        ensure!(
            self.bodies.iter().map(|body| body.id).eq(movable_bodies(scenario)),
            "its bodies are not the map's"
        );
        self.ships.iter().try_for_each(|ship| ship.helm.check())?;
        for (thing, motion) in self.motions() {
            ensure!(
                motion.position.abs().max_element() < 2.0 * limits::COORDINATE
                    && motion.velocity.length().max(motion.spin.abs()) < 10.0 * limits::SPEED,
                "\"{}\" is impossibly far off or fast",
                scenario.name_of(thing)
            );
        }
        let pairs = self.passages.iter().map(Passage::pair).chain(self.touching.iter().copied());
        ensure!(
            pairs.flatten().chain(self.meetings.things()).all(|thing| scenario.contains(thing)),
            "it names a thing that is not on the map"
        );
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

fn movable_bodies(scenario: &Scenario) -> impl Iterator<Item = BodyId> + '_ {
    scenario.body_ids().filter(|&id| scenario.body(id).mobility != Mobility::Static)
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
