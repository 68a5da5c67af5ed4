//! Joints against the shore: a hinge does not open it, and a rope parts first.

use super::*;
use crate::scenario::JointId;

fn partings(logs: &[TurnLog]) -> usize {
    count(logs, |what| matches!(what, EventKind::Parted { .. }))
}

/// A gate 40 m long that points north from its pin, and swings east.
fn gate(pin: Vec2, changes: Value) -> Game {
    let gate = body(
        "gate",
        "dynamic",
        (pin - vec2(0.0, 19.0)).into(),
        [8.0, 0.0],
        json!([slab(2.0, 40.0)]),
    );
    game(with(
        json!({
            "ships": [ship("a", "sloop", [1900.0, 1900.0], 0.0, 0.0)],
            "bodies": [with(gate, json!({"drag": 0}))],
            "joints": [{"kind": "hinge", "between": ["gate", "land"], "at": pin}],
        }),
        changes,
    ))
}

#[test]
fn a_thing_hinged_to_land_still_meets_land_and_the_edge() {
    let island = json!({"islands": [{"outline": rectangle([100.0, 500.0], [900.0, 600.0])}]});
    let cases = [
        (vec2(500.0, 490.0), island.clone(), Thing::Land, 500.0),
        (vec2(500.0, 501.0), island, Thing::Land, 500.0),
        (vec2(500.0, 1995.0), json!({}), Thing::Edge, 2000.0),
    ];
    for (pin, changes, shore, limit) in cases {
        let mut game = gate(pin, changes);
        let logs = play(&mut game, Orders::default(), 5);
        let gate = game.scenario().find_thing("gate").unwrap();
        assert_eq!(collisions(&logs)[0], [gate, shore]);
        let tips = logs.iter().flat_map(|log| log.tracks.body_paths()).flat_map(|(_, path)| path);
        let tips = tips.map(|pose| pose.to_map(vec2(0.0, -20.0)));
        let furthest = tips.max_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
        assert!(
            furthest.y < limit && furthest.x > pin.x + 30.0,
            "pinned at {pin}, it swung to {furthest}"
        );
    }
}

#[test]
fn a_gate_that_touches_land_at_its_far_end_still_meets_it() {
    let flush = rectangle([100.0, 600.0], [900.0, 700.0]);
    let under_the_tip = rectangle([558.0, 600.0], [570.0, 620.0]);
    for outline in [flush, under_the_tip] {
        let gate = body("gate", "dynamic", [530.0, 599.0], [0.0, 8.0], json!([slab(60.0, 2.0)]));
        let game = game(json!({
            "ships": [ship("a", "sloop", [1900.0, 1900.0], 0.0, 0.0)],
            "islands": [{"outline": outline}],
            "bodies": [gate],
            "joints": [{"kind": "hinge", "between": ["gate", "land"], "at": [500, 599]}],
        }));
        let end = after(game, 2, "gate");
        assert!(end.position.y < 599.2, "{outline}: {end:?}");
    }
}

/// A tug that sets off east from (240, 200), over whatever is there.
fn tow(speed: f32, towed: Value, joints: Value, changes: Value) -> Game {
    let tug = body("tug", "kinematic", [240.0, 200.0], [speed, 0.0], json!([circle(4.0)]));
    let mut bodies = towed.as_array().unwrap().clone();
    bodies.push(tug);
    let ships = [ship("a", "sloop", [200.0, 200.0], 90.0, 0.0)];
    game(with(
        json!({"size": [400, 400], "ships": ships, "bodies": bodies, "joints": joints}),
        changes,
    ))
}

