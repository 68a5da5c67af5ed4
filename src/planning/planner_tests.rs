//! Planning, with no window.

use super::notice::Notice;
use super::planner::{Direction, Planner};
use super::tools::Tools;
use crate::game::Game;
use crate::geometry::vec2;
use crate::predict::Slice;
use crate::scenario::{ShipId, TeamId};
use crate::scenes::*;
use crate::sim::Order;
use crate::sim::{Course, Fire, Orders};
use serde_json::json;
use std::sync::Arc;

const ENEMY: ShipId = ShipId(2);

fn planner(game: &Game) -> Planner {
    Planner::new(game, TeamId(0), &Orders::default())
}

#[test]
fn selection_goes_round_the_ships_in_the_fight_and_outlasts_a_turn_only_if_it_is_ours() {
    let mut game = shipped("narrows");
    Arc::make_mut(&mut game.start).snapshot.ships[1].condition.hull_lost = 1.0;
    let mut planner = planner(&game);
    let mut next = |direction, ours: bool| {
        planner.select_next(direction, |planner, id| planner.is_ours(id) == ours);
        let selected = planner.selected().0;
        planner.renew(&game, TeamId(0), &Orders::default());
        (selected, planner.selected().0)
    };
    let steps = [
        (Direction::Forwards, true),
        (Direction::Forwards, true),
        (Direction::Backwards, true),
        (Direction::Forwards, false),
    ];
    assert_eq!(
        steps.map(|(direction, ours)| next(direction, ours)),
        [(2, 2), (0, 0), (2, 2), (3, 0)]
    );
}

#[test]
fn a_ship_is_no_company_for_herself() {
    let mut planner = planner(&shipped("cyclades"));
    planner.toggle_company(FIRST);
    assert!(!planner.has_company());
    planner.toggle_fleet();
    assert_eq!(planner.commanded().collect::<Vec<_>>(), [FIRST, SECOND]);
    planner.toggle_company(SECOND);
    assert!(!planner.has_company());
}

#[test]
fn a_guess_shows_in_the_preview_and_is_no_part_of_the_orders() {
    let mut planner = planner(&shipped("cyclades"));
    planner.select(ENEMY);
    let ghost_after = |planner: &mut Planner, change: fn(&mut Planner)| {
        change(planner);
        planner.complete_forecast();
        assert_eq!(planner.orders(), Orders::default());
        planner.ghost()
    };
    let plain = ghost_after(&mut planner, |_| {});
    assert_ne!(ghost_after(&mut planner, |planner| planner.nudge(-15.0)), plain);
    assert!(planner.is_guessed(ENEMY));
    assert_eq!(ghost_after(&mut planner, Planner::clear_guesses), plain);
}

#[test]
fn changes_are_undone_a_step_at_a_time_and_a_new_one_ends_redoing() {
    let mut planner = planner(&shipped("cyclades"));
    let [a, b, c] = [vec2(480.0, 340.0), vec2(520.0, 300.0), vec2(500.0, 400.0)];
    for drag in [&[vec![c], vec![a]][..], &[vec![a, b]]] {
        for stops in drag {
            planner.order_stops(stops.clone());
        }
        planner.settle();
    }
    let step = |planner: &mut Planner, direction| {
        planner.step(direction);
        planner.stops()
    };
    let steps =
        [Direction::Backwards, Direction::Backwards, Direction::Backwards, Direction::Forwards];
    assert_eq!(
        steps.map(|direction| step(&mut planner, direction)),
        [vec![a], vec![], vec![], vec![a]]
    );
    planner.order_stops(vec![c]);
    assert_eq!(step(&mut planner, Direction::Forwards), [c]);
}

#[test]
fn only_our_own_spent_guns_are_rearmed() {
    let mut game = shipped("cyclades");
    for ship in &mut Arc::make_mut(&mut game.start).snapshot.ships {
        ship.fire = Fire::Spent;
    }
    let planner = planner(&game);
    let rearmed: Vec<_> = planner.orders().iter().map(|(id, order)| (id, order.fire())).collect();
    assert_eq!(rearmed, [FIRST, SECOND].map(|id| (id, Some(Fire::Auto))));
    assert!(!planner.is_guessed(ENEMY));
}

