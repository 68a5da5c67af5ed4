//! Selecting several things, and working on them together.

use super::handles::Handle;
use super::maker_for_tests::{Maker, two_fleets};
use crate::geometry::{Vec2, vec2};
use crate::map::ShipEntry;
use crate::scenes::{FIRST, SECOND, with};
use egui::{Key, Modifiers};
use serde_json::json;

fn with_blue_ships_boxed() -> Maker {
    let mut maker = Maker::of(two_fleets());
    maker.drag(vec2(550.0, 200.0), vec2(650.0, 480.0));
    maker
}

fn selected(maker: &Maker) -> Vec<&str> {
    maker.editor.tools.selected.items().filter_map(|item| item.id(maker.map())).collect()
}

fn places(maker: &Maker) -> Vec<[f32; 2]> {
    let ships = maker.editor.tools.selected.ships();
    ships.map(|index| maker.map().ships[index].position.round().into()).collect()
}

#[test]
fn a_box_selects_shift_adds_and_takes_away_and_a_click_selects_one_again() {
    let mut maker = with_blue_ships_boxed();
    assert_eq!(selected(&maker), ["kite", "hawk", "owl"]);
    for at in [vec2(600.0, 350.0), vec2(780.0, 540.0)] {
        maker.drag_with(Modifiers::SHIFT, at, at);
    }
    maker.drag_with(Modifiers::SHIFT, vec2(100.0, 250.0), vec2(200.0, 340.0));
    assert_eq!(selected(&maker), ["tern", "kite", "owl", "keep"]);
    maker.assert_sees("3 ships, 1 fort");
    maker.click_chart(vec2(600.0, 450.0));
    assert_eq!(selected(&maker), ["owl"]);
    maker.double_click_chart(vec2(150.0, 400.0));
    assert_eq!(selected(&maker), ["tern", "skua"]);
    assert!(!maker.editor.edited_map.has_changes());
}

#[test]
fn a_box_may_start_on_land_which_moves_only_once_it_is_selected() {
    let mut maker = Maker::of(two_fleets());
    maker.drag(vec2(850.0, 620.0), vec2(550.0, 400.0));
    assert_eq!(selected(&maker), ["owl", "keep"]);
    maker.click_chart(vec2(850.0, 620.0));
    maker.drag(vec2(850.0, 620.0), vec2(850.0, 640.0));
    assert_eq!(maker.map().islands[0].outline[0], vec2(750.0, 520.0));
}

#[test]
fn several_things_are_moved_turned_copied_and_deleted_in_one_step_each() {
    let mut maker = with_blue_ships_boxed();
    let start = maker.map().clone();
    maker.drag(vec2(600.0, 250.0), vec2(500.0, 250.0));
    maker.drag_knob(Handle::Turn, vec2(800.0, 350.0));
    assert_eq!(places(&maker), [[600.0, 350.0], [500.0, 350.0], [400.0, 350.0]]);
    assert!(maker.map().ships[2..].iter().all(|ship| ship.heading.degrees() == 90.0));
    maker.click("Copy");
    assert_eq!(places(&maker), [[600.0, 394.0], [500.0, 394.0], [400.0, 394.0]]);
    assert_eq!(selected(&maker), ["Mutine", "Hirondelle", "Furet"]);
    assert!(maker.editor.edited_map.game().is_ok());
    maker.press(Key::Delete);
    assert_eq!(maker.map().ships.len(), 5);
    for _ in 0..4 {
        maker.undo();
    }
    assert!(*maker.map() == start);
}

#[test]
fn what_is_set_for_several_ships_is_set_for_each_and_nothing_else_changes() {
    let mut map = two_fleets();
    map["ships"][3] = with(map["ships"][3].clone(), json!({"class": "sloop", "velocity": [0, -3]}));
    let mut maker = Maker::of(map);
    maker.drag(vec2(550.0, 200.0), vec2(650.0, 480.0));
    maker.click("At anchor");
    assert_eq!(maker.read("Class"), "(various)");
    maker.choose("Class", "brig");
    let is_moored = |ship: &ShipEntry| {
        ship.anchored && !ship.under_way && ship.velocity == Vec2::ZERO && ship.class == "brig"
    };
    let moored: Vec<_> = maker.map().ships.iter().map(is_moored).collect();
    assert_eq!(moored, [false, false, true, true, true]);
}

#[test]
fn ships_that_change_sides_stay_selected_and_the_player_keeps_hers() {
    let mut maker = Maker::of(two_fleets());
    maker.drag(vec2(100.0, 200.0), vec2(650.0, 320.0));
    maker.choose("Side", "blue");
    assert_eq!(selected(&maker), ["tern", "kite"]);
    assert_eq!(maker.map().ships[0].id, "skua");
}

#[test]
fn a_ships_knob_lays_a_column_that_heads_as_it_lies_or_a_line_abreast_on_her_heading() {
    let mut maker = Maker::of(two_fleets());
    maker.click_chart(vec2(150.0, 400.0));
    maker.drag_knob(Handle::Line, vec2(290.0, 400.0));
    assert_eq!(places(&maker), [150.0, 195.0, 240.0, 285.0].map(|x| [x, 400.0]));
    assert!(maker.map().ships.iter().all(|ship| ship.heading.degrees() == 0.0));
    maker.undo();
    maker.click_chart(vec2(150.0, 400.0));
    maker.drag_knob(Handle::Line, vec2(196.0, 527.0));
    assert_eq!(selected(&maker), ["skua", "Speedy", "Surprise", "Lively"]);
    assert!(maker.map().ships[5..].iter().all(|ship| ship.heading.degrees() == 340.0));
    assert!(maker.editor.edited_map.game().is_ok());
}

