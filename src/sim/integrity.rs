//! Whether a stored snapshot can be trusted: its hash, and its sense.

use super::passage::Passage;
use super::snapshot::{Snapshot, forts, movable_bodies};
use crate::geometry::Vec3;
use crate::scenario::{Scenario, Thing};
use crate::text::{Checked, ensure, limits};
use serde::{Deserialize, Serialize};
use std::fmt;

impl Snapshot {
    /// The hash covers every bit of the snapshot: each number prints in a form that reads back the same.
    pub fn hash(&self) -> SnapshotHash {
        let json = serde_json::to_vec(self).expect("a snapshot is plain data");
        SnapshotHash(xxhash_rust::xxh3::xxh3_64(&json))
    }

    /// Checks a snapshot from a file, so that playing on from it cannot fail.
    pub fn check(&self, scenario: &Scenario) -> Checked {
        let found = self.ships.len();
        let expected = scenario.ships.len();
        ensure!(found == expected, "it has {found} ships, but the map has {expected}");
        ensure!(self.names_only_what_exists(scenario), "it names something that is not on the map");
        ensure!(self.has_the_maps_bodies(scenario), "its bodies are not the map's");
        let may_be_late = |id| !self.ship(id).to_come || scenario.ship(id).arrives.is_some();
        ensure!(scenario.ship_ids().all(may_be_late), "it waits for a ship that is never due");
        self.check_lines(scenario)?;
        for shell in &self.shells {
            limits::check_point(shell.from)?;
            limits::check_point(shell.to)?;
        }
        for ship in &self.ships {
            ship.helm.check()?;
            ship.condition.check()?;
            if let Some(point) = ship.mortar {
                limits::check_point(point)?;
            }
        }
        for (_, condition) in &self.forts {
            condition.check()?;
        }
        ensure!(self.has_possible_motions(), "something in it is impossibly far off or fast");
        Ok(())
    }

    fn has_possible_motions(&self) -> bool {
        let is_possible = |place: Vec3, speed: Vec3| {
            place.length() < 3.0 * limits::COORDINATE && speed.length() < 500.0 * limits::SPEED
        };
        let are_things_possible = self.motions().all(|(_, motion)| {
            is_possible(motion.position.extend(0.0), motion.velocity.extend(motion.spin))
        });
        are_things_possible
            && self.shots.iter().all(|shot| is_possible(shot.position, shot.velocity))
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

    fn names_only_what_exists(&self, scenario: &Scenario) -> bool {
        let winner = self.outcome().and_then(|outcome| outcome.winner);
        let mut teams = self.tally.struck.iter().copied().chain(winner);
        let mut captors = self.ships.iter().filter_map(|ship| ship.condition.prize_of);
        self.named_things().into_iter().all(|thing| scenario.contains(thing))
            && self.parted.iter().all(|joint| joint.0 < scenario.joints.len())
            && captors.all(|team| team.0 < scenario.fleets().count())
            && teams.all(|team| team.0 < scenario.teams.len())
    }

    /// Every thing that any field refers to.
    fn named_things(&self) -> Vec<Thing> {
        let mut things = Vec::new();
        things.extend(self.bodies.iter().map(|body| Thing::Body(body.id)));
        things.extend(self.gone.iter().copied().map(Thing::Body));
        things.extend(self.passages.iter().flat_map(Passage::pair));
        things.extend(self.touching.iter().flatten().copied());
        things.extend(self.meetings.things());
        things.extend(self.shots.iter().map(|shot| shot.by));
        things.extend(self.shells.iter().map(|shell| Thing::Ship(shell.by)));
        for ship in &self.ships {
            things.extend(ship.target);
            things.extend(ship.grapple.map(Thing::Ship));
            things.extend(ship.condition.grapnel.map(|line| Thing::Ship(line.to)));
        }
        let conditions = self.ships.iter().map(|ship| &ship.condition);
        for condition in conditions.chain(self.forts.iter().map(|(_, condition)| condition)) {
            things.extend(condition.burning.map(|fire| Thing::Ship(fire.by)));
        }
        things
    }

    /// Call this only once [`Self::names_only_what_exists`] holds.
    fn has_the_maps_bodies(&self, scenario: &Scenario) -> bool {
        let bodies = self.bodies.iter().map(|body| body.id);
        let placed = bodies.clone().filter(|&id| !scenario.body(id).stowed);
        let expected = movable_bodies(scenario).filter(|id| !self.gone.contains(id));
        let is_present = |thing| match thing {
            Thing::Body(id) => self.has(id, scenario),
            _ => true,
        };
        bodies.is_sorted_by(|a, b| a < b)
            && placed.eq(expected)
            && self.forts.iter().map(|&(id, _)| id).eq(forts(scenario))
            && self.passages.iter().flat_map(Passage::pair).all(is_present)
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
