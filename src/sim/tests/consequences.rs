//! Damage, wrecks, crates and kegs, and how a match ends.

use super::*;
use std::sync::Arc;

/// The enemy after one broadside from 60 m, lying on this heading.
fn after_a_broadside(heading: f32) -> Condition {
    let mut game = duel([560.0, 500.0], heading, 0.0, json!({}));
    game.advance(at_will());
    condition(&game, SECOND)
}

fn outcome(mut game: Game, orders: Orders) -> (u32, Option<TeamId>, Verdict) {
    game.advance(orders);
    while !game.is_over() {
        game.advance(Orders::default());
    }
    let outcome = game.snapshot().outcome().unwrap();
    (game.snapshot().turn, outcome.winner, outcome.by)
}

/// The game with one ship in another condition.
fn harmed(mut game: Game, id: ShipId, condition: Condition) -> Game {
    Arc::make_mut(&mut game.start).snapshot.ships[id.0].condition = condition;
    game
}

const RED: Option<TeamId> = Some(TeamId(0));
const BLUE: Option<TeamId> = Some(TeamId(1));

#[test]
fn raking_hurts_most_and_from_astern_most_of_all() {
    let [abeam, bow, stern] =
        [0.0, 270.0, 90.0].map(|heading| after_a_broadside(heading).hull_lost);
    assert!(stern > bow * 1.2 && bow > abeam * 1.2, "{stern} {bow} {abeam}");
}

#[test]
fn hits_wear_her_rigging_and_the_guns_of_the_side_that_is_hit() {
    let hit = after_a_broadside(0.0);
    assert!(hit.rigging_lost > 0.0 && hit.guns_lost[0] > 0.0 && hit.guns_lost[1] == 0.0, "{hit:?}");
}

#[test]
fn hurt_rigging_slows_her_and_lost_guns_thin_her_broadside() {
    let hurt = Condition { rigging_lost: 1.0, guns_lost: [0.0, 0.5], ..Condition::default() };
    let mut game = harmed(duel([600.0, 500.0], 0.0, 0.0, json!({})), FIRST, hurt);
    assert_eq!(game.advance(at_will()).tracks.shots.len(), 2);
    play(&mut game, steer(270.0), 5);
    assert!((motion(&game).velocity.length() - 16.0 * 0.35).abs() < 0.1);
}

#[test]
fn grounding_and_ramming_hurt_by_the_force_of_the_blow() {
    let grounded = |speed| {
        let ships = [ship("a", "sloop", [987.0, 500.0], 90.0, speed)];
        let mut game = game(
            json!({"ships": ships, "islands": [{"outline": rectangle([1000.0, 0.0], [1100.0, 900.0])}]}),
        );
        game.advance(order(FIRST, Course::Hold));
        condition(&game, FIRST).hull_lost
    };
    assert!(grounded(2.5) == 0.0 && grounded(16.0) > 3.0 * grounded(8.0) && grounded(8.0) > 0.0);
    let ships = [
        ship("a", "frigate", [470.0, 500.0], 90.0, 12.0),
        ship("b", "sloop", [500.0, 500.0], 0.0, 0.0),
    ];
    let mut game = game(json!({"ships": ships}));
    game.advance(order(FIRST, Course::Hold));
    assert!(condition(&game, SECOND).hull_lost > 4.0 * condition(&game, FIRST).hull_lost);
}

#[test]
fn a_wreck_takes_no_orders_blocks_shot_and_can_be_pushed() {
    let ships = [
        ship("a", "sloop", [500.0, 500.0], 55.0, 0.0),
        ship("b", "frigate", [530.0, 500.0], 0.0, 0.0),
        ship("c", "brig", [570.0, 500.0], 0.0, 0.0),
    ];
    let mut game = harmed(
        game(json!({"ships": ships})),
        SECOND,
        Condition { hull_lost: 1.0, ..Condition::default() },
    );
    let mut orders = fire(Fire::At(vec2(570.0, 500.0)));
    orders.set_course(SECOND, Course::Steer(Heading::default()));
    play(&mut game, orders, 2);
    assert_eq!(
        (motion_of(&game, "b").position, condition(&game, ShipId(2)).hull()),
        (vec2(530.0, 500.0), 1.0)
    );
    play(&mut game, sail_to(vec2(560.0, 500.0)), 6);
    assert!(motion_of(&game, "b").position.distance(vec2(530.0, 500.0)) > 5.0);
}

#[test]
fn a_crate_is_picked_up_once_and_deflects_nothing() {
    let sail = |bodies| {
        let scene = game(
            json!({"ships": [ship("a", "sloop", [500.0, 500.0], 90.0, 10.0)], "bodies": bodies}),
        );
        let mut game = harmed(
            scene,
            FIRST,
            Condition { hull_lost: 0.5, reloading: [900, 900], ..Condition::default() },
        );
        let logs = play(&mut game, order(FIRST, Course::Hold), 2);
        (game, count(&logs, |what| matches!(what, EventKind::Pickup { .. })))
    };
    let crate_of = |motion, pickup| {
        json!([with(
            body("c", motion, [530.0, 500.0], [0.0; 2], json!([slab(4.0, 4.0)])),
            json!({"pickup": pickup})
        )])
    };
    let (untouched, _) = sail(json!([]));
    let (repaired, pickups) = sail(crate_of("dynamic", "repair"));
    assert_eq!(motion(&repaired), motion(&untouched));
    assert_eq!(pickups, 1);
    assert_eq!(repaired.snapshot().gone.len(), 1);
    assert!((condition(&repaired, FIRST).hull() - 0.8).abs() < 1e-6);

    let (reloaded, pickups) = sail(crate_of("static", "reload"));
    assert_eq!(pickups, 1);
    assert_eq!(condition(&reloaded, FIRST).reloading, [0, 0]);
    assert_eq!(condition(&reloaded, FIRST).quick, 3);
}