#[test]
fn ships_are_lined_up_spaced_out_and_brought_on_one_by_one_from_the_van() {
    let mut maker = with_blue_ships_boxed();
    maker.fill("Heading", "180");
    maker.fill("Apart", "50");
    assert_eq!(places(&maker), [[600.0, 350.0], [600.0, 400.0], [600.0, 450.0]]);
    maker.choose("Arrives", "later");
    maker.fill("In turn", "4");
    maker.fill("Turns apart", "2");
    let turns: Vec<_> = maker.map().ships.iter().map(|ship| ship.arrives).collect();
    assert_eq!(turns, [None, None, Some(8), Some(6), Some(4)]);
    assert!(maker.chart_words.iter().any(|(words, _)| words == "hawk, turn 6"));
    maker.click("Abreast");
    assert_eq!(places(&maker), [[550.0, 400.0], [600.0, 400.0], [650.0, 400.0]]);
}

#[test]
fn names_on_the_chart_never_cover_each_other_and_a_crowd_has_only_the_selected_ships() {
    let fleet = |count: u32| {
        let ship = |at: u32| {
            let position = [100 + at % 8 * 25, 100 + at / 8 * 50];
            json!({"id": format!("Ship {at}"), "team": "red", "class": "brig", "position": position})
        };
        Maker::of(with(two_fleets(), json!({"ships": (0..count).map(ship).collect::<Vec<_>>()})))
    };
    let names = |maker: &Maker| {
        let all = maker.chart_words.iter().filter(|(words, _)| words.starts_with("Ship"));
        all.map(|&(_, rect)| rect).collect::<Vec<_>>()
    };
    let roomy = Maker::of(two_fleets());
    for name in ["tern", "skua", "kite", "hawk", "owl", "keep"] {
        assert!(roomy.chart_words.iter().any(|(words, _)| words == name), "{name}");
    }
    let close = names(&fleet(24));
    assert!((2..24).contains(&close.len()), "{}", close.len());
    for (index, name) in close.iter().enumerate() {
        assert!(!close[..index].iter().any(|other| other.intersects(*name)));
    }
    let mut crowd = fleet(48);
    assert_eq!(names(&crowd).len(), 0);
    crowd.click_chart(vec2(150.0, 150.0));
    assert_eq!(names(&crowd).len(), 1);
}

#[test]
fn a_line_opens_out_for_a_larger_class() {
    let mut maker = with_blue_ships_boxed();
    maker.fill("Apart", "45");
    maker.choose("Class", "two-decker");
    assert_eq!(places(&maker), [250.0, 322.0, 394.0].map(|y| [600.0, y]));
}

#[test]
fn the_player_has_a_ship_in_the_first_turn_when_her_whole_fleet_is_made_to_arrive() {
    let mut maker = Maker::of(two_fleets());
    maker.double_click_chart(vec2(150.0, 400.0));
    maker.choose("Arrives", "later");
    let game = maker.editor.edited_map.game().unwrap();
    assert_eq!([FIRST, SECOND].map(|id| game.snapshot().is_at_sea(id)), [true, false]);
}

#[test]
fn escape_closes_an_open_list_and_leaves_the_selection() {
    let mut maker = with_blue_ships_boxed();
    maker.click("brig");
    maker.assert_sees("frigate");
    maker.press(Key::Escape);
    assert!(!maker.sees("frigate") && selected(&maker).len() == 3);
}

#[test]
fn every_ship_of_a_slanting_line_is_named() {
    let ship = |at: u32| {
        let id = format!("Peuple Souverain {at}");
        let position = [200 + 59 * at, 200 + 41 * at];
        json!({"id": id, "team": "red", "class": "two-decker", "position": position, "heading_deg": 305})
    };
    let ships: Vec<_> = (0..7).map(ship).collect();
    let maker = Maker::of(json!({"size": [1200, 840], "ships": ships}));
    let names = maker.chart_words.iter().filter(|(words, _)| words.starts_with("Peuple"));
    let lefts: Vec<_> = names.map(|(_, rect)| rect.left()).collect();
    assert!(lefts.len() == 7 && lefts.is_sorted(), "{lefts:?}");
}

#[test]
fn a_line_stops_short_of_the_maps_edge() {
    let mut maker = Maker::of(two_fleets());
    maker.click_chart(vec2(150.0, 400.0));
    maker.drag_knob(Handle::Line, vec2(150.0, 699.0));
    assert_eq!(places(&maker).last(), Some(&[150.0, 670.0]));
    assert!(maker.editor.edited_map.game().is_ok());
}

#[test]
fn a_finger_selects_more_and_tries_a_course_by_buttons_that_a_mouse_is_not_shown() {
    let mut maker = Maker::of(two_fleets());
    maker.click_chart(vec2(150.0, 300.0));
    assert!(!maker.sees("Select more"));
    maker.use_fingers();
    maker.click("Try a course");
    maker.click_chart(vec2(400.0, 200.0));
    let trial = maker.editor.tools.trial_course.as_ref().unwrap();
    assert_eq!((trial.ship.as_str(), trial.to.round()), ("tern", vec2(400.0, 200.0)));

    maker.click("Select more");
    maker.click_chart(vec2(600.0, 450.0));
    assert_eq!(selected(&maker), ["tern", "owl"]);
    maker.click("Select more");
    maker.click_chart(vec2(150.0, 400.0));
    assert_eq!(selected(&maker), ["skua"]);
    assert!(!maker.editor.edited_map.has_changes());
}
