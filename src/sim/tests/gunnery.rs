//! When guns fire, and how their shot flies.

use super::*;

fn balls(logs: &[TurnLog]) -> usize {
    count(logs, |what| matches!(what, EventKind::Sink { .. } | EventKind::Hit { .. }))
}

fn broadsides(logs: &[TurnLog]) -> usize {
    count(logs, |what| matches!(what, EventKind::Fire { .. }))
}

/// Our sloop alone, as in [`duel`], with these keys added to the map.
fn range_with(changes: Value) -> Game {
    game(with(json!({"ships": [ship("a", "sloop", [500.0, 500.0], 0.0, 0.0)]}), changes))
}

/// How far east the broadside's furthest shot gets.
fn reach(mut game: Game, point: [f32; 2]) -> f32 {
    let logs = play(&mut game, fire(Fire::At(point.into())), 2);
    logs.iter()
        .flat_map(|log| &log.tracks.shots)
        .flat_map(|shot| &shot.points)
        .map(|at| at.x)
        .fold(0.0, f32::max)
}

#[test]
fn guns_fire_only_within_their_arc_and_range() {
    for (place, fires) in [
        ([600.0, 500.0], true),
        ([400.0, 560.0], true),
        ([550.0, 400.0], false),
        ([680.0, 500.0], false),
    ] {
        let logs = play(&mut duel(place, 0.0, 0.0, json!({})), at_will(), 1);
        assert_eq!(broadsides(&logs), usize::from(fires), "{place:?}");
    }
}

#[test]
fn a_side_fires_again_only_when_it_has_reloaded() {
    let logs = play(&mut duel([600.0, 500.0], 0.0, 0.0, json!({})), at_will(), 4);
    let fired = |log: &TurnLog| {
        log.events.iter().find(|e| matches!(e.what, EventKind::Fire { .. })).map(|e| e.tick.0)
    };
    assert_eq!(logs.iter().map(fired).collect::<Vec<_>>(), [Some(1), Some(121), None, Some(61)]);
}

#[test]
fn holding_fire_holds_and_a_laid_broadside_is_only_one() {
    let scene = duel([600.0, 500.0], 0.0, 0.0, json!({}));
    assert_eq!(broadsides(&play(&mut scene.clone(), fire(Fire::Hold), 4)), 0);
    assert_eq!(broadsides(&play(&mut scene.clone(), fire(Fire::At(vec2(600.0, 500.0))), 4)), 1);
    assert_eq!(
        broadsides(&play(&mut scene.clone(), fire(Fire::At(vec2(500.0, 400.0))), 4)),
        0,
        "it never bears"
    );
}

#[test]
fn auto_fire_leads_a_moving_target() {
    let mut game = duel([620.0, 480.0], 180.0, 13.0, json!({}));
    let mut orders = at_will();
    orders.set_course(SECOND, Course::Hold);
    let log = game.advance(orders);
    assert!(count(&[log], |what| matches!(what, EventKind::Hit { .. })) >= 3);
}

#[test]
fn auto_fire_does_not_fire_through_a_friend_or_land() {
    let with_friend = |place| {
        let mut map =
            serde_json::to_value(&duel([620.0, 500.0], 0.0, 0.0, json!({})).scenario().map)
                .unwrap();
        map["ships"].as_array_mut().unwrap().push(ship("c", "brig", place, 90.0, 0.0));
        game(map)
    };
    let island = |height| {
        let island = with(json!({"outline": rectangle([550.0, 450.0], [570.0, 550.0])}), height);
        duel([620.0, 500.0], 0.0, 0.0, json!({"islands": [island]}))
    };
    for (mut game, fires) in [
        (with_friend([560.0, 503.0]), 0),
        (with_friend([655.0, 500.0]), 0),
        (with_friend([560.0, 540.0]), 1),
        (island(json!({})), 0),
        (island(json!({"height": 1})), 1),
    ] {
        let ours =
            |what: &EventKind| matches!(what, EventKind::Fire { by: Thing::Ship(FIRST), .. });
        assert_eq!(count(&play(&mut game, at_will(), 1), ours), fires);
    }
}

