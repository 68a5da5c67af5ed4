//! What the log says of a turn.

use super::logbook::entries;
use crate::scenario::TeamId;
use crate::scenes::*;
use crate::sim::{Course, Orders};
use serde_json::{Value, json};

fn first_turn(map: Value, orders: Orders) -> Vec<String> {
    let mut game = game(map);
    let before = game.snapshot().clone();
    entries(&before, &game.advance(orders), Some(TeamId(0)), game.scenario())
}

#[test]
fn a_collision_is_told_without_ids_or_speeds() {
    let boom = body("boom-5", "static", [540.0, 500.0], [0.0, 0.0], json!([slab(4.0, 80.0)]));
    let map =
        json!({"ships": [ship("tern", "sloop", [500.0, 500.0], 90.0, 13.0)], "bodies": [boom]});
    let entries = first_turn(map, order(FIRST, Course::Hold));
    assert!(
        matches!(&entries[..], [entry] if entry.starts_with("tern ran into the boom and lost ")),
        "{entries:?}"
    );
}

#[test]
fn a_broadside_is_one_entry() {
    let enemy = with(ship("kite", "brig", [570.0, 500.0], 90.0, 0.0), json!({"team": "blue"}));
    let map = json!({"ships": [ship("tern", "brig", [500.0, 500.0], 0.0, 0.0), enemy]});
    let entries = first_turn(map, Orders::default());
    assert!(
        matches!(&entries[..], [entry] if entry.starts_with("tern raked kite for ")),
        "{entries:?}"
    );
}

#[test]
fn a_ship_that_lies_still_does_not_run_into_her_rammer() {
    let still = ship("tern", "brig", [540.0, 500.0], 0.0, 0.0);
    let rammer = ship("kite", "brig", [495.0, 500.0], 90.0, 9.0);
    for (ships, id) in [([&still, &rammer], SECOND), ([&rammer, &still], FIRST)] {
        let entries = first_turn(json!({"ships": ships}), order(id, Course::Hold));
        assert!(entries.iter().any(|told| told.starts_with("kite ran into tern")), "{entries:?}");
    }
}

#[test]
fn only_a_ship_that_was_harmed_makes_repairs() {
    for (hull, entry) in
        [(100, "tern took on timber"), (50, "tern took on timber and made repairs")]
    {
        let tern = with(ship("tern", "sloop", [500.0, 500.0], 90.0, 13.0), json!({"hull": hull}));
        let timber = body("timber", "static", [530.0, 500.0], [0.0, 0.0], json!([circle(2.0)]));
        let map = json!({"ships": [tern], "bodies": [with(timber, json!({"pickup": "repair"}))]});
        let entries = first_turn(map, order(FIRST, Course::Hold));
        assert!(entries.iter().any(|told| told == entry), "{entries:?}");
    }
}

#[test]
fn the_log_speaks_to_the_player_of_who_held_the_ring() {
    for (x, entry) in [(200, "Your fleet held the ring"), (800, "The enemy held the ring")] {
        let enemy = with(ship("kite", "sloop", [800.0, 500.0], 0.0, 0.0), json!({"team": "blue"}));
        let map = json!({
            "ships": [ship("tern", "sloop", [200.0, 500.0], 0.0, 0.0), enemy],
            "goal": {"kind": "hold", "center": [x, 500], "radius": 40, "turns": 3},
        });
        assert_eq!(first_turn(map, Orders::default()), [entry]);
    }
}
