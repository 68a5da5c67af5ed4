//! The ids by which a map names its ships, its bodies and its shores.

use super::file::MapFile;
use super::orders::ShipOrderEntry;
use crate::text::names;
use std::collections::BTreeSet;

/// The ids by which a map names its shores.
pub const LAND: &str = "land";
pub const EDGE: &str = "edge";
const SHORES: [&str; 2] = [LAND, EDGE];

impl MapFile {
    /// Every id that is taken, as ids are compared.
    pub fn ids(&self) -> BTreeSet<String> {
        let ships = self.ships.iter().map(|ship| ship.id.as_str());
        let bodies = self.bodies.iter().map(|body| body.id.as_str());
        ships.chain(bodies).chain(SHORES).map(names::folded).collect()
    }

    /// Every place where the map names one of its ships or bodies.
    pub fn mentions_mut(&mut self) -> Vec<&mut String> {
        let mut ids = Vec::new();
        for ship in &mut self.ships {
            ids.extend(ship.orders.iter_mut().flat_map(ShipOrderEntry::ids_mut));
        }
        ids.extend(self.joints.iter_mut().flat_map(|joint| &mut joint.between));
        ids.extend(self.goal.as_mut().and_then(|goal| goal.ship.as_mut()));
        ids.extend(self.second_aim.as_mut().and_then(|aim| aim.ship.as_mut()));
        ids
    }

    /// `stem`, or that with a number, whichever nothing has yet.
    pub fn free_id(&self, stem: &str) -> String {
        free_id(stem, &self.ids())
    }
}

/// Whether a folded id is that of the land or of the edge.
pub fn is_shore(id: &str) -> bool {
    SHORES.contains(&id)
}

/// The id `like`, or else its stem with the first number that is not `taken`: `buoy-2`, say.
pub fn free_id(like: &str, taken: &BTreeSet<String>) -> String {
    let stem = match like.rsplit_once('-') {
        Some((stem, number)) if number.parse::<u32>().is_ok() => stem,
        _ => like,
    };
    let mut ids = std::iter::once(like.to_owned()).chain((2..).map(|n| format!("{stem}-{n}")));
    ids.find(|id| !taken.contains(&names::folded(id))).unwrap_or_default()
}
