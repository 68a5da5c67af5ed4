//! Targets, shot, crews, sail and a wind that shifts.

use super::*;
use crate::rules::{Load, Sail};

const THIRD: ShipId = ShipId(2);

/// The second ship after one broadside of this load from a sloop so many metres off.
fn after_a_broadside(load: Load, metres: f32, sail: Sail) -> Condition {
    after_a_broadside_from("sloop", load, metres, sail)
}

fn after_a_broadside_from(class: &str, load: Load, metres: f32, sail: Sail) -> Condition {
    let ships = [
        ship("a", class, [500.0, 500.0], 0.0, 0.0),
        enemy("b", "sloop", [500.0 + metres, 500.0], 0.0, 0.0),
    ];
    let mut game = game(json!({"ships": ships}));
    let mut orders = ordering(&[Order::Load(load)]);
    orders.give(SECOND, Order::Sail(sail));
    play(&mut game, orders, if load == Load::Round { 1 } else { 2 });
    condition(&game, SECOND)
}

#[test]
fn her_guns_wait_for_her_target() {
    let hurt = |far, given: &[Order]| {
        let ships = [
            ship("a", "sloop", [500.0, 500.0], 0.0, 0.0),
            enemy("b", "sloop", [440.0, 500.0], 0.0, 0.0),
            enemy("c", "sloop", far, 0.0, 0.0),
        ];
        let mut game = game(json!({"ships": ships}));
        let mut orders = ordering(given);
        orders.give(THIRD, Order::Fire(Fire::Hold));
        play(&mut game, orders, 1);
        [SECOND, THIRD].map(|id| condition(&game, id).hull_lost > 0.0)
    };
    let target = [Order::Target(Some(THIRD.into()))];
    assert_eq!(hurt([600.0, 500.0], &[]), [true, true]);
    assert_eq!(hurt([600.0, 500.0], &target), [false, true]);
    assert_eq!(hurt([500.0, 100.0], &target), [false, false]);
}

#[test]
fn chain_cuts_rigging_and_grape_thins_a_crew_each_within_its_range() {
    let [round, chain, grape] =
        Load::ALL.map(|load| after_a_broadside_from("brig", load, 50.0, Sail::Plain));
    assert!(
        chain.rigging_lost > 2.0 * round.rigging_lost && chain.hull_lost < round.hull_lost / 2.0,
        "{chain:?}"
    );
    assert!(grape.crew_lost > 0.2 && grape.hull_lost < round.hull_lost / 4.0, "{grape:?}");
    assert_eq!([round.crew_lost, chain.crew_lost], [0.0; 2]);
    let reaches = |load, metres| after_a_broadside(load, metres, Sail::Plain).hull_lost > 0.0;
    assert!(
        reaches(Load::Chain, 90.0) && !reaches(Load::Chain, 115.0) && !reaches(Load::Grape, 75.0)
    );
}

#[test]
fn changing_the_load_takes_time_and_ordering_the_same_takes_none() {
    let fires = |load| {
        let logs =
            play(&mut duel([550.0, 500.0], 0.0, 0.0, json!({})), ordering(&[Order::Load(load)]), 1);
        count(&logs, |what| matches!(what, EventKind::Fire { .. }))
    };
    assert_eq!([Load::Round, Load::Chain].map(fires), [1, 0]);
}

#[test]
fn a_thin_crew_reloads_slowly() {
    let broadsides = |crew: u8| {
        let ours = with(ship("a", "sloop", [500.0, 500.0], 0.0, 0.0), json!({"crew": crew}));
        let mut game =
            game(json!({"ships": [ours, enemy("b", "two-decker", [600.0, 500.0], 0.0, 0.0)]}));
        count(&play(&mut game, at_will(), 6), |what| matches!(what, EventKind::Fire { .. }))
    };
    assert_eq!([100, 30].map(broadsides), [4, 2]);
}

/// Her speed on a beam reach, and the degrees that she then turns in one turn.
fn handling(mut game: Game, sail: Sail) -> (f32, f32) {
    let mut orders = steer(90.0);
    orders.give(FIRST, Order::Sail(sail));
    play(&mut game, orders, 5);
    let before = motion(&game);
    play(&mut game, steer(260.0), 1);
    (before.velocity.length(), motion(&game).heading.degrees() - before.heading.degrees())
}

