//! Named captains and officers on the battle screen, and an officer's trial.

use super::mode::Mode;
use super::painted_for_tests::*;
use super::player_for_tests::{Player, key_event};
use super::sheet::Sheet;
use crate::app::screen::{Destination, Screen};
use crate::game::{Game, officer_trial};
use crate::rules::{Design, Officer, Refit};
use crate::scenes::*;
use crate::session::Session;
use crate::sim::EventKind;
use egui::{Event, Key};
use serde_json::{Value, json};
use std::cell::RefCell;
use std::path::Path;

fn against_a_brig(more: Value) -> Game {
    let brig = with(ship("kite", "brig", [620.0, 500.0], 0.0, 0.0), json!({"team": "blue"}));
    game(json!({
        "classes": {"brig, Hammer": {"from": "brig", "effects": {"shot": {"push": 14}}}},
        "ships": [ship("tern", "sloop", [400.0, 500.0], 0.0, 0.0), with(brig, more)],
    }))
}

fn against_varga() -> Player {
    let captain = json!({"name": "Captain Varga", "habit": "rams"});
    against(steady(), against_a_brig(json!({"class": "brig, Hammer", "captain": captain})))
}

#[test]
fn at_rest_a_named_captain_with_an_officer_has_signs_and_no_words() {
    let named = Painted::by(&mut against_varga());
    let plain = Painted::by(&mut against(steady(), against_a_brig(json!({}))));
    assert_eq!(named.texts(), plain.texts());
    assert!(named.shapes.len() > plain.shapes.len());
}

#[test]
fn her_card_and_the_briefing_give_her_habit_and_her_effects() {
    let mut player = against_varga();
    point_at_ship(&mut player, SECOND);
    let card = Painted::by(&mut player);
    point_away(&mut player);
    player.battle.mode = Mode::Sheet(Sheet::Briefing);
    player.wait(0.3);
    for painted in [card, Painted::by(&mut player)] {
        painted.assert_says("Captain Varga rams whatever is nearest.");
        painted.assert_says("Her shot shoves a hull.");
    }
}

#[test]
fn a_battle_opens_with_our_whole_fleet_in_view() {
    let ships = [
        ship("van", "sloop", [1000.0, 700.0], 0.0, 0.0),
        ship("rear", "sloop", [1000.0, 1300.0], 0.0, 0.0),
        with(ship("kite", "sloop", [1000.0, 550.0], 0.0, 0.0), json!({"team": "blue"})),
    ];
    let scene = game(json!({"ships": ships}));
    let player = against(steady(), scene.clone());
    for ship in &scene.snapshot().ships[..2] {
        assert!(player.battle.camera.camera.shows(ship.motion.position, 10.0));
    }
}

fn trying(officer: &str) -> Player {
    let map = shipped("narrows");
    let brig = map.scenario().classes.find("brig").unwrap();
    let design = Design::new(brig, &[], Refit::shipped()).unwrap();
    let design = design.with_officers(&[officer.to_owned()], Officer::shipped()).unwrap();
    let game = officer_trial(officer, &design).unwrap();
    Player::at(Session::trial(game, Path::new("voyage.json")))
}

/// Runs a frame, and says whether it leads back to the voyage.
fn goes_back(player: &mut Player, events: Vec<Event>) -> bool {
    let destination = RefCell::new(None);
    player.seconds += 0.1;
    player.paint(events, |battle, ui, context| {
        destination.replace(battle.frame(ui, context));
    });
    matches!(destination.into_inner(), Some(Destination::Voyage(path)) if path == Path::new("voyage.json"))
}

#[test]
fn a_trial_opens_with_its_plan_and_its_line_saves_nothing_and_esc_leads_back() {
    let mut player = trying("Harpooner");
    Painted::by(&mut player).assert_says("You are set to grapple her");
    let is_a_throw = |what| matches!(what, EventKind::Grapple { .. });
    assert!(player.forecast().first().events.iter().any(|event| is_a_throw(event.what)));
    assert!(!player.battle.session.view().is_being_saved());
    assert!(!goes_back(&mut player, Vec::new()));
    assert!(goes_back(&mut player, vec![key_event(Key::Escape, true)]));
}

#[test]
fn a_trial_that_is_started_again_and_played_out_leads_back() {
    let mut player = Player::at(trying("Powderman").battle.session.rematch());
    assert_eq!(player.battle.session.view().turns_shown(), 1);
    let play = player.context.settings.keys.key(crate::app::keys::Action::Play);
    let has_gone_back = (0..400).any(|_| {
        let is_planning = player.battle.session.view().is_planning();
        let press = vec![key_event(play, true), key_event(play, false)];
        goes_back(&mut player, if is_planning { press } else { Vec::new() })
    });
    assert!(has_gone_back && player.battle.session.view().is_over());
}

#[test]
fn what_an_officer_does_only_to_guns_is_put_in_words() {
    for (officer, words) in [("Spiker", "guns silenced"), ("Club-hauler", "reloaded")] {
        Painted::by(&mut trying(officer)).assert_says(words);
    }
}
