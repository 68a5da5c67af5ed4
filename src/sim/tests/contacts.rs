//! Corners that are cleared, and seams that are flush.

use super::*;

const SPEEDS: [f32; 9] = [0.8, 2.5, 6.0, 11.0, 16.0, 19.9, 35.0, 120.0, 390.0];

/// A corner at (300, 400), as each kind of thing. The rest of it lies to the south-east.
fn corners() -> [Value; 5] {
    let block = |motion, shape| json!({"bodies": [body("block", motion, [320.0, 420.0], [0.0; 2], json!([shape]))]});
    let notched = json!({"polygon": [[-20, -20], [20, -20], [20, 20], [0, 5], [-20, 20]]});
    [
        block("static", slab(40.0, 40.0)),
        block("dynamic", slab(40.0, 40.0)),
        block("static", notched),
        json!({"islands": [{"outline": rectangle([300.0, 400.0], [340.0, 440.0])}]}),
        json!({"islands": [{"outline": [[300, 400], [330, 440], [290, 440]]}]}),
    ]
}

fn with_runner(scene: &Value, runner: Value) -> Game {
    let mut bodies = scene["bodies"].as_array().cloned().unwrap_or_default();
    bodies.push(runner);
    game(with(
        scene.clone(),
        json!({"ships": [ship("a", "sloop", [1900.0, 1900.0], 0.0, 0.0)], "bodies": bodies}),
    ))
}

#[test]
fn what_clears_a_corner_by_5_cm_goes_by_and_what_overlaps_it_collides() {
    for (kind, scene) in corners().iter().enumerate() {
        for (speed, shape) in
            SPEEDS.into_iter().flat_map(|speed| [(speed, slab(4.0, 4.0)), (speed, circle(2.0))])
        {
            for (phase, clearance) in (0..4_u8).flat_map(|phase| [(phase, 0.05), (phase, -0.05)]) {
                let run_up = speed * (30.0 + f32::from(phase) / 4.0) / 60.0;
                let position = json!({"position": [298.0 - run_up, 398.0 - clearance]});
                let mut game = with_runner(scene, with(runner(speed, shape.clone()), position));
                let logs = play(&mut game, Orders::default(), 1);
                let case =
                    format!("corner {kind}, {shape}, {speed} m/s, phase {phase}, {clearance} m");
                assert_eq!(collisions(&logs).is_empty(), clearance > 0.0, "{case}");
                assert_eq!(
                    motion_of(&game, "runner").velocity == vec2(speed, 0.0),
                    clearance > 0.0,
                    "{case}"
                );
            }
        }
    }
}

/// A wall whose north face is at y = 400, with a seam at x = 200.
fn seamed_walls() -> Vec<Value> {
    let [west, east] =
        [rectangle([20.0, 400.0], [200.0, 440.0]), rectangle([200.0, 400.0], [1900.0, 440.0])];
    let fixed = |id, rings: &[&Value]| {
        let shapes: Vec<_> = rings.iter().map(|ring| json!({"polygon": ring})).collect();
        body(id, "static", [0.0; 2], [0.0; 2], shapes.into())
    };
    let kinematic = with(fixed("east", &[&east]), json!({"motion": "kinematic"}));
    vec![
        json!({"bodies": [fixed("west", &[&west]), fixed("east", &[&east])]}),
        json!({"bodies": [fixed("west", &[&west]), kinematic]}),
        json!({"bodies": [fixed("both", &[&west, &east])]}),
        json!({"islands": [{"outline": west, "material": "sand"}, {"outline": east, "material": "ice"}]}),
        json!({"islands": [{"outline": west}], "bodies": [fixed("east", &[&east])]}),
        json!({"islands": [{"outline": east}], "bodies": [fixed("west", &[&west])]}),
    ]
}

#[test]
fn a_flush_seam_stops_nothing_and_a_scrape_along_it_is_one_event() {
    let slick = json!({"slick": {"density": 100, "friction": 0, "elasticity": 0}});
    for (kind, wall) in seamed_walls().into_iter().enumerate() {
        for (speed, phase) in
            SPEEDS[..8].iter().flat_map(|&speed| (0..4_u8).map(move |phase| (speed, phase)))
        {
            let mut scene = with(wall.clone(), json!({"materials": slick}));
            let current =
                with(slab(3800.0, 100.0), json!({"role": "fluid", "current": [speed, 1.5]}));
            let mut bodies = scene["bodies"].as_array().cloned().unwrap_or_default();
            bodies.push(body("stream", "static", [0.0, 380.0], [0.0; 2], json!([current])));
            scene["bodies"] = bodies.into();
            let start = vec2(197.0 - speed * (80.0 + f32::from(phase) / 4.0) / 60.0, 396.9);
            let shape = with(slab(6.0, 6.0), json!({"material": "slick"}));
            let mut game =
                with_runner(&scene, with(runner(speed, shape), json!({"position": start})));
            let logs = play(&mut game, Orders::default(), 4);
            let end = motion_of(&game, "runner");
            let case = format!("wall {kind}, {speed} m/s, phase {phase}");
            // What moves half its own size in a tick may lose part of one as it lands, and at the seam.
            assert!(
                (end.position.x - start.x - 12.0 * speed).abs() < speed / 30.0 + 0.05,
                "{case}: {end:?}"
            );
            assert!((end.position.y - 397.0).abs() < 0.1, "{case}: {end:?}");
            assert_eq!(collisions(&logs).len(), 1, "{case}");
        }
    }
}

