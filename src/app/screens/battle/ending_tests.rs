//! How a battle ends: its best moment, and what the result says.

use super::encore::Encore;
use super::mode::Mode;
use super::painted_for_tests::Painted;
use super::player_for_tests::Player;
use super::request::Request;
use super::sheet::Sheet;
use crate::ai::ComputerPlayers;
use crate::game::Game;
use crate::predict::Cancel;
use crate::report::{fates, verdict};
use crate::scenario::{ShipId, TeamId};
use crate::scenes::*;
use crate::session::{Account, ComingAccount};
use crate::sim::{Course, Order, Orders};
use egui::Key;
use serde_json::{Value, json};

fn blue(ship: Value) -> Value {
    with(ship, json!({"team": "blue"}))
}

fn played_out(mut game: Game, orders: Orders) -> Game {
    game.advance(orders);
    while !game.is_over() {
        game.advance(Orders::default());
    }
    game
}

/// Tern sinks kite while, far off, skua sinks red's greater ship auk.
fn one_each() -> Game {
    let weak = |ship| with(ship, json!({"hull": 3}));
    let ships = [
        ship("tern", "frigate", [500.0, 500.0], 0.0, 0.0),
        weak(ship("auk", "frigate", [1560.0, 1500.0], 90.0, 0.0)),
        blue(weak(ship("kite", "sloop", [560.0, 500.0], 90.0, 0.0))),
        blue(ship("skua", "brig", [1500.0, 1500.0], 0.0, 0.0)),
    ];
    played_out(game(json!({"ships": ships, "turn_limit": 2})), Orders::default())
}

fn against(team: usize) -> ComputerPlayers {
    ComputerPlayers { steady: [TeamId(team)].into(), ..ComputerPlayers::default() }
}

fn caption(player: &Player) -> Option<&str> {
    let Mode::Encore(encore) = &player.battle.mode else { return None };
    Some(&encore.account.account.best_moment.as_ref()?.caption)
}

fn shows_result(player: &Player) -> bool {
    matches!(player.battle.mode, Mode::Sheet(Sheet::Result(_)))
}

#[test]
fn the_best_moment_is_the_players_own_doing_and_in_hot_seat_the_greatest_loss() {
    for (computer, best) in [
        (against(1), "Turn 1: tern sinks kite"),
        (against(0), "Turn 1: skua sinks auk"),
        (ComputerPlayers::default(), "Turn 1: skua sinks auk"),
    ] {
        assert_eq!(caption(&Player::with_crew(one_each(), computer)), Some(best));
    }
}

#[test]
fn the_best_moment_is_played_close_up_before_the_result_and_can_be_seen_again() {
    let mut player = Player::with_crew(one_each(), against(1));
    let Mode::Encore(encore) = &player.battle.mode else { panic!("no encore") };
    let account = encore.account.account.clone();
    player.wait(8.0);
    assert!(shows_result(&player));

    let Player { battle, egui, context, .. } = &mut player;
    let ask =
        |ui: &mut egui::Ui| drop(battle.handle(Request::Encore(account.clone()), ui, context));
    egui.run_ui(Default::default(), ask).textures_delta.clear();
    player.frame(Vec::new());
    let view = player.battle.view();
    let kite = view.ship_view(ShipId(2));
    assert!(kite.is_fighting() && view.camera.view().contains(kite.pose.position));
    assert!(view.camera.zoom() > 4.0);
}

#[test]
fn any_key_skips_the_best_moment_and_does_nothing_else() {
    for key in [Key::Escape, Key::Enter, Key::U] {
        let mut player = Player::with_crew(one_each(), against(1));
        assert!(caption(&player).is_some());
        player.press(key);
        player.wait(0.3);
        assert!(shows_result(&player), "{key:?}");
    }
}

#[test]
fn the_result_waits_no_more_than_a_second_for_the_best_moment_to_be_found() {
    let mut player = Player::with_crew(one_each(), against(1));
    let (_held_back, released) = std::sync::mpsc::channel::<Account>();
    let slow =
        ComingAccount::of(crate::predict::Job::start(move |_| released.recv().unwrap_or_default()));
    player.battle.mode = Mode::Encore(Encore::new(slow));
    for (seconds, is_shown) in [(0.1, false), (0.8, false), (0.3, true)] {
        player.seconds += seconds;
        Painted::by(&mut player);
        assert_eq!(shows_result(&player), is_shown);
    }
}

#[test]
fn a_battle_in_which_nothing_happened_has_no_best_moment() {
    let goal = json!({"kind": "reach", "center": [560, 500], "radius": 30});
    let map = json!({"ships": [ship("tern", "sloop", [500.0; 2], 90.0, 9.0)], "goal": goal});
    let game = played_out(game(map), order(FIRST, Course::Hold));
    assert!(shows_result(&Player::with_crew(game, ComputerPlayers::default())));
}

#[test]
fn the_result_speaks_to_one_player_and_names_the_teams_of_two() {
    let game = one_each();
    let outcome = game.outcome().unwrap();
    let told = |player: Option<usize>| {
        let player = player.map(TeamId);
        [verdict::title, verdict::reason].map(|words| words(outcome, player, game.scenario()))
    };
    assert_eq!(told(Some(1)), ["You win", "time is up with you ahead"]);
    assert_eq!(told(Some(0)), ["You lose", "time is up with the enemy ahead"]);
    assert_eq!(told(None), ["Blue wins", "time is up with blue ahead"]);
}

#[test]
fn what_a_ship_did_agrees_with_the_fates_of_the_others() {
    let rows = |game: &Game| -> Vec<String> {
        let (scenario, stories) = (game.scenario(), game.stories(&Cancel::default()));
        let row = |id: ShipId| {
            let fate = fates::fate(id, &stories[id.0], game.snapshot(), scenario);
            format!("{fate}|{}", fates::deeds(id, &stories, scenario))
        };
        scenario.ship_ids().map(row).collect()
    };
    assert_eq!(
        rows(&one_each()),
        [
            "afloat|sank kite",
            "wrecked by skua's guns in turn 1|",
            "wrecked by tern's guns in turn 1|",
            "afloat|sank auk"
        ]
    );
    let prey = with(ship("kite", "hulk", [500.0, 500.0], 90.0, 0.0), json!({"crew": 5}));
    let map = json!({
        "classes": {"hulk": {"from": "frigate", "guns": 0}},
        "ships": [ship("tern", "hulk", [500.0, 516.0], 90.0, 0.0), blue(prey)],
    });
    let mut orders = Orders::default();
    orders.give(FIRST, Order::Grapple(Some(SECOND)));
    let game = played_out(game(map), orders);
    assert_eq!(rows(&game), ["afloat|captured kite", "captured by tern in turn 1|"]);
}