#[test]
fn a_joint_parts_before_it_drags_anything_through_land_or_off_the_map() {
    let rope = |a: &str, b: &str| json!({"kind": "rope", "between": [a, b]});
    let barge = |x, shape| json!([body("barge", "dynamic", [x, 200.0], [0.0; 2], json!([shape]))]);
    let rigs = [
        (json!([]), json!([rope("a", "tug")])),
        (barge(225.0, circle(0.5)), json!([rope("barge", "tug")])),
        (barge(225.0, slab(8.0, 4.0)), json!([rope("a", "barge"), rope("barge", "tug")])),
        (barge(225.0, slab(8.0, 12.0)), json!([rope("a", "tug")])),
        (
            barge(230.0, slab(10.0, 4.0)),
            json!([{"kind": "hinge", "between": ["barge", "tug"], "at": [235, 200]}]),
        ),
    ];
    let island = json!({"islands": [{"outline": rectangle([300.0, 0.0], [360.0, 400.0])}]});
    for (rig, (towed, joints)) in rigs.into_iter().enumerate() {
        for (changes, shore) in [(island.clone(), 300.0), (json!({}), 400.0)] {
            for speed in [1.5, 4.0, 15.0, 60.0] {
                let mut game = tow(speed, towed.clone(), joints.clone(), changes.clone());
                let logs = play(&mut game, Orders::default(), (90.0 / speed) as usize + 2);
                let case = format!("rig {rig} at {speed} m/s, shore at {shore}");
                assert!(
                    partings(&logs) > 0 && partings(&logs) == game.snapshot().parted.len(),
                    "{case}"
                );
                let tug = game.scenario().find_thing("tug").unwrap();
                for (thing, motion) in
                    logs.iter().flat_map(|log| log.end.motions()).filter(|&(thing, _)| thing != tug)
                {
                    let solid = game.scenario().build(thing).parts[0].form.bounds();
                    let mut corners =
                        solid.corners().into_iter().map(|at| motion.pose().to_map(at));
                    assert!(
                        corners.all(|at| at.x < shore + 0.3),
                        "{case}: {thing:?} at {motion:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_point_is_not_towed_into_land_or_through_a_thin_wall() {
    let wall = rectangle([1000.0, 200.0], [1000.3, 1800.0]);
    for (case, degrees) in (50..130_u8).step_by(3).enumerate() {
        let speed: f32 = [2.0, 6.0, 15.0][case % 3];
        let start = vec2(994.0, 1000.0);
        let way = Heading::from_degrees(degrees.into()).direction();
        let sensor = with(circle(1.0), json!({"role": "sensor"}));
        let mut bodies = vec![
            with(
                body("point", "dynamic", start.into(), [0.0; 2], json!([circle(0.5)])),
                json!({"collider": "shot"}),
            ),
            body(
                "tug",
                "kinematic",
                (start + way * 20.0).into(),
                (way * speed).into(),
                json!([sensor]),
            ),
        ];
        let is_land = case % 2 == 0;
        if !is_land {
            bodies.push(body("wall", "static", [0.0; 2], [0.0; 2], json!([{"polygon": wall}])));
        }
        let mut game = game(json!({
            "ships": [ship("a", "sloop", [1900.0, 1900.0], 0.0, 0.0)],
            "islands": if is_land { json!([{"outline": wall}]) } else { json!([]) },
            "bodies": bodies,
            "joints": [{"kind": "rope", "between": ["point", "tug"]}],
        }));
        let logs = play(&mut game, Orders::default(), 3);
        assert_eq!((partings(&logs), collisions(&logs).len()), (1, 1), "case {case}");
        assert!(motion_of(&game, "point").position.x < 1000.0, "case {case}");
    }
}

#[test]
fn a_rope_holds_in_open_water_and_stays_parted_in_a_saved_game() {
    let rope = json!([{"kind": "rope", "between": ["a", "tug"]}]);
    let mut game = tow(15.0, json!([]), rope, json!({}));
    assert_eq!(partings(&play(&mut game, Orders::default(), 3)), 0);
    assert!(motion_of(&game, "tug").position.distance(motion(&game).position) < 40.1);
    assert_eq!(partings(&play(&mut game, Orders::default(), 3)), 1);
    let saved = String::from_utf8(game.to_bytes().unwrap()).unwrap();
    let mut opened = load(&saved, &mut Default::default()).unwrap();
    assert_eq!(opened.snapshot().parted, [JointId(0)].into());
    assert_eq!(partings(&play(&mut opened, Orders::default(), 2)), 0);
}