#[test]
fn a_keg_spares_the_ship_that_drops_it_and_blows_up_her_pursuer() {
    let ships = [
        ship("a", "sloop", [500.0, 500.0], 90.0, 12.0),
        ship("b", "sloop", [430.0, 500.0], 90.0, 12.0),
    ];
    let mut game = game(json!({"ships": ships, "wind": {"from_deg": 270}}));
    for _ in 0..4 {
        let mut orders = order(FIRST, Course::Hold);
        orders.set_course(SECOND, Course::Hold);
        orders.give(FIRST, Order::Keg);
        game.advance(orders);
    }
    assert_eq!((condition(&game, FIRST).hull(), condition(&game, FIRST).kegs_dropped), (1.0, 2));
    assert!((0.15..0.4).contains(&condition(&game, SECOND).hull()));
    assert_eq!((game.snapshot().bodies.len(), game.snapshot().gone.len()), (0, 2));
}

#[test]
fn the_last_fleet_afloat_wins_and_two_that_sink_together_draw() {
    let scene = duel([560.0, 500.0], 0.0, 0.0, json!({}));
    let hurt = harmed(scene.clone(), SECOND, Condition { hull_lost: 0.7, ..Condition::default() });
    assert!(matches!(outcome(hurt, at_will()), (_, RED, Verdict::LastAfloat)));
    assert!(matches!(outcome(scene, Orders::default()), (_, None, Verdict::LastAfloat)));
}

#[test]
fn at_the_turn_limit_the_fleet_that_is_ahead_wins() {
    let apart = duel([900.0, 500.0], 0.0, 0.0, json!({}));
    assert_eq!(outcome(apart.clone(), Orders::default()), (60, None, Verdict::TurnLimit));
    let scratched = harmed(apart, FIRST, Condition { hull_lost: 0.1, ..Condition::default() });
    assert_eq!(outcome(scratched, Orders::default()), (60, BLUE, Verdict::TurnLimit));
}

#[test]
fn a_beaten_fleet_that_runs_strikes_her_colours() {
    let beaten = harmed(
        duel([900.0, 500.0], 0.0, 0.0, json!({})),
        SECOND,
        Condition { hull_lost: 0.6, ..Condition::default() },
    );
    assert_eq!(outcome(beaten, Orders::default()), (4, RED, Verdict::Surrender));
}

#[test]
fn a_zone_counts_only_for_a_team_that_is_alone_in_it() {
    let zone = |radius| json!({"turn_limit": 9, "goal": {"kind": "hold", "center": [900, 500], "radius": radius, "turns": 3}});
    assert_eq!(
        outcome(duel([900.0, 500.0], 0.0, 0.0, zone(50)), Orders::default()),
        (3, BLUE, Verdict::ZoneHeld)
    );
    assert_eq!(
        outcome(duel([900.0, 500.0], 0.0, 0.0, zone(450)), Orders::default()),
        (9, None, Verdict::TurnLimit)
    );
}

#[test]
fn a_goal_is_won_by_reaching_it_and_lost_by_failing_to() {
    let goal = json!({"turn_limit": 9, "goal": {"kind": "reach", "center": [500, 440], "radius": 8, "ship": "a"}});
    let scene = duel([900.0, 500.0], 0.0, 0.0, goal);
    assert!(matches!(outcome(scene.clone(), steer(0.0)), (3 | 4, RED, Verdict::GoalReached)));
    assert_eq!(outcome(scene, Orders::default()), (9, BLUE, Verdict::GoalDenied));
}

#[test]
fn free_sailing_never_ends() {
    let mut game =
        game(json!({"turn_limit": 2, "ships": [ship("a", "sloop", [500.0, 500.0], 0.0, 0.0)]}));
    assert!(play(&mut game, Orders::default(), 3).iter().all(|log| log.end.outcome().is_none()));
}

#[test]
fn a_boom_parts_quietly_where_a_link_is_blown_up() {
    let mut game = shipped("the-boom");
    let raft = game.scenario().start(game.scenario().find_thing("powder-raft").unwrap()).position;
    Arc::make_mut(&mut game.start).snapshot.ships[0].motion =
        crate::geometry::Motion::new(raft - Vec2::X * 110.0, 0.0.into(), Vec2::ZERO, 0.0);
    let mut orders = Orders::default();
    orders.give(FIRST, Order::Fire(Fire::At(raft)));
    for log in play(&mut game, orders, 4) {
        assert_eq!(log.end.gone.len(), 1);
        assert!(log.end.bodies.iter().all(|link| link.motion.velocity.length() < 1.0));
    }
}
