//! Against open orders, the forecast is the future.

use super::history::Game;
use crate::ai::{ComputerPlayers, Level};
use crate::planning::Planner;
use crate::scenario::{ShipId, TeamId};
use crate::scenes::*;
use crate::sim::{Course, EventKind, OpenOrders, Order, Orders, TurnLog};
use crate::text::Warnings;
use rand_pcg::Pcg32;
use serde_json::{Value, json};
use std::collections::BTreeSet;

const RED: TeamId = TeamId(0);
const BLUE: TeamId = TeamId(1);

/// Blue fixes orders of every kind at random, until she is two turns ahead.
fn fix_at_random(game: &mut Game, random: &mut Pcg32) {
    let mut open = game.snapshot().open.clone();
    while open.turns(BLUE).len() < OpenOrders::TURNS {
        open.fix(BLUE, random_orders(game, random).only(BLUE, game.snapshot(), game.scenario()));
    }
    game.set_open_orders(open);
}

/// Whether two logs have every tick, event and bit in common. What has been fixed since may differ.
fn is_same_turn(a: &TurnLog, b: &TurnLog) -> bool {
    a.tracks == b.tracks && a.events == b.events && a.end.hash() == b.end.hash()
}

#[test]
fn both_turns_of_the_forecast_happen_with_every_order_and_with_captures() {
    let mut captures = [0; 2];
    let mut kinds_fixed = BTreeSet::new();
    for seed in 0..12 {
        let (mut game, mut random) = crowd(seed);
        for _ in 0..4 {
            fix_at_random(&mut game, &mut random);
            if game.is_over() {
                break;
            }
            let fixed = game.snapshot().open.turns(BLUE);
            kinds_fixed.extend(fixed[1].flattened().map(|(_, order)| order.kind()));
            let mut planner = Planner::new(&game, RED, &random_orders(&game, &mut random));
            planner.complete_forecast();
            let mut orders = planner.orders();
            for foreseen in planner.preview.forecast().unwrap().turns() {
                let played = game.advance(orders);
                assert!(is_same_turn(foreseen, &played), "seed {seed}, turn {}", played.end.turn);
                for event in &played.events {
                    if let EventKind::Captured { team, .. } = event.what {
                        captures[team.0] += 1;
                    }
                }
                fix_at_random(&mut game, &mut random);
                orders = Planner::new(&game, RED, &Orders::default()).orders();
            }
        }
    }
    assert!(captures.iter().all(|&count| count >= 3), "{captures:?}");
    assert_eq!(kinds_fixed.len(), 9);
}

#[test]
fn a_prize_loses_her_fixed_orders_and_nobody_else_can_order_an_open_ship() {
    let weak =
        with(ship("b", "sloop", [500.0, 512.0], 90.0, 0.0), json!({"team": "blue", "crew": 5}));
    let far = with(ship("c", "frigate", [1500.0, 1500.0], 0.0, 0.0), json!({"team": "blue"}));
    let mut game =
        game(json!({"ships": [ship("a", "brig", [500.0, 500.0], 90.0, 0.0), weak, far]}));
    let mut second_turn = Orders::default();
    second_turn.give(SECOND, Order::Keg);
    let mut open = OpenOrders::default();
    open.fix(BLUE, Orders::default());
    open.fix(BLUE, second_turn);
    game.set_open_orders(open);

    let mut orders = order(ShipId(2), Course::Steer(90.0.into()));
    orders.give(FIRST, Order::Grapple(Some(SECOND)));
    game.advance(orders);
    assert_eq!(game.snapshot().owner(SECOND, game.scenario()), RED);
    assert_eq!(game.snapshot().ship(ShipId(2)).helm.course, None);
    assert_eq!(*game.snapshot().open.turns(BLUE)[0], Orders::default());
}

fn against_open_captain() -> Game {
    let mut game = shipped("narrows");
    game.keep_open_captains_of(&ComputerPlayers::one(BLUE, Level::Easy, 5).opened());
    game
}

fn reopened(game: &Game) -> Game {
    load(&String::from_utf8(game.to_bytes().unwrap()).unwrap(), &mut Warnings::default()).unwrap()
}

#[test]
fn a_record_keeps_what_was_fixed_at_every_turn_and_undo_restores_it() {
    let mut game = against_open_captain();
    let mut fixed = Vec::new();
    for _ in 0..3 {
        fixed.push(game.snapshot().open.clone());
        game.play_against_computer(Orders::default());
    }
    let mut game = reopened(&game);
    for (index, then) in fixed.iter().enumerate().rev() {
        assert_eq!(game.verify(index), Ok(()));
        assert_eq!(game.undo().unwrap(), *then.turns(BLUE)[0]);
        assert_eq!((then.turns(BLUE).len(), &game.snapshot().open), (2, then));
    }
    assert_eq!(game.restarted().snapshot().open, OpenOrders::default());
}

#[test]
fn a_record_that_was_saved_while_she_was_thinking_gives_the_same_orders() {
    let mut game = against_open_captain();
    game.advance(order(FIRST, Course::Steer(10.0.into())));
    let mut resumed = reopened(&game);
    assert_eq!(resumed.snapshot().open.turns(BLUE).len(), 1);
    game.fix_open_orders();
    resumed.fix_open_orders();
    assert_eq!(resumed.snapshot().open.turns(BLUE).len(), 2);
    assert_eq!(resumed.snapshot().open, game.snapshot().open);
}

#[test]
fn fixed_orders_that_were_edited_are_refused_or_do_not_verify() {
    let mut game = against_open_captain();
    game.play_against_computer(Orders::default());
    let edited = |first_turn: Value| {
        let mut record: Value = serde_json::from_slice(&game.to_bytes().unwrap()).unwrap();
        record["start_fixed"]["blue"][0] = first_turn;
        load(&record.to_string(), &mut Warnings::default())
    };
    let error = edited(json!({"tern": {"steer": 1}})).err().unwrap().to_string();
    assert!(error.contains("a ship of another team"), "{error}");
    let error = edited(json!({})).unwrap().verify(0).unwrap_err().to_string();
    assert!(error.contains("not played with the orders fixed"), "{error}");
}
