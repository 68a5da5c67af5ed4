//! The battle with fingers alone. The shell has made a tap into a click, and a slide into a drag.

use super::player_for_tests::{Player, left_button};
use crate::ai::{ComputerPlayers, Level};
use crate::app::draw::Pen;
use crate::app::draw::edge_arrow::EdgeArrow;
use crate::app::keys::{Action, Keys};
use crate::app::pointer_kind::PointerKind;
use crate::game::Seating;
use crate::geometry::{Vec2, vec2};
use crate::import::missions_in;
use crate::scenario::{ShipId, TeamId};
use crate::scenes::shipped;
use crate::session::Command;
use crate::sim::Course;
use egui::{Event, Key, Modifiers};

fn player_with_fingers() -> Player {
    let enemy = ComputerPlayers::one(TeamId(1), Level::Easy, 0);
    let mut player = Player::without_ring(shipped("narrows"), enemy);
    PointerKind::Finger.set(&player.egui);
    player.wait(0.2);
    player
}

fn place_of(player: &Player, ship: ShipId) -> Vec2 {
    player.battle.session.view().snapshot().ship(ship).motion.position
}

fn mark(player: &Player) -> Option<Vec2> {
    player.battle.view().planner.stops().pop()
}

#[test]
fn a_drag_from_a_ship_selects_her_and_carries_her_mark_and_a_tap_only_selects() {
    let mut player = player_with_fingers();
    let second = ShipId(1);
    let from = place_of(&player, second);
    player.click(from);
    assert_eq!((player.battle.view().planner.selected(), mark(&player)), (second, None));

    let from = place_of(&player, ShipId(0));
    player.drag(from, from + vec2(70.0, 0.0), Modifiers::NONE);
    assert_eq!(player.battle.view().planner.selected(), ShipId(0));
    assert!(mark(&player).unwrap().distance(from + vec2(70.0, 0.0)) < 1.0);
}

#[test]
fn on_open_water_a_tap_is_an_order_and_a_slide_moves_the_chart() {
    let mut player = player_with_fingers();
    let water = place_of(&player, ShipId(0)) + vec2(130.0, 0.0);
    let from = player.battle.camera.camera.to_screen(water);
    player.frame(vec![Event::PointerMoved(from), left_button(from, true, Modifiers::NONE)]);
    let to = from - egui::vec2(60.0, 0.0);
    player.frame(vec![Event::PointerMoved(to)]);
    player.frame(vec![left_button(to, false, Modifiers::NONE), Event::PointerGone]);
    assert_eq!(mark(&player), None);
    assert!(player.battle.camera.camera.to_screen(water).distance(to) < 0.5);

    player.click(water);
    assert!(matches!(player.course(), Some(Course::SailTo { .. })));
}

#[test]
fn no_lesson_speaks_to_a_finger_of_a_mouse_or_a_key() {
    let for_a_finger = |words: &str| PointerKind::Finger.reworded(&Keys::spell_without_keys(words));
    assert_eq!(for_a_finger("Press Board {board} and click her."), "Press Board and tap her.");
    assert_eq!(for_a_finger("press Play, or {play}, until then"), "press Play until then");
    for (name, _) in missions_in("lessons/") {
        let game = shipped(name);
        for step in &game.scenario().map.mission.as_ref().unwrap().steps {
            let words = for_a_finger(&format!(
                "{} {}",
                step.text,
                step.otherwise.as_deref().unwrap_or_default()
            ));
            for banned in ["lick", "Ctrl", "Shift", "right-", "Point at", "{", "["] {
                assert!(!words.contains(banned), "{name}: {words}");
            }
        }
    }
}

#[test]
fn a_tap_on_the_eye_runs_the_ghosts() {
    let mut player = player_with_fingers();
    let eye = crate::app::hud::medallion::id(Action::LookAhead.about().label);
    let at = player.egui.read_response(eye).unwrap().rect.center();
    let button = |pressed| left_button(at, pressed, Modifiers::NONE);
    player.frame(vec![Event::PointerMoved(at), button(true), button(false), Event::PointerGone]);
    player.wait(1.0);
    assert!(player.battle.scrub.is_some_and(|seconds| seconds > 0.5));
}

#[test]
fn on_a_phone_each_place_that_a_lesson_points_at_is_brought_into_view() {
    let mut places = 0;
    let mut hidden = Vec::new();
    for (name, _) in missions_in("lessons/") {
        let game = shipped(name);
        let computer = Seating::AsWritten.computer(game.scenario());
        let steps = game.scenario().map.mission.as_ref().unwrap().steps.len();
        let mut player = Player::without_ring(game, computer);
        PointerKind::Finger.set(&player.egui);
        player.window = egui::vec2(900.0, 416.0);
        player.press(Key::Escape);
        for _ in 0..steps {
            player.wait(2.0);
            let Some(lesson) = player.battle.session.view().lesson_step() else { break };
            if let Some(at) = lesson.step.at {
                places += 1;
                // Once the view is as wide as the map allows, an arrow points to the place.
                let camera = &player.battle.camera.camera;
                if !camera.shows(at, 10.0) && camera.zoom() > camera.filling_zoom() {
                    hidden.push((name, lesson.number));
                }
            }
            player.battle.session.apply(Command::SkipLessonStep);
        }
    }
    assert!(places >= 5, "{places}");
    assert_eq!(hidden, []);
}

#[test]
fn a_ship_that_lies_under_the_bar_is_pointed_to() {
    let mut player = player_with_fingers();
    let has_arrow = |player: &mut Player, at: egui::Pos2| {
        let place = place_of(player, ShipId(0));
        let camera = &mut player.battle.camera.camera;
        camera.set_zoom(10.0);
        camera.drag(at - camera.to_screen(place));
        let found = std::cell::Cell::new(false);
        player.paint(Vec::new(), |battle, ui, _| {
            let pen = Pen::new(ui, &battle.camera.camera, &battle.view().render_state());
            found.set(EdgeArrow::to(&pen, place).is_some());
        });
        found.get()
    };
    assert!(has_arrow(&mut player, egui::pos2(640.0, 680.0)));
    assert!(!has_arrow(&mut player, egui::pos2(200.0, 680.0)), "beside the bar she can be seen");
}
