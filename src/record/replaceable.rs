//! The few things that may be replaced without a copy. In any doubt, a file is not one of them.

use super::file::RECORD_KIND;
use crate::generate::is_generated;
use serde_json::Value;
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use xxhash_rust::xxh3::xxh3_64;

/// The number of bytes that [`marked`] adds.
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
    /// These keys say who last played the match and how, which may change whenever it is opened.
    const MAY_CHANGE: [&str; 2] = ["written_by", "crew"];
    let read = |file| serde_json::from_slice::<BTreeMap<String, &RawValue>>(file).ok();
    let mut old = read(old)?;
    let new = read(new)?;
    let kind: String = serde_json::from_str(old.get("kind")?.get()).ok()?;
    let old_turns: Vec<&RawValue> = serde_json::from_str(old.remove("turns")?.get()).ok()?;
    let new_turns: Vec<&RawValue> = serde_json::from_str(new.get("turns")?.get()).ok()?;
    if kind != RECORD_KIND || old_turns.len() > new_turns.len() {
        return Some(false);
    }
    for (key, value) in &old {
        let is_kept = new.get(key).is_some_and(|new_value| is_same_json(value, new_value));
        if !is_kept && !MAY_CHANGE.contains(&key.as_str()) {
            return Some(false);
        }
    }
    Some(old_turns.iter().zip(new_turns).all(|(old, new)| is_same_json(old, new)))
}

/// Spacing and the order of keys make no difference.
fn is_same_json(a: &RawValue, b: &RawValue) -> bool {
    if a.get() == b.get() {
        return true;
    }
    let read = |text: &RawValue| serde_json::from_str::<Value>(text.get());
    matches!((read(a), read(b)), (Ok(a), Ok(b)) if a == b)
}
