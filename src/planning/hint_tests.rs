//! Choosing the one idea that a hint explains.

use super::hint::{Hint, OrderChange};
use super::planner::Planner;
use super::stakes::Stake;
use crate::game::Game;
use crate::report;
use crate::rules::Sail;
use crate::scenario::{ShipId, TeamId};
use crate::scenes::*;
use crate::sim::{Course, Fire, Order, OrderKind, Orders};
use serde_json::json;

const ENEMY: ShipId = ShipId(2);

/// Tern lies across the bows of an enemy, and petrel is far away.
fn crossing() -> Game {
    let enemy = with(ship("kite", "brig", [570.0, 500.0], 270.0, 0.0), json!({"team": "blue"}));
    let tern = ship("tern", "brig", [500.0, 500.0], 0.0, 0.0);
    game(json!({"ships": [tern, ship("petrel", "sloop", [1500.0, 1500.0], 0.0, 0.0), enemy]}))
}

fn hint(game: &Game, plan: &Orders, wanted: &Orders) -> Option<Hint> {
    let planner = Planner::new(game, TeamId(0), plan);
    Hint::among(&planner.changes_to(wanted), &planner.outlook(), TeamId(0))
}

#[test]
fn a_hint_keeps_only_the_orders_that_carry_the_gain_and_tells_what_the_turns_then_bring() {
    let mut game = crossing();
    let mut plan = Orders::default();
    plan.give(FIRST, Order::Fire(Fire::Hold));
    let mut wanted = order(SECOND, Course::Steer(33.0.into()));
    wanted.give_all(FIRST, [Order::Fire(Fire::Auto), Order::Sail(Sail::Full)]);
    let hint = hint(&game, &plan, &wanted).unwrap();
    assert_eq!(hint.changes, [(FIRST, OrderChange::Give(Order::Fire(Fire::Auto)))]);
    let words = report::hint::explain(&hint, game.snapshot(), game.scenario());

    play(&mut game, Orders::default(), 2);
    let lost = game.snapshot().ship(ENEMY).condition.hull_lost;
    let told = hint.gains.iter().find(|gain| gain.stake == Stake::Hull(ENEMY.into())).unwrap();
    assert!(told.before == 0.0 && (told.after - lost).abs() < 1e-4, "{told:?} {lost}");
    let expected = format!(
        "A guess: have tern fire at will. If the enemy sails as drawn, tern hits kite, who loses {} of her hull.",
        report::words::per_cent(lost)
    );
    assert_eq!(words, expected);
}

#[test]
fn a_hint_may_be_to_take_an_order_back() {
    let mut plan = Orders::default();
    plan.give(FIRST, Order::Fire(Fire::Hold));
    let hint = hint(&crossing(), &plan, &Orders::default()).unwrap();
    assert_eq!(hint.changes, [(FIRST, OrderChange::TakeBack(OrderKind::Fire))]);
}

#[test]
fn a_plan_that_is_no_better_gives_no_hint() {
    let mut wanted = order(SECOND, Course::Steer(33.0.into()));
    wanted.give(FIRST, Order::Fire(Fire::Hold));
    assert_eq!(hint(&crossing(), &Orders::default(), &wanted), None);
}

#[test]
fn a_hint_counts_the_way_to_the_goal_and_rounds_its_heading_to_the_ring() {
    let goal = json!({"kind": "reach", "center": [900, 500], "radius": 40});
    let game =
        game(json!({"ships": [ship("tern", "sloop", [500.0, 500.0], 90.0, 10.0)], "goal": goal}));
    let plan = order(FIRST, Course::Steer(0.0.into()));
    let hint = hint(&game, &plan, &order(FIRST, Course::Steer(88.4.into()))).unwrap();
    let words = report::hint::explain(&hint, game.snapshot(), game.scenario());
    assert!(
        words.starts_with(
            "Have tern steer east (090°). With the rest of your plan as it was, tern ends "
        ),
        "{words}"
    );
    assert!(words.ends_with(" m nearer the goal."), "{words}");
}

#[test]
fn a_hint_sees_a_boarding_that_the_captain_has_missed() {
    let kite =
        with(ship("kite", "sloop", [515.0, 460.0], 0.0, 0.0), json!({"team": "blue", "crew": 25}));
    let goal = json!({"kind": "capture", "ship": "kite", "team": "red"});
    let game = game(
        json!({"ships": [ship("tern", "frigate", [500.0, 500.0], 0.0, 8.0), kite], "goal": goal}),
    );
    let hint = hint(&game, &Orders::default(), &Orders::default()).unwrap();
    assert!(hint.changes.contains(&(FIRST, OrderChange::Give(Order::Grapple(Some(SECOND))))));
    assert!(hint.gains.iter().any(|gain| gain.stake.victim() == Some(SECOND.into())), "{hint:?}");
}

#[test]
fn sailing_off_from_an_anchor_that_the_plan_keeps_is_to_cut_the_cable() {
    let mut game = crossing();
    let mut plan = Orders::default();
    plan.give(FIRST, Order::Anchor(true));
    game.advance(plan.clone());
    let wanted = order(FIRST, Course::Steer(30.0.into()));
    let changes = Planner::new(&game, TeamId(0), &plan).changes_to(&wanted);
    assert!(changes.contains(&(FIRST, OrderChange::Give(Order::Anchor(false)))), "{changes:?}");
}
