//! Boarding as it is planned: the course that comes with the order, and why one fails.

use super::boarding::{BoardingFault, FailedBoarding};
use super::notice::Notice;
use super::planner::{Direction, Planner};
use super::tools::Tools;
use crate::ai::ComputerPlayers;
use crate::game::Game;
use crate::predict::Slice;
use crate::scenario::TeamId;
use crate::scenes::*;
use crate::sim::{Course, Fire, Order, Orders};
use serde_json::{Value, json};
use std::sync::Arc;

const BOARD: Order = Order::Grapple(Some(SECOND));

/// The prey holds her course, in the open. Neither ship has guns.
fn chase(boarder: Value, prey: Value, changes: Value) -> Game {
    let classes = json!({
        "big": {"from": "frigate", "guns": 0}, "small": {"from": "sloop", "guns": 0},
    });
    let map = json!({"classes": classes, "ships": [boarder, with(prey, json!({"team": "blue"}))]});
    let mut game = game(with(map, changes));
    let steady = ComputerPlayers { steady: vec![TeamId(1)], ..ComputerPlayers::default() };
    game.keep_open_captains_of(&steady.opened());
    game
}

fn planner(game: &Game) -> Planner {
    Planner::new(game, TeamId(0), &Orders::default())
}

/// What the player is told if the first ship holds her course, with an order to board the second.
fn fault(game: &Game) -> Option<BoardingFault> {
    let mut planner = planner(game);
    planner.give_course(&Course::Hold);
    planner.give(&BOARD);
    planner.complete_forecast();
    match planner.futile_order() {
        Some(Notice::BoardingWillFail(FailedBoarding { fault, .. })) => Some(fault),
        _ => None,
    }
}

fn side_by_side(boarder: &str, prey: &str, metres: f32, changes: Value) -> Game {
    let prey = ship("kite", prey, [500.0 + metres, 500.0], 0.0, 0.0);
    chase(ship("tern", boarder, [500.0, 500.0], 0.0, 0.0), prey, changes)
}

#[test]
fn board_sets_a_course_that_grapples_her_and_is_one_step_to_undo() {
    let preys =
        [([555.0, 470.0], 0.0, 0.0), ([550.0, 480.0], 0.0, 6.0), ([545.0, 400.0], 180.0, 8.0)];
    for (place, heading, speed) in preys {
        let boarder = ship("tern", "small", [500.0, 500.0], 0.0, 10.0);
        let prey = with(ship("kite", "small", place, heading, speed), json!({"crew": 50}));
        let mut game = chase(boarder, prey, json!({}));
        assert!(matches!(fault(&game), Some(BoardingFault::TooFar { .. })), "{place:?}");
        let mut planner = planner(&game);
        Tools::default().board(&mut planner, SECOND);
        play(&mut game, planner.orders(), 2);
        let end = game.snapshot();
        let is_taken = end.owner(SECOND, game.scenario()) == TeamId(0);
        assert!(is_taken || end.are_bound(FIRST, SECOND), "{place:?}");
        planner.step(Direction::Backwards);
        assert_eq!(planner.orders(), Orders::default());
    }
}

#[test]
fn board_leaves_a_course_that_brings_her_alongside_already() {
    let mut planner = planner(&side_by_side("big", "small", 18.0, json!({})));
    Tools::default().board(&mut planner, SECOND);
    assert_eq!(planner.orders().of(FIRST).iter().collect::<Vec<_>>(), [&BOARD]);
}

#[test]
fn pointing_at_a_ship_to_board_previews_the_course_that_a_click_gives() {
    let mut planner = planner(&side_by_side("big", "small", 60.0, json!({})));
    let mut tools = Tools::default();
    tools.ring_is_off = true;
    planner.try_out(Some(BOARD));
    tools.work(&mut planner, None, Slice::WHOLE_TURN);
    while tools.is_waiting() {
        tools.work(&mut planner, None, Slice::WHOLE_TURN);
    }
    let previewed = planner.assumed();
    assert!(previewed.course(FIRST).is_some() && planner.orders() == Orders::default());
    tools.board(&mut planner, SECOND);
    assert_eq!(planner.assumed(), previewed);
}

#[test]
fn a_boarding_that_will_fail_says_why() {
    assert_eq!(fault(&side_by_side("big", "small", 18.0, json!({}))), None);
    assert_eq!(
        fault(&side_by_side("small", "big", 18.0, json!({}))),
        Some(BoardingFault::Outfought)
    );

    let mole = json!({"islands": [{"outline": rectangle([510.0, 400.0], [512.0, 600.0])}]});
    assert_eq!(fault(&side_by_side("big", "small", 21.0, mole)), Some(BoardingFault::LandBetween));

    let boarder = ship("tern", "big", [500.0, 500.0], 0.0, 12.0);
    let mut passing = chase(boarder, ship("kite", "small", [518.0, 460.0], 180.0, 12.0), json!({}));
    assert_eq!(fault(&passing), Some(BoardingFault::LineParts));
    Arc::make_mut(&mut passing.start).snapshot.ships[0].condition.grapnel_reloading = 300;
    assert_eq!(fault(&passing), Some(BoardingFault::GrapnelNotReady));

    let mut frail = side_by_side("frigate", "small", 40.0, json!({}));
    Arc::make_mut(&mut frail.start).snapshot.ships[1].condition.hull_lost = 0.99;
    assert_eq!(fault(&frail), Some(BoardingFault::PreyWrecked));
    Arc::make_mut(&mut frail.start).snapshot.ships[0].fire = Fire::Hold;
    assert!(matches!(fault(&frail), Some(BoardingFault::TooFar { .. })));
}

#[test]
fn against_sealed_orders_a_failure_is_only_a_guess() {
    let mut planner = planner(&side_by_side("small", "big", 18.0, json!({})).restarted());
    planner.give(&BOARD);
    planner.complete_forecast();
    assert!(matches!(planner.futile_order(), Some(Notice::IfAsDrawn(_))));
}