#[test]
fn shot_flies_an_arc_and_each_skip_keeps_half_its_vertical_speed() {
    let logs = play(&mut range_with(json!({})), fire(Fire::At(vec2(660.0, 500.0))), 2);
    assert!(!logs[0].end.shots.is_empty(), "it is in the air at the turn's end");
    let heights: Vec<_> =
        logs.iter().flat_map(|log| &log.tracks.shots[0].points).map(|at| at.z).collect();
    assert!((heights[2] - 2.0 * heights[1] + heights[0] + 9.81 / 3600.0).abs() < 1e-4);
    let peaks: Vec<_> =
        heights.windows(3).filter(|h| h[0] < h[1] && h[1] >= h[2]).map(|h| h[1]).collect();
    assert!(
        peaks.len() >= 3 && peaks.windows(2).all(|pair| (pair[1] / pair[0] - 0.25).abs() < 0.01),
        "{peaks:?}"
    );
    let first_skip =
        logs[0].events.iter().find(|event| matches!(event.what, EventKind::Skip { .. })).unwrap();
    assert!((first_skip.position.distance(vec2(500.0, 500.0)) - 160.0).abs() < 0.1);
    assert_eq!((heights.last(), balls(&logs)), (Some(&0.0), 4));
}

#[test]
fn shot_clears_low_things_and_is_stopped_by_high_ones() {
    let land = |height| json!({"islands": [with(json!({"outline": rectangle([570.0, 400.0], [580.0, 600.0])}), height)]});
    let wall = |height| json!({"bodies": [body("wall", "static", [575.0, 500.0], [0.0; 2], json!([with(slab(10.0, 200.0), height)]))]});
    for obstacle in [land, wall] {
        for (height, passes) in
            [(json!({}), false), (json!({"height": 9}), false), (json!({"height": 2}), true)]
        {
            let reached = reach(range_with(obstacle(height)), [650.0, 500.0]);
            assert!(
                if passes { reached > 650.0 } else { (reached - 570.0).abs() < 0.01 },
                "{reached}"
            );
        }
    }
    let plain =
        json!({"islands": [{"outline": rectangle([570.0, 400.0], [900.0, 600.0]), "height": 0}]});
    assert!(reach(range_with(plain), [650.0, 500.0]) < 650.1, "it does not skip on land");
}

#[test]
fn shot_passes_through_a_hole_and_obeys_the_collision_rules() {
    let arch = |hole: f32| {
        let shapes = json!([slab(6.0, 200.0), with(slab(6.0, hole), json!({"role": "hole"}))]);
        range_with(json!({"bodies": [body("arch", "static", [575.0, 500.0], [0.0; 2], shapes)]}))
    };
    let point = [650.0, 500.0];
    assert!(reach(arch(30.0), point) > 650.0 && reach(arch(0.5), point) < 573.0);
    assert!(
        reach(under_rules(&arch(0.5), "{solid from solid {collideWith -shot}}"), point) > 650.0
    );
    let mut net = under_rules(&arch(0.5), "{solid from solid {noContactWith shot}}");
    assert_eq!(
        count(&play(&mut net, fire(Fire::At(point.into())), 1), |what| matches!(
            what,
            EventKind::Graze { .. }
        )),
        4
    );
}

#[test]
fn shot_never_tunnels_through_a_thin_wall_however_it_moves() {
    for speed in [0.0, -15.0, -60.0] {
        for x in [640.0, 640.4, 640.9] {
            let wall =
                body("wall", "kinematic", [x, 500.0], [speed, 0.0], json!([slab(0.02, 200.0)]));
            let logs = play(
                &mut range_with(json!({"bodies": [wall]})),
                fire(Fire::At(vec2(660.0, 500.0))),
                1,
            );
            assert_eq!(
                count(&logs, |what| matches!(what, EventKind::Hit { .. })),
                4,
                "{speed} {x}"
            );
        }
    }
}

#[test]
fn shot_never_hits_its_own_ship() {
    let mut game = game(json!({"ships": [ship("a", "frigate", [500.0, 500.0], 0.0, 14.0)]}));
    let logs = play(&mut game, fire(Fire::At(vec2(502.0, 499.0))), 3);
    assert!(balls(&logs) > 0 && condition(&game, FIRST).hull() == 1.0);
}

#[test]
fn a_fort_fires_from_the_shore_until_it_is_silenced() {
    let fort = with(
        body("fort", "static", [604.0, 500.0], [0.0; 2], json!([circle(10.0)])),
        json!({"fort": {"team": "shore"}}),
    );
    let mut game = game(json!({
        "ships": [ship("a", "frigate", [500.0, 500.0], 0.0, 0.0)],
        "islands": [{"outline": rectangle([600.0, 400.0], [700.0, 600.0])}],
        "bodies": [fort],
    }));
    let logs = play(&mut game, Orders::default(), 25);
    assert!(condition(&game, FIRST).hull() < 0.9 && game.snapshot().forts[0].1.is_wrecked());
    assert_eq!(broadsides(&logs[22..]), 0);
}
