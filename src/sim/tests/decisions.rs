//! What makes a fleet's own orders its undoing, and ends a battle once it is decided.

use super::*;

/// A sloop runs into the side of a brig of this team, with a target abeam of the brig.
fn ramming(team: &str, speed: f32) -> (Game, Vec<TurnLog>) {
    let rammed = with(ship("b", "brig", [524.0, 500.0], 0.0, 0.0), json!({"team": team}));
    let far = enemy("c", "brig", [1500.0, 1500.0], 0.0, 0.0);
    let mut game =
        game(json!({"ships": [ship("a", "sloop", [505.0, 500.0], 90.0, speed), rammed, far]}));
    let mut orders = fire(Fire::Hold);
    orders.set_course(FIRST, Course::Hold);
    let logs = play(&mut game, orders, 1);
    (game, logs)
}

#[test]
fn only_friends_that_collide_hard_lose_rigging_and_cannot_fire() {
    let is_fouling = |what: &EventKind| matches!(what, EventKind::Fouled { .. });
    let (game, logs) = ramming("red", 8.0);
    assert_eq!(count(&logs, is_fouling), 1);
    for id in [FIRST, SECOND] {
        let condition = condition(&game, id);
        assert_eq!(condition.rigging_lost, 0.35);
        assert!(!condition.is_loaded(Side::Port) && !condition.is_loaded(Side::Starboard));
    }
    for (team, speed) in [("blue", 8.0), ("red", 1.5)] {
        let (_, logs) = ramming(team, speed);
        assert_eq!((collisions(&logs).len(), count(&logs, is_fouling)), (1, 0), "{team}");
    }
}

/// Plays on from a state in which the second ship has only this much hull, while both fire at will.
/// Neither can sink the other, and both hit in every turn. Gives the turn in which she strikes.
fn turn_of_surrender(hull: f32, her_guns: u8, changes: Value) -> Option<u32> {
    let class = |guns| json!({"from": "sloop", "strength": 5000, "reload": 1, "guns": guns});
    let map = json!({
        "classes": {"ours": class(1), "hers": class(her_guns)},
        "ships": [ship("a", "ours", [500.0, 500.0], 0.0, 0.0), enemy("b", "hers", [560.0, 500.0], 0.0, 0.0)],
    });
    let game = game(with(map, changes));
    let mut state = game.snapshot().clone();
    state.ships[1].condition.hull_lost = 1.0 - hull;
    while state.turn < 8 && state.outcome().is_none() {
        state = Turn::begin(&game.stage, &state, &Orders::default()).finish().0;
    }
    state.ship(SECOND).struck.then_some(state.turn)
}

#[test]
fn a_fleet_below_a_quarter_of_the_enemy_strikes_two_turns_later_however_it_fights() {
    assert_eq!(turn_of_surrender(0.24, 1, json!({})), Some(3));
    assert_eq!(turn_of_surrender(0.4, 1, json!({})), None);
    let goal = json!({"goal": {"kind": "survive", "team": "blue", "turns": 20}});
    assert_eq!(turn_of_surrender(0.24, 1, goal), None);
}

#[test]
fn hitting_a_beaten_ship_does_not_put_off_her_surrender() {
    assert_eq!(turn_of_surrender(0.4, 0, json!({})), Some(4));
}
