//! Speed, turning and the helm, in open water.

use super::*;
use crate::geometry::angle_between;

const MIDDLE: Vec2 = vec2(1000.0, 1000.0);

/// One ship in the middle of open water, with the wind from the north.
fn alone(class: &str, heading: f32, speed: f32) -> Game {
    game(json!({"ships": [ship("a", class, MIDDLE.into(), heading, speed)]}))
}

fn best_speed(class: &str, heading: f32) -> f32 {
    let mut game = alone(class, heading, 0.0);
    play(&mut game, steer(heading), 4);
    motion(&game).velocity.length()
}

#[test]
fn a_sloop_covers_about_two_lengths_a_turn() {
    assert!((45.0..51.0).contains(&(best_speed("sloop", 100.0) * 3.0)));
}

#[test]
fn dead_into_the_wind_she_is_slow_but_keeps_a_third_of_her_speed() {
    for class in CLASSES.into_iter().filter(|&class| class != "gunboat") {
        let share = best_speed(class, 0.0) / best_speed(class, 130.0);
        assert!((1.0 / 3.0..0.5).contains(&share), "{class}: {share}");
    }
}

#[test]
fn coming_about_takes_two_or_three_turns() {
    for class in ["sloop", "brig", "frigate", "ketch"] {
        let mut game = alone(class, 90.0, 13.0);
        let logs = play(&mut game, steer(268.0), 3);
        let off = |log: &TurnLog| (log.end.ship(FIRST).motion.heading.degrees() - 268.0).abs();
        assert!(off(&logs[0]) > 80.0 && off(&logs[2]) < 2.0, "{class}: {}", off(&logs[2]));
    }
}

#[test]
fn the_rudder_needs_way() {
    let turned = |speed| {
        let log = alone("sloop", 90.0, speed).advance(steer(200.0));
        log.tracks.pose(FIRST, Tick(60)).heading().degrees() - 90.0
    };
    assert!(turned(14.0) > turned(0.0) * 1.2 && turned(0.0) > 0.0);
}

#[test]
fn the_keel_stops_sideways_motion_long_before_she_loses_way() {
    let sliding = with(ship("a", "sloop", MIDDLE.into(), 0.0, 0.0), json!({"velocity": [8, -8]}));
    let mut game = game(json!({"ships": [sliding]}));
    game.advance(Orders::default());
    let velocity = motion(&game).velocity;
    assert!(velocity.x.abs() < 0.01 && velocity.y < -1.0, "{velocity}");
}

#[test]
fn with_no_orders_she_drifts_to_a_stop() {
    let mut game = alone("frigate", 90.0, 12.0);
    play(&mut game, Orders::default(), 4);
    assert_eq!(motion(&game).velocity, Vec2::ZERO);
    assert!(motion(&game).position.x > MIDDLE.x + 15.0);
}

#[test]
fn holding_course_keeps_heading_and_speed() {
    let mut game = alone("brig", 180.0, 9.0);
    play(&mut game, order(FIRST, Course::Hold), 3);
    assert!(motion(&game).position.distance(MIDDLE + vec2(0.0, 81.0)) < 0.2);
    assert_eq!(motion(&game).heading.degrees(), 180.0);
}

#[test]
fn a_beam_wind_sets_her_to_leeward() {
    let mut game = alone("sloop", 90.0, 16.0);
    play(&mut game, steer(90.0), 2);
    assert!((1.0..6.0).contains(&(motion(&game).position.y - MIDDLE.y)));
}

#[test]
fn she_reaches_any_point_and_stops_without_circling_it() {
    for (class, heading, speed) in [
        ("sloop", 90.0, 16.0),
        ("sloop", 0.0, 0.0),
        ("brig", 200.0, 7.0),
        ("frigate", 130.0, 14.0),
        ("frigate", 40.0, 0.0),
    ] {
        for range in [3.0, 9.0, 16.0, 30.0, 50.0, 140.0] {
            for bearing in (0..360).step_by(30) {
                let point = MIDDLE + Heading::from_degrees(bearing as f32).direction() * range;
                let mut game = alone(class, heading, speed);
                let logs = play(&mut game, sail_to(point), if range > 100.0 { 14 } else { 9 });
                let poses: Vec<_> = logs.iter().flat_map(|log| log.tracks.path(FIRST)).collect();
                let turned: f32 =
                    poses.windows(2).map(|p| angle_between(p[0].forward, p[1].forward).abs()).sum();
                let turned = turned.to_degrees();
                let end = motion(&game);
                assert!(
                    end.position.distance(point) < 0.5
                        && end.velocity.length() < 0.2
                        && turned < 330.0,
                    "{class} at {speed} m/s to {range} m on {bearing}: {end:?}, turned {turned}"
                );
            }
        }
    }
}

#[test]
fn she_passes_each_waypoint_in_order() {
    let via = [vec2(1100.0, 1000.0), vec2(1100.0, 1090.0), vec2(1080.0, 1070.0)];
    let point = vec2(980.0, 1100.0);
    let mut game = alone("sloop", 90.0, 10.0);
    let logs = play(&mut game, order(FIRST, Course::SailTo { point, via: via.into() }), 14);
    let mut path = logs.iter().flat_map(|log| log.tracks.path(FIRST));
    for waypoint in via {
        assert!(path.any(|pose| pose.position.distance(waypoint) < 15.0), "{waypoint}");
    }
    assert!(motion(&game).position.distance(point) < 0.5);
}

#[test]
fn in_a_flat_calm_she_makes_the_same_slow_speed_on_any_heading() {
    for heading in [0.0, 90.0, 180.0] {
        let ships = [ship("a", "sloop", MIDDLE.into(), heading, 0.0)];
        let mut game = game(json!({"wind": {"speed": 0}, "ships": ships}));
        play(&mut game, steer(heading), 3);
        assert!((motion(&game).velocity.length() - 8.0).abs() < 0.01);
    }
}