#[test]
fn a_ship_scrapes_along_a_seamed_wall_as_along_a_whole_one() {
    let scrape = |mut wall: Value| {
        wall["ships"] = json!([ship("a", "brig", [120.0, 392.0], 97.0, 12.0)]);
        let mut game = game(wall);
        let logs = play(&mut game, steer(97.0), 5);
        (motion(&game).position, collisions(&logs).len(), condition(&game, FIRST).hull_lost)
    };
    let whole = json!([{"polygon": rectangle([20.0, 400.0], [1900.0, 440.0])}]);
    let (end, events, harm) =
        scrape(json!({"bodies": [body("wall", "static", [0.0; 2], [0.0; 2], whole)]}));
    assert!(end.x > 230.0 && events > 0, "{end}, {events}");
    for wall in seamed_walls().into_iter().take(3) {
        let (seamed_end, seamed_events, seamed_harm) = scrape(wall);
        assert!(seamed_end.distance(end) < 0.5, "{seamed_end}, {end}");
        assert_eq!(seamed_events, events);
        assert!((seamed_harm - harm).abs() < 1e-3, "{seamed_harm}, {harm}");
    }
}

#[test]
fn a_step_in_a_wall_is_no_seam() {
    for speed in [2.5, 16.0, 120.0] {
        let fixed = |id, ring| body(id, "static", [0.0; 2], [0.0; 2], json!([{"polygon": ring}]));
        let scene = json!({"bodies": [
            fixed("west", rectangle([20.0, 400.0], [200.0, 440.0])),
            fixed("east", rectangle([200.0, 399.9], [900.0, 440.0])),
        ]});
        let start = json!({"position": [197.0 - speed, 397.0], "fixed_rotation": true});
        let end =
            after(with_runner(&scene, with(runner(speed, slab(6.0, 6.0)), start)), 1, "runner");
        assert!(end.position.x < 197.1, "{speed} m/s: {end:?}");
    }
}

#[test]
fn a_step_of_a_millimetre_is_a_seam() {
    let fixed = |id, ring| body(id, "static", [0.0; 2], [0.0; 2], json!([{"polygon": ring}]));
    let current = with(slab(3800.0, 100.0), json!({"role": "fluid", "current": [16, 3]}));
    let scene = json!({
        "materials": {"slick": {"density": 100, "friction": 0, "elasticity": 0}},
        "bodies": [
            fixed("west", rectangle([500.0, 700.0], [700.0, 740.0])),
            fixed("east", rectangle([700.0, 699.999], [1900.0, 740.0])),
            body("stream", "static", [0.0, 680.0], [0.0; 2], json!([current])),
        ],
    });
    for phase in 0..27_u8 {
        let start = json!({"position": [672.74 - 0.01 * f32::from(phase), 696.94]});
        let shape = with(slab(6.0, 6.0), json!({"material": "slick"}));
        let mut game = with_runner(&scene, with(runner(16.0, shape), start));
        assert_eq!(collisions(&play(&mut game, Orders::default(), 2)).len(), 1, "phase {phase}");
        assert!(motion_of(&game, "runner").velocity.x > 15.9, "phase {phase}");
    }
}

#[test]
fn a_scrape_hides_no_blow_on_something_else() {
    let current = with(slab(3800.0, 100.0), json!({"role": "fluid", "current": [2.8, 1.0]}));
    let wall = json!([{"polygon": rectangle([20.0, 400.0], [1900.0, 440.0])}]);
    let scene = json!({
        "materials": {"slick": {"density": 100, "friction": 0, "elasticity": 0}},
        "bodies": [
            body("wall", "static", [0.0; 2], [0.0; 2], wall),
            body("rock", "static", [120.0, 396.0], [0.0; 2], json!([slab(4.0, 8.0)])),
            body("stream", "static", [0.0, 380.0], [0.0; 2], json!([current])),
        ],
    });
    let shape = with(slab(6.0, 6.0), json!({"material": "slick"}));
    let mut game =
        with_runner(&scene, with(runner(2.8, shape), json!({"position": [100.0, 396.9]})));
    let met = collisions(&play(&mut game, Orders::default(), 3));
    let rock = game.scenario().find_thing("rock").unwrap();
    assert!(met.len() == 2 && met[1].contains(&rock), "{met:?}");
}
