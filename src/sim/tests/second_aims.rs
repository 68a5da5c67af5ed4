//! The first team's second aim.

use super::*;
use crate::ai::ComputerPlayers;
use crate::game::Stars;
use crate::report::second_aim;

/// How an aim stands after each of two turns, the second of which ends the match.
fn standing(aim: Value, map: &Value, orders: &Orders) -> Vec<AimState> {
    let mut game = game(with(map.clone(), json!({"second_aim": aim, "turn_limit": 2})));
    let logs = play(&mut game, orders.clone(), 2);
    logs.iter().map(|log| log.end.second_aim(game.scenario()).unwrap()).collect()
}

/// Our frigate wrecks `b` in the first turn, and our gunboat is wrecked by `c`.
fn exchange() -> Value {
    let frail = |ship| with(ship, json!({"hull": 2}));
    json!({"ships": [
        ship("a", "frigate", [500.0, 500.0], 0.0, 0.0),
        frail(enemy("b", "sloop", [560.0, 500.0], 0.0, 0.0)),
        enemy("c", "sloop", [1500.0, 500.0], 0.0, 0.0),
        frail(ship("d", "gunboat", [1550.0, 500.0], 0.0, 0.0)),
    ]})
}

#[test]
fn an_aim_about_a_ship_is_settled_when_she_is_lost_or_the_match_ends() {
    use AimState::{Failed, Met, Open};
    for (kind, id, expected) in [
        ("protect", "a", [Open, Met]),
        ("protect", "d", [Failed, Failed]),
        ("wreck", "b", [Met, Met]),
        ("wreck", "c", [Open, Failed]),
        ("capture", "b", [Failed, Failed]),
    ] {
        let aim = json!({"kind": kind, "ship": id});
        assert_eq!(standing(aim, &exchange(), &at_will()), expected, "{kind} {id}");
    }
}

#[test]
fn a_prize_meets_an_aim_to_capture_her_or_to_wreck_her() {
    let prize = with(enemy("b", "sloop", [510.0, 500.0], 0.0, 0.0), json!({"crew": 10}));
    let map = json!({"ships": [ship("a", "frigate", [500.0, 500.0], 0.0, 0.0), prize]});
    let boarding = ordering(&[Order::Fire(Fire::Hold), Order::Grapple(Some(SECOND))]);
    for kind in ["capture", "wreck"] {
        assert_eq!(standing(json!({"kind": kind, "ship": "b"}), &map, &boarding)[1], AimState::Met);
    }
}

#[test]
fn only_the_mishap_that_is_asked_for_counts_and_only_an_enemys() {
    let far = ship("a", "sloop", [1500.0, 1500.0], 0.0, 0.0);
    let rammer = |team| {
        with(
            ship("b", "brig", [470.0, 500.0], 90.0, 12.0),
            json!({"team": team, "under_way": true}),
        )
    };
    let still = enemy("c", "brig", [500.0, 500.0], 0.0, 0.0);
    let shore = json!([{"outline": rectangle([495.0, 400.0], [600.0, 600.0])}]);
    let bystander = enemy("d", "sloop", [1500.0, 100.0], 0.0, 0.0);
    let gunner = enemy("b", "brig", [450.0, 500.0], 0.0, 0.0);
    let mut broadside = Orders::default();
    broadside.give(SECOND, Order::Fire(Fire::At(vec2(500.0, 500.0))));
    for (mishap, map) in [
        ("foul", json!({"ships": [far, rammer("blue"), still, bystander]})),
        ("aground", json!({"ships": [far, rammer("blue"), bystander], "islands": shore})),
        ("friendly_fire", json!({"ships": [far, gunner, still, bystander]})),
        ("none", json!({"ships": [far, rammer("red"), bystander], "islands": shore})),
    ] {
        let is_met = |aim| standing(aim, &map, &broadside)[1] == AimState::Met;
        for kind in ["foul", "aground", "friendly_fire"] {
            assert_eq!(is_met(json!({"kind": kind})), kind == mishap, "{kind} by {mishap}");
            assert!(!is_met(json!({"kind": kind, "ship": "d"})));
        }
    }
}

#[test]
fn it_earns_the_third_star_in_place_of_losing_no_ship_and_an_undo_still_costs_that() {
    let result = |protected: &str, undos| {
        let mut game = game(with(
            exchange(),
            json!({
                "mission": {"id": "m", "opponent": "steady", "par": 5},
                "goal": {"kind": "wreck", "team": "red", "ship": "b"},
                "second_aim": {"kind": "protect", "ship": protected},
            }),
        ));
        game.computer = Some(ComputerPlayers::usual(game.scenario()));
        game.undos = undos;
        game.advance(at_will());
        let Stars(stars) = game.stars().unwrap();
        (stars, second_aim::standing(game.snapshot(), game.scenario()).unwrap())
    };
    assert_eq!(result("a", 0), (3, "Also: bring a through (done)".to_owned()));
    assert_eq!(result("d", 0), (2, "Also: bring d through (failed)".to_owned()));
    assert_eq!(result("a", 1).0, 2);
}

#[test]
fn a_lesson_that_advises_taking_a_turn_back_does_not_charge_for_it() {
    let step = json!({"text": "Fire.", "otherwise": "{undo_turn} takes back a turn."});
    let mission = json!({"id": "m", "opponent": "steady", "par": 5, "steps": [step]});
    let goal = json!({"kind": "wreck", "team": "red", "ship": "b"});
    let aim = json!({"kind": "protect", "ship": "a"});
    let mut game =
        game(with(exchange(), json!({"mission": mission, "goal": goal, "second_aim": aim})));
    game.computer = Some(ComputerPlayers::usual(game.scenario()));
    game.undos = 1;
    game.advance(at_will());
    assert_eq!(game.stars(), Some(Stars(3)));
}
