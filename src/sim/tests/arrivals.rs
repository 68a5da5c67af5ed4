//! Ships that enter the battle late.

use super::*;
use crate::report::TurnReport;

fn late(ship: Value, turn: u32) -> Value {
    with(ship, json!({"arrives": turn}))
}

fn ours() -> Value {
    ship("a", "frigate", [500.0, 500.0], 0.0, 0.0)
}

#[test]
fn until_her_turn_she_is_not_met_ordered_or_reported() {
    let latecomer = late(enemy("b", "sloop", [560.0, 500.0], 0.0, 0.0), 3);
    let mut game = game(json!({"ships": [ours(), latecomer]}));
    assert_eq!(game.snapshot().due_in(SECOND, game.scenario()), Some(3));
    assert!(!game.snapshot().allows(FIRST, &Order::Target(Some(SECOND.into())), game.scenario()));
    let logs = play(&mut game, order(SECOND, Course::Steer(Heading::from_degrees(90.0))), 3);
    let is_reported = |log: &TurnLog| {
        TurnReport::new(log, log.end.hash(), game.scenario(), true).ships.contains_key("b")
    };
    assert_eq!(logs.iter().map(is_reported).collect::<Vec<_>>(), [false, false, true]);
    assert_eq!(
        logs.iter().map(|log| log.events.is_empty()).collect::<Vec<_>>(),
        [true, true, false]
    );
    assert_eq!(
        (logs[1].end.is_at_sea(SECOND), &logs[1].end.ship(SECOND).helm.course),
        (true, &None)
    );
}

#[test]
fn she_takes_the_nearest_clear_water_if_a_ship_or_a_body_has_her_place() {
    let rock = body("rock", "static", [900.0, 500.0], [0.0; 2], json!([circle(20.0)]));
    let mut game = game(json!({
        "islands": [{"outline": rectangle([400.0, 400.0], [490.0, 600.0])}],
        "bodies": [rock],
        "ships": [
            ours(),
            late(enemy("b", "brig", [500.0, 500.0], 0.0, 0.0), 2),
            late(enemy("c", "brig", [500.0, 500.0], 0.0, 0.0), 2),
            late(enemy("d", "brig", [900.0, 500.0], 0.0, 0.0), 1),
        ],
    }));
    let logs = play(&mut game, Orders::default(), 2);
    assert_eq!(collisions(&logs), Vec::<[Thing; 2]>::new());
    let moved = |index| {
        let id = ShipId(index);
        logs[0].end.ship(id).motion.position.distance(game.scenario().ship(id).start.position)
    };
    assert!((5.0..15.0).contains(&moved(1)) && (10.0..30.0).contains(&moved(2)));
    assert!((20.0..32.0).contains(&moved(3)));
}

#[test]
fn a_team_with_a_ship_to_come_is_not_beaten_and_does_not_give_up() {
    let weak = with(enemy("b", "frigate", [560.0, 500.0], 0.0, 0.0), json!({"hull": 5}));
    let relief = late(enemy("c", "gunboat", [1500.0, 500.0], 0.0, 0.0), 9);
    let mut game = game(json!({"ships": [ours(), weak, relief]}));
    play(&mut game, at_will(), 8);
    assert!(condition(&game, SECOND).is_wrecked());
    assert_eq!((game.snapshot().outcome(), game.snapshot().is_at_sea(ShipId(2))), (None, true));
}

#[test]
fn a_goal_waits_for_the_ship_that_it_names() {
    let ring = json!({"kind": "reach", "center": [1500, 1500], "radius": 40, "ship": "b"});
    let hunt = |kind| json!({"kind": kind, "team": "red", "ship": "b"});
    for goal in [ring, hunt("wreck"), hunt("capture")] {
        let quarry = late(enemy("b", "sloop", [1500.0, 500.0], 0.0, 0.0), 3);
        let mut game = game(json!({"goal": goal, "ships": [ours(), quarry]}));
        assert_eq!(game.advance(Orders::default()).end.outcome(), None, "{goal}");
    }
}

#[test]
fn one_that_is_under_way_has_the_speed_of_the_wind_in_which_she_arrives() {
    let speed_on_arrival = |wind: f32| {
        let latecomer =
            with(enemy("b", "sloop", [1500.0, 500.0], 90.0, 0.0), json!({"under_way": true}));
        let wind = json!({"shifts": [{"turn": 2, "speed": wind}]});
        let mut game = game(json!({"wind": wind, "ships": [ours(), late(latecomer, 2)]}));
        game.advance(Orders::default()).end.ship(SECOND).motion.velocity.length()
    };
    assert!(speed_on_arrival(12.0) > speed_on_arrival(2.0) + 2.0);
}
