use crate::sandbox::Sandbox;
use serde_json::json;

#[test]
fn a_voyage_in_two_sittings_is_the_voyage_in_one_and_its_battles_replay() {
    let sandbox = Sandbox::new();
    let whole = sandbox.report("campaign --seed 4 --ai easy --battles 2");
    let sitting = || sandbox.report("campaign --seed 4 --ai easy --battles 1 --save v.json");
    assert_eq!(sitting()["battles"], json!([whole["battles"][0]]));
    assert_eq!(sitting(), whole);
    let replayed = sandbox.report("replay v.battle-2.json --verify --no-paths");
    let last = replayed["turns"].as_array().unwrap().last().unwrap();
    assert_eq!(last["hash"], whole["battles"][1]["hash"]);
}

#[test]
fn a_damaged_voyage_and_a_file_that_is_no_voyage_are_left_as_they_are() {
    let sandbox = Sandbox::new();
    let voyage = include_str!("../fixtures/voyage-1.json");
    for text in [voyage.split_at(voyage.find("route").unwrap()).0, "{\"size\": [600, 400]}"] {
        sandbox.write("v.json", text);
        assert!(sandbox.error("campaign --seed 1 --ai easy --save v.json").contains("v.json"));
        assert_eq!(sandbox.read("v.json"), text);
    }
}

#[test]
fn a_players_own_sea_is_sailed_and_a_slip_in_it_is_placed() {
    let sandbox = Sandbox::new();
    let docs = include_str!("../../docs/voyage.md");
    let sea = docs.split("```json").nth(1).unwrap().split("```").next().unwrap();
    sandbox.write("sea.json", sea);
    assert!(sandbox.output("check sea.json").contains("a sea of 2 stages"));
    let report = sandbox.report("campaign --seed 1 --ai easy --sea sea.json --battles 1");
    assert!(report["battles"][0]["name"].as_str().unwrap().starts_with("A raid off "));
    sandbox.write("sea.json", sea.replace("\"brig\"", "\"brigg\""));
    let error = sandbox.error("check sea.json");
    assert!(error.contains("sea.json:") && error.contains("\"brig\""), "{error}");
}

#[cfg(target_os = "linux")]
mod in_the_window {
    use crate::sandbox::{Sandbox, eventually};
    use crate::window::autosave;
    use crate::xvfb::Window;

    #[test]
    fn a_voyage_is_continued_in_mid_battle_and_a_retreat_leads_to_port() {
        let sandbox = Sandbox::new();
        let window = Window::open(sandbox.command(""));
        window.click("Voyage");
        window.click("Set out");
        window.click("Set sail");
        window.find("Turn 1");
        window.click("Play the turn");
        window.find("Turn 2");
        let folder = sandbox.path("data/dead-reckoning/voyages").read_dir().unwrap().next();
        let record = folder.unwrap().unwrap().path().join("voyage.battle-1.json");
        eventually("the turn is saved", || record.exists().then_some(()));
        drop(window);

        let window = Window::open(sandbox.command(""));
        window.click("Continue");
        window.find("Turn 2");
        window.keys("Escape");
        window.click("Retreat");
        window.find("Fight on");
        window.choose("Retreat");
        window.click("Choose the next battle");
        window.find("Set sail");
        let saved = std::fs::read_to_string(record.with_file_name("voyage.json")).unwrap();
        assert!(saved.contains(r#""ending":"retreated""#));
    }

    #[test]
    fn a_refit_from_the_shipyard_sails_in_a_skirmish() {
        let sandbox = Sandbox::new();
        let window = Window::open(sandbox.command(""));
        for label in
            ["Skirmish", "Shipyard", "copper", "Fit it", "Done", "Set sail", "Play the turn"]
        {
            window.click(label);
        }
        let record = eventually("the turn is played", || autosave(&sandbox));
        assert_eq!(record["map"]["ships"][0]["class"], "sloop, copper");
    }
}
