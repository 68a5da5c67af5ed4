//! Sides, the second aim and the odds.

use super::maker_for_tests::{Maker, two_fleets};
use crate::geometry::vec2;
use crate::map::{AimKind, Opponent};
use crate::report::palette::colour_of;
use crate::scenes::with;
use egui::Key;
use serde_json::json;

fn place(maker: &mut Maker, tool: &str, x: f32, y: f32) {
    maker.click(tool);
    maker.click_chart(vec2(x, y));
}

fn teams(maker: &Maker) -> Vec<String> {
    maker.editor.edited_map.game().unwrap().scenario().teams.clone()
}

#[test]
fn enemy_ships_that_are_placed_first_are_the_enemys_also_when_the_map_is_opened_again() {
    let mut maker = Maker::of(json!({"size": [900, 700]}));
    maker.click("Sides");
    maker.fill("Side 1", "British");
    maker.fill("Side 2", "French");
    for place_in_line in 1..=7_u8 {
        place(&mut maker, "Enemy ship", 100.0 * f32::from(place_in_line), 500.0);
    }
    let reopened = Maker::opening(&maker.map().to_json());
    for mut maker in [maker, reopened] {
        maker.assert_sees("You have no ship yet");
        assert!(!maker.sees("no enemy ship"));
        let french_colour = colour_of(&maker.editor.analysis.scenario, "French");
        maker.press(Key::F5);
        assert!(maker.destination.is_none(), "she would have played the French");
        place(&mut maker, "Your ship", 200.0, 200.0);
        assert_eq!(teams(&maker), ["British", "French"]);
        assert_eq!(colour_of(&maker.editor.analysis.scenario, "French"), french_colour);
        assert!(!maker.sees("yet") && maker.map().listed_sides.is_empty());
    }
}

#[test]
fn ships_that_have_problems_still_count_as_placed() {
    let mut map = two_fleets();
    for ship in map["ships"].as_array_mut().unwrap() {
        ship["class"] = "galleon".into();
    }
    let maker = Maker::of(map);
    maker.assert_sees("galleon");
    assert!(!maker.sees("yet") && !maker.sees("With no ships"));
}

#[test]
fn deleting_all_of_the_players_ships_does_not_hand_her_the_enemys() {
    let mut maker = Maker::of(two_fleets());
    maker.click("Sides");
    maker.click("2 ships");
    maker.press(Key::Delete);
    maker.assert_sees("You have no ship yet");
    place(&mut maker, "Your ship", 200.0, 200.0);
    assert_eq!(teams(&maker), ["red", "blue"]);
}

#[test]
fn a_new_name_for_a_side_is_followed_everywhere_and_a_bad_one_is_refused() {
    let goal = json!({"goal": {"kind": "survive", "team": "BLUE", "turns": 5}});
    let mut maker = Maker::of(with(two_fleets(), goal));
    maker.click("Sides");
    maker.fill("Side 2", "Redoubtables");
    assert!(!maker.map().to_json().to_lowercase().contains("blue"));
    for refused in ["Red", "draw", " "] {
        maker.fill("Side 2", refused);
        assert_eq!(teams(&maker), ["red", "Redoubtables"]);
    }
    maker.undo();
    assert_eq!(teams(&maker), ["red", "blue"]);
}

#[test]
fn a_side_is_added_given_ships_played_and_removed_only_while_it_is_empty() {
    let mut maker = Maker::of(two_fleets());
    maker.click("Sides");
    maker.click("Add a side");
    maker.click("Remove this side");
    assert!(!maker.editor.edited_map.has_changes());
    maker.click("Add a side");
    maker.fill("Side 3", "Spanish");
    maker.click("Enemy ship");
    maker.choose("Side", "Spanish");
    maker.click_chart(vec2(400.0, 100.0));
    maker.click("Sides");
    assert!(!maker.sees("Remove this side"));
    maker.choose("You play", "Spanish");
    assert_eq!(maker.read("You play"), "Spanish");
    assert_eq!(teams(&maker), ["Spanish", "red", "blue"]);
}

#[test]
fn each_second_aim_is_sound_as_it_is_chosen_and_one_on_the_wrong_side_leads_to_its_control() {
    let mut maker = Maker::of(two_fleets());
    maker.click("Mission");
    let kinds = ["protect one", "capture one", "make them collide", "run one aground", "wreck one"];
    for kind in kinds {
        maker.choose("Second aim", kind);
        assert!(maker.editor.edited_map.game().unwrap().scenario().second_aim.is_some(), "{kind}");
    }
    maker.choose("Which", "keep");
    let aim = maker.map().second_aim.clone().unwrap();
    assert_eq!((aim.kind, aim.ship.as_deref()), (AimKind::Wreck, Some("keep")));
    maker.click("Sides");
    maker.choose("You play", "blue");
    maker.click("\"keep\" is yours");
    assert_eq!(maker.read("Which"), "keep");
}

#[test]
fn odds_add_ships_like_the_enemys_own_and_other_odds_take_their_place() {
    let mut map = two_fleets();
    for ship in &mut map["ships"].as_array_mut().unwrap()[2..] {
        ship["anchored"] = true.into();
    }
    let mut maker = Maker::of(map);
    let opponent = |maker: &Maker| maker.map().mission.as_ref().map(|mission| mission.opponent);
    maker.click("Sides");
    maker.assert_sees("3 ships, 1 fort: 12 points");
    maker.assert_sees("1.5 times");
    maker.click("Hard");
    maker.assert_sees("2.0 times");
    assert_eq!((maker.map().ships.len(), opponent(&maker)), (6, Some(Opponent::Hard)));
    assert!(maker.map().ships[5..].iter().all(|ship| ship.anchored && !ship.under_way));
    maker.click("Novice");
    assert_eq!((maker.map().ships.len(), opponent(&maker)), (5, Some(Opponent::Easy)));
    assert_eq!(maker.read("Opponent"), "Novice");
    maker.choose("Opponent", "Easy or Fair");
    assert_eq!(opponent(&maker), Some(Opponent::Normal));
    maker.choose("Opponent", "holds course");
    maker.click("Hard");
    assert_eq!(opponent(&maker), Some(Opponent::Steady));
}

#[test]
fn fleets_that_are_placed_for_her_take_her_names_for_the_sides() {
    let mut maker = Maker::of(json!({"size": [900, 700]}));
    maker.click("Sides");
    maker.fill("Side 1", "Dutch");
    maker.fill("Side 2", "red");
    assert_eq!(teams(&maker), ["Dutch", "red"]);
}
