use super::maker_for_tests::Maker;
use crate::app::screen::{Destination, Screen};
use crate::geometry::vec2;
use crate::scenario::TeamId;
use egui::Key;
use serde_json::json;

/// The side that must last for two turns always does, since the ships are far apart.
fn tried_with_the_goal_for(team: &str) -> Maker {
    let sloop =
        |id, team, x| json!({"id": id, "team": team, "class": "sloop", "position": [x, 300]});
    let mut maker = Maker::of(json!({
        "size": [1500, 600],
        "mission": {"id": "own", "briefing": "Hold out.", "opponent": "steady", "par": 9},
        "goal": {"kind": "survive", "team": team, "turns": 2},
        "ships": [sloop("tern", "red", 200), sloop("kite", "blue", 1300)],
    }));
    maker.press(Key::F6);
    maker
}

#[test]
fn a_trials_fight_is_watched_as_a_player_would_meet_it_and_the_trial_is_there_afterwards() {
    let mut maker = tried_with_the_goal_for("red");
    maker.click("Won 2");
    let Some(Destination::Watch(fight)) = maker.destination.take() else { panic!("no replay") };
    assert_eq!(fight.turns_played(), 2);
    assert_eq!(fight.computer.as_ref().unwrap().open, [TeamId(1)]);
    assert!(fight.verify(0).is_ok());
    maker.editor.leave(&mut maker.context);
    maker.settle();
    maker.assert_sees("won 8 of 8");
}

#[test]
fn one_click_takes_the_suggested_par_and_only_a_change_to_the_fight_ends_the_trial() {
    let mut maker = tried_with_the_goal_for("red");
    maker.click("Set par to 2 turns");
    assert_eq!(maker.map().mission.as_ref().unwrap().par, 2);
    maker.assert_sees("suits those wins");
    maker.drag(vec2(200.0, 300.0), vec2(300.0, 300.0));
    assert!(!maker.sees("Won 2") && !maker.sees("suits those wins"));
}

#[test]
fn a_trial_with_no_wins_suggests_no_par() {
    let maker = tried_with_the_goal_for("blue");
    maker.assert_sees("won 0 of 8, so there is no par");
    maker.assert_sees("Lost 2");
    assert!(!maker.sees("Set par"));
}
