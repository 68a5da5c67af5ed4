//! Slow things go as far as their speeds say, wherever on the largest map they are.

use super::*;

const PLACES: [f32; 4] = [300.0, 5_000.0, 17_000.0, 19_900.0];
const SPEEDS: [f32; 5] = [0.01, 0.05, 0.2, 0.3, 1.0];

/// The largest map, with these keys and one ship far out of the way.
fn widest_sea(keys: Value) -> Game {
    let ships = [ship("a", "sloop", [50.0, 50.0], 0.0, 0.0)];
    game(with(json!({"size": [20_000, 20_000], "ships": ships}), keys))
}

/// Checks that the body `slow` goes for one turn at each speed, from each place. `scene` is given
/// the place and the velocity, and has the map's keys.
fn goes_rightly(scene: impl Fn(Vec2, Vec2) -> Value) {
    for place in PLACES.map(Vec2::splat) {
        for velocity in SPEEDS.map(|speed| vec2(0.8, -0.6) * speed) {
            let gone = after(widest_sea(scene(place, velocity)), 1, "slow").position - place;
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
            let mut game = widest_sea(json!({"bodies": bodies}));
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

/// All the places are on one map, so that no one origin will do for them.
#[test]
fn gates_swing_at_their_own_rates() {
    for spin_deg in [0.5_f32, 2.0] {
        let mut bodies = Vec::new();
        let mut joints = Vec::new();
        for place in PLACES {
            let id = format!("gate-{place}");
            let velocity = [0.0, spin_deg.to_radians() * 10.0];
            let gate = body(&id, "dynamic", [place; 2], velocity, json!([slab(20.0, 2.0)]));
            bodies.push(with(gate, json!({"spin_deg": spin_deg, "drag": 0})));
            let pin = [place - 10.0, place];
            joints.push(json!({"kind": "hinge", "between": [id, "land"], "at": pin}));
        }
        let mut game = widest_sea(json!({"bodies": bodies, "joints": joints}));
        play(&mut game, Orders::default(), 10);
        for place in PLACES {
            let turned = motion_of(&game, &format!("gate-{place}")).heading.degrees();
            assert!((turned - spin_deg * 30.0).abs() < 0.3, "{turned} degrees at {place}");
        }
    }
}

#[test]
fn a_pile_that_a_current_holds_against_a_wall_lies_still() {
    for place in PLACES.map(|place| place - 100.0) {
        let stream = with(slab(100.0, 100.0), json!({"role": "fluid", "current": [2, 0]}));
        let mut bodies = vec![
            body("stream", "static", [place; 2], [0.0; 2], json!([stream])),
            body("wall", "static", [place + 5.0, place], [0.0; 2], json!([slab(2.0, 80.0)])),
        ];
        for index in 0..5_u8 {
            let at = place + vec2(1.98, 0.0) + vec2(-4.02, 0.3) * f32::from(index);
            let id = format!("box-{index}");
            bodies.push(body(&id, "dynamic", at.into(), [0.0; 2], json!([slab(4.0, 4.0)])));
        }
        let mut game = widest_sea(json!({"bodies": bodies}));
        play(&mut game, Orders::default(), 2);
        let settled = motion_of(&game, "box-4").position;
        let logs = play(&mut game, Orders::default(), 20);
        let crept = motion_of(&game, "box-4").position.distance(settled);
        assert!(crept < 0.06 && collisions(&logs).is_empty(), "{crept} m at {place}");
    }
}

#[test]
fn discs_that_have_settled_in_a_cove_collide_no_more() {
    for place in PLACES.map(|place| Vec2::splat(place - 100.0)) {
        let cove = [[-20.0, -25.0], [6.0, 0.0], [-20.0, 25.0], [40.0, 25.0], [40.0, -25.0]];
        let stream = with(slab(100.0, 100.0), json!({"role": "fluid", "current": [0.1, 0]}));
        let mut bodies = vec![body("stream", "static", place.into(), [0.0; 2], json!([stream]))];
        let offsets = [vec2(3.0, 0.0), vec2(-0.1, 2.8), vec2(-0.3, -2.9), vec2(-3.3, 0.0)];
        for (index, offset) in offsets.into_iter().enumerate() {
            let (id, at) = (format!("disc-{index}"), place + offset);
            bodies.push(body(&id, "dynamic", at.into(), [0.0; 2], json!([circle(2.0)])));
        }
        let islands = [json!({"outline": cove.map(|corner| place + Vec2::from(corner))})];
        let mut game = widest_sea(json!({"bodies": bodies, "islands": islands}));
        assert!(!collisions(&play(&mut game, Orders::default(), 10)).is_empty());
        assert!(collisions(&play(&mut game, Orders::default(), 20)).is_empty(), "{place}");
    }
}

/// Each end is hinged to a mate, so it has an engine of its own until the rope is nearly taut.
#[test]
fn a_very_long_rope_does_nothing_while_it_is_slack_and_then_holds() {
    let [west, east] = [vec2(500.0, 500.0), vec2(12_500.0, 500.0)];
    let mut bodies = Vec::new();
    let mut joints = Vec::new();
    for (id, at, speed) in [("west", west, 0.03), ("east", east, 6.0)] {
        let mate = format!("{id}-mate");
        bodies.push(adrift(id, at, Vec2::X * speed));
        bodies.push(adrift(&mate, at + Vec2::X * 8.0, Vec2::X * speed));
        joints.push(json!({"kind": "hinge", "between": [id, mate], "at": at + Vec2::X * 4.0}));
    }
    let between = ["west", "east"];
    joints.push(
        json!({"kind": "rope", "between": between, "at": west, "to": east, "length": 12_040}),
    );
    let mut game = widest_sea(json!({"bodies": bodies, "joints": joints}));
    play(&mut game, Orders::default(), 1);
    let gone = motion_of(&game, "west").position - west;
    assert!(gone.distance(Vec2::X * 0.09) < 0.003, "{gone}");
    play(&mut game, Orders::default(), 3);
    let east_of = |id| motion_of(&game, id).position.x;
    assert!(east_of("west") > west.x + 15.0, "it is towed");
    assert!(east_of("east") - east_of("west") < 12_040.1);
    for (end, mate) in [("west", "west-mate"), ("east", "east-mate")] {
        assert!((east_of(mate) - east_of(end) - 8.0).abs() < 0.01, "{mate} keeps its hinge");
    }
}
