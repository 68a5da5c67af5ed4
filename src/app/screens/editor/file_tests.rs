//! A map's file that something else changes. Each version has another length, so that no test
//! depends on the file system's clock.

use super::maker_for_tests::{Maker, two_fleets};
use crate::editor::MapDraft;
use crate::geometry::vec2;
use crate::scenes::with;
use serde_json::json;
use std::fs;

fn named(name: &str) -> String {
    with(two_fleets(), json!({"name": name})).to_string()
}

fn write(maker: &mut Maker, text: &str) {
    fs::write(maker.folder.path().join("map.json"), text).unwrap();
    maker.settle();
}

fn read(maker: &Maker, name: &str) -> String {
    fs::read_to_string(maker.folder.path().join(name)).unwrap()
}

fn with_unsaved_work_and_a_newer_file() -> Maker {
    let mut maker = Maker::opening(&named("first"));
    maker.click_chart(vec2(150.0, 300.0));
    maker.fill("Name", "Mine");
    write(&mut maker, &named("the second"));
    maker.assert_sees("you have unsaved work");
    assert_eq!(maker.map().name, "first");
    maker
}

#[test]
fn with_no_unsaved_work_a_newer_file_is_loaded_as_a_step_and_her_own_save_is_no_news() {
    let mut maker = Maker::opening(&named("first"));
    maker.click_chart(vec2(600.0, 450.0));
    write(&mut maker, r#"{"name": "second", "size": [500, 500], "_note": "kept"}"#);
    assert_eq!(maker.map().name, "second");
    maker.assert_sees("Saved");
    maker.undo();
    assert_eq!(maker.map().name, "first");
    maker.click("Save");
    assert!(!maker.sees("Something else") && !maker.sees("Replace"));
    assert!(["first", "_note"].iter().all(|text| read(&maker, "map.json").contains(text)));
}

#[test]
fn loading_the_file_leaves_her_work_as_a_draft_and_one_step_back() {
    let mut maker = with_unsaved_work_and_a_newer_file();
    maker.click("Load the file");
    assert_eq!((&*maker.map().name, &*maker.map().ships[0].id), ("the second", "tern"));
    let drafts: Vec<_> = MapDraft::all(Some(&maker.folder.path().join("drafts"))).collect();
    assert_eq!(drafts.len(), 1);
    assert!(fs::read_to_string(&drafts[0].path).unwrap().contains("Mine"));
    maker.undo();
    assert_eq!(maker.map().ships[0].id, "Mine");
}

#[test]
fn saving_her_work_over_the_file_keeps_a_copy_of_that() {
    let mut maker = with_unsaved_work_and_a_newer_file();
    maker.click("Keep my work");
    assert!(!maker.sees("unsaved work"));
    maker.click("Save");
    maker.click("Replace it");
    assert!(read(&maker, "map.json").contains("Mine"));
    assert_eq!(read(&maker, "map.kept-1.json"), named("the second"));
}

#[test]
fn a_broken_file_is_told_of_and_the_last_good_map_is_kept_until_it_is_mended() {
    let mut maker = Maker::opening(&named("first"));
    write(&mut maker, "{\n\"size\": [1, ");
    maker.assert_sees("map.json:2:");
    assert_eq!(maker.map().ships.len(), 5);
    maker.click("Leave");
    maker.assert_sees("Keep it as a draft");
    maker.click("Cancel");
    write(&mut maker, &named("mended"));
    assert!(maker.map().name == "mended" && !maker.sees("broken"));
}

#[test]
fn a_file_that_has_gone_is_put_back_by_saving() {
    let mut maker = Maker::opening(&named("first"));
    fs::remove_file(maker.folder.path().join("map.json")).unwrap();
    maker.settle();
    maker.assert_sees("has gone");
    maker.click("Save");
    assert!(read(&maker, "map.json").contains("first") && !maker.sees("has gone"));
}
