//! Keys of a map's file that the game does not read, which saving puts back where they were.

use crate::map::{MapFile, Shift};
use crate::text::json::{Node, child_mut};
use crate::text::names;
use serde_json::{Map, Value};
use std::collections::BTreeSet;
use std::sync::Arc;

#[derive(Clone)]
pub struct UnreadKeys {
    /// The map as it was read.
    original: Arc<MapFile>,
    keys: Vec<UnreadKey>,
}

#[derive(Clone)]
struct UnreadKey {
    /// The keys and indices that lead to its object.
    path: Vec<String>,
    key: String,
    value: Value,
}

/// A map as the text of a file.
pub struct WrittenMap {
    pub text: String,
    /// The keys whose objects are gone from the map, so that they could not be put back.
    pub lost_keys: Vec<String>,
}

impl UnreadKeys {
    pub fn none(original: Arc<MapFile>) -> Self {
        Self { original, keys: Vec::new() }
    }

    pub fn of(file: Node<'_>, original: Arc<MapFile>) -> Self {
        let mut unread_keys = Self::none(original);
        unread_keys.gather(file, &[], &file.unread_keys::<MapFile>());
        unread_keys
    }

    /// Adds, replaces or removes a key of the outermost object.
    pub fn set(&mut self, key: &str, value: Option<Value>) {
        self.keys.retain(|unread| !(unread.path.is_empty() && unread.key == key));
        if let Some(value) = value {
            self.keys.push(UnreadKey { path: Vec::new(), key: key.to_owned(), value });
        }
    }

    pub fn write(&self, map: &MapFile) -> WrittenMap {
        let text = map.to_json();
        if self.keys.is_empty() {
            return WrittenMap { text, lost_keys: Vec::new() };
        }
        // By way of its text, a number keeps its short spelling.
        let mut json: Value = serde_json::from_str(&text).expect("a map is written as JSON");
        let mut lost_keys = Vec::new();
        for UnreadKey { path, key, value } in &self.keys {
            if let Some(path) = self.follow(path, map)
                && let Some(object) = object_at(&mut json, &path)
            {
                object.insert(key.clone(), value.clone());
            } else {
                lost_keys.push(key.clone());
            }
        }
        WrittenMap { text: MapFile::lay_out(&json.to_string()), lost_keys }
    }

    /// Keeps the keys within a node that begin at the `unread` byte offsets.
    fn gather(&mut self, node: Node<'_>, path: &[String], unread: &BTreeSet<usize>) {
        if unread.range(node.offset..node.offset + node.text.len()).next().is_none() {
            return;
        }
        let further = |step: String| [path, &[step]].concat();
        if node.is_list() {
            for (index, item) in node.items().enumerate() {
                self.gather(item, &further(index.to_string()), unread);
            }
            return;
        }
        for (key, value) in node.entries() {
            if unread.contains(&key.offset) {
                let value = serde_json::from_str(value.text).unwrap_or_default();
                self.keys.push(UnreadKey { path: path.to_vec(), key: key.string(), value });
            } else {
                self.gather(value, &further(key.string()), unread);
            }
        }
    }

    /// The path to the same object in the map as it is now.
    fn follow(&self, path: &[String], now: &MapFile) -> Option<Vec<String>> {
        let was = &self.original;
        let mut path = path.to_vec();
        if let [_, shifts, place, ..] = &mut path[..]
            && names::same(shifts, "shifts")
        {
            let is_same = |a: &Shift, b: &Shift| a.turn == b.turn;
            *place =
                find(&was.wind.shifts, &now.wind.shifts, place.parse().ok()?, is_same)?.to_string();
        }
        let [list, place, ..] = &mut path[..] else { return Some(path) };
        let Ok(index) = place.parse::<usize>() else { return Some(path) };
        let found = match names::folded(list).as_str() {
            "ships" => {
                find(&was.ships, &now.ships, index, |a, b| a.id == b.id || a.position == b.position)
            }
            "bodies" => find(&was.bodies, &now.bodies, index, |a, b| {
                a.id == b.id || a.position == b.position
            }),
            "labels" => find(&was.labels, &now.labels, index, |a, b| {
                a.text == b.text || a.position == b.position
            }),
            "islands" => find(&was.islands, &now.islands, index, |a, b| a.outline == b.outline),
            "joints" => find(&was.joints, &now.joints, index, |a, b| a.between == b.between),
            _ => Some(index),
        };
        *place = found?.to_string();
        Some(path)
    }
}

/// Where an entry has gone. It is looked for first where it was.
fn find<T>(was: &[T], now: &[T], index: usize, is_same: impl Fn(&T, &T) -> bool) -> Option<usize> {
    let old = was.get(index)?;
    let start = index.min(now.len());
    (start..now.len()).chain((0..start).rev()).find(|&place| is_same(old, &now[place]))
}

fn object_at<'a>(mut json: &'a mut Value, path: &[String]) -> Option<&'a mut Map<String, Value>> {
    for step in path {
        json = child_mut(json, step)?;
    }
    json.as_object_mut()
}
