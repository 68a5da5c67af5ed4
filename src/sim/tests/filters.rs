//! Filters, sensors and fluids.

use super::*;

fn filtered(shape: Value, filter: Value) -> Value {
    with(shape, json!({"filter": filter}))
}

fn field(role: &str, width: f32, extra: Value) -> Value {
    with(with(slab(width, 200.0), json!({"role": role})), extra)
}

#[test]
fn masks_must_agree_both_ways_unless_the_index_decides() {
    for (ours, theirs, collide) in [
        (json!({}), json!({}), true),
        (json!({"group": 2}), json!({"mask": "~0x2"}), false),
        (json!({"mask": 2}), json!({}), false),
        (json!({"group": 2, "mask": 4}), json!({"group": 4, "mask": 2}), true),
        (json!({"index": -1}), json!({"index": -1}), false),
        (json!({"index": -1}), json!({"index": -2}), true),
        (json!({"index": 3, "mask": 0}), json!({"index": 3}), true),
        (json!({"index": 3, "mask": 0}), json!({"index": 4}), false),
        (json!({"sensor_mask": 0, "fluid_mask": 0}), json!({}), true),
    ] {
        let bodies = json!([
            runner(10.0, filtered(circle(1.0), ours.clone())),
            obstacle(json!([filtered(circle(3.0), theirs.clone())]))
        ]);
        assert_eq!(
            after(sea_of(bodies), 1, "runner").position.x < 120.0,
            collide,
            "{ours} {theirs}"
        );
    }
}

#[test]
fn a_sensor_reports_one_touch_across_turn_ends_and_deflects_nothing() {
    let sail = |bodies| {
        let mut game = game(
            json!({"ships": [ship("a", "sloop", [50.0, 500.0], 90.0, 10.0)], "bodies": bodies}),
        );
        (touches(&play(&mut game, order(FIRST, Course::Hold), 6)), motion(&game))
    };
    let sensor =
        |filter| json!([obstacle(json!([field("sensor", 70.0, json!({"filter": filter}))]))]);
    let unsensed = sail(json!([])).1;
    assert_eq!(sail(sensor(json!({}))), (1, unsensed));
    assert_eq!(sail(sensor(json!({"mask": 0}))), (1, unsensed));
    assert_eq!(sail(sensor(json!({"sensor_mask": 2}))), (0, unsensed));
}

#[test]
fn a_thin_sensor_notices_a_fast_body() {
    for speed in [380.0, 390.0, 399.0] {
        let mut game = sea_of(json!([
            runner(speed, circle(0.1)),
            obstacle(json!([field("sensor", 0.1, json!({}))]))
        ]));
        assert_eq!(touches(&play(&mut game, Orders::default(), 1)), 1);
    }
}

#[test]
fn a_current_carries_ships_and_bodies_that_its_filter_admits() {
    for (fluid_mask, speed) in [(1, 2.0), (2, 0.0)] {
        let current =
            field("fluid", 200.0, json!({"current": [0, 2], "filter": {"fluid_mask": fluid_mask}}));
        let bodies = json!([runner(0.0, circle(1.0)), obstacle(json!([current]))]);
        let mut game = game(
            json!({"ships": [ship("a", "brig", [150.0, 500.0], 30.0, 0.0)], "bodies": bodies}),
        );
        assert_eq!(touches(&play(&mut game, Orders::default(), 3)), 0);
        for id in ["a", "runner"] {
            assert!(motion_of(&game, id).velocity.distance(vec2(0.0, speed)) < 0.05, "{id}");
        }
    }
}

#[test]
fn a_sloop_crosses_a_shoal_that_stops_a_frigate() {
    let reached = |class, shoal: &Value| {
        let mut game = game(
            json!({"ships": [ship("a", class, [50.0, 500.0], 90.0, 12.0)], "bodies": [obstacle(json!([shoal]))]}),
        );
        play(&mut game, steer(90.0), 4);
        motion(&game).position.x
    };
    let mud = field("fluid", 40.0, json!({"drag": 8, "filter": {"fluid_group": "0x10000"}}));
    let bank = filtered(slab(40.0, 200.0), json!({"group": "0x10000"}));
    for shoal in [&mud, &bank] {
        assert!(reached("sloop", shoal) > 220.0 && reached("frigate", shoal) < 110.0);
    }
    assert!(
        reached("sloop", &field("fluid", 40.0, json!({}))) < reached("sloop", &mud) - 20.0,
        "kelp"
    );
}
