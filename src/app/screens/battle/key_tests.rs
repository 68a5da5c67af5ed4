//! The sheet of keys, keys that are refused, and the way out of a battle.

use super::guide::Guide;
use super::mode::{Drag, Mode};
use super::player_for_tests::{Player, key_event};
use super::request::Request;
use super::screen::Battle;
use super::sheet::Sheet;
use crate::ai::ComputerPlayers;
use crate::app::context::AppContext;
use crate::app::screen::Destination;
use crate::record::Saves;
use crate::rules::Load;
use crate::scenes::shipped;
use crate::session::Session;
use crate::sim::Order;
use egui::Key;

impl Player {
    /// Presses a key, and gives the words that then lie over the sea.
    fn answer_to(&mut self, key: Key) -> String {
        self.press(key);
        self.wait(0.3);
        self.surround_text()
    }
}

#[test]
fn f1_opens_on_the_foremost_keys_and_a_key_that_is_pressed_there_does_its_work() {
    let mut player = Player::new(shipped("cyclades"));
    player.press_each(&[Key::F1, Key::Tab]);
    assert!(matches!(player.battle.mode, Mode::Sheet(Sheet::Guide(Guide::Foremost))));
    player.press(Key::F1);
    assert!(!player.battle.mode.is_covered());
    player.press_each(&[Key::F1, Key::Q]);
    assert!(!player.battle.mode.is_covered() && player.course().is_some());
}

#[test]
fn a_refused_key_is_answered_each_time_and_while_a_turn_plays_too() {
    let mut player = Player::new(shipped("cyclades"));
    for _ in 0..2 {
        assert!(player.answer_to(Key::I).contains("No turn has been played"));
        player.wait(6.0);
        assert!(!player.surround_text().contains("No turn has been played"));
    }
    assert!(!player.answer_to(Key::Num1).contains("No turn has been played"));
    player.answer_to(Key::P);
    assert!(player.answer_to(Key::Q).contains("Wait until this turn has played"));
}

#[test]
fn a_refusal_is_shown_in_hot_seat_while_the_plans_are_hidden() {
    let mut player = Player::with_crew(shipped("cyclades"), ComputerPlayers::default());
    player.press_each(&[Key::P, Key::Enter, Key::P]);
    player.wait(0.5);
    assert!(player.answer_to(Key::U).contains("a turn cannot be taken back"));
}

#[test]
fn an_orders_key_works_in_the_middle_of_a_drag() {
    let mut player = Player::new(shipped("cyclades"));
    player.battle.mode = Mode::Drag(Drag::Ring);
    player.press(Key::Num2);
    assert!(player.battle.view().planner.has(&Order::Load(Load::Chain)));
    assert!(matches!(player.battle.mode, Mode::Drag(Drag::Ring)));
}

#[test]
fn a_tap_on_the_key_that_looks_ahead_is_not_lost_within_a_frame() {
    let mut player = Player::new(shipped("cyclades"));
    for is_within_one_frame in [true, false] {
        player.frame(vec![egui::Event::PointerMoved(egui::pos2(600.0, 300.0))]);
        assert_eq!(player.battle.scrub, None);
        if is_within_one_frame {
            player.press(Key::Space);
        } else {
            player.frame(vec![key_event(Key::Space, true)]);
            player.frame(Vec::new());
            player.frame(vec![key_event(Key::Space, false)]);
        }
        player.wait(3.5);
        assert_eq!(player.battle.scrub, Some(player.battle.view().forecast_seconds()));
    }
}

#[test]
fn leave_leads_from_a_lesson_to_the_list_unless_the_editor_is_trying_it() {
    let leave = |session| {
        let mut battle = Battle::new(session);
        let mut destination = None;
        let mut output = egui::Context::default().run_ui(egui::RawInput::default(), |ui| {
            destination = battle.handle(Request::Leave, ui, &mut AppContext::default());
        });
        output.textures_delta.clear();
        destination
    };
    let solo = |map| Session::solo(shipped(map), Saves::default());
    assert!(matches!(leave(solo("casting-off")), Some(Destination::Missions)));
    assert!(matches!(leave(solo("cyclades")), Some(Destination::Title)));
    assert!(matches!(leave(solo("casting-off").tried_from_the_editor()), Some(Destination::Title)));
}
