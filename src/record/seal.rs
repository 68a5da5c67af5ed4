//! Whether a stored snapshot is as it was written. That is judged on its plain JSON, before any
//! migration, so that no change to the game's types can make a sound file look damaged.

use crate::sim::SnapshotHash;
use crate::text::json::Node;
use serde_json::{Number, Value, json};
use std::collections::BTreeSet;
use xxhash_rust::xxh3::xxh3_64;

/// What a snapshot needs beside its hash to show that it is sound. One that the first release
/// could have written needs nothing more.
pub fn checksum(snapshot: &str, hash: SnapshotHash) -> Option<SnapshotHash> {
    let snapshot = serde_json::from_str(snapshot).ok()?;
    (first_hash(&snapshot) != hash).then(|| plain_hash(&snapshot, hash))
}

/// `entry` is a turn or the whole record, and `keys` name its snapshot, hash and checksum.
pub fn is_sound(entry: Node<'_>, keys: [&str; 3]) -> bool {
    let [snapshot, hash, checksum] = keys.map(|key| entry.child(key));
    let read = |node: Option<Node<'_>>| SnapshotHash::try_from(node?.string()).ok();
    let snapshot = snapshot.and_then(|node| serde_json::from_str(node.text).ok());
    snapshot.zip(read(hash)).is_some_and(|(snapshot, hash)| match read(checksum) {
        Some(checksum) => plain_hash(&snapshot, hash) == checksum,
        None => first_hash(&snapshot) == hash,
    })
}

/// Covers any JSON and its hash, whatever the spacing, the order of keys and the spelling of numbers.
fn plain_hash(snapshot: &Value, hash: SnapshotHash) -> SnapshotHash {
    let text = spelled(snapshot, "", |_| 0, |_, number| json!(number.as_f64()).to_string());
    SnapshotHash(xxh3_64(format!("{hash}{text}").as_bytes()))
}

/// The hash that the first release gave a snapshot: that of its text as it was spelled then, though
/// another program may since have sorted the keys or dropped a `.0`. It must never change.
fn first_hash(snapshot: &Value) -> SnapshotHash {
    const ORDER: &str = "turn ships meetings bodies touching passages gone forts shots shots_fired \
        tally id motion leg helm fire condition held fleeing struck outcome winner by position \
        heading_deg velocity spin damage course warp point via hull_lost rigging_lost guns_lost \
        reloading quick kegs_dropped between apart settling inner outer why";
    const REAL: &str = "position heading_deg velocity spin damage point via steer at away hull_lost \
        rigging_lost guns_lost";
    let rank = |key: &str| ORDER.split(' ').take_while(|known| *known != key).count();
    let number = |key: &str, number: &Number| {
        let real = number
            .to_string()
            .parse::<f32>()
            .ok()
            .filter(|_| REAL.split(' ').any(|known| known == key));
        real.and_then(|real| serde_json::to_string(&real).ok()).unwrap_or(number.to_string())
    };
    SnapshotHash(xxh3_64(spelled(snapshot, "", rank, number).as_bytes()))
}

/// Compact text, with keys sorted by `rank` and then by name. `number` spells one under its key.
fn spelled(
    value: &Value,
    key: &str,
    rank: fn(&str) -> usize,
    number: fn(&str, &Number) -> String,
) -> String {
    match value {
        Value::Number(value) => number(key, value),
        Value::Array(items) => {
            let items: Vec<_> = items.iter().map(|item| spelled(item, key, rank, number)).collect();
            format!("[{}]", items.join(","))
        }
        Value::Object(entries) => {
            let entry = |(key, value): (&String, _)| {
                (rank(key), format!("{}:{}", json!(key), spelled(value, key, rank, number)))
            };
            let entries = entries.iter().map(entry).collect::<BTreeSet<_>>().into_iter();
            format!("{{{}}}", entries.map(|(_, text)| text).collect::<Vec<_>>().join(","))
        }
        other => other.to_string(),
    }
}
