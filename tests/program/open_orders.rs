//! Open orders, from the command line and the library.

use crate::sandbox::Sandbox;
use dead_reckoning::{Level, Match, Orders};
use serde_json::json;

#[test]
fn a_teams_two_predicted_turns_are_those_that_run_then_plays() {
    let sandbox = Sandbox::new();
    sandbox
        .output("run narrows --ai red=easy --ai blue=easy --open blue --turns 3 --record r.json");
    let turns = json!([{"tern": {"steer": 40, "drop_keg": true}}, {"gannet": {"load": "chain"}}]);
    sandbox.write("o.json", json!({"turns": turns}).to_string());
    let foreseen = sandbox.report("predict r.json --as red --orders o.json --ring tern");
    let played = sandbox.report("run r.json --orders o.json");
    for turn in 0..2 {
        for key in ["ships", "shots", "events"] {
            assert!(!played["turns"][turn][key].is_null(), "{key}");
            assert_eq!(foreseen["turns"][turn][key], played["turns"][turn][key], "{key}");
        }
    }
    let spokes = foreseen["ring"]["tern"].as_array().unwrap();
    assert!(spokes.iter().any(|spoke| spoke["taken"].as_f64() > Some(0.0)));
    assert!(spokes.iter().all(|spoke| spoke["worst_taken"] == spoke["taken"]));
}

#[test]
fn a_record_goes_on_with_its_open_captain_and_her_seed() {
    let sandbox = Sandbox::new();
    let opening = "run narrows --ai blue=easy --open blue --seed 9";
    sandbox.output(&format!("{opening} --turns 0 --record r.json"));
    assert_eq!(sandbox.read_json("r.json")["start_fixed"]["blue"].as_array().unwrap().len(), 2);
    for _ in 0..2 {
        sandbox.output("run r.json --turns 2 --record r.json");
    }
    sandbox.output(&format!("{opening} --turns 4 --record whole.json"));
    assert_eq!(sandbox.read("r.json"), sandbox.read("whole.json"));
    assert!(!sandbox.path("r.kept-1.json").exists());
}

#[test]
fn a_team_needs_a_captain_to_have_open_orders() {
    let error = Sandbox::new().error("run narrows --open blue");
    assert!(error.contains("add --ai blue=normal"), "{error}");
}

#[test]
fn the_library_shows_open_orders_and_foresees_with_them() {
    let mut game = Match::open("narrows").unwrap();
    assert_eq!(game.fixed_orders("blue").unwrap(), []);
    game.add_open_captain("blue", Level::Easy, 3).unwrap();
    let fixed = game.fixed_orders("blue").unwrap();
    let ours = Orders::new().steer("tern", 10.0);
    let foreseen = game.predict_as("red", &ours).unwrap();
    let sealed = Match::open("narrows").unwrap().advance(&ours.clone().and(fixed[0].clone()));
    assert_eq!(foreseen, game.advance(&ours).unwrap());
    assert_eq!(foreseen, sealed.unwrap());
    assert_eq!(game.fixed_orders("blue").unwrap()[0], fixed[1]);
}

#[test]
fn orders_for_a_ship_whose_captain_has_fixed_others_get_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("o.json", json!({"turns": [{"kite": {"steer": 40}}]}).to_string());
    let (_, warnings) = sandbox.expect(0, "run narrows --ai blue=easy --open blue --orders o.json");
    assert!(warnings.contains("\"kite\" are passed over"), "{warnings}");
}
