use crate::sandbox::{Sandbox, eventually};
use crate::xvfb::{Window, count_near};
use serde_json::{Value, json};

const RED: [u8; 3] = [0xe0, 0x4e, 0x26];
const BRASS: [u8; 3] = [0xd4, 0xa8, 0x42];
const PAPER: [u8; 3] = [0xfd, 0xf7, 0xe4];
const GOLD: [u8; 3] = [0xff, 0xd2, 0x4a];
/// Where the first ship is on screen when a match opens, and pixels to a metre.
const MIDDLE: [f64; 2] = [508.0, 331.0];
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
    window.input("key f mousemove 708 431 click 1");
    let planned = window
        .see("the mark is drawn", |picture| count_near(picture, [708.0, 431.0], 8, GOLD) > 15);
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

/// The last match that was saved.
pub fn autosave(sandbox: &Sandbox) -> Option<Value> {
    let saves = sandbox
        .path("data/dead-reckoning/saves")
        .read_dir()
        .ok()?
        .flatten()
        .map(|entry| entry.path());
    let saves: Vec<_> = saves.filter(|path| path.extension().is_some()).collect();
    assert!(saves.len() <= 1);
    Some(sandbox.read_json(saves.first()?.to_str()?))
}

fn turns_saved(sandbox: &Sandbox) -> usize {
    autosave(sandbox).map_or(0, |record| record["turns"].as_array().unwrap().len())
}

/// Waits for a brass plate, which stands for whichever screen has one there.
pub fn see_plate(window: &Window, what: &str, at: [f64; 2]) {
    window.see(what, |picture| count_near(picture, at, 8, BRASS) > 100);
}

pub fn see_title(window: &Window) {
    see_plate(window, "the title is shown", [120.0, 342.0]);
}

/// The plate is only whole and brass to its end while orders are awaited.
pub fn see_planning(window: &Window) {
    see_plate(window, "orders are awaited", [1244.0, 656.0]);
}

#[test]
fn a_killed_match_is_continued_from_the_title() {
    let sandbox = Sandbox::new();
    for (command, turns) in [("play cyclades", 1), ("", 2)] {
        let window = Window::open(sandbox.command(command));
        if command.is_empty() {
            see_title(&window);
            window.input("key Return");
        }
        see_planning(&window);
        window.input("key p");
        eventually("the turn is saved", || (turns_saved(&sandbox) == turns).then_some(()));
    }
}

#[test]
fn the_mouse_alone_goes_from_the_title_through_the_first_lesson() {
    let sandbox = Sandbox::new();
    let window = Window::open(sandbox.command(""));
    see_title(&window);
    window.input("mousemove 230 342 click 1");
    see_planning(&window);
    window.input("mousemove 648 311 click 1");
    let won = || sandbox.path("data/dead-reckoning/progress.json").exists();
    for turns in 1..=3 {
        see_planning(&window);
        window.input("mousemove 1100 656 click 1 mousemove 1100 500");
        eventually("the turn is played", || (turns_saved(&sandbox) == turns).then_some(()));
    }
    eventually("the stars are kept", || won().then_some(()));
    assert_eq!(
        sandbox.read_json("data/dead-reckoning/progress.json")["stars"],
        json!({"casting-off": 3})
    );
    window.see("three gold stars are shown", |picture| {
        [830.0, 878.0, 927.0].iter().all(|&x| count_near(picture, [x, 296.0], 6, GOLD) > 100)
    });
}

#[test]
fn the_keyboard_alone_goes_from_the_title_through_a_skirmish_to_its_end() {
    let sandbox = Sandbox::new();
    let ship = |id, team, class, y| json!({"id": id, "team": team, "class": class, "position": [300, y], "heading_deg": 90});
    let map = json!({"size": [600, 400], "classes": {"punt": {"from": "sloop", "strength": 20}},
                     "ships": [ship("tern", "red", "frigate", 180), ship("kite", "blue", "punt", 230)]});
    sandbox.write("pond.json", map.to_string());
    let window = Window::open(sandbox.command(""));
    see_title(&window);
    window.keys("Tab Tab Return");
    see_plate(&window, "the skirmish page is shown", [920.0, 658.0]);
    // Back past the opponent, both fleets and the plates under the maps.
    window.keys(&("shift+Tab ".repeat(17) + "Return"));
    window
        .see("the files are listed", |picture| count_near(picture, [900.0, 153.0], 8, PAPER) > 280);
    window.input("type pond.json");
    window.keys("Return");
    see_plate(&window, "the map is loaded", [920.0, 658.0]);
    window.keys("Return");
    see_planning(&window);
    window.keys("Right Right Return p");
    let record = eventually("the turn is played", || autosave(&sandbox));
    assert!(record["turns"][0]["orders"]["tern"]["sail_to"].is_array());
    assert_eq!(record["turns"][0]["snapshot"]["tally"]["outcome"]["winner"], 0);
    window.see("the end screen is shown", |picture| {
        count_near(picture, [780.0, 360.0], 60, BRASS) > 1000
    });
}

#[test]
fn damaged_settings_are_kept_and_told_of_and_new_ones_persist() {
    let sandbox = Sandbox::new();
    sandbox.write("config/dead-reckoning/settings.json", "{\"volume\": loud");
    let window = Window::open(sandbox.command(""));
    window.see("the notice is shown", |picture| {
        count_near(picture, [640.0, 360.0], 200, [0xa8, 0x2a, 0x18]) > 100
    });
    window.keys("Return");
    see_title(&window);
    window.keys("Tab Tab Tab Tab Tab Return");
    window.keys("Left");
    assert_eq!(sandbox.read("config/dead-reckoning/settings.damaged-1.json"), "{\"volume\": loud");
    eventually("the volume is stored", || {
        sandbox.path("config/dead-reckoning/settings.json").exists().then_some(())
    });
    assert_eq!(sandbox.read_json("config/dead-reckoning/settings.json")["volume"], 65);
}
