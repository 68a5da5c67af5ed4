//! Two real processes play a battle over each carrier.

mod codes;
mod network;
#[cfg(all(target_os = "linux", feature = "sound"))]
mod speakers;
#[cfg(target_os = "linux")]
mod window;

use crate::sandbox::Sandbox;
use serde_json::{Value, json};

/// A whole battle as `run` plays it. The inviter's record is `a.json`, and the guest's `b.json`.
struct Script {
    sandbox: Sandbox,
    hashes: Vec<Value>,
}

impl Script {
    /// Captains find the orders. They go in `all.json`, and each turn's in `0.json`, `1.json` and so on.
    fn new(sandbox: Sandbox, map: &str) -> Self {
        sandbox.output(&format!(
            "run {map} --ai red=normal --ai blue=easy --turns 60 --record r.json"
        ));
        let record = sandbox.read_json("r.json");
        let orders: Vec<_> =
            record["turns"].as_array().unwrap().iter().map(|turn| &turn["orders"]).collect();
        sandbox.write("all.json", json!({"turns": orders}).to_string());
        for (turn, orders) in orders.iter().enumerate() {
            sandbox.write(&format!("{turn}.json"), json!({"turns": [orders]}).to_string());
        }
        let report = sandbox.report(&format!("run {map} --orders all.json --no-paths"));
        assert!(report["winner"].is_string());
        Self { hashes: hashes(&report), sandbox }
    }

    fn on_narrows() -> Self {
        Self::new(Sandbox::new(), "narrows")
    }

    /// A battle on the custom map `pond.json`, which is decided after so many turns.
    fn on_pond(turns: u32) -> Self {
        let sandbox = Sandbox::new();
        let ship = |id, team, y| json!({"id": id, "team": team, "class": "brig", "position": [300, y], "heading_deg": 90});
        let ships = [ship("tern", "red", 150), ship("kite", "blue", 260)];
        sandbox.write(
            "pond.json",
            json!({"size": [700, 400], "turn_limit": turns, "ships": ships}).to_string(),
        );
        Self::new(sandbox, "pond.json")
    }

    /// Calls `pass` with the arguments of each `duel send` and of its `duel receive`.
    fn alternate(&self, mut pass: impl FnMut(&str, &str)) {
        for turn in 0..self.hashes.len() {
            for (from, to) in [("a", "b"), ("b", "a")] {
                pass(
                    &format!("duel send --record {from}.json --orders {turn}.json"),
                    &format!("duel receive --record {to}.json"),
                );
            }
        }
        pass("duel send --record a.json", "duel receive --record b.json");
    }

    fn assert_both_played_it(&self) {
        for record in ["a.json", "b.json"] {
            assert_eq!(
                hashes(&self.sandbox.report(&format!("replay {record} --verify --no-paths"))),
                self.hashes,
                "{record}"
            );
        }
    }
}

fn hashes(report: &Value) -> Vec<Value> {
    report["turns"].as_array().unwrap().iter().map(|turn| turn["hash"].clone()).collect()
}
