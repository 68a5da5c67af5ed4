use super::Script;
use crate::sandbox::Sandbox;
use serde_json::json;

#[test]
fn a_whole_battle_is_played_by_codes() {
    let script = Script::on_narrows();
    let run = |line: &str| script.sandbox.output(line);
    run(&format!("duel join {} --record b.json", run("duel new narrows --record a.json")));
    script.alternate(|send, receive| {
        let mangled = run(send).to_lowercase().replace('-', "\n");
        run(&format!("{receive} {mangled}"));
    });
    script.assert_both_played_it();
}

#[test]
fn a_whole_battle_is_played_by_sound_files() {
    let script = Script::on_pond(6);
    let run = |line: &str| script.sandbox.output(line);
    run("duel new pond.json --record a.json --wav m.wav");
    run("duel join --wav m.wav --record b.json --map pond.json");
    let mut forms =
        ["", "--sample-rate 44100 --stereo", "--sturdy --sample-rate 22050"].iter().cycle();
    script.alternate(|send, receive| {
        run(&format!("{send} --wav m.wav {}", forms.next().unwrap()));
        run(&format!("{receive} --wav m.wav"));
    });
    script.assert_both_played_it();
}

#[test]
fn a_refusal_is_named_and_leaves_the_record_alone() {
    let Script { sandbox, .. } = Script::on_pond(2);
    let refused = |line: &str, why: &str| {
        let records = || ["a.json", "b.json"].map(|name| std::fs::read(sandbox.path(name)).ok());
        let before = records();
        let error = sandbox.error(line);
        assert!(error.contains(why) && records() == before, "{line}: {error}");
    };
    let invitation = sandbox.output("duel new pond.json --record a.json");
    refused(
        &format!("duel join {invitation} --record b.json"),
        "the map pond.json, so its file is needed too: give it with --map",
    );
    refused(&format!("duel join {invitation} --record b.json --map narrows"), "map differs");
    sandbox.output(&format!("duel join {invitation} --record b.json --map pond.json"));
    refused("duel send --record b.json", "inviter sends first");

    let code = sandbox.output("duel send --record a.json --orders 0.json");
    assert_eq!(sandbox.output("duel send --record a.json"), code);
    sandbox.write("other.json", r#"{"turns": [{"tern": {"steer": 1}}]}"#);
    refused("duel send --record a.json --orders other.json", "already fixed");
    refused(&format!("duel receive --record a.json {code}"), "is your own");
    refused(&format!("duel receive --record b.json {}", &code[2..]), "damaged");
    refused("duel receive --record b.json --listen 30", "microphone");
    sandbox.output(&format!("duel receive --record b.json {code}"));
    refused(&format!("duel receive --record b.json {code}"), "repeated");
    refused(&format!("duel join {invitation} --record b.json --map pond.json"), "already holds");
    refused("duel send --record r.json", "not a duel");
    sandbox.write("spent.json", r#"{"turns": [{"kite": {"fire": "spent"}}]}"#);
    refused("duel send --record b.json --orders spent.json", "the choices are");
    assert!(
        dead_reckoning::Match::open(sandbox.path("a.json")).is_err(),
        "the library cannot play on in its place"
    );
}

#[test]
fn a_duel_of_format_1_goes_on_with_the_same_codes() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", include_str!("../../fixtures/duel-1-inviter.json"));
    sandbox.write("b.json", include_str!("../../fixtures/duel-1-guest.json"));
    let code = include_str!("../../fixtures/duel-1-code.txt");
    assert_eq!(sandbox.output("duel send --record a.json"), code);
    sandbox.output(&format!("duel receive --record b.json {code}"));
    let turn = |record: &str, index: usize| sandbox.read_json(record)["turns"][index].clone();
    assert_eq!(turn("b.json", 0)["orders"], turn("a.json", 0)["orders"]);

    let foreseen = |team: &str| sandbox.report(&format!("predict b.json {team}"));
    assert_eq!(foreseen(""), foreseen("--as blue"), "it is seen from her own side");
    assert!(sandbox.error("predict b.json --as red").contains("seen only from that side"));

    sandbox.write("none.json", r#"{"turns": [{}]}"#);
    for (send, receiver) in
        [("b.json --orders none.json", "a.json"), ("a.json --orders none.json", "b.json")]
    {
        let code = sandbox.output(&format!("duel send --record {send}"));
        sandbox.output(&format!("duel receive --record {receiver} {code}"));
    }
    assert_eq!(turn("a.json", 1)["turn"], 2);
    assert_eq!(turn("b.json", 1), turn("a.json", 1), "both play on by today's rules");
}

#[test]
fn a_far_course_stays_with_its_owner_whose_preview_and_run_follow_it() {
    let sandbox = Sandbox::new();
    let pass = |from: &str, to: &str| {
        let code = sandbox.output(&format!("duel send --record {from}"));
        sandbox.output(&format!("duel receive --record {to} Your move: {code} (sent at 10:05)"))
    };
    let invitation = sandbox.output("duel new narrows --record a.json");
    sandbox.output(&format!("duel join {invitation} --record b.json"));
    let hold = json!({"hold_course": true});
    let plan = json!({"sail_to": [123.5, 234.5], "via": [[431.5, 301.5]], "load": "chain", "target": "kite"});
    let mut orders = json!({"tern": plan});
    for (name, ship) in sandbox.report("predict narrows")["turns"][0]["ships"].as_object().unwrap()
    {
        if ship["team"] == "blue" {
            orders[name] = hold.clone();
        }
    }
    sandbox.write("o.json", json!({"turns": [orders]}).to_string());
    let foreseen = sandbox.report("predict a.json --orders o.json");
    pass("a.json --orders o.json", "b.json");
    assert_eq!(sandbox.report("predict a.json"), foreseen, "her fixed orders are previewed");
    pass("b.json --orders o.json", "a.json");
    let shown = pass("a.json", "b.json");

    assert_eq!(sandbox.report("replay b.json --verify"), foreseen);
    assert!(
        shown.contains("tern's last orders: loaded with chain, guns on kite, steering"),
        "{shown}"
    );
    let has_plan =
        |record| ["123.5,234.5", "431.5,301.5"].map(|stop| sandbox.read(record).contains(stop));
    assert_eq!([has_plan("a.json"), has_plan("b.json")], [[true; 2], [false; 2]]);
    sandbox.output("run a.json --record own.json");
    assert_eq!(has_plan("own.json"), [true; 2]);
}

#[test]
fn a_duellist_is_briefed_and_may_resign() {
    let sandbox = Sandbox::new();
    let (invitation, told) = sandbox.expect(0, "duel new convoy --record a.json");
    assert!(told.contains("briefing: ") && told.contains("You command the red fleet."), "{told}");
    let told = sandbox.expect(0, &format!("duel join {invitation} --record b.json")).1;
    assert!(
        told.contains("The enemy has been told") && told.contains("You command the blue fleet."),
        "{told}"
    );

    let code = sandbox.output("duel resign --record b.json");
    assert_eq!(sandbox.output("duel send --record b.json"), code);
    assert!(
        sandbox.output(&format!("duel receive --record a.json {code}")).contains("has resigned")
    );
    for line in ["replay a.json --verify", "replay b.json", "run b.json", "predict a.json"] {
        assert_eq!(
            sandbox.report(line),
            json!({"format": 1, "turns": [], "winner": "red"}),
            "{line}"
        );
    }
    assert!(sandbox.error("duel resign --record a.json").contains("the match is over"));
}
