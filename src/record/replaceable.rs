//! The few things that may be replaced without a copy. In any doubt, a file is not one of them.

use super::file::RECORD_KIND;
use crate::generate::is_generated;
use serde_json::Value;
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use xxhash_rust::xxh3::xxh3_64;

/// The bytes that [`marked`] adds.
pub const MARK_BYTES: usize = 42;

/// Whether the old contents of a file are all in the new, or the game can make them again.
pub fn loses_nothing(old: &[u8], new: &[u8]) -> bool {
    old == new
        || is_marked(old)
        || continues_record(old, new).unwrap_or(false)
        || str::from_utf8(old).is_ok_and(is_generated)
}

/// Ends a chart or a sound with a checksum, by which it is known as the game's own until anyone
/// changes it. The mark is an XML comment.
pub fn marked(mut contents: Vec<u8>) -> Vec<u8> {
    contents.extend(mark(&contents).into_bytes());
    contents
}

fn mark(contents: &[u8]) -> String {
    format!("<!-- Dead Reckoning: {:016x} -->\n", xxh3_64(contents))
}

fn is_marked(file: &[u8]) -> bool {
    file.split_last_chunk::<MARK_BYTES>()
        .is_some_and(|(contents, end)| mark(contents).as_bytes() == end)
}

/// Whether both are records, and the new is the old with more turns. It is `None` if either is not
/// plain JSON, as one with comments is not.
fn continues_record(old: &[u8], new: &[u8]) -> Option<bool> {
    /// These say who last played it and how, which the next sitting may change.
    const OF_THE_SITTING: [&str; 2] = ["written_by", "crew"];
    let read = |file| serde_json::from_slice::<BTreeMap<String, &RawValue>>(file).ok();
    let (mut old, new) = (read(old)?, read(new)?);
    let kind: String = serde_json::from_str(old.get("kind")?.get()).ok()?;
    let old_turns: Vec<&RawValue> = serde_json::from_str(old.remove("turns")?.get()).ok()?;
    let new_turns: Vec<&RawValue> = serde_json::from_str(new.get("turns")?.get()).ok()?;
    let is_carried_on = |(key, value): (&String, &&RawValue)| {
        OF_THE_SITTING.contains(&key.as_str()) || new.get(key).is_some_and(|new| same(value, new))
    };
    Some(
        kind == RECORD_KIND
            && old.iter().all(is_carried_on)
            && old_turns.len() <= new_turns.len()
            && old_turns.iter().zip(new_turns).all(|(old, new)| same(old, new)),
    )
}

/// Spacing and the order of keys make no difference.
fn same(a: &RawValue, b: &RawValue) -> bool {
    let read = |text: &RawValue| serde_json::from_str::<Value>(text.get()).ok();
    a.get() == b.get() || read(a).is_some_and(|a| Some(a) == read(b))
}
