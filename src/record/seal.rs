//! Whether a stored snapshot is as it was written. That is judged on its plain JSON, before any
//! migration, so that no change to the game's types can make a sound file look damaged.

use crate::sim::SnapshotHash;
use crate::text::json::Node;
use serde_json::{Number, Value, json};
use std::collections::BTreeSet;
use xxhash_rust::xxh3::xxh3_64;

/// The keys under which a snapshot, its hash and its checksum are stored.
#[derive(Clone, Copy)]
pub struct SealKeys {
    pub snapshot: &'static str,
    pub hash: &'static str,
    pub checksum: &'static str,
}

impl SealKeys {
    /// These keys are in the record itself.
    pub const START: Self =
        Self { snapshot: "start", hash: "start_hash", checksum: "start_checksum" };
    /// These keys are in each of a record's turns.
    pub const TURN: Self = Self { snapshot: "snapshot", hash: "hash", checksum: "checksum" };
}

/// The checksum that a snapshot needs beside its hash to show that it is sound. A snapshot that
/// the first release could have written needs none.
pub fn checksum(snapshot: &str, hash: SnapshotHash) -> Option<SnapshotHash> {
    let snapshot = serde_json::from_str(snapshot).ok()?;
    if first_release_hash(&snapshot) == hash {
        return None;
    }
    Some(plain_hash(&snapshot, hash))
}

/// `entry` is a turn or the whole record.
pub fn is_sound(entry: Node<'_>, keys: SealKeys) -> bool {
    let read_hash = |key| SnapshotHash::try_from(entry.child(key)?.string()).ok();
    let Some(hash) = read_hash(keys.hash) else { return false };
    let Some(stored) = entry.child(keys.snapshot) else { return false };
    let Ok(snapshot) = serde_json::from_str(stored.text) else { return false };
    match read_hash(keys.checksum) {
        Some(checksum) => plain_hash(&snapshot, hash) == checksum,
        None => first_release_hash(&snapshot) == hash,
    }
}

/// This checksum covers any JSON and its hash, whatever the spacing, the order of keys and the spelling of numbers.
fn plain_hash(snapshot: &Value, hash: SnapshotHash) -> SnapshotHash {
    let spelling = Spelling { rank: |_| 0, number: |_, number| json!(number.as_f64()).to_string() };
    let text = spelling.spell(snapshot, "");
    SnapshotHash(xxh3_64(format!("{hash}{text}").as_bytes()))
}

/// The hash that the first release gave a snapshot: that of its text as it was spelled then, though
/// another program may since have sorted the keys or dropped a `.0`. It must never change.
fn first_release_hash(snapshot: &Value) -> SnapshotHash {
    const KEY_ORDER: &str = "turn ships meetings bodies touching passages gone forts shots shots_fired \
        tally id motion leg helm fire condition held fleeing struck outcome winner by position \
        heading_deg velocity spin damage course warp point via hull_lost rigging_lost guns_lost \
        reloading quick kegs_dropped between apart settling inner outer why";
    const FLOAT_KEYS: &str = "position heading_deg velocity spin damage point via steer at away hull_lost \
        rigging_lost guns_lost";
    let rank = |key: &str| KEY_ORDER.split(' ').take_while(|known| *known != key).count();
    let number = |key: &str, number: &Number| {
        let text = number.to_string();
        if FLOAT_KEYS.split(' ').any(|known| known == key)
            && let Ok(float) = text.parse::<f32>()
        {
            return serde_json::to_string(&float).unwrap_or(text);
        }
        text
    };
    let text = Spelling { rank, number }.spell(snapshot, "");
    SnapshotHash(xxh3_64(text.as_bytes()))
}

/// One way to write JSON as compact text.
struct Spelling {
    /// An object's keys are sorted by this, and then by name.
    rank: fn(&str) -> usize,
    /// Spells a number, given the key that it is under.
    number: fn(&str, &Number) -> String,
}

impl Spelling {
    /// `key` is the nearest key that the value is under.
    fn spell(&self, value: &Value, key: &str) -> String {
        match value {
            Value::Number(number) => (self.number)(key, number),
            Value::Array(items) => {
                let items: Vec<_> = items.iter().map(|item| self.spell(item, key)).collect();
                format!("[{}]", items.join(","))
            }
            Value::Object(entries) => {
                let mut ranked = BTreeSet::new();
                for (key, value) in entries {
                    let text = format!("{}:{}", json!(key), self.spell(value, key));
                    ranked.insert(((self.rank)(key), text));
                }
                let entries: Vec<_> = ranked.into_iter().map(|(_, text)| text).collect();
                format!("{{{}}}", entries.join(","))
            }
            other => other.to_string(),
        }
    }
}
