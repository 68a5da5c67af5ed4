//! Files that were written with simulation 3 open whole, and go on.

use crate::sandbox::Sandbox;
use serde_json::{Value, json};
use std::path::Path;

/// A sandbox with these fixtures, each of which must open with no word about a key that is unread.
fn with_fixtures(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/simulation-3");
    for name in names {
        sandbox.write(name, std::fs::read(fixtures.join(name)).unwrap());
    }
    for name in names.iter().filter(|name| **name != "orders.json") {
        let (_, said) = sandbox.expect(0, &format!("check {name}"));
        assert!(!said.contains("warning"), "{said}");
    }
    sandbox
}

fn turns(record: &Value) -> &[Value] {
    record["turns"].as_array().unwrap()
}

#[test]
fn the_map_and_its_orders_are_read_as_they_were_recorded() {
    let sandbox = with_fixtures(&["map.json", "orders.json", "open-orders.json"]);
    sandbox.output("run map.json --orders orders.json --turns 2 --record r.json");
    let [played, frozen] = ["r.json", "open-orders.json"].map(|name| sandbox.read_json(name));
    assert_eq!((&played["map"], turns(&played).len()), (&frozen["map"], 2));
    for (played, frozen) in turns(&played).iter().zip(turns(&frozen)) {
        for ship in ["tern", "kite"] {
            assert!(frozen["orders"][ship].is_object());
            assert_eq!(played["orders"][ship], frozen["orders"][ship]);
        }
    }
}

#[test]
fn a_battle_with_open_orders_goes_on_with_what_was_fixed() {
    let sandbox = with_fixtures(&["open-orders.json"]);
    sandbox.output("replay open-orders.json --verify");
    let before = sandbox.read_json("open-orders.json");
    let foreseen = sandbox.report("predict open-orders.json --as red");
    let played = sandbox.report("run open-orders.json --record open-orders.json");
    assert_eq!(foreseen["turns"][0]["ships"], played["turns"][0]["ships"]);
    let after = sandbox.read_json("open-orders.json");
    assert_eq!(turns(&after).split_last().unwrap().1, turns(&before));
    for key in ["crew", "start_fixed", "hinted"] {
        assert!(!before[key].is_null(), "{key}");
        assert_eq!(after[key], before[key]);
    }
}

#[test]
fn a_duel_goes_on_from_the_middle_of_a_turn_with_its_secret_waypoints() {
    let sandbox = with_fixtures(&["duel-inviter.json", "duel-guest.json", "duel-resigned.json"]);
    let pass = |from: &str, to: &str| {
        let code = sandbox.output(&format!("duel send --record duel-{from}.json"));
        sandbox.output(&format!("duel receive --record duel-{to}.json {code}"));
    };
    for _ in 0..2 {
        pass("inviter", "guest");
        pass("guest", "inviter");
    }
    let [inviter, guest] = ["duel-inviter.json", "duel-guest.json"].map(|it| sandbox.read_json(it));
    assert!(turns(&guest).len() >= 3 && turns(&inviter).starts_with(turns(&guest)));
    assert!(inviter["duel"]["later_stops"].to_string().contains("[300.0,100.0]"));
    assert!(sandbox.output("replay duel-resigned.json").contains("resigned"));
}

#[test]
fn a_voyage_goes_on_with_the_battle_that_it_has_fought() {
    let sandbox = with_fixtures(&["voyage/voyage.json", "voyage/voyage.battle-1.json"]);
    let first = sandbox.read_json("voyage/voyage.battle-1.json");
    let report =
        sandbox.report("campaign --seed 3 --ai easy --battles 1 --save voyage/voyage.json");
    assert_eq!(report["battles"][0]["hash"], turns(&first).last().unwrap()["hash"]);
    let second = sandbox.read_json("voyage/voyage.battle-2.json");
    assert_ne!(second["voyage_tag"], json!(null));
    assert_eq!(report["battles"][1]["hash"], turns(&second).last().unwrap()["hash"]);
}
