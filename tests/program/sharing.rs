//! Sending a map to a friend, who keeps it and plays it from either side.

use crate::sandbox::{Sandbox, eventually};
use crate::window::autosave;
use crate::xvfb::Window;
use serde_json::json;

fn write_mission(sandbox: &Sandbox, file: &str) {
    let sloop =
        |id, team, x| json!({"id": id, "team": team, "class": "sloop", "position": [x, 200]});
    let map = json!({
        "name": "The Bay", "size": [900, 400], "colliders": "bay.set",
        "mission": {"id": "bay", "briefing": "Take the prize.", "opponent": "easy", "par": 9},
        "goal": {"kind": "capture", "team": "British", "ship": "kite"},
        "ships": [sloop("tern", "British", 200), sloop("kite", "French", 700)],
    });
    sandbox.write(file, map.to_string());
    sandbox.write("bay.set", "{colliders {\"raft\" {colliderId \"solid\"}}}");
}

#[test]
fn a_map_that_is_sent_from_the_editor_is_kept_by_a_friend_who_takes_its_other_side() {
    let maker = Sandbox::new();
    write_mission(&maker, "work.json");
    maker.write("Downloads/other.txt", "");
    let window = Window::open(maker.command("edit work.json"));
    window.click("Send to a friend");
    window.click("Make a file instead");
    window.find("Copy its path");
    drop(window);

    let friend = Sandbox::new();
    friend.write("attachment.json", maker.read("Downloads/the-bay.json"));
    let window = Window::open(friend.command("play attachment.json"));
    window.click("Play French");
    window.find("You command the French fleet. Keep kite from capture");
    window.choose("Set sail");
    window.find("Play the turn");
    window.keys("p");
    let record = eventually("the turn is played", || autosave(&friend));
    assert_eq!(record["crew"]["captains"], json!([[0, "easy"]]));
    eventually("the map is kept", || friend.output("maps").contains("the-bay").then_some(()));
    std::fs::remove_file(friend.path("attachment.json")).unwrap();
    friend.output("check the-bay");
}

#[test]
fn a_guest_is_shown_the_map_that_she_has_kept_whatever_it_is_called() {
    let maker = Sandbox::new();
    write_mission(&maker, "work.json");
    let friend = Sandbox::new();
    friend.write("invitation", maker.output("duel new work.json --record a.json"));
    friend.write("data/dead-reckoning/maps/other.json", maker.read("work.json"));
    friend.write("data/dead-reckoning/maps/bay.set", maker.read("bay.set"));
    let window = Window::open(friend.command(""));
    window.click("Two players");
    window.copy(&friend.path("invitation"));
    window.click("Paste the invitation");
    window.find("Take the prize.");
    window.click("Join");
    window.find("You command the French fleet");
}

#[test]
fn play_as_a_team_gives_that_side_its_own_briefing_and_refuses_one_that_cannot_be_had() {
    let sandbox = Sandbox::new();
    assert!(sandbox.error("play convoy --as green").contains("green"));
    assert!(sandbox.error("play convoy --as blue --ai blue=easy").contains("--ai"));
    Window::open(sandbox.command("play convoy --as blue")).find("You command the blue fleet");
}
