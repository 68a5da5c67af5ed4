//! The orders beyond the helm, in files and through the library.

use crate::sandbox::Sandbox;
use dead_reckoning::{Load, Match, Orders, Sail};
use serde_json::{Value, json};

fn map() -> String {
    let ship = |id, team, class, position: [u16; 2]| json!({"id": id, "team": team, "class": class, "position": position, "heading_deg": 90});
    json!({
        "size": [900, 900], "wind": {"from_deg": 0, "speed": 8, "shifts": [{"turn": 2, "from_deg": 45}]},
        "ships": [
            ship("tern", "red", "frigate", [400, 400]), ship("etna", "red", "ketch", [400, 700]),
            ship("kite", "blue", "sloop", [400, 416]), ship("condor", "blue", "frigate", [680, 700]),
        ],
    })
    .to_string()
}

fn with_orders(first_turn: Value) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("m.json", map());
    sandbox.write("o.json", json!({"turns": [first_turn, {}, {}]}).to_string());
    sandbox
}

#[test]
fn a_file_and_the_library_give_the_same_choices_and_the_report_tells_of_them() {
    let sandbox = with_orders(json!({
        "tern": {"grapple": "Kite", "load": "GRAPE", "target": "kite"},
        "etna": {"mortar": [680, 700], "anchor": true, "sail": "battle"},
    }));
    let report = sandbox.report("run m.json --orders o.json --record r.json");
    assert_eq!(sandbox.report("predict m.json --orders o.json"), report);
    assert_eq!(sandbox.report("replay r.json --verify"), report);
    let turns = report["turns"].as_array().unwrap();
    let events = || turns.iter().flat_map(|turn| turn["events"].as_array().unwrap());
    for kind in ["anchor", "grapple", "boarding", "captured", "mortar", "shell"] {
        assert!(events().any(|event| event["kind"] == kind), "{kind}");
    }
    let prize = &turns[2]["ships"]["kite"];
    assert_eq!(prize["team"], "red");
    assert_eq!(prize["crew"].as_f64().unwrap().round(), 30.0);
    assert_eq!(turns[0]["wind"]["from_deg"], json!(0.0));
    assert_eq!(turns[1]["wind"]["from_deg"], json!(45.0));

    let orders = Orders::new()
        .grapple("tern", Some("kite"))
        .load("tern", Load::Grape)
        .target("tern", Some("kite"));
    let orders =
        orders.mortar("etna", [680.0, 700.0]).anchor("etna", true).sail("etna", Sail::Battle);
    let turn = Match::from_json(&map()).unwrap().advance(&orders).unwrap();
    assert_eq!(serde_json::to_value(turn).unwrap()["hash"], turns[0]["hash"]);
}

#[test]
fn an_order_that_she_cannot_carry_out_is_refused_with_its_place_and_cause() {
    for (order, cause) in [
        (json!({"grapple": "etna"}), "who is on her own side"),
        (json!({"target": "tern"}), "cannot target herself"),
        (json!({"target": "kit"}), "did you mean \"kite\""),
        (json!({"mortar": [1, 1]}), "has no mortar"),
        (json!({"load": "bar"}), "chain"),
    ] {
        let error = with_orders(json!({"tern": order})).error("run m.json --orders o.json");
        assert!(error.contains("o.json:1:") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_prize_is_forecast_with_the_shot_that_her_new_crew_loads() {
    let sandbox = Sandbox::new();
    let old: serde_json::Value =
        serde_json::from_str(include_str!("../fixtures/released-2-prize.json")).unwrap();
    let orders: Vec<_> =
        old["turns"].as_array().unwrap().iter().map(|turn| &turn["orders"]).collect();
    sandbox.write("m.json", old["map"].to_string());
    sandbox.write("o.json", serde_json::json!({"turns": orders}).to_string());
    sandbox.write(
        "next.json",
        r#"{"turns": [{"tern": {"hold_course": true}, "kite": {"hold_course": true}}]}"#,
    );
    sandbox.output("run m.json --orders o.json --record p.json");
    let [foreseen, played] = ["predict --as red", "run"].map(|command| {
        sandbox.report(&format!("{command} p.json --orders next.json --turns 2"))["turns"][1]["ships"].clone()
    });
    assert_eq!(foreseen, played);
    assert_eq!(played["gannet"]["hull"].as_f64().unwrap().round(), 73.0);
}
