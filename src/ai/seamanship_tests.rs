//! Things that would look stupid, whoever won.

use super::tests::{fight, is_grounding};
use super::{ComputerPlayers, Level};
use crate::game::Game;
use crate::geometry::vec2;
use crate::scenario::{ShipId, TeamId, Thing};
use crate::scenes::*;
use crate::sim::{EventKind, Order, Orders};
use serde_json::{Value, json};

fn blue(ship: Value) -> Value {
    with(ship, json!({"team": "blue"}))
}

/// What happens in so many turns in which a captain has the first team, and nobody the second.
fn watch(game: &mut Game, level: Level, seed: u64, turns: usize) -> Vec<EventKind> {
    let captain = ComputerPlayers::one(TeamId(0), level, seed);
    let turn = |_| game.advance(captain.orders(&game.recent_turns())).events;
    (0..turns).flat_map(turn).map(|event| event.what).collect()
}

#[test]
fn a_ship_at_rest_with_her_bow_in_a_corner_gets_out_of_it() {
    for level in [Level::Easy, Level::Normal] {
        for class in ["sloop", "two-decker"] {
            let ships = [
                ship("a", class, [42.0, 42.0], 315.0, 0.0),
                blue(ship("b", "sloop", [800.0, 800.0], 0.0, 0.0)),
            ];
            let (game, _) =
                fight(game(json!({"size": [900, 900], "ships": ships})), &[(0, level)], 14);
            let place = game.snapshot().ship(FIRST).motion.position;
            assert!(place.length() > 130.0, "{level} {class} is at {place}");
        }
    }
}

#[test]
fn ships_that_are_crowded_bow_on_round_a_hulk_back_off_and_sink_her() {
    let scene = game(json!({
        "size": [600, 600],
        // With a goal, the hulk does not give up before she is sunk.
        "goal": {"kind": "survive", "team": "blue", "turns": 60},
        "classes": {"hulk": {"from": "sloop", "guns": 0, "crew": 500}},
        "islands": [{"outline": rectangle([200.0, 200.0], [400.0, 290.0])}],
        "ships": [
            ship("a", "sloop", [288.0, 317.0], 0.0, 0.0),
            ship("b", "brig", [300.0, 320.0], 0.0, 0.0),
            ship("c", "sloop", [312.0, 317.0], 0.0, 0.0),
            blue(ship("hulk", "hulk", [300.0, 298.0], 90.0, 0.0)),
        ],
    }));
    let (game, _) = fight(scene, &[(0, Level::Normal)], 14);
    assert!(game.snapshot().ship(ShipId(3)).condition.is_wrecked());
}

#[test]
fn friends_on_crossing_courses_keep_out_of_each_others_way() {
    let scene = game(json!({"ships": [
        ship("a", "frigate", [450.0, 560.0], 45.0, 13.0),
        ship("b", "frigate", [550.0, 560.0], 315.0, 13.0),
        blue(ship("c", "sloop", [500.0, 60.0], 0.0, 0.0)),
    ]}));
    let is_foul = |what: &EventKind| {
        matches!(what, EventKind::Collision { between: [Thing::Ship(_), Thing::Ship(_)], .. })
    };
    let unheeding = play(
        &mut scene.clone(),
        Orders::default().known_to(TeamId(1), scene.snapshot(), scene.scenario()),
        3,
    );
    assert!(unheeding.iter().flat_map(|log| &log.events).any(|event| is_foul(&event.what)));
    for seed in 0..4 {
        assert!(!watch(&mut scene.clone(), Level::Normal, seed, 4).iter().any(is_foul), "{seed}");
    }
}

#[test]
fn she_gets_out_from_under_a_shell() {
    let mut scene = game(json!({"ships": [
        ship("a", "sloop", [500.0, 600.0], 0.0, 12.0),
        blue(ship("b", "ketch", [500.0, 290.0], 0.0, 0.0)),
    ]}));
    let mut orders = Orders::default().known_to(TeamId(1), scene.snapshot(), scene.scenario());
    orders.give(SECOND, Order::Mortar(vec2(500.0, 525.0)));
    scene.advance(orders);
    let mut unheeding = scene.clone();
    unheeding.advance(Orders::default());
    watch(&mut scene, Level::Normal, 0, 1);
    let [heeding, unheeding] =
        [scene, unheeding].map(|game| game.snapshot().ship(FIRST).condition.hull_lost);
    assert!(unheeding > 0.15 && heeding < 0.7 * unheeding, "{heeding} against {unheeding}");
}

#[test]
fn a_ketch_shells_a_frigate_from_beyond_her_guns() {
    let mut game = game(json!({"ships": [
        ship("a", "ketch", [500.0, 900.0], 0.0, 10.0),
        blue(ship("b", "frigate", [500.0, 500.0], 90.0, 0.0)),
    ]}));
    watch(&mut game, Level::Normal, 0, 24);
    let [ours, theirs] = [FIRST, SECOND].map(|id| game.snapshot().ship(id).condition.hull_lost);
    assert!(ours == 0.0 && theirs > 0.6, "{ours} against {theirs}");
}

#[test]
fn a_consorts_winning_shot_is_no_reason_to_run_ashore() {
    let scene = game(json!({
        "classes": {"hulk": {"from": "sloop", "guns": 0}},
        "islands": [{"outline": rectangle([100.0, 100.0], [300.0, 200.0])}],
        "ships": [
            ship("a", "frigate", [600.0, 500.0], 20.0, 12.0),
            ship("b", "sloop", [200.0, 275.0], 20.0, 15.0),
            with(blue(ship("hulk", "hulk", [600.0, 400.0], 90.0, 0.0)), json!({"hull": 10})),
        ],
    }));
    for seed in 0..6 {
        let mut game = scene.clone();
        while !game.is_over() {
            assert!(
                !watch(&mut game, Level::Normal, seed, 1).iter().any(is_grounding),
                "seed {seed}"
            );
        }
    }
}
