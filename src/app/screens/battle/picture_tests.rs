//! What the battle screen shows: the helm ring, and the part of the map that is in view.

use super::mode::Mode;
use super::painted_for_tests::steady;
use super::player_for_tests::Player;
use crate::ai::{ComputerPlayers, Level};
use crate::app::framing::Subject;
use crate::game::Game;
use crate::geometry::vec2;
use crate::scenes::*;
use crate::sim::Course;
use egui::Key;
use serde_json::json;

/// Two ragged lines that are about to come into range.
pub(super) fn fleets(a_side: u8, seed: u8) -> Game {
    let one = |index: u8| {
        let side = index / a_side;
        let place = f32::from(index % a_side);
        let sway = f32::from((index * 7 + seed * 3) % 5) * 12.0;
        let position = [880.0 + 220.0 * f32::from(side) + sway, 800.0 + 58.0 * place];
        let class = CLASSES[usize::from(index + seed) % 3];
        let ship = ship(
            &format!("albatross {index}"),
            class,
            position,
            90.0 + 180.0 * f32::from(side),
            9.0,
        );
        with(ship, json!({"team": (["red", "blue"][usize::from(side)])}))
    };
    game(json!({"ships": (0..2 * a_side).map(one).collect::<Vec<_>>()}))
}

/// The battle after each of its turns, as the computer fights it.
pub(super) fn positions(mut game: Game, seed: u64, turns: usize) -> Vec<Game> {
    let captains = game.scenario().fleets().map(|team| (team, Level::Easy)).collect();
    let computer = ComputerPlayers { captains, seed, ..ComputerPlayers::default() };
    let mut next = || {
        game.advance(computer.orders(&game.recent_turns()));
        game.clone()
    };
    (0..turns).map(|_| next()).take_while(|game| !game.is_over()).collect()
}

pub(super) fn watcher(game: Game) -> Player {
    with_reduced_motion(Player::with_crew(game, steady()))
}

pub(super) fn with_reduced_motion(mut player: Player) -> Player {
    crate::app::clock::AnimationClock { reduced: true, ..Default::default() }.set(&player.egui);
    player.wait(0.1);
    player
}

fn in_a_fight() -> Player {
    let mut player = watcher(positions(fleets(3, 0), 0, 1).pop().unwrap());
    player.await_advice();
    player
}

#[test]
fn a_click_on_the_ring_steers_its_nearest_heading() {
    let mut player = in_a_fight();
    let ring = player.battle.view().ring().unwrap();
    let heading = ring.ring.spokes[5].heading;
    let near_it = player.battle.camera.camera.to_map(ring.at(heading.turned(3.0), 5.0));
    player.click(near_it);
    assert_eq!(player.course(), Some(Course::Steer(heading)));
}

#[test]
fn one_click_takes_an_enemys_likely_course_as_a_guess() {
    let mut player = in_a_fight();
    player.press(Key::N);
    player.await_advice();
    let view = player.battle.session.view();
    let likely = view.tools().likely(view.planner()).and_then(|likely| likely.course.clone());
    let button = player.battle.view().guess_offer.unwrap().center();
    player.click(player.battle.camera.camera.to_map(button));
    player.await_advice();
    assert!(likely.is_some() && player.course() == likely);
    assert_eq!(player.battle.session.view().planner().orders(), Default::default());
}

#[test]
fn with_auto_next_three_ships_take_three_clicks() {
    let mut player = watcher(shipped("narrows"));
    player.context.settings.auto_next = true;
    let view = player.battle.camera.camera.view();
    // One click follows at once, and one after a pause.
    for (share, pause) in [(0.2, 0.0), (0.5, 1.0), (0.8, 0.0)] {
        player.click(view.min + view.size() * vec2(0.85, share));
        player.wait(pause);
    }
    let orders = player.battle.session.view().planner().orders();
    assert_eq!(orders.iter().filter(|(_, order)| order.course().is_some()).count(), 3);
}

#[test]
fn the_camera_frames_the_fight_and_holds_still_for_tab_and_for_a_player_who_moved_it() {
    let mut player = in_a_fight();
    let view = |player: &Player| player.battle.camera.camera.view();
    let holds_all = |player: &Player| {
        let mut ships = player.battle.view().scenario().ship_ids();
        ships.all(|id| player.forecast().path(id).all(|pose| view(player).contains(pose.position)))
    };
    let framed = view(&player);
    assert!(holds_all(&player) && framed.size().x < 900.0);
    for _ in 0..3 {
        player.press(Key::Tab);
        player.wait(0.3);
        assert_eq!(view(&player), framed);
    }

    player.battle.camera.look_at(vec2(500.0, 500.0));
    let moved = view(&player);
    player.press(Key::P);
    player.wait(3.5);
    assert_eq!(view(&player), moved);
    player.press(Key::F);
    player.wait(0.3);
    assert!(holds_all(&player));
}

