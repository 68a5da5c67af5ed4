//! Turns from which some ships are left out.

use super::*;
use rand::RngExt;
use std::collections::BTreeSet;

#[test]
fn a_ship_that_is_left_out_neither_fires_nor_is_met_and_the_rest_sail_as_before() {
    let game = game(json!({"ships": [
        ship("a", "sloop", [500.0, 500.0], 0.0, 12.0),
        enemy("far", "sloop", [1500.0, 500.0], 0.0, 12.0),
        enemy("near", "frigate", [500.0, 470.0], 90.0, 0.0),
    ]}));
    let without = |index: usize| {
        let mut start = game.snapshot().clone();
        start.keep_only(
            &(0..3).filter(|&other| other != index).map(ShipId).collect::<BTreeSet<_>>(),
        );
        Turn::begin(&game.stage, &start, &steer(0.0)).finish()
    };
    let (whole, events) = Turn::begin(&game.stage, game.snapshot(), &steer(0.0)).finish();
    assert!(whole.ship(FIRST).condition.hull_lost > 0.0);
    let (end, same) = without(1);
    assert_eq!((end.ship(FIRST), same), (whole.ship(FIRST), events));
    let (end, events) = without(2);
    assert_eq!(
        (end.ship(FIRST).condition.hull_lost, events, end.outcome()),
        (0.0, Vec::new(), None)
    );
}

#[test]
fn any_crowd_plays_on_with_any_ships_left_out() {
    for seed in 0..12 {
        let (mut game, mut random) = crowd(seed);
        for _ in 0..4 {
            let orders = random_orders(&game, &mut random);
            let kept: BTreeSet<_> =
                game.scenario().ship_ids().filter(|_| random.random_bool(0.5)).collect();
            let mut start = game.snapshot().clone();
            start.keep_only(&kept);
            let (end, _) = Turn::begin(&game.stage, &start, &orders).finish();
            for id in game.scenario().ship_ids().filter(|id| !kept.contains(id)) {
                assert_eq!(end.ship(id).condition.hull_lost, start.ship(id).condition.hull_lost);
            }
            game.advance(orders);
        }
    }
}
