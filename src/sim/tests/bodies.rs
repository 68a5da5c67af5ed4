//! Bodies: their mass, their materials, and how they move.

use super::*;

fn made_of(shape: Value, material: &str) -> Value {
    with(shape, json!({"material": material}))
}

#[test]
fn mass_comes_from_shape_and_material() {
    let shoved = |material| {
        let target = body(
            "target",
            "dynamic",
            [110.0, 500.0],
            [0.0; 2],
            json!([made_of(circle(2.0), material)]),
        );
        after(
            sea_of(json!([runner(10.0, circle(2.0)), with(target, json!({"drag": 0}))])),
            1,
            "target",
        )
        .velocity
        .x
    };
    // Momentum is kept, and the greater elasticity applies.
    assert!((shoved("wood") - 10.0 * 1.1 / 2.0).abs() < 0.3, "{}", shoved("wood"));
    assert!((shoved("iron") - 10.0 * 1.25 * 700.0 / 8500.0).abs() < 0.1, "{}", shoved("iron"));
}

#[test]
fn a_lopsided_body_turns_about_its_true_centre() {
    let end =
        |x: f32, material| json!({"circle": {"radius": 2, "center": [x, 0]}, "material": material});
    let dumbbell = body(
        "bell",
        "dynamic",
        [500.0, 500.0],
        [0.0; 2],
        json!([end(-10.0, "wood"), end(10.0, "iron")]),
    );
    let turned =
        after(sea_of(json!([with(dumbbell, json!({"spin_deg": 60, "drag": 0}))])), 1, "bell");
    let centre = 10.0 * (7800.0 - 700.0) / 8500.0;
    assert!((turned.heading.degrees() - 180.0).abs() < 0.1);
    assert!(turned.position.distance(vec2(500.0 + 2.0 * centre, 500.0)) < 0.1, "{turned:?}");
}

#[test]
fn a_concave_shape_keeps_its_hollow() {
    let cup = json!({"polygon": [[-10, -8], [10, -8], [10, 8], [-10, 8], [-10, 5], [7, 5], [7, -5], [-10, -5]]});
    let mut game = sea_of(json!([runner(10.0, circle(1.0)), obstacle(json!([cup]))]));
    let logs = play(&mut game, Orders::default(), 1);
    assert!(logs[0].events[0].position.distance(vec2(127.0, 500.0)) < 0.3);
}

#[test]
fn a_fixed_rotation_holds_through_a_glancing_blow() {
    let heading = |fixed| {
        let raft = with(
            runner(10.0, slab(4.0, 10.0)),
            json!({"position": [100, 505], "fixed_rotation": fixed}),
        );
        after(sea_of(json!([raft, obstacle(json!([circle(2.0)]))])), 1, "runner").heading.degrees()
    };
    assert!(heading(true) == 0.0 && heading(false) > 10.0);
}

#[test]
fn a_fast_body_does_not_tunnel_once_it_is_struck() {
    // A bat sends the ball at a thin kinematic wall, faster than anything starts.
    let tunnels = |fast, wall_x: f32| {
        let bat = body(
            "bat",
            "kinematic",
            [90.0, 500.0],
            [0.0; 2],
            json!([made_of(slab(1.0, 4.0), "stone")]),
        );
        let bat = with(bat, json!({"route": {"points": [[101, 500], [90, 500]], "speed": 150}}));
        let wall = body(
            "wall",
            "kinematic",
            [wall_x, 500.0],
            [0.0; 2],
            json!([made_of(slab(0.2, 900.0), "sand")]),
        );
        let ball = with(runner(0.0, circle(0.3)), json!({"fast": fast}));
        after(sea_of(json!([bat, ball, wall])), 1, "runner").position.x > wall_x
    };
    let walls = [300.0, 301.0, 302.0, 303.0];
    assert!(walls.iter().all(|&x| !tunnels(true, x)) && walls.iter().any(|&x| tunnels(false, x)));
}

#[test]
fn two_fast_bodies_meet_even_in_the_first_tick() {
    for gap in [5.0, 50.0, 53.0] {
        let other =
            body("other", "dynamic", [100.0 + gap, 500.0], [-300.0, 0.0], json!([circle(0.3)]));
        let mut game = sea_of(json!([runner(300.0, circle(0.3)), other]));
        play(&mut game, Orders::default(), 1);
        assert!(
            motion_of(&game, "runner").position.x < motion_of(&game, "other").position.x,
            "{gap}"
        );
    }
}

#[test]
fn ships_slide_along_ice_drag_on_sand_and_bounce_off_stone() {
    let shore = |material, heading, order| {
        let island =
            json!({"outline": rectangle([1000.0, 0.0], [1200.0, 2000.0]), "material": material});
        let mut game = game(
            json!({"islands": [island], "ships": [ship("a", "sloop", [980.0, 500.0], heading, 14.0)]}),
        );
        play(&mut game, order, 2);
        motion(&game).position
    };
    let [ice, earth, sand] =
        ["ice", "earth", "sand"].map(|material| shore(material, 135.0, steer(135.0)).y);
    assert!(ice > earth + 2.0 && earth > sand + 8.0, "{ice} {earth} {sand}");
    let [stone, sand] =
        ["stone", "sand"].map(|material| shore(material, 90.0, Orders::default()).x);
    assert!(stone < sand - 8.0, "{stone} {sand}");
}

