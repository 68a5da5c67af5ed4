//! The battle screen's orders and turns.

use super::mode::Mode;
use super::player_for_tests::{Player, key_event};
use super::sheet::Sheet;
use crate::ai::ComputerPlayers;
use crate::game::Game;
use crate::geometry::vec2;
use crate::map::LessonTrigger;
use crate::scenario::TeamId;
use crate::scenes::*;
use crate::sim::{Course, Fire, Tick};
use egui::{Event, Key, Modifiers};
use serde_json::json;

/// Two sloops a side, at rest and far apart.
fn becalmed() -> Game {
    let blue = |id, place| with(ship(id, "sloop", place, 270.0, 0.0), json!({"team": "blue"}));
    game(json!({"size": [1200, 1000], "ships": [
        ship("tern", "sloop", [400.0, 380.0], 90.0, 0.0),
        ship("petrel", "sloop", [470.0, 470.0], 90.0, 0.0),
        blue("kite", [900.0, 330.0]),
        blue("shrike", [930.0, 450.0]),
    ]}))
}

#[test]
fn the_ship_sails_the_path_that_the_click_showed() {
    let mut player = Player::new(becalmed());
    player.click(vec2(480.0, 340.0));
    assert_eq!(player.course(), Some(Course::sail_to(vec2(480.0, 340.0))));
    let shown: Vec<_> = player.forecast().first().tracks.path(FIRST).collect();
    player.wait(5.0);
    assert_eq!(player.battle.session.view().turns_shown(), 0);
    player.press(Key::P);
    player.wait(3.2);
    assert_eq!(
        player.battle.session.game().replay(0).tracks.path(FIRST).collect::<Vec<_>>(),
        shown
    );
}

#[test]
fn holding_p_plays_one_turn_of_three_seconds_at_any_frame_rate() {
    for frame_rate in [3.0, 24.0, 144.0] {
        let mut player = Player { frame_rate, ..Player::new(becalmed()) };
        let pressed_at = player.seconds;
        let mut ended_at = None;
        while player.seconds < pressed_at + 7.0 {
            player.frame(vec![key_event(Key::P, true)]);
            if player.battle.session.view().turns_shown() == 1 {
                ended_at.get_or_insert(player.seconds);
            }
        }
        assert_eq!(
            (
                player.battle.session.view().turns_shown(),
                player.battle.session.view().playing().is_some()
            ),
            (1, false)
        );
        let lasted = ended_at.unwrap() - pressed_at;
        assert!((lasted - f64::from(Tick::LAST.seconds())).abs() < 2.1 / frame_rate, "{lasted}");
    }
}

#[test]
fn a_click_or_tab_selects_a_ship() {
    let mut player = Player::new(becalmed());
    player.click(vec2(470.0, 470.0));
    assert_eq!(
        (player.battle.session.view().planner().selected(), player.course()),
        (SECOND, None)
    );
    player.press(Key::Tab);
    assert_eq!(player.battle.session.view().planner().selected(), FIRST);
}

#[test]
fn dragging_the_helm_chooses_a_heading_but_a_click_there_is_a_click() {
    let mut player = Player::new(becalmed());
    let helm = player.battle.view().helm();
    let ghost = player.battle.session.view().planner().ghost().position;
    player.drag(helm, ghost + vec2(40.0, 40.0), Modifiers::NONE);
    assert_eq!(player.course(), Some(Course::Steer(135.0.into())));
    player.click(player.battle.view().helm());
    assert!(matches!(player.course(), Some(Course::SailTo { .. })));
}

#[test]
fn ctrl_click_adds_a_waypoint() {
    let mut player = Player::new(becalmed());
    let [first, second] = [vec2(480.0, 340.0), vec2(520.0, 300.0)];
    player.click(first);
    player.drag(second, second, Modifiers::COMMAND);
    assert_eq!(player.course(), Some(Course::SailTo { point: second, via: vec![first] }));
}

#[test]
fn hot_seat_hides_each_players_orders() {
    let mut player = Player::with_crew(becalmed(), ComputerPlayers::default());
    player.click(vec2(480.0, 340.0));
    player.press(Key::P);
    assert!(
        matches!(player.battle.mode, Mode::Sheet(Sheet::Curtain))
            && !player.battle.session.view().shows_plan()
    );
    player.press(Key::P);
    assert_eq!(
        player.battle.session.view().planner().team,
        TeamId(1),
        "a second P does not skip a player"
    );
    player.press(Key::Enter);
    player.wait(0.1);
    let red = player.forecast().first().tracks.pose(FIRST, Tick::LAST);
    assert_eq!(red.position, vec2(400.0, 380.0));
    assert_eq!(player.battle.view().planner.orders().course(FIRST), None);
    player.press(Key::P);
    assert!(
        player.battle.session.view().is_hot_seat() && !player.battle.session.view().shows_plan()
    );
    player.wait(3.2);
    assert!(player.battle.session.game().snapshot().ship(FIRST).motion.position.x > 410.0);
    assert!(matches!(player.battle.mode, Mode::Sheet(Sheet::Curtain)));
}

#[test]
fn after_a_broadside_laid_by_hand_she_fires_at_will_again() {
    let mut player = Player::new(becalmed());
    player.press(Key::B);
    player.click(vec2(400.0, 300.0));
    assert_eq!((player.course(), player.forecast().first().tracks.shots.len()), (None, 4));
    player.press(Key::P);
    player.wait(3.2);
    assert_eq!(player.battle.session.view().planner().fire(FIRST), Fire::Auto);
}