fn reaching() -> Game {
    game(json!({"ships": [ship("a", "sloop", [200.0, 500.0], 90.0, 0.0)]}))
}

#[test]
fn sail_trades_speed_for_turning_and_for_rigging() {
    let [battle, plain, full] = Sail::ALL.map(|sail| handling(reaching(), sail));
    assert!(
        (1.3..1.36).contains(&(full.0 / plain.0)) && battle.0 < 0.8 * plain.0,
        "{battle:?} {full:?}"
    );
    assert!(battle.1 > 1.15 * plain.1 && full.1 < 0.8 * plain.1, "{battle:?} {plain:?} {full:?}");
    let [battle, plain, full] =
        Sail::ALL.map(|sail| after_a_broadside(Load::Chain, 50.0, sail).rigging_lost);
    assert!(battle < plain && plain < full, "{battle} {plain} {full}");
}

#[test]
fn a_ship_that_chain_has_cut_up_slows_and_turns_badly() {
    let mut start = reaching().snapshot().clone();
    let condition = &mut start.ships[0].condition;
    condition.rigging_lost = 0.6;
    condition.chained = 0.6;
    let [sound, cut] =
        [reaching().snapshot(), &start].map(|state| state.rig(FIRST, reaching().scenario()));
    assert!(cut.speed_along(Vec2::X) < 0.8 * sound.speed_along(Vec2::X));
    assert!(cut.turn_rate(10.0) < 0.75 * sound.turn_rate(10.0));
    assert!(after_a_broadside(Load::Chain, 50.0, Sail::Plain).chained > 0.2);
}

#[test]
fn the_wind_shifts_in_the_turn_that_it_says() {
    let speeds = |shifts: Value| {
        let wind = json!({"from_deg": 0, "speed": 8, "shifts": shifts});
        let mut game =
            game(json!({"wind": wind, "ships": [ship("a", "sloop", [200.0, 500.0], 90.0, 15.0)]}));
        play(&mut game, steer(90.0), 4)
            .iter()
            .map(|log| log.end.ship(FIRST).motion.velocity.x)
            .collect::<Vec<_>>()
    };
    let (steady, headed) = (speeds(json!([])), speeds(json!([{"turn": 3, "from_deg": 90}])));
    assert_eq!(steady[..2], headed[..2]);
    assert!(headed[2] < steady[2] - 2.0 && headed[3] < 0.6 * steady[3], "{headed:?}");
}

#[test]
fn an_enemy_sees_her_sail_anchor_and_crew_but_not_her_load_or_her_marks() {
    let mut game = duel([900.0, 500.0], 0.0, 0.0, json!({}));
    let secret = [
        Order::Load(Load::Grape),
        Order::Target(Some(SECOND.into())),
        Order::Grapple(Some(SECOND)),
    ];
    let plain = [Order::Sail(Sail::Full), Order::Anchor(true)];
    play(&mut game, ordering(&[&secret[..], &plain].concat()), 1);
    let seen = |team| {
        game.snapshot()
            .seen_by(TeamId(team), game.scenario())
            .ship(FIRST)
            .standing_orders()
            .collect::<Vec<_>>()
    };
    assert!(secret.iter().all(|order| seen(0).contains(order) && !seen(1).contains(order)));
    assert!(plain.iter().all(|order| seen(1).contains(order)));
}

#[test]
fn an_enemy_is_taken_to_be_loaded_with_what_she_last_fired() {
    let mut game = duel([560.0, 500.0], 0.0, 0.0, json!({}));
    let seen = |game: &Game| game.snapshot().seen_by(TeamId(1), game.scenario()).ship(FIRST).load;
    play(&mut game, ordering(&[Order::Load(Load::Chain)]), 1);
    assert_eq!(seen(&game), Load::Round);
    play(&mut game, Orders::default(), 1);
    assert_eq!(seen(&game), Load::Chain);
    play(&mut game, ordering(&[Order::Load(Load::Grape)]), 1);
    assert_eq!(seen(&game), Load::Chain);
}
