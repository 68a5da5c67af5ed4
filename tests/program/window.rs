use crate::sandbox::{Sandbox, eventually};
use crate::xvfb::{Window, count_near};
use serde_json::{Value, json};

const RED: [u8; 3] = [0xe0, 0x4e, 0x26];
const WHITE: [u8; 3] = [0xff; 3];
const TERN: [f64; 2] = [470.0, 370.0];
const MARK: [f64; 2] = [560.0, 440.0];

#[test]
fn a_click_shows_the_path_and_p_sails_it() {
    let sandbox = Sandbox::new();
    let window = Window::open(sandbox.command("play cyclades --record r.json"));
    window.find("Play the turn");
    // The camera stays where a player has put it, so that places on screen stay put.
    window.keys("plus plus s");
    window.find("Frame the fight");
    let start = window.on_chart(TERN);
    let mark = window.on_chart(MARK);
    let before =
        window.see("the ship is drawn", |picture| count_near(picture, start, 30, RED) > 60);

    let foresee = |order: &Value| {
        sandbox.write("orders.json", json!({"turns": [{"tern": order}]}).to_string());
        let report = sandbox.report("predict cyclades --orders orders.json --as red");
        report["turns"][0]["ships"]["tern"].clone()
    };
    let place_of =
        |ship: &Value| window.on_chart(serde_json::from_value(ship["position"].clone()).unwrap());

    // The mark is drawn at once, and the path when its forecast is whole.
    let expected_end = place_of(&foresee(&json!({"sail_to": MARK})));
    window.click_at(mark);
    let planned = window.see("the mark and the path are drawn", |picture| {
        count_near(picture, mark, 8, WHITE) > 15 && count_near(picture, expected_end, 5, WHITE) > 3
    });
    window.input("key p");
    eventually("the record is written", || sandbox.path("r.json").exists().then_some(()));

    let record = sandbox.read_json("r.json");
    assert_eq!(record["turns"].as_array().unwrap().len(), 1);
    let order = &record["turns"][0]["orders"]["tern"];
    let clicked = window.on_chart(serde_json::from_value(order["sail_to"].clone()).unwrap());
    assert!((clicked[0] - mark[0]).hypot(clicked[1] - mark[1]) < 1.2, "{order}");
    let played = sandbox.report("replay r.json --verify");
    let tern = &played["turns"][0]["ships"]["tern"];
    assert_eq!(tern, &foresee(order));

    let end = place_of(tern);
    assert_eq!((count_near(&before, end, 5, WHITE), count_near(&before, end, 12, RED)), (0, 0));
    assert!(count_near(&planned, end, 5, WHITE) > 3, "the path ends where the ship did");
    window.see("the ship is at the path's end", |picture| {
        count_near(picture, end, 30, RED) > 60 && count_near(picture, start, 15, RED) == 0
    });
}

#[test]
fn a_save_that_fails_is_told_over_the_sea() {
    let sandbox = Sandbox::new();
    let window = Window::open(sandbox.command("play cyclades --record r.json"));
    window.find("Play the turn");
    sandbox.write("r.json/in-the-way", "");
    window.keys("p");
    window.find("Not saved");
}

/// The last match that was saved.
pub fn autosave(sandbox: &Sandbox) -> Option<Value> {
    let saves = sandbox
        .path("data/dead-reckoning/saves")
        .read_dir()
        .ok()?
        .flatten()
        .map(|entry| entry.path());
    let saves: Vec<_> = saves.filter(|path| path.extension() == Some("json".as_ref())).collect();
    assert!(saves.len() <= 1);
    Some(sandbox.read_json(saves.first()?.to_str()?))
}

fn turns_saved(sandbox: &Sandbox) -> usize {
    autosave(sandbox).map_or(0, |record| record["turns"].as_array().unwrap().len())
}

#[test]
fn the_keyboard_alone_goes_from_the_title_through_a_skirmish_to_its_end() {
    let sandbox = Sandbox::new();
    let ship = |id, team, class, y| json!({"id": id, "team": team, "class": class, "position": [300, y], "heading_deg": 90});
    let map = json!({"size": [600, 400], "classes": {"punt": {"from": "sloop", "strength": 20}},
                     "ships": [ship("tern", "red", "frigate", 180), ship("kite", "blue", "punt", 230)]});
    sandbox.write("pond.json", map.to_string());
    let window = Window::open(sandbox.command(""));
    window.choose("Skirmish");
    window.choose("Open a file");
    window.tab_to("Or type a path, and press Enter");
    window.input("type pond.json");
    window.keys("Return");
    window.find("Unnamed waters");
    // With odds, the enemy would have more than her punt.
    window.choose("Sealed orders");
    window.choose("Set sail");
    window.find("Play the turn");
    window.keys("Right Right Return p");
    let record = eventually("the turn is played", || autosave(&sandbox));
    assert!(record["turns"][0]["orders"]["tern"]["sail_to"].is_array());
    assert_eq!(record["turns"][0]["snapshot"]["tally"]["outcome"]["winner"], 0);
    window.find("Watch the replay");
}

