//! Files that were written with simulation 2 open and go on.

use crate::sandbox::Sandbox;
use serde_json::Value;
use std::path::Path;

fn copy_fixture(sandbox: &Sandbox, name: &str, to: &str) {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    sandbox.write(to, std::fs::read(fixtures.join(format!("released-2-{name}.json"))).unwrap());
}

fn with_voyage() -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["voyage", "voyage.battle-1", "voyage.battle-2", "voyage.battle-3"] {
        copy_fixture(&sandbox, &format!("voyage/{name}"), &format!("{name}.json"));
    }
    sandbox
}

fn turns(sandbox: &Sandbox, record: &str) -> Vec<Value> {
    sandbox.read_json(record)["turns"].as_array().unwrap().clone()
}

#[test]
fn a_battle_goes_on() {
    let sandbox = Sandbox::new();
    copy_fixture(&sandbox, "six-a-side", "r.json");
    let before = turns(&sandbox, "r.json");
    sandbox.output("run r.json --record r.json");
    assert_eq!(turns(&sandbox, "r.json").split_last().unwrap().1, before);
}

#[test]
fn a_voyage_goes_on_from_port() {
    let sandbox = with_voyage();
    let before = sandbox.read("voyage.battle-3.json");
    let report = sandbox.report("campaign --seed 52218 --ai easy --battles 1 --save voyage.json");
    assert_eq!(
        report["battles"][3]["hash"],
        turns(&sandbox, "voyage.battle-4.json").pop().unwrap()["hash"]
    );
    assert_eq!(sandbox.read("voyage.battle-3.json"), before);
}

#[test]
fn a_voyage_goes_on_from_the_battle_that_it_had_under_way() {
    let sandbox = Sandbox::new();
    for name in ["voyage", "voyage.battle-1"] {
        copy_fixture(&sandbox, &format!("in-battle/{name}"), &format!("{name}.json"));
    }
    let before = turns(&sandbox, "voyage.battle-1.json");
    let report = sandbox.report("campaign --seed 1 --ai easy --battles 1 --save voyage.json");
    let after = turns(&sandbox, "voyage.battle-1.json");
    assert!(!before.is_empty() && after.len() > before.len() && after.starts_with(&before));
    assert_eq!(report["battles"][0]["hash"], after.last().unwrap()["hash"]);
}

#[test]
fn a_duel_goes_on_and_a_course_that_was_sent_whole_is_shown_whole() {
    let sandbox = Sandbox::new();
    copy_fixture(&sandbox, "duel-inviter", "a.json");
    copy_fixture(&sandbox, "duel-guest", "b.json");
    let pass = |from: &str, to: &str| {
        let code = sandbox.output(&format!("duel send --record {from}"));
        sandbox.output(&format!("duel receive --record {to} {code}"))
    };
    pass("b.json", "a.json");
    let shown = pass("a.json", "b.json");
    assert!(shown.contains("making for (420, 300), then making for (300, 150)"), "{shown}");
    pass("b.json", "a.json");
    pass("a.json", "b.json");
    assert_eq!(turns(&sandbox, "a.json").len(), 3);
    assert_eq!(turns(&sandbox, "a.json"), turns(&sandbox, "b.json"));
}

#[test]
fn two_who_had_joined_one_duel_do_not_share_its_seat() {
    let sandbox = Sandbox::new();
    copy_fixture(&sandbox, "duel-inviter", "a.json");
    for record in ["b.json", "c.json"] {
        copy_fixture(&sandbox, "duel-guest", record);
    }
    let host = "duel host --listen 127.0.0.1:0 --record a.json";
    let (_host, address) = sandbox.start_until(host, "listening: ");
    sandbox.output(&format!("duel connect {address} --record b.json --turns 2"));
    let error = sandbox.error(&format!("duel connect {address} --record c.json"));
    assert!(error.contains("the seat is taken"), "{error}");
}

#[cfg(target_os = "linux")]
#[test]
fn the_window_opens_the_voyage_with_the_stars_and_settings() {
    let sandbox = with_voyage();
    copy_fixture(&sandbox, "progress", "data/dead-reckoning/progress.json");
    copy_fixture(&sandbox, "settings", "config/dead-reckoning/settings.json");
    let window = crate::xvfb::Window::open(sandbox.command("play voyage.json"));
    for label in ["Choose the next battle", "Set sail", "Play the turn"] {
        window.click(label);
    }
    window.find("Turn 2");
    assert_eq!(turns(&sandbox, "voyage.battle-4.json").len(), 1);
}
