//! The record: a match as one JSON file that holds its map, its rules and every turn.

use crate::ai::ComputerPlayers;
use crate::game::DuelState;
use crate::map::{MapFile, rename_former_actions};
use crate::rules::Rules;
use crate::scenario::TeamId;
use crate::sim::{OrdersEntry, Snapshot, SnapshotHash};
use crate::text::json::{Format, Migration, is_default};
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
}
