use super::maker_for_tests::Maker;
use crate::geometry::vec2;
use egui::{Key, Modifiers};
use serde_json::json;

#[test]
fn a_ship_is_placed_named_changed_moved_and_saved() {
    let mut maker = Maker::of(json!({"name": "Sea", "size": [900, 700]}));
    maker.click("Your ship");
    maker.click_chart(vec2(200.0, 300.0));
    maker.fill("Name", "Goliath");
    maker.choose("Class", "frigate");
    maker.click("Damage");
    maker.fill("Hull", "60");
    maker.drag(vec2(200.0, 300.0), vec2(250.0, 400.0));
    assert_eq!(maker.read("Class"), "frigate");
    maker.press_with(Modifiers::COMMAND, Key::S);
    maker.click("Save the map");

    let saved = std::fs::read_to_string(maker.folder.path().join("maps/sea.json")).unwrap();
    let reopened = Maker::opening(&saved);
    let ship = &reopened.map().ships[0];
    assert_eq!((&*ship.id, &*ship.class, ship.hull), ("Goliath", "frigate", Some(60.0)));
    assert_eq!(ship.position, vec2(250.0, 400.0));
    reopened.assert_sees("There is no enemy ship yet");
    maker.click("Leave");
    assert!(maker.destination.is_some());
}
