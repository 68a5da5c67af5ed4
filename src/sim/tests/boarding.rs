//! Grapnels, boarding and prizes.

use super::*;

/// A ship of ours ranges up beside a sloop, who sails on at this velocity east. A third enemy lies far off.
fn alongside(ours: Value, speed: f32, changes: Value) -> (Game, Orders) {
    let ships = [
        ours,
        enemy("b", "sloop", [510.0, 520.0], if speed < 0.0 { 270.0 } else { 90.0 }, speed.abs()),
        enemy("c", "frigate", [1900.0, 1900.0], 0.0, 0.0),
    ];
    let mut orders = fire(Fire::Hold);
    orders.give(FIRST, Order::Grapple(Some(SECOND)));
    orders.set_course(FIRST, Course::Hold);
    orders.set_course(SECOND, Course::Hold);
    (game(with(json!({"ships": ships}), changes)), orders)
}

fn brig(crew: u8) -> Value {
    with(ship("a", "brig", [500.0, 500.0], 90.0, 10.0), json!({"crew": crew}))
}

fn lines(logs: &[TurnLog]) -> Vec<Line> {
    events(logs)
        .filter_map(
            |what| if let EventKind::Grapple { line, .. } = what { Some(line) } else { None },
        )
        .collect()
}

#[test]
fn the_stronger_crew_takes_a_prize_when_the_prospect_says() {
    for (crew, winner, loser) in [(100, FIRST, SECOND), (65, SECOND, FIRST)] {
        let (mut game, orders) = alongside(brig(crew), 10.0, json!({}));
        let first = play(&mut game, orders, 1);
        assert_eq!(lines(&first), [Line::Fast]);
        let [prospect] = game.snapshot().prospects(game.scenario())[..] else { panic!("{crew}") };
        assert_eq!((prospect.winner, prospect.loser), (winner, loser));
        let turns = (prospect.seconds / 3.0).ceil();
        let tick = Tick::covering((prospect.seconds - 0.25) % 3.0 + 0.25);
        let later = play(&mut game, Orders::default(), turns as usize);
        let capture = later
            .last()
            .unwrap()
            .events
            .iter()
            .find(|event| matches!(event.what, EventKind::Captured { .. }));
        assert_eq!(capture.map(|event| event.tick), Some(tick));
        let owner = |id| game.snapshot().owner(id, game.scenario());
        assert_eq!(
            (owner(loser), lines(&later)),
            (game.scenario().ship(winner).first_team, vec![Line::CastOff])
        );
        assert!(
            (condition(&game, loser).crew() - 0.3).abs() < 1e-6
                && condition(&game, winner).crew() < 0.8
        );
    }
}

#[test]
fn a_prize_takes_her_new_orders_and_fires_on_her_old_friends() {
    let (mut game, orders) = alongside(brig(100), 10.0, json!({}));
    play(&mut game, orders, 5);
    let state = game.snapshot();
    let scenario = game.scenario();
    assert!(
        state.is_foe_of(SECOND, ShipId(2), scenario)
            && !state.allows(FIRST, &Order::Grapple(Some(SECOND)), scenario)
    );
    let orders = order(SECOND, Course::Hold);
    assert_eq!(orders.only(TeamId(0), state, scenario), orders);
    assert_eq!(state.ship(FIRST).grapple, None);
}

#[test]
fn the_line_drags_both_hulls() {
    let (mut game, orders) =
        alongside(ship("a", "frigate", [500.0, 500.0], 90.0, 10.0), 0.0, json!({}));
    play(&mut game, orders, 2);
    let [ours, theirs] = [FIRST, SECOND].map(|id| game.snapshot().ship(id).motion);
    assert!(
        theirs.position.distance(vec2(510.0, 520.0)) > 8.0
            && ours.position.x < 550.0
            && ours.position.distance(theirs.position) < 25.0,
        "{ours:?} {theirs:?}"
    );
}

#[test]
fn a_line_parts_between_ships_that_pass_too_fast_and_none_is_thrown_over_land() {
    let (mut game, orders) = alongside(brig(100), -12.0, json!({}));
    assert_eq!(lines(&play(&mut game, orders, 2)), [Line::Fast, Line::Parted]);
    assert_eq!(condition(&game, SECOND).crew_lost, 0.0);
    let spit = json!({"islands": [{"outline": rectangle([400.0, 509.0], [700.0, 511.0])}]});
    let (mut game, orders) = alongside(brig(100), 10.0, spit);
    assert_eq!(lines(&play(&mut game, orders, 1)), []);
}

#[test]
fn letting_go_ends_the_fight() {
    let (mut game, orders) = alongside(brig(100), 10.0, json!({}));
    play(&mut game, orders, 1);
    let men = condition(&game, SECOND).crew();
    let mut orders = Orders::default();
    orders.give(FIRST, Order::Grapple(None));
    assert_eq!(lines(&play(&mut game, orders, 2)), [Line::CastOff]);
    assert!(men < 1.0 && condition(&game, SECOND).crew() == men);
}

#[test]
fn a_capture_wins_that_goal_and_a_wreck_loses_it() {
    let goal = json!({"goal": {"kind": "capture", "team": "red", "ship": "b"}});
    let (mut game, orders) = alongside(brig(100), 10.0, goal.clone());
    assert_eq!(fought_out(&mut game, orders).winner, Some(TeamId(0)));
    let (mut game, _) = alongside(ship("a", "two-decker", [500.0, 450.0], 90.0, 0.0), 0.0, goal);
    play(&mut game, at_will(), 1);
    assert_eq!(game.snapshot().shots_fired, 0, "they spare her unless she is their target");
    assert_eq!(
        fought_out(&mut game, ordering(&[Order::Target(Some(SECOND.into()))])).winner,
        Some(TeamId(1))
    );
}

#[test]
fn lines_in_a_ring_do_not_fling_ships_about() {
    let of = |team: &str, class, y| {
        with(ship(team, class, [400.0, y], 90.0, 0.0), json!({"team": team}))
    };
    let mut game = game(
        json!({"ships": [of("red", "gunboat", 280.0), of("blue", "frigate", 296.0), of("green", "sloop", 312.0)]}),
    );
    let mut orders = game.snapshot().orders_to_hold_fire();
    for index in 0..3 {
        orders.give(ShipId(index), Order::Grapple(Some(ShipId((index + 1) % 3))));
    }
    let logs = play(&mut game, orders, 2);
    assert_eq!(lines(&logs)[..3], [Line::Fast; 3]);
    assert_eq!(
        count(&logs, |what| matches!(what, EventKind::Collision { speed, .. } if *speed > 7.0)),
        0
    );
}

#[test]
fn neither_has_the_defenders_edge_when_each_boards_the_other() {
    let (mut game, mut orders) =
        alongside(ship("a", "sloop", [500.0, 500.0], 90.0, 10.0), 10.0, json!({}));
    let crews = |game: &Game| [FIRST, SECOND].map(|id| condition(game, id).crew());
    let mut one_sided = game.clone();
    play(&mut one_sided, orders.clone(), 2);
    orders.give(SECOND, Order::Grapple(Some(FIRST)));
    play(&mut game, orders, 2);
    assert!(
        crews(&one_sided)[0] < crews(&one_sided)[1]
            && crews(&game)[0] == crews(&game)[1]
            && crews(&game)[0] < 1.0
    );
}
