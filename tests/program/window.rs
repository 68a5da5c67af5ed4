use crate::sandbox::Sandbox;
use crate::xvfb::{Window, count_near, eventually};
use serde_json::{Value, json};

const RED: [u8; 3] = [0xe0, 0x4e, 0x26];
const GOLD: [u8; 3] = [0xff, 0xd2, 0x4a];
/// Where the first ship is on screen when a match opens, and pixels to a metre.
const MIDDLE: [f64; 2] = [514.0, 332.0];
const ZOOM: f64 = 2.0;
const TERN: [f64; 2] = [400.0, 380.0];

fn on_screen(point: &Value) -> [f64; 2] {
    [0, 1].map(|axis| MIDDLE[axis] + (point[axis].as_f64().unwrap() - TERN[axis]) * ZOOM)
}

#[test]
fn a_click_shows_the_path_and_p_sails_it() {
    let sandbox = Sandbox::new();
    let window = Window::open(sandbox.command("play cyclades --record r.json"));
    let before =
        window.see("the ship is drawn", |picture| count_near(picture, MIDDLE, 30, RED) > 60);

    // F stops the camera following, so that places on screen stay put.
    window.input("key f mousemove 714 432 click 1");
    let planned = window
        .see("the mark is drawn", |picture| count_near(picture, [714.0, 432.0], 8, GOLD) > 15);
    window.input("key p");
    eventually("the record is written", || sandbox.path("r.json").exists().then_some(()));

    let record = sandbox.read_json("r.json");
    assert_eq!(record["turns"].as_array().unwrap().len(), 1);
    let order = &record["turns"][0]["orders"]["tern"];
    assert_eq!(order, &json!({"sail_to": [500.0, 430.0]}));
    sandbox.write("orders.json", json!({"turns": [{"tern": order}]}).to_string());
    let foreseen = sandbox.report("predict cyclades --orders orders.json --as red");
    let played = sandbox.report("replay r.json --verify");
    let tern = &played["turns"][0]["ships"]["tern"];
    assert_eq!(tern, &foreseen["turns"][0]["ships"]["tern"]);

    let end = on_screen(&tern["position"]);
    assert_eq!((count_near(&before, end, 5, GOLD), count_near(&before, end, 12, RED)), (0, 0));
    assert!(count_near(&planned, end, 5, GOLD) > 3, "the path ends where the ship did");
    window.see("the ship is at the path's end", |picture| {
        count_near(picture, end, 30, RED) > 60 && count_near(picture, MIDDLE, 15, RED) == 0
    });
}

#[test]
fn a_killed_match_is_resumed_from_its_autosave() {
    let sandbox = Sandbox::new();
    let turns_saved = || {
        let saves = sandbox
            .path("data/dead-reckoning/saves")
            .read_dir()
            .ok()?
            .flatten()
            .map(|entry| entry.path());
        let saves: Vec<_> = saves.filter(|path| path.extension().is_some()).collect();
        assert!(saves.len() <= 1);
        Some(sandbox.read_json(saves.first()?.to_str()?)["turns"].as_array()?.len())
    };
    for (command, turns) in [("play cyclades", 1), ("", 2)] {
        let window = Window::open(sandbox.command(command));
        window.see("the ship is drawn", |picture| count_near(picture, MIDDLE, 30, RED) > 60);
        window.input("key p");
        eventually("the turn is saved", || (turns_saved() == Some(turns)).then_some(()));
    }
}
