//! Frozen positions from the middle of battles, so that the benchmark does not move when the
//! captains, the maps or the rules' numbers do.

use super::scene::Scene;
use crate::files;
use crate::map::MapFile;
use crate::record::FixedEntry;
use crate::rules::Rules;
use crate::scenario::compile;
use crate::sim::{OrdersEntry, Snapshot, Stage};
use serde::Deserialize;
use std::path::Path;

/// A file of `benches/positions/`.
#[derive(Deserialize)]
struct PositionsFile {
    map: MapFile,
    rules: Rules,
    positions: Vec<Position>,
}

#[derive(Deserialize)]
struct Position {
    snapshot: Snapshot,
    /// Everyone's orders for the coming turn.
    orders: OrdersEntry,
    /// The second team's open orders, in the battles in which it had them.
    fixed: FixedEntry,
    /// For each ship, a point far along the way that she went in that turn.
    marks: Vec<[f32; 2]>,
}

/// The positions on one map, by its name.
pub fn frozen_positions(map: &str) -> Vec<Scene> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/positions");
    let source = files::read(&folder.join(format!("{map}.json"))).expect("a frozen map");
    let file: PositionsFile = serde_json::from_str(&source.text).expect("frozen positions");
    let stage = Stage::new(compile(file.map, file.rules).expect("a valid map"));
    let mut scenes = Vec::new();
    for Position { mut snapshot, orders, fixed, marks } in file.positions {
        snapshot.open = fixed.resolve(&snapshot, &stage.scenario).expect("valid open orders");
        let orders = orders.resolve(&stage.scenario).expect("valid orders");
        scenes.push(Scene { stage: stage.clone(), snapshot, orders, marks });
    }
    scenes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::Thing;
    use crate::sim::{EventKind, Turn};

    #[test]
    fn the_positions_on_each_map_play_with_shot_rams_grapples_and_anchors() {
        for map in ["narrows", "harbour", "ice-gate", "hebrides", "sydney"] {
            let mut happened = Vec::new();
            for scene in frozen_positions(map) {
                let (_, events) =
                    Turn::begin(&scene.stage, &scene.snapshot, &scene.orders).finish();
                happened.extend(events.iter().map(|event| event.what));
            }
            let has = |is_it: fn(&EventKind) -> bool| happened.iter().any(is_it);
            let is_ram = |what: &EventKind| {
                matches!(what, EventKind::Collision { between: [_, Thing::Ship(_)], .. })
            };
            assert!(has(is_ram), "{map}");
            assert!(has(|what| matches!(what, EventKind::Hit { .. })), "{map}");
            assert!(has(|what| matches!(what, EventKind::Grapple { .. })), "{map}");
            assert!(has(|what| matches!(what, EventKind::Anchor { .. })), "{map}");
        }
    }
}
