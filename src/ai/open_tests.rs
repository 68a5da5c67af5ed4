//! Captains who fix their orders in the open, and captains who read them.

use super::tests::is_grounding;
use super::{ComputerPlayers, Level};
use crate::game::Game;
use crate::geometry::{angle_between, vec2};
use crate::rules::Load;
use crate::scenario::{ShipId, TeamId};
use crate::scenes::*;
use crate::sim::{Course, Fire, OpenOrders, Order, Orders};
use serde_json::{Value, json};

const RED: TeamId = TeamId(0);
const BLUE: TeamId = TeamId(1);

fn blue(ship: Value) -> Value {
    with(ship, json!({"team": "blue"}))
}

fn with_open_blue(mut game: Game, level: Level, seed: u64) -> Game {
    game.keep_open_captains_of(&ComputerPlayers::one(BLUE, level, seed).opened());
    game
}

#[test]
fn what_she_fixes_does_not_depend_on_the_players_standing_orders() {
    for level in Level::ALL {
        let mut game = with_open_blue(shipped("cyclades"), level, 1);
        for _ in 0..3 {
            game.play_against_computer(Orders::default());
        }
        game.advance(Orders::default());
        let mut other = game.recent_turns();
        for id in game.scenario().first_fleet(RED) {
            let ship = &mut other.states.last_mut().unwrap().ships[id.0];
            ship.helm.set_course(Course::sail_to(vec2(5.0, 5.0)));
            ship.fire = Fire::Hold;
            ship.load = Load::Grape;
            ship.grapple = Some(ShipId(3));
        }
        let fix = |known| game.usual_computer().open_orders(known, &Default::default());
        assert_eq!(fix(game.recent_turns()), fix(other), "{level}");
    }
}

#[test]
fn open_captains_fix_a_turn_at_the_same_moment() {
    let captains = vec![(RED, Level::Normal), (BLUE, Level::Normal)];
    let in_order = ComputerPlayers { captains, ..ComputerPlayers::default() }.opened();
    let reversed = ComputerPlayers { open: vec![BLUE, RED], ..in_order.clone() };
    let known = shipped("narrows").recent_turns();
    let [first, second] =
        [in_order, reversed].map(|both| both.open_orders(known.clone(), &Default::default()));
    assert_eq!((first.turns(RED).len(), first.turns(BLUE).len()), (2, 2));
    assert_eq!(first, second);
}

/// Her present heading is clear, but the turn that she has already fixed points her at a wall.
#[test]
fn she_plans_from_where_her_fixed_turn_will_have_brought_her() {
    let ships = [
        ship("a", "sloop", [500.0, 100.0], 0.0, 0.0),
        blue(ship("b", "sloop", [500.0, 900.0], 0.0, 14.0)),
    ];
    let wall = json!({"outline": rectangle([585.0, 600.0], [700.0, 1000.0])});
    let mut unheeding = game(json!({"ships": ships, "islands": [wall]}));
    let mut open = OpenOrders::default();
    open.fix(BLUE, order(SECOND, Course::Steer(80.0.into())));
    unheeding.set_open_orders(open);
    let mut heeding = with_open_blue(unheeding.clone(), Level::Normal, 0);
    let grounds = |game: &mut Game| {
        let mut events = (0..4).flat_map(|_| game.play_against_computer(Orders::default()).events);
        events.any(|event| is_grounding(&event.what))
    };
    assert!(!grounds(&mut heeding));
    unheeding.advance(Orders::default());
    assert!(grounds(&mut unheeding));
}

#[test]
fn she_has_orders_ready_for_a_ship_that_is_about_to_arrive() {
    let late = with(blue(ship("c", "brig", [900.0, 900.0], 0.0, 10.0)), json!({"arrives": 2}));
    let ships = [
        ship("a", "sloop", [500.0, 100.0], 0.0, 0.0),
        blue(ship("b", "sloop", [500.0, 900.0], 0.0, 0.0)),
        late,
    ];
    let game = with_open_blue(game(json!({"ships": ships})), Level::Normal, 0);
    let has_a_course =
        |turn: usize| game.snapshot().open.turns(BLUE)[turn].course(ShipId(2)).is_some();
    assert_eq!([0, 1].map(has_a_course), [false, true]);
}

