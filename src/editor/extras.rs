//! Keys of a map's file that the game does not read, which saving puts back where they were.

use crate::map::{MapFile, Shift};
use crate::text::json::Node;
use crate::text::names;
use serde_json::Value;
use std::collections::BTreeSet;
use std::sync::Arc;

#[derive(Clone)]
pub struct Extras {
    /// The map as it was read.
    original: Arc<MapFile>,
    keys: Vec<Extra>,
}

#[derive(Clone)]
struct Extra {
    /// The keys and indices that lead to its object.
    path: Vec<String>,
    key: String,
    value: Value,
}

impl Extras {
    pub fn none(original: Arc<MapFile>) -> Self {
        Self { original, keys: Vec::new() }
    }

    pub fn of(file: Node<'_>, original: Arc<MapFile>) -> Self {
        let mut extras = Self::none(original);
        extras.gather(file, &[], &file.unread_keys::<MapFile>());
        extras
    }

    /// Adds, replaces or removes a key of the outermost object.
    pub fn set(&mut self, key: &str, value: Option<Value>) {
        self.keys.retain(|extra| !(extra.path.is_empty() && extra.key == key));
        self.keys.extend(value.map(|value| Extra { path: Vec::new(), key: key.to_owned(), value }));
    }

    /// The map as a file, and the keys that have no place in it any more.
    pub fn write(&self, map: &MapFile) -> (String, Vec<String>) {
        let text = map.to_json();
        if self.keys.is_empty() {
            return (text, Vec::new());
        }
        // By way of its text, a number keeps its short spelling.
        let mut json: Value = serde_json::from_str(&text).expect("a map is written as JSON");
        let mut lost = Vec::new();
        for Extra { path, key, value } in &self.keys {
            let path = self.follow(path, map);
            let place = path
                .and_then(|path| path.iter().try_fold(&mut json, |json, step| child(json, step)));
            match place.and_then(Value::as_object_mut) {
                Some(object) => _ = object.insert(key.clone(), value.clone()),
                None => lost.push(key.clone()),
            }
        }
        (MapFile::lay_out(&json.to_string()), lost)
    }

    fn gather(&mut self, node: Node<'_>, path: &[String], unread: &BTreeSet<usize>) {
        if unread.range(node.offset..node.offset + node.text.len()).next().is_none() {
            return;
        }
        let further = |step: String| [path, &[step]].concat();
        if node.is_list() {
            let items = node.items().enumerate();
            return items
                .for_each(|(index, item)| self.gather(item, &further(index.to_string()), unread));
        }
        for (key, value) in node.entries() {
            if unread.contains(&key.offset) {
                let value = serde_json::from_str(value.text).unwrap_or_default();
                self.keys.push(Extra { path: path.to_vec(), key: key.string(), value });
            } else {
                self.gather(value, &further(key.string()), unread);
            }
        }
    }

    /// The path to the same object in the map as it is now.
    fn follow(&self, path: &[String], now: &MapFile) -> Option<Vec<String>> {
        let (was, mut path) = (&*self.original, path.to_vec());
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
    let (old, start) = (was.get(index)?, index.min(now.len()));
    (start..now.len()).chain((0..start).rev()).find(|&place| is_same(old, &now[place]))
}

fn child<'a>(json: &'a mut Value, step: &str) -> Option<&'a mut Value> {
    match json {
        Value::Array(items) => items.get_mut(step.parse::<usize>().ok()?),
        Value::Object(entries) => {
            entries.iter_mut().find(|(key, _)| names::same_key(key, step)).map(|(_, value)| value)
        }
        _ => None,
    }
}