#[test]
fn a_battle_in_a_real_harbour_opens_on_its_town_and_most_of_its_chart() {
    use crate::import::atlas::{self, AtlasRequest};
    let town = atlas::find_town("Portsmouth").unwrap();
    let request = AtlasRequest::off(Some(town), atlas::around(town.at).unwrap());
    let game = Game::new(atlas::battle(&request).unwrap());
    let map = game.scenario().map.clone();
    let view = watcher(game).battle.camera.camera.view();
    assert!(view.contains(map.labels[0].position) && view.size().x > 0.7 * map.size.x);
    assert!(map.ships.iter().all(|ship| view.contains(ship.position)));
}

#[test]
fn a_historical_mission_opens_with_both_fleets_clear_of_the_panels() {
    for name in ["the-sound", "the-nile", "algeciras"] {
        let game = shipped(name);
        let mut player = with_reduced_motion(Player::without_ring(game.clone(), steady()));
        player.press(Key::Escape);
        player.wait(0.2);
        let camera = &player.battle.camera.camera;
        for ship in &game.scenario().map.ships {
            assert!(camera.clear_room().contains(camera.to_screen(ship.position)), "{}", ship.id);
        }
    }
}

#[test]
fn the_camera_leaves_a_wreck_for_the_fight() {
    let mut game = fleets(3, 0);
    let wreck = &mut std::sync::Arc::make_mut(&mut game.start).snapshot.ships[0];
    wreck.condition.hull_lost = 1.0;
    wreck.motion.position = vec2(100.0, 100.0);
    let subject = Subject::fight(game.scenario(), game.snapshot(), &[], FIRST);
    let (best, _) = subject.view(&watcher(game.clone()).battle.camera.camera).unwrap();
    let seen: Vec<_> = game
        .snapshot()
        .ships
        .iter()
        .map(|ship| best.view().contains(ship.motion.position))
        .collect();
    assert_eq!(seen, [false, true, true, true, true, true]);
}

#[test]
fn in_a_melee_the_camera_leaves_out_a_ship_that_stands_off_unless_she_takes_part() {
    let sees_her = |range: f32| {
        let blue =
            |id, class, place| with(ship(id, class, place, 90.0, 0.0), json!({"team": "blue"}));
        let ships = [
            ship("tern", "brig", [1000.0, 1000.0], 0.0, 0.0),
            blue("kite", "hulk", [940.0, 1000.0]),
            blue("hawk", "hulk", [1060.0, 1000.0]),
            blue("stray", "gunner", [1000.0, 1230.0]),
        ];
        let classes = json!({"hulk": {"from": "brig", "guns": 0}, "gunner": {"from": "frigate", "range": range}});
        let player = watcher(game(json!({"ships": ships, "classes": classes})));
        let mut state = player.battle.session.view().snapshot().clone();
        state.turn = 1;
        let subject = Subject::fight(
            player.battle.view().scenario(),
            &state,
            player.forecast().turns(),
            FIRST,
        );
        let (best, _) = subject.view(&player.battle.camera.camera).unwrap();
        best.clear_room().contains(best.to_screen(vec2(1000.0, 1230.0)))
    };
    assert!(!sees_her(170.0) && sees_her(300.0));
}

#[test]
fn the_camera_keeps_a_ship_that_is_being_escorted_in_view_of_the_fight() {
    let sees_her = |goal: serde_json::Value| {
        let ships = [
            ship("escort", "sloop", [1000.0, 1000.0], 90.0, 0.0),
            ship("convoy", "sloop", [1000.0, 780.0], 90.0, 0.0),
            with(ship("raider", "sloop", [1000.0, 1120.0], 90.0, 0.0), json!({"team": "blue"})),
        ];
        let mut game = game(json!({"ships": ships, "goal": goal}));
        std::sync::Arc::make_mut(&mut game.start).snapshot.turn = 1;
        let subject = Subject::fight(game.scenario(), game.snapshot(), &[], FIRST);
        let (best, _) = subject.view(&watcher(game).battle.camera.camera).unwrap();
        best.view().contains(vec2(1000.0, 780.0))
    };
    assert!(!sees_her(json!(null)));
    let goal = json!({"kind": "reach", "center": [1800, 780], "radius": 40, "ship": "convoy"});
    assert!(sees_her(goal));
}

#[test]
fn the_last_turn_is_shown_again_at_the_chosen_speed_and_leaves_the_plan_alone() {
    let mut player = in_a_fight();
    player.context.settings.turn_speed = 200;
    player.press(Key::Q);
    let course = player.course();
    let now = player.battle.view().ship_view(FIRST).pose;
    let is_reviewing = |player: &Player| matches!(player.battle.mode, Mode::Review(_));
    player.press(Key::I);
    player.wait(1.2);
    assert!(is_reviewing(&player) && player.battle.view().ship_view(FIRST).pose != now);
    player.wait(0.4);
    assert!(!is_reviewing(&player));
    player.press(Key::I);

    player.press(Key::P);
    assert!(
        !is_reviewing(&player)
            && player.battle.session.view().is_planning()
            && player.course() == course
    );
}