#[test]
fn a_match_that_is_killed_in_mid_turn_is_continued_from_the_title_with_that_turn_played() {
    let sandbox = Sandbox::new();
    for (command, turn) in [("play cyclades", 1), ("", 2)] {
        let window = Window::open(sandbox.command(command));
        if command.is_empty() {
            window.choose("Continue");
        }
        window.find(&format!("Turn {turn}"));
        window.find("Play the turn");
        // The pause holds the turn before its end.
        window.keys("p Escape");
        window.find("Resume");
        eventually("the turn is saved", || (turns_saved(&sandbox) == turn).then_some(()));
    }
}

#[test]
fn the_mouse_alone_goes_from_the_title_through_the_first_lesson() {
    let sandbox = Sandbox::new();
    let window = Window::open(sandbox.command(""));
    window.click("Learn to sail");
    window.find("Play the turn");
    let lesson: Value =
        serde_json::from_str(include_str!("../../maps/lessons/casting-off.json")).unwrap();
    window.click_at(
        window.on_chart(serde_json::from_value(lesson["goal"]["center"].clone()).unwrap()),
    );
    for turn in 1.. {
        window.click("Play the turn");
        eventually("the turn is saved", || (turns_saved(&sandbox) == turn).then_some(()));
        let record = autosave(&sandbox).unwrap();
        if record["turns"][turn - 1]["snapshot"]["tally"]["outcome"].is_object() {
            break;
        }
    }
    window.find("Handsomely done.");
    assert_eq!(
        sandbox.read_json("data/dead-reckoning/progress.json")["stars"],
        json!({"casting-off": 3})
    );
}

#[test]
fn damaged_settings_are_kept_and_told_of_and_new_ones_persist() {
    let sandbox = Sandbox::new();
    let settings = "config/dead-reckoning/settings.json";
    sandbox.write(settings, "{\"volume\": loud");
    let window = Window::open(sandbox.command(""));
    window.find("kept as settings.damaged-1.json");
    window.click("Carry on");
    window.await_gone("Carry on");
    window.click("Settings");
    window.find("Volume: 70%");
    window.keys("Left");
    assert_eq!(sandbox.read("config/dead-reckoning/settings.damaged-1.json"), "{\"volume\": loud");
    eventually("the volume is stored", || sandbox.path(settings).exists().then_some(()));
    assert_eq!(sandbox.read_json(settings)["volume"], 65);
}

#[test]
fn the_files_of_the_first_release_open_replay_and_go_on() {
    let sandbox = Sandbox::new();
    let save = "data/dead-reckoning/saves/old.json";
    sandbox.write(save, include_str!("../fixtures/released-1-powder-trail.json"));
    sandbox.write(
        "data/dead-reckoning/progress.json",
        include_str!("../fixtures/released-1-progress.json"),
    );
    sandbox.write(
        "config/dead-reckoning/settings.json",
        include_str!("../fixtures/released-1-settings.json"),
    );
    let old = sandbox.read_json(save)["turns"].as_array().unwrap().clone();
    let window = Window::open(sandbox.command(""));
    window.click("Replays");
    window.click("Watch");
    window.find(&format!("Turn 2 of {}", old.len()));
    window.click("Leave");
    window.click("Continue");
    window.click("Play the turn");
    eventually("the turn is saved", || (turns_saved(&sandbox) > old.len()).then_some(()));
    let hashes =
        |turns: &[Value]| turns.iter().map(|turn| turn["hash"].clone()).collect::<Vec<_>>();
    assert!(
        hashes(sandbox.read_json(save)["turns"].as_array().unwrap()).starts_with(&hashes(&old))
    );
}

#[test]
fn with_no_graphics_driver_it_says_so_and_fails() {
    let sandbox = Sandbox::new();
    let (_server, display) = crate::xvfb::start_server();
    let mut game = sandbox.command("");
    // With no terminal it is said in a box too. A real one would wait to be closed.
    sandbox.write("bin/zenity", "#!/bin/sh\necho \"$@\" >box\n");
    let may_run = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    std::fs::set_permissions(sandbox.path("bin/zenity"), may_run).unwrap();
    game.env("PATH", sandbox.path("bin"));
    let output = game.env("DISPLAY", display).env("VK_ICD_FILENAMES", "none").output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && error.contains("has Vulkan"), "{error}");
    assert!(sandbox.read("box").contains("has Vulkan"));
}

#[test]
fn the_window_opens_at_the_size_that_it_was_left_at() {
    let sandbox = Sandbox::new();
    let settings = "config/dead-reckoning/settings.json";
    let window = Window::open(sandbox.command(""));
    let before = window.find("Quit");
    window.input("search --name Reckoning windowsize 1000 640");
    let quit = eventually("the page is laid out again", || {
        let at = window.find("Quit");
        (at != before).then_some(at)
    });
    window.click_at(quit);
    eventually("the size is stored", || sandbox.path(settings).exists().then_some(()));
    assert_eq!(sandbox.read_json(settings)["window"], json!([1000, 640]));
    assert_eq!(Window::open(sandbox.command("")).find("Quit"), quit);
}