#[test]
fn a_map_may_define_a_material() {
    let map = json!({
        "materials": {"rubber": {"density": 10, "friction": 0, "elasticity": 1}},
        "ships": [ship("a", "sloop", [900.0, 900.0], 0.0, 0.0)],
        "bodies": [runner(10.0, made_of(circle(1.0), "Rubber")), obstacle(json!([slab(2.0, 20.0)]))],
    });
    assert!((after(game(map), 1, "runner").velocity.x + 10.0).abs() < 0.01);
}

#[test]
fn a_kinematic_body_shoves_at_its_own_speed_and_ignores_land() {
    let map = json!({
        "islands": [{"outline": rectangle([70.0, 480.0], [85.0, 520.0])}],
        "ships": [ship("a", "frigate", [120.0, 500.0], 0.0, 0.0)],
        "bodies": [body("ram", "kinematic", [60.0, 500.0], [10.0, 0.0], json!([slab(4.0, 60.0)]))],
    });
    let mut game = game(map);
    play(&mut game, Orders::default(), 3);
    assert!(motion_of(&game, "ram").position.distance(vec2(150.0, 500.0)) < 0.05);
    assert!((motion(&game).position.x - 157.25).abs() < 0.3, "{:?}", motion(&game));
}

#[test]
fn a_patrol_keeps_to_its_route_and_spins() {
    let patrol = json!({"spin_deg": 10, "route": {"points": [[130, 500], [130, 515], [100, 515], [100, 500]], "speed": 5}});
    let game = sea_of(json!([with(
        body("p", "kinematic", [100.0, 500.0], [0.0; 2], json!([slab(4.0, 2.0)])),
        patrol
    )]));
    for (turns, place) in
        [(2, vec2(130.0, 500.0)), (4, vec2(115.0, 515.0)), (7, vec2(115.0, 500.0))]
    {
        let now = after(game.clone(), turns, "p");
        assert!(
            now.position.distance(place) < 0.5
                && (now.heading.degrees() - 30.0 * turns as f32).abs() < 0.1,
            "{now:?}"
        );
    }
}

#[test]
fn a_kinematic_body_passes_over_a_ship_that_it_pins() {
    for (speed, heading) in [(1.5, 0.0), (6.0, 0.0), (6.0, 90.0), (30.0, 20.0)] {
        let mut game = game(json!({
            "islands": [{"outline": rectangle([1000.0, 0.0], [1200.0, 2000.0])}],
            "ships": [ship("a", "sloop", [986.0, 500.0], heading, 0.0), ship("b", "brig", [994.0, 560.0], 0.0, 0.0), ship("c", "brig", [984.0, 560.0], 0.0, 0.0)],
            "bodies": [body("press", "kinematic", [965.0, 500.0], [speed, 0.0], json!([slab(10.0, 300.0)]))],
        }));
        let logs = play(&mut game, Orders::default(), 10);
        for id in game.scenario().ship_ids() {
            super::shores::assert_afloat(&game, &logs, id, &format!("at {speed} m/s"));
        }
        assert!(
            motion_of(&game, "press").position.x > 1005.0 && game.snapshot().passages.is_empty()
        );
    }
}

#[test]
fn a_boom_stops_a_frigate_only_while_its_links_are_joined() {
    let reached = |joined: bool| {
        let mut map = serde_json::to_value(&shipped("harbour").scenario().map).unwrap();
        map["ships"] = json!([ship("a", "frigate", [420.0, 150.0], 90.0, 14.0)]);
        if !joined {
            map["joints"] = json!([]);
        }
        let mut game = game(map);
        play(&mut game, steer(90.0), 8);
        motion(&game).position.x
    };
    assert!(reached(true) < 490.0 && reached(false) > 600.0, "{}", reached(true));
}

#[test]
fn a_buoy_keeps_to_the_length_of_its_mooring() {
    let mut map =
        serde_json::to_value(&sea_of(json!([runner(9.0, circle(1.0))])).scenario().map).unwrap();
    map["joints"] =
        json!([{"kind": "rope", "between": ["runner", "land"], "to": [100, 505], "length": 13}]);
    let mut game = game(map);
    let logs = play(&mut game, Orders::default(), 3);
    let paths = logs.iter().flat_map(|log| log.tracks.body_paths()).flat_map(|(_, path)| path);
    let furthest = paths.map(|pose| pose.position.distance(vec2(100.0, 505.0))).fold(0.0, f32::max);
    assert!((furthest - 13.0).abs() < 0.2, "{furthest}");
}

#[test]
fn a_round_shape_of_many_sides_is_solid_right_out_to_them() {
    let corner = |step: u16| Heading::from_degrees(f32::from(step) * 1.2).direction() * 10.0;
    let round = json!({"polygon": (0..300).map(corner).collect::<Vec<_>>()});
    let bodies = json!([runner(2.5, circle(1.0)), obstacle(json!([round]))]);
    let logs = play(&mut sea_of(bodies), Orders::default(), 2);
    let mut events = logs.iter().flat_map(|log| &log.events);
    let met = events.find(|event| matches!(event.what, EventKind::Collision { .. })).unwrap();
    assert!(met.position.distance(vec2(110.0, 500.0)) < 0.1, "{met:?}");
}