#[test]
fn what_an_enemy_is_doing_about_her_secret_order_shows_nowhere() {
    let seen = |helm| {
        let mut game = shipped("cyclades");
        Arc::make_mut(&mut game.start).snapshot.ships[ENEMY.0].helm =
            serde_json::from_value(helm).unwrap();
        (planner(&game).outlook().reach(ENEMY), planner(&game).course(ENEMY).cloned())
    };
    assert_eq!(seen(json!({"course": {"steer": 10}, "warp": {"away": [0, 1]}})), seen(json!({})));
}

#[test]
fn a_route_becomes_her_course_unless_she_has_been_given_another() {
    for changes_her_mind in [false, true] {
        let mut planner = planner(&shipped("cyclades"));
        let mut tools = Tools::default();
        planner.order_stops(vec![vec2(960.0, 540.0)]);
        tools.find_route(&mut planner);
        changes_her_mind.then(|| planner.order_stops(vec![vec2(450.0, 300.0)]));
        while tools.answer() == Some(Notice::SeekingRoute) {
            tools.work(&mut planner, None, Slice::WHOLE_TURN);
        }
        assert_eq!(
            (planner.stops().len() == 1, tools.answer().is_none()),
            (changes_her_mind, changes_her_mind)
        );
    }
}

/// Works until nothing more is on its way.
fn settle(tools: &mut Tools, planner: &mut Planner, hovered: Option<Course>) {
    loop {
        tools.work(planner, hovered.clone(), Slice::lasting(std::time::Duration::from_secs(60)));
        if !(tools.is_waiting() || tools.is_busy()) {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
}

fn duel() -> Game {
    let enemy = with(ship("b", "brig", [660.0, 470.0], 250.0, 10.0), json!({"team": "blue"}));
    game(json!({"ships": [ship("a", "brig", [500.0, 500.0], 90.0, 10.0), enemy]}))
}

#[test]
fn neither_the_ring_nor_a_likely_course_knows_an_enemys_standing_order() {
    let advice = |helm, fire| {
        let mut game = duel();
        let enemy = &mut Arc::make_mut(&mut game.start).snapshot.ships[SECOND.0];
        enemy.helm = serde_json::from_value(helm).unwrap();
        enemy.fire = fire;
        let mut planner = planner(&game);
        let mut tools = Tools::default();
        settle(&mut tools, &mut planner, None);
        let ring = tools.ring(&planner).unwrap().clone();
        planner.select(SECOND);
        settle(&mut tools, &mut planner, None);
        (ring, tools.likely(&planner).unwrap().turns.clone())
    };
    assert!(advice(json!({"course": {"steer": 10}}), Fire::Hold) == advice(json!({}), Fire::Auto));
}

#[test]
fn a_click_takes_over_the_forecast_that_hovering_made() {
    let mut planner = planner(&duel());
    let mut tools = Tools::default();
    let course = Course::Steer(20.0.into());
    settle(&mut tools, &mut planner, Some(course.clone()));
    planner.give_course(&course);
    assert!(!planner.preview.is_complete());
    tools.work(&mut planner, None, Slice::lasting(std::time::Duration::ZERO));
    assert!(planner.preview.is_complete());
}

#[test]
fn an_order_that_will_do_nothing_says_so() {
    let notice = |give: &dyn Fn(&mut Planner)| {
        let mut planner =
            planner(&game(json!({"ships": [ship("a", "brig", [500.0, 500.0], 0.0, 0.0)]})));
        give(&mut planner);
        planner.complete_forecast();
        planner.futile_order()
    };
    let aim = |x, y| notice(&|planner| planner.give(&Order::Fire(Fire::At(vec2(x, y)))));
    assert_eq!(aim(600.0, 500.0), None);
    assert_eq!(aim(500.0, 400.0), Some(Notice::NoGunBears(FIRST)));
    assert_eq!(aim(900.0, 500.0), Some(Notice::OutOfRange(FIRST)));
    assert_eq!(notice(&|planner| planner.give_course(&Course::Hold)), Some(Notice::NoWay(FIRST)));
}
