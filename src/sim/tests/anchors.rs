//! Anchoring under way.

use super::*;

fn anchoring(class: &str, course: f32) -> (Game, Vec<TurnLog>) {
    let mut game = game(
        json!({"ships": [with(ship("a", class, [500.0, 500.0], 90.0, 0.0), json!({"under_way": true}))]}),
    );
    let mut orders = steer(course);
    orders.give(FIRST, Order::Anchor(true));
    let logs = play(&mut game, orders, 3);
    (game, logs)
}

#[test]
fn she_swings_hard_round_her_cable_towards_her_course_and_loses_her_way() {
    for class in CLASSES {
        for (course, side) in [(150.0, 1.0), (30.0, -1.0)] {
            let (game, logs) = anchoring(class, course);
            let poses: Vec<_> = logs.iter().flat_map(|log| log.tracks.path(FIRST)).collect();
            let swing: f32 = poses[..2 * Tick::LAST.index()]
                .windows(2)
                .map(|pair| {
                    crate::geometry::angle_between(pair[0].forward, pair[1].forward).to_degrees()
                })
                .sum();
            assert!((140.0..220.0).contains(&(swing * side)), "{class} swings {swing}");
            let cable = condition(&game, FIRST).cable.unwrap();
            let length = game.scenario().ship(FIRST).class.length;
            assert!(
                poses
                    .iter()
                    .all(|pose| pose.to_map(cable.end).distance(cable.place) < 0.82 * length),
                "{class}"
            );
            assert!(motion(&game).velocity.length() < 4.0, "{class}");
        }
    }
}

#[test]
fn the_swing_brings_her_other_broadside_to_bear() {
    let sides = |given: &[Order]| {
        let ours = with(ship("a", "brig", [500.0, 500.0], 90.0, 0.0), json!({"under_way": true}));
        let mut game =
            game(json!({"ships": [ours, enemy("b", "frigate", [540.0, 620.0], 90.0, 0.0)]}));
        let mut orders = ordering(given);
        orders.set_course(FIRST, Course::Hold);
        let side = |what| if let EventKind::Fire { side, .. } = what { Some(side) } else { None };
        events(&play(&mut game, orders, 3)).filter_map(side).collect::<Vec<_>>()
    };
    assert!(!sides(&[]).contains(&Side::Port));
    assert_eq!(sides(&[Order::Anchor(true)]), [Side::Starboard, Side::Port]);
}

#[test]
fn a_later_course_cuts_the_cable_and_she_has_few_anchors() {
    let (mut game, _) = anchoring("sloop", 90.0);
    let allows = |game: &Game| game.snapshot().allows(FIRST, &Order::Anchor(true), game.scenario());
    let logs = play(&mut game, steer(270.0), 3);
    assert_eq!(events(&logs).next(), Some(EventKind::Anchor { ship: FIRST, line: Line::CastOff }));
    assert!(motion(&game).velocity.x < -10.0 && allows(&game));
    for down in [true, false] {
        let mut orders = Orders::default();
        orders.give(FIRST, Order::Anchor(down));
        play(&mut game, orders, 1);
        assert_eq!(condition(&game, FIRST).cable.is_some(), down);
    }
    assert!(!allows(&game));
}
