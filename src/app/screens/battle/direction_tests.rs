//! How the camera follows a turn, and the time that is given to a loss.

use super::mode::Mode;
use super::player_for_tests::Player;
use super::sheet::Sheet;
use crate::ai::ComputerPlayers;
use crate::app::clock::AnimationClock;
use crate::app::direction::{CameraPlan, ShownTurn};
use crate::game::Game;
use crate::geometry::{Bounds, Vec2, vec2};
use crate::scenario::TeamId;
use crate::scenes::*;
use crate::sim::{Course, Orders, Tick};
use egui::Key;
use serde_json::{Value, json};

const VICTIM: Vec2 = Vec2::new(1090.0, 1000.0);

/// In the first turn, tern sinks kite if she has this much hull. The battle goes on.
fn broadside(hull: u8, goal: Value) -> Game {
    let blue = |id, place| with(ship(id, "hulk", place, 0.0, 0.0), json!({"team": "blue"}));
    let ships = [
        ship("tern", "frigate", [1000.0, 1000.0], 0.0, 0.0),
        with(blue("kite", VICTIM.into()), json!({"hull": hull})),
        with(blue("skua", [840.0, 880.0]), json!({"class": "frigate"})),
    ];
    let classes = json!({"hulk": {"from": "sloop", "guns": 0}});
    game(json!({"classes": classes, "ships": ships, "goal": goal}))
}

fn player_of(game: Game) -> Player {
    let computer = ComputerPlayers { steady: [TeamId(1)].into(), ..ComputerPlayers::default() };
    Player::with_crew(game, computer)
}

fn view(player: &Player) -> Bounds {
    player.battle.camera.camera.view()
}

/// Plays a turn, and gives the view in each frame until the plan is back.
fn watch_turn(player: &mut Player) -> Vec<Bounds> {
    player.press(Key::P);
    let mut views = Vec::new();
    while !player.battle.view().is_planning() {
        views.push(view(player));
        player.frame(Vec::new());
    }
    views
}

fn play_until_lingering(player: &mut Player) {
    while player.battle.session.view().turns_shown() == 0 {
        player.frame(Vec::new());
    }
    assert!(matches!(player.battle.mode, Mode::Linger));
}

#[test]
fn the_camera_closes_on_a_ship_before_she_is_lost_and_draws_back_for_the_plan() {
    let mut player = player_of(broadside(3, Value::Null));
    let planning = view(&player);
    player.press(Key::P);
    while !player.battle.view().ship_view(SECOND).condition.is_wrecked() {
        player.frame(Vec::new());
    }
    let close = view(&player);
    assert!(close.size().x < planning.size().x * 0.8, "{close:?} from {planning:?}");
    assert!(close.centre().distance(VICTIM) < planning.centre().distance(VICTIM) / 2.0);
    player.wait(8.0);
    assert!(player.battle.view().is_planning() && view(&player).contains(vec2(840.0, 880.0)));
}

#[test]
fn the_camera_keeps_the_goal_in_view_as_it_leans() {
    let ring = vec2(800.0, 1040.0);
    let goal = json!({"kind": "hold", "center": ring, "radius": 20, "turns": 5});
    let views = watch_turn(&mut player_of(broadside(3, goal)));
    assert!(views.iter().all(|view| view.contains(ring)));
    assert_ne!(views.first(), views.last());
}

#[test]
fn the_camera_holds_still_through_a_quiet_turn() {
    let mut player =
        player_of(game(json!({"ships": [ship("tern", "sloop", [900.0; 2], 90.0, 9.0)]})));
    player.click(vec2(1000.0, 900.0));
    let planning = view(&player);
    assert!(watch_turn(&mut player).iter().all(|&view| view == planning));
}

