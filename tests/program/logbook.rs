//! Starting fleets, ranks, the voyage of the day and the logbook.

use crate::sandbox::Sandbox;
use serde_json::json;

#[test]
fn campaign_sets_out_with_the_fleet_and_rank_that_it_is_given_and_goes_on_with_them() {
    let sandbox = Sandbox::new();
    let line = "campaign --seed 1 --ai easy --battles 0 --save v.json";
    let report = sandbox.report(&format!("{line} --fleet lone-frigate --rank 2"));
    assert_eq!((&report["starting_fleet"], &report["rank"]), (&json!("Lone frigate"), &json!(2)));
    assert_eq!(report["fleet"][0]["class"], "frigate");

    let (summary, warnings) = sandbox.expect(0, line);
    let officer = report["fleet"][0]["officers"][0].as_str().unwrap();
    assert!(summary.contains("Lone frigate, rank 2") && summary.contains(officer), "{summary}");
    assert_eq!(warnings, "");
    let (_, warnings) = sandbox.expect(0, &format!("{line} --fleet flotilla --rank 0"));
    assert!(warnings.contains("its own fleet, Lone frigate, and rank, 2"), "{warnings}");
}

#[test]
fn campaign_makes_a_days_voyage_with_no_seed() {
    let sandbox = Sandbox::new();
    let line = |day| format!("campaign --day {day} --ai easy --battles 0 --save v.json");
    let report = sandbox.report(&line("2027-01-30"));
    assert_eq!((&report["day"], &report["sea"]), (&json!("2027-01-30"), &json!("The North")));
    assert_eq!(sandbox.expect(0, &line("2027-01-30")).1, "");
    assert!(sandbox.expect(0, &line("2027-01-31")).1.contains("its own day, 2027-01-30"));
}

#[test]
fn campaign_says_what_is_wrong_with_a_fleet_a_rank_or_a_day() {
    let sandbox = Sandbox::new();
    for (flags, cause) in [
        ("--seed 1 --fleet flotila", "\"Flotilla\""),
        ("--seed 1 --rank 99", "the ranks go from 0 (Lieutenant)"),
        ("--seed 1 --rank -1", "the ranks go from 0 (Lieutenant)"),
        ("--day 2027-02-30", "from 01 to 28"),
        ("--day 2027-01-30 --rank 1", "cannot be used with"),
        ("--rank 1", "--seed"),
    ] {
        let (_, said) = sandbox.expect(2, &format!("campaign --ai easy {flags}"));
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn a_voyage_is_marked_once_a_computer_captain_has_fought_in_it() {
    let sandbox = Sandbox::new();
    for (battles, mark) in [(0, json!(null)), (1, json!(true))] {
        sandbox.output(&format!("campaign --seed 1 --ai easy --save v.json --battles {battles}"));
        assert_eq!(sandbox.read_json("v.json")["voyage"]["is_computer_sailed"], mark);
    }
    assert!(!sandbox.path("data/dead-reckoning/progress.json").exists());
}

#[cfg(target_os = "linux")]
mod in_the_window {
    use crate::sandbox::{Sandbox, eventually};
    use crate::xvfb::Window;
    use serde_json::{Value, json};

    const PROGRESS: &str = "data/dead-reckoning/progress.json";
    const VOYAGES: &str = "data/dead-reckoning/voyages";

    /// A voyage of the last release, whose first battle has been won at every stage.
    fn won_voyage() -> String {
        let released = include_str!("../fixtures/released-2-voyage/voyage.json");
        let mut file: Value = serde_json::from_str(released).unwrap();
        let voyage = &mut file["voyage"];
        let mut battle = voyage["battles"][0].clone();
        battle["choice"] = json!(0);
        battle["end"]["ending"] = json!("won");
        voyage["battles"] = json!(vec![battle; voyage["route"].as_array().unwrap().len()]);
        file.to_string()
    }

    #[test]
    fn all_that_is_chosen_reaches_the_voyage_and_a_locked_fleet_cannot_be_chosen() {
        let sandbox = Sandbox::new();
        sandbox.write(PROGRESS, include_str!("../fixtures/progress-2.json"));
        let window = Window::open(sandbox.command(""));
        for label in ["Voyage", "The North", "Privateer", "Flotilla", "Hard", "Captain", "Seed "] {
            window.click(label);
        }
        window.await_gone("Commodore");
        window.click("Logbook");
        window.await_gone("Set out");
        window.keys("Escape");
        window.click("Set out");
        let voyage = eventually("the voyage is saved", || {
            let folder = sandbox.path(VOYAGES).read_dir().ok()?.next()?.ok()?.path();
            let text = std::fs::read_to_string(folder.join("voyage.json")).ok()?;
            Some(serde_json::from_str::<Value>(&text).unwrap()["voyage"].take())
        });
        assert_eq!(voyage["sea"]["name"], "The North");
        assert_eq!(voyage["first_fleet"], "Privateer");
        assert_eq!((&voyage["difficulty"], &voyage["rank"]), (&json!("hard"), &json!(2)));
    }

    #[test]
    fn a_win_of_the_last_release_counts_and_still_does_once_it_is_deleted() {
        let sandbox = Sandbox::new();
        let file = format!("{VOYAGES}/old/voyage.json");
        sandbox.write(&file, won_voyage());
        let window = Window::open(sandbox.command(""));
        window.click("Voyage");
        window.find("Commander");
        window.click("Logbook");
        window.click("Delete");
        window.click("Keep it");
        window.await_gone("Keep it");
        assert!(sandbox.path(&file).exists());
        window.click("Delete");
        window.click("Delete it for good");
        window.await_gone("Delete");
        assert_eq!(sandbox.path(VOYAGES).read_dir().unwrap().count(), 0);
        let progress = sandbox.read_json(PROGRESS);
        assert_eq!((&progress["deeds"], &progress["rank"]), (&json!(["voyage_won"]), &json!(1)));
        window.keys("Escape");
        window.find("Commander");
        window.keys("Escape");
        window.find("Continue");
    }
}
