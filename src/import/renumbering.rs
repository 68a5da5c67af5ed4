//! A swap, a crop or land that is left out moves the entries of a map's lists. This traces each
//! back, so that its problems are shown where it was written.

use crate::map::{Island, MapFile};
use crate::text::ValidationError;
use std::collections::BTreeMap;

/// What each entry of a map's lists is known by, whatever its index.
pub struct EntryKeys {
    ships: Vec<String>,
    bodies: Vec<String>,
    joints: Vec<[String; 2]>,
    /// An island has no id, so it is known by the bits of its outline.
    islands: Vec<Vec<[u32; 2]>>,
}

impl EntryKeys {
    pub fn of(map: &MapFile) -> Self {
        let outline_bits = |island: &Island| {
            island.outline.iter().map(|corner| corner.to_array().map(f32::to_bits)).collect()
        };
        Self {
            ships: map.ships.iter().map(|ship| ship.id.clone()).collect(),
            bodies: map.bodies.iter().map(|body| body.id.clone()).collect(),
            joints: map.joints.iter().map(|joint| joint.between.clone()).collect(),
            islands: map.islands.iter().map(outline_bits).collect(),
        }
    }
}

/// For each list that has changed, the index at which each of its entries was written, if that is known.
#[derive(Default)]
pub struct Renumbering(BTreeMap<&'static str, Vec<Option<usize>>>);

impl Renumbering {
    pub fn between(written: &EntryKeys, now: &EntryKeys) -> Self {
        let mut renumbering = Self::default();
        renumbering.add_list("ships", &written.ships, &now.ships);
        renumbering.add_list("bodies", &written.bodies, &now.bodies);
        renumbering.add_list("joints", &written.joints, &now.joints);
        renumbering.add_list("islands", &written.islands, &now.islands);
        renumbering
    }

    fn add_list<Key: Ord>(&mut self, list: &'static str, written: &[Key], now: &[Key]) {
        if written == now {
            return;
        }
        let mut indices = BTreeMap::new();
        for (index, key) in written.iter().enumerate() {
            // Entries that share a key cannot be told apart.
            let is_shared = indices.contains_key(key);
            indices.insert(key, if is_shared { None } else { Some(index) });
        }
        self.0.insert(list, now.iter().map(|key| indices.get(key).copied().flatten()).collect());
    }

    /// The same problems, with paths into the map as it was written. A problem of an entry that
    /// cannot be traced, such as an island that was cut anew, becomes one of the whole map.
    pub fn as_written(&self, error: &ValidationError) -> ValidationError {
        let mut error = error.clone();
        for problem in error.problems_mut() {
            if let [list, step, ..] = &problem.path[..]
                && let Some(indices) = self.0.get(list.as_str())
                && let Ok(index) = step.parse::<usize>()
            {
                match indices.get(index).copied().flatten() {
                    Some(written) => problem.path[1] = written.to_string(),
                    None => problem.path.clear(),
                }
            }
        }
        error
    }
}
