//! Ships that their map moors.

use super::*;

fn moored(ship: Value) -> Value {
    with(ship, json!({"anchored": true}))
}

fn ours() -> Value {
    moored(ship("a", "sloop", [500.0, 500.0], 33.0, 0.0))
}

#[test]
fn a_moored_ship_keeps_her_place_in_a_gale_and_a_current_and_when_rammed() {
    let race = with(slab(300.0, 300.0), json!({"role": "fluid", "current": [3, 1]}));
    let rammer =
        with(enemy("b", "two-decker", [430.0, 495.0], 90.0, 12.0), json!({"under_way": true}));
    let mut game = game(json!({
        "wind": {"from_deg": 0, "speed": 16},
        "ships": [ours(), rammer],
        "bodies": [body("race", "static", [500.0, 500.0], [0.0; 2], json!([race]))],
    }));
    let before = motion(&game);
    let logs = play(&mut game, fire(Fire::Hold), 4);
    assert!(collisions(&logs).contains(&[FIRST.into(), SECOND.into()]));
    assert!(condition(&game, FIRST).hull_lost > 0.0);
    assert_eq!(motion(&game), before);
    assert!(logs.iter().flat_map(|log| log.tracks.path(FIRST)).all(|pose| pose == before.pose()));
    let deepest =
        logs.iter().flat_map(|log| &log.tracks.contacts).map(|(_, contact)| contact.depth);
    assert!(deepest.fold(0.0, f32::max) < 0.5);
}

#[test]
fn a_moored_ship_fires() {
    let ships = [
        moored(ship("a", "sloop", [500.0, 500.0], 0.0, 0.0)),
        enemy("b", "sloop", [560.0, 500.0], 0.0, 0.0),
    ];
    let mut game = game(json!({"ships": ships}));
    game.advance(at_will());
    assert!(condition(&game, SECOND).hull_lost > 0.0 && condition(&game, FIRST).moored);
}

#[test]
fn any_course_or_a_cut_cable_slips_a_mooring_and_an_anchor_does_not() {
    let after = |orders: &[Order]| {
        let mut game =
            game(json!({"ships": [ours(), enemy("b", "sloop", [1500.0, 500.0], 0.0, 0.0)]}));
        game.advance(ordering(orders));
        let Condition { moored, anchors_used, .. } = condition(&game, FIRST);
        (moored, anchors_used, motion(&game).velocity.length() > 1.0)
    };
    let east = Order::Course(Course::Steer(Heading::from_degrees(90.0)));
    assert_eq!(after(std::slice::from_ref(&east)), (false, 0, true));
    assert_eq!(after(&[Order::Course(Course::Hold)]), (false, 0, false));
    assert_eq!(after(&[Order::Anchor(false)]), (false, 0, false));
    assert_eq!(after(&[Order::Anchor(true)]), (true, 0, false));
    assert_eq!(after(&[east, Order::Anchor(true)]), (true, 0, false));
}

#[test]
fn a_moored_ship_can_be_cut_out_and_stays_until_her_captor_sails_her() {
    let prize = with(moored(enemy("b", "sloop", [515.0, 500.0], 0.0, 0.0)), json!({"crew": 25}));
    let other = enemy("c", "frigate", [1500.0, 500.0], 0.0, 0.0);
    let mut game =
        game(json!({"ships": [ship("a", "brig", [500.0, 500.0], 0.0, 0.0), prize, other]}));
    let berth = motion_of(&game, "b");
    play(&mut game, ordering(&[Order::Fire(Fire::Hold), Order::Grapple(Some(SECOND))]), 4);
    assert_eq!(
        (condition(&game, SECOND).prize_of, motion_of(&game, "b")),
        (Some(TeamId(0)), berth)
    );
    play(&mut game, order(SECOND, Course::Steer(Heading::from_degrees(90.0))), 3);
    assert!(motion_of(&game, "b").position.distance(berth.position) > 10.0);
}

#[test]
fn lines_between_things_that_cannot_give_way_leave_a_sound_snapshot() {
    let mut game = game(json!({
        "ships": [ours(), moored(enemy("b", "sloop", [518.0, 500.0], 33.0, 0.0))],
        "bodies": [body("tug", "kinematic", [470.0, 500.0], [-4.0, 0.0], json!([circle(2.0)]))],
        "joints": [{"kind": "rope", "between": ["a", "tug"]}],
    }));
    let logs =
        play(&mut game, ordering(&[Order::Fire(Fire::Hold), Order::Grapple(Some(SECOND))]), 2);
    assert_eq!(count(&logs, |what| matches!(what, EventKind::Parted { .. })), 1);
    assert!(count(&logs, |what| matches!(what, EventKind::Grapple { .. })) > 0);
    assert_eq!(game.snapshot().check(game.scenario()), Ok(()));
}