#[test]
fn she_stands_off_from_a_mortar_that_she_cannot_reach() {
    let ships = [
        ship("a", "ketch", [380.0, 500.0], 0.0, 0.0),
        blue(ship("b", "brig", [600.0, 500.0], 270.0, 5.0)),
    ];
    let wall = json!({"outline": rectangle([430.0, 0.0], [480.0, 1000.0]), "height": 30});
    let scene = game(json!({"size": [1200, 1000], "ships": ships, "islands": [wall]}));
    let mortar = scene.scenario().ship(FIRST).class.mortar.unwrap();
    let mut game = with_open_blue(scene, Level::Normal, 0);
    for turn in 0..20 {
        game.play_against_computer(Orders::default());
        let [ketch, brig] = [FIRST, SECOND].map(|id| game.snapshot().ship(id).motion.position);
        let distance = ketch.distance(brig);
        assert!(turn < 8 || distance > mortar.range + mortar.radius, "{distance} m in turn {turn}");
    }
}

#[test]
fn ships_that_start_together_come_at_a_lone_enemy_from_different_sides() {
    let hunters = [("b", 440.0), ("c", 500.0), ("d", 560.0)]
        .map(|(id, x)| blue(ship(id, "sloop", [x, 900.0], 0.0, 14.0)));
    let scene = game(json!({
        "wind": {"from_deg": 180},
        "classes": {"hulk": {"from": "frigate", "guns": 0, "strength": 5000, "crew": 5000}},
        "ships": [ship("a", "hulk", [500.0, 600.0], 0.0, 0.0), hunters[0], hunters[1], hunters[2]],
    }));
    for seed in 0..3 {
        let mut game = with_open_blue(scene.clone(), Level::Hard, seed);
        let place = |game: &Game, id| game.snapshot().ship(ShipId(id)).motion.position;
        while (1..=3).all(|id| place(&game, id).distance(place(&game, 0)) > 110.0) {
            assert!(game.turns_played() < 12, "seed {seed}: they do not close");
            game.play_against_computer(Orders::default());
        }
        let [left, right] = [1, 3].map(|id| place(&game, id) - place(&game, 0));
        let apart = angle_between(left, right).abs().to_degrees();
        // They start 23° apart, and making straight for her would keep them so.
        assert!(apart > 46.0, "seed {seed}: {apart}°");
    }
}

/// The shell is laid on where she would be, if she sailed on. It is fired only in the coming turn.
#[test]
fn a_reader_keeps_out_of_a_shell_that_has_only_been_ordered() {
    let mut game = game(json!({"ships": [
        ship("a", "sloop", [500.0, 600.0], 0.0, 12.0),
        blue(ship("b", "ketch", [500.0, 290.0], 0.0, 0.0)),
    ]}));
    let mut shelling = Orders::default();
    shelling.give(SECOND, Order::Mortar(vec2(500.0, 545.0)));
    let mut open = OpenOrders::default();
    open.fix(BLUE, shelling);
    open.fix(BLUE, Orders::default());
    game.set_open_orders(open);
    let mut unheeding = game.clone();
    play(&mut unheeding, order(FIRST, Course::Steer(0.0.into())), 2);
    for _ in 0..2 {
        game.advance(ComputerPlayers::one(RED, Level::Hard, 0).orders(&game.recent_turns()));
    }
    let [heeding, unheeding] =
        [game, unheeding].map(|game| game.snapshot().ship(FIRST).condition.hull_lost);
    assert!(unheeding > 0.2 && heeding < 0.5 * unheeding, "{heeding} against {unheeding}");
}
