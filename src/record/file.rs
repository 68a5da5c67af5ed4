//! The record: a match as one JSON file that holds its map, its rules and every turn.

use crate::ai::ComputerPlayers;
use crate::game::DuelState;
use crate::map::{MapFile, rename_former_actions};
use crate::rules::Rules;
use crate::scenario::{Scenario, TeamId};
use crate::sim::{OpenOrders, OrdersEntry, Snapshot, SnapshotHash};
use crate::text::json::{Format, Migration, is_default};
use crate::text::{Check, Checked, ValidationError, limits};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// A record holds a map and orders, so a migration of either format needs one here too.
pub const RECORD: Format = Format {
    noun: "record",
    migrations: &[Migration {
        at: &["map", "mission"],
        apply: rename_former_actions,
        raises_version: false,
    }],
};

/// The value of a record's `kind`.
pub const RECORD_KIND: &str = "dead-reckoning record";

/// `Turn` is a [`TurnEntry`], or its text.
#[derive(Serialize, Deserialize)]
pub struct RecordFile<'a, Turn> {
    pub format: u32,
    pub kind: Cow<'a, str>,
    /// The release that last wrote the record.
    pub written_by: Cow<'a, str>,
    pub map: Cow<'a, MapFile>,
    pub rules: Cow<'a, Rules>,
    #[serde(rename = "crew", default, skip_serializing_if = "is_default")]
    pub computer: Option<ComputerPlayers>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub undos: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hinted: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub duel: Option<DuelState>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub resigned: Option<TeamId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub voyage_tag: Option<String>,
    pub start: Cow<'a, Snapshot>,
    #[serde(default)]
    pub start_hash: Option<SnapshotHash>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub start_checksum: Option<SnapshotHash>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub start_fixed: FixedEntry,
    pub turns: Vec<Turn>,
}

#[derive(Serialize, Deserialize)]
pub struct TurnEntry<'a> {
    pub turn: u32,
    pub simulation: u32,
    pub orders: OrdersEntry,
    pub hash: SnapshotHash,
    #[serde(default, skip_serializing_if = "is_default")]
    pub checksum: Option<SnapshotHash>,
    pub snapshot: Cow<'a, Snapshot>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fixed: FixedEntry,
}

/// What each open team, by its name, has fixed for the turns after a snapshot.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct FixedEntry(IndexMap<String, Vec<OrdersEntry>>);

impl FixedEntry {
    pub fn of(open: &OpenOrders, scenario: &Scenario) -> Self {
        let mut teams = IndexMap::new();
        for team in open.teams() {
            let turns = open.turns(team).iter().map(|orders| OrdersEntry::of(orders, scenario));
            teams.insert(scenario.teams[team.0].clone(), turns.collect());
        }
        Self(teams)
    }

    /// `now` is the snapshot that the entry stands beside.
    pub fn resolve(&self, now: &Snapshot, scenario: &Scenario) -> Checked<OpenOrders> {
        let mut open = OpenOrders::default();
        for (name, turns) in &self.0 {
            let team = scenario.find_team(name).under(name)?;
            for (index, entry) in turns.iter().enumerate() {
                let orders = entry.resolve(scenario).under(index).under(name)?;
                if orders.only(team, now, scenario) != orders {
                    let cause = format!("{name} has fixed orders for a ship of another team");
                    return Err(ValidationError::new(cause).under(index).under(name));
                }
                open.fix(team, orders);
            }
            limits::at_most(open.turns(team).len(), OpenOrders::TURNS, "fixed turns")
                .under(name)?;
        }
        Ok(open)
    }
}
