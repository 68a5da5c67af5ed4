//! Slow things go as far as their speeds say, wherever on the largest map they are.

use super::*;

const PLACES: [f32; 4] = [300.0, 5_000.0, 17_000.0, 19_900.0];
const SPEEDS: [f32; 5] = [0.01, 0.05, 0.2, 0.3, 1.0];

/// Checks that the body `slow` goes for one turn at each speed, from each place. `scene` is given
/// the place and the velocity, and has the map's keys.
fn goes_rightly(scene: impl Fn(Vec2, Vec2) -> Value) {
    for place in PLACES.map(Vec2::splat) {
        for velocity in SPEEDS.map(|speed| vec2(0.8, -0.6) * speed) {
            let ships = [ship("a", "sloop", [100.0, 100.0], 0.0, 0.0)];
            let map =
                with(json!({"size": [20_000, 20_000], "ships": ships}), scene(place, velocity));
            let gone = after(game(map), 1, "slow").position - place;
            assert!(gone.distance(velocity * 3.0) < 0.003, "{gone} at {velocity} from {place}");
        }
    }
}

fn disc(id: &str, motion: &str, place: Vec2, velocity: Vec2) -> Value {
    body(id, motion, place.into(), velocity.into(), json!([circle(3.0)]))
}

fn adrift(id: &str, place: Vec2, velocity: Vec2) -> Value {
    with(disc(id, "dynamic", place, velocity), json!({"drag": 0}))
}

#[test]
fn one_that_coasts() {
    goes_rightly(|at, velocity| json!({"bodies": [disc("slow", "kinematic", at, velocity)]}));
    goes_rightly(|at, velocity| json!({"bodies": [adrift("slow", at, velocity)]}));
}

#[test]
fn one_on_patrol() {
    goes_rightly(|at, velocity| {
        let points = [at + velocity.normalize() * 50.0, at];
        let route = json!({"route": {"points": points, "speed": velocity.length()}});
        json!({"bodies": [with(disc("slow", "kinematic", at, Vec2::ZERO), route)]})
    });
}

#[test]
fn one_that_the_engine_moves_because_it_is_on_a_hinge() {
    goes_rightly(|at, velocity| {
        let bodies = [adrift("slow", at, velocity), adrift("mate", at + vec2(8.0, 0.0), velocity)];
        let hinge =
            json!({"kind": "hinge", "between": ["slow", "mate"], "at": at + vec2(4.0, 0.0)});
        json!({"bodies": bodies, "joints": [hinge]})
    });
}

#[test]
fn one_that_pushes_another_along() {
    for place in PLACES.map(Vec2::splat) {
        for velocity in SPEEDS.map(|speed| Vec2::X * speed) {
            let load = disc("load", "dynamic", place + vec2(6.0, 0.0), velocity);
            let bodies =
                [disc("pusher", "kinematic", place, velocity), with(load, json!({"drag": 2}))];
            let ships = [ship("a", "sloop", [100.0, 100.0], 0.0, 0.0)];
            let mut game =
                game(json!({"size": [20_000, 20_000], "ships": ships, "bodies": bodies}));
            play(&mut game, Orders::default(), 3);
            for (id, start) in [("pusher", 0.0), ("load", 6.0)] {
                let gone = motion_of(&game, id).position.x - place.x - start;
                assert!(
                    (gone - velocity.x * 9.0).abs() < 0.02,
                    "{id}: {gone} at {velocity}, {place}"
                );
            }
        }
    }
}
