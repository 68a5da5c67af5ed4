use crate::sandbox::Sandbox;
use serde_json::{Value, json};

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
    assert_eq!(sandbox.read_json("v.battle-2.json")["crew"]["open"], json!([1]));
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

/// A sea from Plymouth, with some keys set.
fn write_sea(sandbox: &Sandbox, changes: Value) {
    let mut sea = json!({
        "name": "The Channel", "home": "Plymouth", "stages": [["Brest"], ["Saint-Malo"], ["Cork"]],
        "winds": [{"from_deg": 240, "speed": 9}], "ships": ["sloop"], "names": ["Alerte"], "flagship": "Redoutable",
    });
    sea.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    sandbox.write("sea.json", format!("{sea:#}"));
}

#[test]
fn a_broken_fight_is_named_whether_or_not_the_seed_draws_it() {
    let sandbox = Sandbox::new();
    let groups = json!([{"at": [320, 0], "heading_deg": 180, "share": 0.5}]);
    let fights = json!({
        "A skirmish": {"groups": groups}, "A patrol": {"groups": groups},
        "Hold out": {"from_stage": 2, "groups": groups, "goal": {"kind": "survive", "side": "ours"}},
        "The flagship": {"is_last": true, "groups": groups},
    });
    write_sea(&sandbox, json!({"fights": fights}));
    for line in ["check sea.json", "campaign --seed 1 --ai easy --sea sea.json --save v.json"] {
        let error = sandbox.error(line);
        assert!(error.contains("sea.json:") && error.contains("\"Hold out\""), "{error}");
    }
    assert!(!sandbox.path("v.json").exists());
}

#[test]
fn a_town_is_the_namesake_by_the_route_and_one_that_is_far_off_is_pointed_out() {
    let sandbox = Sandbox::new();
    write_sea(
        &sandbox,
        json!({"stages": [["Falmouth", "Dartmouth"], ["Newhaven"], ["Valparaiso"]]}),
    );
    let line = "campaign --seed 1 --ai easy --battles 0 --sea sea.json --save v.json";
    let (_, warnings) = sandbox.expect(0, line);
    let route = &sandbox.read_json("v.json")["voyage"]["route"];
    for (offer, longitude) in [(&route[0][0], -5.1), (&route[0][1], -3.6), (&route[1][0], 0.1)] {
        assert!((offer["at"][0].as_f64().unwrap() - longitude).abs() < 0.1, "{offer}");
    }
    assert!(warnings.lines().count() == 1 && warnings.contains("\"Valparaiso\""), "{warnings}");
    assert!(sandbox.expect(0, "check sea.json").1.contains("\"Dartmouth, United Kingdom\""));
}

#[test]
fn too_many_hazards_and_another_sea_than_the_voyages_are_not_passed_over_in_silence() {
    let sandbox = Sandbox::new();
    let body = json!({"id": "f", "motion": "dynamic", "position": [0, 0], "shapes": [{"circle": {"radius": 3}}]});
    write_sea(&sandbox, json!({"hazards": [{"count": 300, "body": body}]}));
    assert!(
        sandbox.error("check sea.json").contains("\"count\" is 300, but must be from 0 to 255")
    );
    write_sea(&sandbox, json!({"hazards": [{"count": 200, "body": body}]}));
    assert!(sandbox.expect(0, "check sea.json").1.contains("of these 200 hazards"));

    let sail = |sea: &str| {
        let line = format!("campaign --seed 1 --ai easy --battles 0 --save v.json --sea {sea}");
        sandbox.expect(0, &line).1
    };
    assert_eq!([sail("north"), sail("north")], ["", ""]);
    assert!(sail("sea.json").contains("its own sea, \"The North\""));
}

#[cfg(target_os = "linux")]
mod in_the_window {
    use crate::sandbox::{Sandbox, eventually};
    use crate::window::autosave;
    use crate::xvfb::Window;
    use serde_json::Value;
    use std::path::Path;

    fn read_voyage(path: &Path) -> Value {
        let file: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        file["voyage"].clone()
    }

    /// Gives the open event its first answer, and waits for the port.
    fn answer_the_event(window: &Window, path: &Path) {
        let voyage = read_voyage(path);
        let title = voyage["event"].as_str().unwrap();
        window.click(voyage["tables"]["events"][title]["answers"][0]["words"].as_str().unwrap());
        window.find("Choose the next battle");
        assert_eq!(read_voyage(path)["past_events"][0], title);
    }

    #[test]
    fn an_officer_is_tried_chosen_and_moved_and_an_event_is_answered() {
        let sandbox = Sandbox::new();
        let name = "data/dead-reckoning/voyages/a/voyage.json";
        let path = sandbox.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        sandbox.report(&format!("campaign --seed 3 --ai hard --battles 1 --save {name}"));
        // This event takes no officer away, whichever one the seed would have drawn.
        let mut file = sandbox.read_json(name);
        file["voyage"]["event"] = "A treasure wreck".into();
        sandbox.write(name, file.to_string());
        let officer = file["voyage"]["officers"]["offered"][1].as_str().unwrap();

        let window = Window::open(sandbox.command(""));
        for label in ["Continue", officer, "Try on the water", "End the trial"] {
            window.click(label);
        }
        window.click(&format!("Take the {officer}"));
        window.find("Strip her bare");
        assert_eq!(read_voyage(&path)["fleet"][0]["officers"][0], officer);
        answer_the_event(&window, &path);
        window.click(officer);
        window.click("Put ashore");
        window.find(&format!("The {officer} waits"));
        window.click(officer);
        window.click("Move here");
        eventually("she is aboard again", || {
            let voyage = read_voyage(&path);
            let mut ships = voyage["fleet"].as_array().unwrap().iter();
            ships.any(|ship| ship["officers"][0] == officer).then_some(())
        });
    }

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
        window.find("You broke off");
        window.click("Choose the next battle");
        window.find("Set sail");
        let saved = std::fs::read_to_string(record.with_file_name("voyage.json")).unwrap();
        assert!(saved.contains(r#""ending":"retreated""#));
    }

    #[test]
    fn a_skirmish_is_fought_at_the_odds_that_its_page_shows_and_they_are_remembered() {
        let sandbox = Sandbox::new();
        let window = Window::open(sandbox.command(""));
        window.click("Skirmish");
        window.click("Novice");
        window.find("Your 2 ships against 2");
        window.click("Set sail");
        window.click("Play the turn");
        let record = eventually("the turn is played", || autosave(&sandbox));
        assert_eq!(record["map"]["ships"].as_array().unwrap().len(), 4);
        assert_eq!(record["crew"]["open"][0], 1);
        drop(window);

        let window = Window::open(sandbox.command(""));
        window.click("Skirmish");
        window.find("Your 2 ships against 2");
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
