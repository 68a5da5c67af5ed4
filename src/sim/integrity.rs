//! Whether a stored snapshot can be trusted: its hash, and its sense.

use super::condition::Condition;
use super::passage::Passage;
use super::snapshot::{Snapshot, forts, movable_bodies};
use crate::scenario::{Scenario, Thing};
use crate::text::{Checked, ensure, limits};
use serde::{Deserialize, Serialize};
use std::fmt;

impl Snapshot {
    /// Covers every bit of the snapshot: each number prints in a form that reads back the same.
    pub fn hash(&self) -> SnapshotHash {
        let json = serde_json::to_vec(self).expect("a snapshot is plain data");
        SnapshotHash(xxhash_rust::xxh3::xxh3_64(&json))
    }

    /// Checks a snapshot from a file, so that playing on from it cannot fail.
    pub fn check(&self, scenario: &Scenario) -> Checked {
        let (found, expected) = (self.ships.len(), scenario.ships.len());
        ensure!(found == expected, "it has {found} ships, but the map has {expected}");
        self.check_names(scenario)?;
        for ship in &self.ships {
            ship.helm.check().and(ship.condition.check())?;
        }
        self.forts.iter().map(|(_, condition)| condition).try_for_each(Condition::check)?;
        let motions = self
            .motions()
            .map(|(_, motion)| (motion.position.extend(0.0), motion.velocity.extend(motion.spin)));
        let mut all = motions.chain(self.shots.iter().map(|shot| (shot.position, shot.velocity)));
        ensure!(
            all.all(|(place, speed)| place.length() < 3.0 * limits::COORDINATE
                && speed.length() < 500.0 * limits::SPEED),
            "something in it is impossibly far off or fast"
        );
        Ok(())
    }

    fn check_names(&self, scenario: &Scenario) -> Checked {
        let bodies = self.bodies.iter().map(|body| body.id);
        let passing = self.passages.iter().flat_map(Passage::pair);
        let mut things = (bodies.clone().chain(self.gone.iter().copied()).map(Thing::Body))
            .chain(passing.clone().chain(self.touching.iter().flatten().copied()))
            .chain(self.meetings.things().chain(self.shots.iter().map(|shot| shot.by)));
        let mut teams = self
            .tally
            .struck
            .iter()
            .copied()
            .chain(self.outcome().and_then(|outcome| outcome.winner));
        ensure!(
            things.all(|thing| scenario.contains(thing))
                && self.parted.iter().all(|joint| joint.0 < scenario.joints.len())
                && teams.all(|team| team.0 < scenario.teams.len()),
            "it names something that is not on the map"
        );
        let placed = bodies.clone().filter(|&id| !scenario.body(id).stowed);
        ensure!(
            bodies.is_sorted_by(|a, b| a < b)
                && placed.eq(movable_bodies(scenario).filter(|id| !self.gone.contains(id)))
                && self.forts.iter().map(|&(id, _)| id).eq(forts(scenario))
                && passing
                    .into_iter()
                    .all(|thing| !matches!(thing, Thing::Body(id) if !self.has(id, scenario))),
            "its bodies are not the map's"
        );
        Ok(())
    }
}

/// A fingerprint of a snapshot, written as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct SnapshotHash(pub u64);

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