#[test]
fn waypoints_are_dragged_and_removed_and_each_step_can_be_undone() {
    let mut player = Player::new(becalmed());
    let [first, second, moved] = [vec2(480.0, 340.0), vec2(520.0, 300.0), vec2(480.0, 420.0)];
    player.click(first);
    player.drag(second, second, Modifiers::COMMAND);
    player.drag(first, moved, Modifiers::NONE);
    player.click(moved);
    for (key, stops) in [
        (Key::Y, vec![second]),
        (Key::Z, vec![moved, second]),
        (Key::Z, vec![first, second]),
        (Key::Y, vec![moved, second]),
    ] {
        player.press(key);
        assert_eq!(player.battle.session.view().planner().stops(), stops);
    }
}

#[test]
fn one_order_goes_to_several_ships_and_a_hover_gives_none() {
    let mut player = Player::new(becalmed());
    player.frame(vec![Event::PointerMoved(
        player.battle.camera.camera.to_screen(vec2(480.0, 340.0)),
    )]);
    player.wait(0.1);
    let hovered = player
        .battle
        .session
        .view()
        .tools()
        .hover
        .as_ref()
        .unwrap()
        .forecast()
        .unwrap()
        .first()
        .tracks
        .pose(FIRST, Tick::LAST);
    assert_eq!(player.course(), None);
    player.drag(vec2(470.0, 470.0), vec2(470.0, 470.0), Modifiers::COMMAND);
    player.click(vec2(480.0, 340.0));
    assert_eq!(player.battle.session.view().planner().ghost(), hovered);
    assert_eq!(
        player.battle.session.view().planner().orders().course(SECOND),
        Some(&Course::sail_to(vec2(550.0, 430.0)))
    );
}

#[test]
fn arrows_and_enter_give_orders_without_a_mouse_and_a_rebound_key_plays_them() {
    let mut player = Player::new(becalmed());
    player.context.settings.keys.bind(crate::app::keys::Action::Play, Key::F3);
    player.press_each(&[Key::ArrowRight, Key::ArrowRight, Key::Enter]);
    let first = player.battle.session.view().planner().stops();
    player.press_each(&[Key::M, Key::ArrowUp, Key::ArrowUp, Key::Enter, Key::P]);
    let stops = player.battle.session.view().planner().stops();
    let two_steps = 24.0 / player.battle.camera.camera.zoom();
    assert_eq!((stops.len(), stops[0]), (2, first[0]));
    assert!(stops[1].distance(first[0] - vec2(0.0, two_steps)) < 0.2, "{stops:?}");
    assert!(player.battle.session.view().is_planning());
    player.press(Key::F3);
    assert!(!player.battle.session.view().is_planning());
}

#[test]
fn a_pause_stops_the_turn_and_takes_no_orders() {
    let mut player = Player::new(becalmed());
    player.press(Key::Escape);
    player.click(vec2(480.0, 340.0));
    player.press(Key::Q);
    assert_eq!(player.course(), None);
    player.press_each(&[Key::Escape, Key::P, Key::Escape]);
    player.wait(5.0);
    assert_eq!(player.battle.session.view().turns_shown(), 0);
    player.press(Key::Escape);
    player.wait(3.2);
    assert_eq!(player.battle.session.view().turns_shown(), 1);
}

#[test]
fn the_hint_key_names_the_price_and_no_key_pressed_twice_spends_it() {
    let mut player = Player::new(becalmed());
    player.press(Key::J);
    assert!(matches!(player.battle.mode, Mode::Sheet(Sheet::HintOffer)));
    for key in [Key::J, Key::J, Key::Enter] {
        player.press(key);
        assert!(!player.battle.session.view().tools().is_seeking_hint, "{key:?}");
    }
    assert!(matches!(player.battle.mode, Mode::Sail));
}

#[test]
fn a_click_on_the_water_gives_an_enemy_with_open_orders_no_guess_and_goes_back_to_our_ship() {
    let game = becalmed();
    let computer = ComputerPlayers::usual(game.scenario()).opened();
    let mut player = Player::with_crew(game, computer);
    player.press_each(&[Key::N, Key::T, Key::Q]);
    let enemy = player.battle.view().planner.selected();
    player.click(vec2(650.0, 400.0));
    let planner = player.battle.view().planner;
    assert!(!planner.is_ours(enemy) && !planner.is_guessed(enemy));
    assert_eq!((planner.selected(), player.course()), (FIRST, None));
}

#[test]
fn a_lesson_follows_what_the_player_does_and_an_undo_costs_its_third_star() {
    for (undoes, stars) in [(false, 3), (true, 2)] {
        let game = crate::scenes::lesson_without_free_undo("casting-off");
        let ring = game.scenario().zone().unwrap().centre;
        let computer = ComputerPlayers::usual(game.scenario()).opened();
        let mut player = Player::with_crew(game, computer);
        let asked = |player: &Player| {
            player.battle.session.view().lesson_step().and_then(|lesson| lesson.step.until)
        };
        assert_eq!(asked(&player), Some(LessonTrigger::Order));
        player.click(ring);
        player.wait(0.2);
        assert_eq!(asked(&player), Some(LessonTrigger::Hit));
        player.press(Key::P);
        player.wait(6.0);
        if undoes {
            player.press(Key::U);
        }
        while !player.battle.session.view().is_over() {
            player.press(Key::P);
            player.wait(6.0);
        }
        player.wait(3.0);
        while player.battle.mode.is_watching() {
            player.frame(Vec::new());
        }
        assert!(matches!(player.battle.mode, Mode::Sheet(Sheet::Result(_))));
        assert_eq!(player.context.progress.value.stars("casting-off").0, stars);
    }
}
