//! Hunting one ship, surviving, old damage, and what counts as fighting on.

use super::*;

#[test]
fn wrecking_the_quarry_wins_and_she_may_start_damaged() {
    let quarry = with(
        enemy("b", "sloop", [560.0, 500.0], 0.0, 0.0),
        json!({"hull": 5, "rigging": 40, "crew": 70}),
    );
    let ships = [
        ship("a", "sloop", [500.0, 500.0], 0.0, 0.0),
        quarry,
        enemy("c", "frigate", [1900.0, 1900.0], 0.0, 0.0),
    ];
    let mut game =
        game(json!({"ships": ships, "goal": {"kind": "wreck", "team": "red", "ship": "b"}}));
    let start = condition(&game, SECOND);
    assert_eq!(
        [start.hull(), 1.0 - start.rigging_lost, start.crew()].map(|share| (share * 100.0).round()),
        [5.0, 40.0, 70.0]
    );
    assert_eq!(
        (fought_out(&mut game, at_will()).winner, game.turns_played()),
        (Some(TeamId(0)), 1)
    );
}

#[test]
fn a_team_that_lasts_its_turns_wins() {
    let goal = json!({"goal": {"kind": "survive", "team": "blue", "turns": 4}});
    let mut game = duel([1500.0, 500.0], 0.0, 0.0, goal);
    assert_eq!(
        (fought_out(&mut game, at_will()).winner, game.turns_played()),
        (Some(TeamId(1)), 4)
    );
}

/// Whether a beaten fleet's first turn, with these orders and these other ships, counts as fighting.
fn fights_on(speed: f32, mut orders: Orders, other: Value) -> bool {
    let far = |id, x| enemy(id, "two-decker", [x, 1900.0], 0.0, 0.0);
    let ships = [
        ship("a", "brig", [500.0, 500.0], 90.0, speed),
        other,
        ship("y", "two-decker", [100.0, 100.0], 0.0, 0.0),
        ship("z", "two-decker", [200.0, 100.0], 0.0, 0.0),
        far("v", 1700.0),
        far("w", 1800.0),
        far("x", 1900.0),
    ];
    let game = game(json!({"ships": ships}));
    let mut start = game.snapshot().clone();
    for ship in &mut start.ships[2..4] {
        ship.condition.hull_lost = 1.0;
    }
    orders.set_course(FIRST, Course::Hold);
    let (end, _) = Turn::begin(&game.stage, &start, &orders).finish();
    end.tally.fleeing(TeamId(0)) == 0
}

#[test]
fn ramming_kegs_and_boarding_count_as_fighting_and_firing_on_a_friend_does_not() {
    let sloop = |place, speed| enemy("b", "sloop", place, 90.0, speed);
    let hold = fire(Fire::Hold);
    let mut keg = hold.clone();
    let mut board = hold.clone();
    keg.give(FIRST, Order::Keg);
    keg.set_course(SECOND, Course::Hold);
    board.give(FIRST, Order::Grapple(Some(SECOND)));
    assert!(!fights_on(0.0, hold.clone(), sloop([900.0, 500.0], 0.0)));
    assert!(fights_on(8.0, hold, sloop([545.0, 500.0], 0.0)));
    assert!(fights_on(12.0, keg, sloop([445.0, 500.0], 12.0)));
    assert!(fights_on(0.0, board, sloop([500.0, 512.0], 0.0)));
    let friend = ship("b", "frigate", [500.0, 560.0], 90.0, 0.0);
    assert!(!fights_on(0.0, fire(Fire::At(vec2(500.0, 560.0))), friend));
}
