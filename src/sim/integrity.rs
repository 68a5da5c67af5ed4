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
        self.check_lines(scenario)?;
        self.shells
            .iter()
            .flat_map(|shell| [shell.from, shell.to])
            .try_for_each(limits::check_point)?;
        for ship in &self.ships {
            ship.helm.check().and(ship.condition.check())?;
            ship.mortar.map_or(Ok(()), limits::check_point)?;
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

    fn check_lines(&self, scenario: &Scenario) -> Checked {
        for id in scenario.ship_ids() {
            let line = self.ship(id).condition.grapnel;
            ensure!(
                line.is_none_or(|line| self.is_foe_of(id, line.to, scenario)),
                "a ship has grappled something that is not her enemy"
            );
        }
        Ok(())
    }

    fn check_names(&self, scenario: &Scenario) -> Checked {
        let bodies = self.bodies.iter().map(|body| body.id);
        let passing = self.passages.iter().flat_map(Passage::pair);
        let mut things = (bodies.clone().chain(self.gone.iter().copied()).map(Thing::Body))
            .chain(passing.clone().chain(self.touching.iter().flatten().copied()))
            .chain(self.meetings.things().chain(self.shots.iter().map(|shot| shot.by)))
            .chain(self.shells.iter().map(|shell| shell.by.into()))
            .chain(self.ships.iter().flat_map(|ship| {
                let lines = [ship.grapple, ship.condition.grapnel.map(|line| line.to)];
                lines.into_iter().flatten().map(Thing::Ship).chain(ship.target)
            }));
        let mut teams = self
            .tally
            .struck
            .iter()
            .copied()
            .chain(self.outcome().and_then(|outcome| outcome.winner));
        ensure!(
            things.all(|thing| scenario.contains(thing))
                && self.parted.iter().all(|joint| joint.0 < scenario.joints.len())
                && self
                    .ships
                    .iter()
                    .filter_map(|ship| ship.condition.prize_of)
                    .all(|team| team.0 < scenario.fleets().count())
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