#[test]
fn a_player_who_has_moved_or_zoomed_the_view_keeps_it_through_a_loss() {
    for key in [Key::D, Key::Plus] {
        let mut player = player_of(broadside(3, Value::Null));
        player.press(key);
        let chosen = view(&player);
        assert!(!player.battle.camera.is_framing(), "{key:?}");
        let is_kept =
            |view: &Bounds| view.min.distance(chosen.min) + view.max.distance(chosen.max) < 0.1;
        assert!(watch_turn(&mut player).iter().all(is_kept), "{key:?}");
    }
}

#[test]
fn time_slows_for_a_loss_but_with_reduced_motion_nothing_slows_or_moves() {
    let [slowed, plain] = [false, true].map(|reduced| {
        let mut player = player_of(broadside(3, Value::Null));
        player.context.settings.reduced_motion = reduced;
        AnimationClock { reduced, ..AnimationClock::default() }.set(&player.egui);
        watch_turn(&mut player)
    });
    assert!(slowed.len() > plain.len() + 10);
    assert!(plain.iter().all(|view| *view == plain[0]));
}

#[test]
fn at_low_quality_the_camera_moves_for_a_loss_and_for_no_lesser_blow() {
    let moves = |hull, low_quality| {
        let mut player = player_of(broadside(hull, Value::Null));
        AnimationClock { low_quality, ..AnimationClock::default() }.set(&player.egui);
        let views = watch_turn(&mut player);
        views.first() != views.last()
    };
    assert_eq!([moves(100, false), moves(100, true), moves(3, true)], [true, false, true]);
}

#[test]
fn the_plan_waits_for_a_late_loss_and_an_order_cuts_that_short_and_is_obeyed() {
    let mut player = player_of(broadside(3, Value::Null));
    player.press(Key::P);
    play_until_lingering(&mut player);
    assert!(player.battle.session.view().is_planning() && !player.battle.view().is_planning());
    player.press(Key::Q);
    assert!(player.battle.view().is_planning());
    assert!(matches!(player.course(), Some(Course::Steer(_))));
}

#[test]
fn a_click_or_the_play_key_that_cuts_the_wait_short_does_nothing_else() {
    let skips: [fn(&mut Player); 2] =
        [|player| player.press(Key::P), |player| player.click(VICTIM + Vec2::splat(60.0))];
    for skip in skips {
        let mut player = player_of(broadside(3, Value::Null));
        player.press(Key::P);
        play_until_lingering(&mut player);
        let course = player.course();
        skip(&mut player);
        assert!(player.battle.view().is_planning() && player.course() == course);
    }
}

#[test]
fn in_hot_seat_the_curtain_waits_for_a_late_loss() {
    let mut player = Player::with_crew(broadside(3, Value::Null), ComputerPlayers::default());
    player.press_each(&[Key::P, Key::Enter]);
    player.wait(0.1);
    player.press(Key::P);
    play_until_lingering(&mut player);
    player.wait(3.0);
    assert!(matches!(player.battle.mode, Mode::Sheet(Sheet::Curtain)));
}

#[test]
fn a_great_blow_shakes_the_view_briefly_and_only_at_high_quality() {
    let mut game = broadside(3, Value::Null);
    let start = game.snapshot().clone();
    let log = game.advance(Orders::default());
    let turn = ShownTurn { scenario: game.scenario(), start: &start, log: &log, seconds: 0.0 };
    let home = player_of(broadside(3, Value::Null)).battle.camera.camera;
    let jolts = |low_quality| -> Vec<f32> {
        let clock = AnimationClock { low_quality, ..AnimationClock::default() };
        let direction = CameraPlan::plan(turn, &home, 2, clock);
        let seconds = (0..=Tick::LAST.0).map(|tick| Tick(tick).seconds());
        seconds.filter_map(|at| direction.shake_at(at, &home)).map(egui::Vec2::length).collect()
    };
    let largest = jolts(false).into_iter().fold(0.0, f32::max);
    assert!((2.0..7.0).contains(&largest) && jolts(false).len() < Tick::covering(0.5).index());
    assert!(jolts(true).is_empty());
}
