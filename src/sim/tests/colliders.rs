//! Each parameter of `colliders.set`, as shipped and then switched off.

use super::*;

fn of_group(body: Value, group: &str) -> Value {
    with(body, json!({"collider": group}))
}

/// How far a ship that presses gently on something beam-on to her moves it.
fn shoved(set: &str, class: &str, ships: Value, bodies: Value) -> f32 {
    let length = game(json!({"ships": [ship("a", class, [99.0; 2], 0.0, 0.0)]}))
        .scenario()
        .ship(FIRST)
        .class
        .length;
    let mut all = vec![ship("a", class, [494.5 - length / 2.0, 500.0], 90.0, 0.0)];
    all.extend(ships.as_array().unwrap().clone());
    let mut game = under_rules(&game(json!({"ships": all, "bodies": bodies})), set);
    let before = motion_of(&game, "b").position;
    play(&mut game, steer(90.0), 3);
    motion_of(&game, "b").position.distance(before)
}

#[test]
fn one_side_naming_the_others_type_is_enough() {
    let scene = sea_of(json!([
        of_group(runner(10.0, circle(1.0)), "keg"),
        of_group(obstacle(json!([circle(3.0)])), "ice")
    ]));
    for (keg_lists, ice_lists, collide) in
        [("", "", false), ("\"b\"", "", true), ("", "\"a\"", true), ("\"a\"", "\"b\"", false)]
    {
        let set = format!(
            "{{keg {{colliderId a}} {{collideWith {keg_lists}}}}} {{ice {{colliderId b}} {{collideWith {ice_lists}}}}}"
        );
        assert_eq!(
            after(under_rules(&scene, &set), 1, "runner").position.x < 120.0,
            collide,
            "{set}"
        );
    }
}

#[test]
fn the_edge_stops_a_body_that_meets_nothing() {
    let scene =
        under_rules(&sea_of(json!([runner(-60.0, circle(1.0))])), "{solid {colliderId solid}}");
    assert!(after(scene, 1, "runner").position.x > 0.0);
}

#[test]
fn a_crate_touches_a_hull_without_nudging_her() {
    for (group, off) in [
        ("crate", "{crate from crate {noContactWith clear}}"),
        ("flotsam", "{flotsam from flotsam {noContactWith clear} {noContactsAtAll 0}}"),
    ] {
        let bodies = [of_group(runner(10.0, slab(4.0, 4.0)), group)];
        let scene = game(
            json!({"ships": [ship("a", "sloop", [120.0, 500.0], 0.0, 0.0)], "bodies": bodies}),
        );
        let outcome = |set| {
            let mut game = under_rules(&scene, set);
            let logs = play(&mut game, Orders::default(), 2);
            (
                touches(&logs),
                collisions(&logs).len().min(1),
                motion(&game).position == vec2(120.0, 500.0),
            )
        };
        assert_eq!(outcome("{flotsam from flotsam {noContactWith clear}}"), (1, 0, true));
        assert_eq!(outcome(off), (0, 1, false));
    }
}

#[test]
fn a_slow_ship_leans_on_a_quay_without_bouncing() {
    let rebound = |speed, set| {
        let quay = obstacle(json!([with(slab(4.0, 90.0), json!({"material": "stone"}))]));
        let scene = game(
            json!({"ships": [ship("a", "sloop", [120.0 - 2.0 - 14.88 - 0.5, 500.0], 90.0, speed)], "bodies": [quay]}),
        );
        let mut game = under_rules(&scene, set);
        assert_eq!(collisions(&play(&mut game, Orders::default(), 2)).len(), 1);
        103.12 - motion(&game).position.x
    };
    assert!(rebound(2.5, "") < 0.05);
    assert!(rebound(2.5, "{hull from hull {blocking 0}}") > 1.0);
    assert!(rebound(2.5, "{hull from hull {blocking {speed 5}}}") > 1.0);
    assert!(rebound(6.0, "") > 1.0);
}

#[test]
fn a_contact_deeper_than_the_penetration_is_no_lean() {
    let moved = |penetration: f32| {
        let block = body("b", "dynamic", [499.0, 500.0], [0.0; 2], json!([slab(10.0, 10.0)]));
        let set = format!(
            "{{hull from hull {{canPush clear}} {{blocking {{speed 40}} {{penetration {penetration}}}}}}}"
        );
        let scene = game(
            json!({"ships": [ship("a", "sloop", [480.0, 500.0], 90.0, 8.0)], "bodies": [block]}),
        );
        after(under_rules(&scene, &set), 1, "b").position.x - 499.0
    };
    assert!(moved(2.0) < 2.0 && moved(0.1) > 4.0, "{} {}", moved(2.0), moved(0.1));
}

#[test]
fn a_frigate_shoulders_a_sloop_aside_and_never_the_reverse() {
    let beam_on = |class, x| json!([ship("b", class, [x, 500.0], 0.0, 0.0)]);
    assert!(shoved("", "frigate", beam_on("sloop", 498.2), json!([])) > 10.0);
    assert!(shoved("", "sloop", beam_on("frigate", 500.0), json!([])) < 0.05);
    assert!(shoved("{frigate from hull}", "frigate", beam_on("sloop", 498.2), json!([])) < 0.05);
    assert!(
        shoved("{hull from hull {blocking 0}}", "sloop", beam_on("frigate", 500.0), json!([]))
            > 3.0
    );
}

#[test]
fn a_wreck_cannot_plug_a_strait() {
    let hulk = |broken| {
        let hull = body("b", "dynamic", [500.0, 500.0], [0.0; 2], json!([slab(10.5, 38.0)]));
        json!([with(hull, json!({"collider": "frigate", "broken": broken}))])
    };
    assert!(shoved("", "sloop", json!([]), hulk(true)) > 10.0);
    assert!(shoved("", "sloop", json!([]), hulk(false)) < 0.05);
    assert!(
        shoved("{hull from hull {canPushBroken clear}}", "sloop", json!([]), hulk(true)) < 0.05
    );
}

#[test]
fn hulls_slide_past_without_hooking_bowsprits() {
    let ships = [
        ship("a", "sloop", [500.0, 460.0], 180.0, 12.0),
        ship("b", "sloop", [483.5, 500.0], 90.0, 0.0),
    ];
    let bumps = |set| {
        collisions(&play(&mut under_rules(&game(json!({"ships": ships})), set), steer(180.0), 2))
            .len()
    };
    assert_eq!((bumps(""), bumps("{hull from hull {useRamVolume clear}}")), (0, 1));
}

#[test]
fn a_bodys_ram_shape_is_used_only_against_the_listed_types() {
    let scene = sea_of(json!([
        runner(10.0, circle(1.0)),
        of_group(obstacle(json!([circle(2.0), with(circle(9.0), json!({"role": "ram"}))])), "ice")
    ]));
    let met_at = |set| {
        play(&mut under_rules(&scene, set), Orders::default(), 1)[0].events[0].position.x.round()
    };
    assert_eq!((met_at(""), met_at("{ice from solid {useRamVolume solid}}")), (118.0, 111.0));
}

#[test]
fn a_point_passes_through_a_hole_but_not_beside_it() {
    let passes = |y: f32, speed, set| {
        let arch =
            obstacle(json!([slab(6.0, 60.0), with(slab(6.0, 2.0), json!({"role": "hole"}))]));
        let shot =
            with(of_group(runner(speed, circle(3.0)), "shot"), json!({"position": [100.0, y]}));
        let end = after(under_rules(&sea_of(json!([shot, arch])), set), 1, "runner");
        end.position.x > 125.0 && end.velocity == vec2(speed, 0.0)
    };
    for speed in [12.0, 300.0] {
        assert!(passes(500.0, speed, "") && passes(500.7, speed, ""));
        assert!(
            !passes(501.5, speed, "")
                && !passes(500.0, speed, "{shot from shot {pointCollider 0}}")
        );
    }
}

#[test]
fn a_keg_dropped_astern_gets_clear() {
    let keg =
        of_group(body("keg", "dynamic", [492.0, 501.0], [-0.6, 0.0], json!([circle(1.0)])), "keg");
    let scene =
        game(json!({"ships": [ship("a", "sloop", [500.0, 500.0], 90.0, 0.0)], "bodies": [keg]}));
    let mut free = scene.clone();
    assert!(collisions(&play(&mut free, Orders::default(), 9)).is_empty());
    assert!(motion_of(&free, "keg").position.y == 501.0 && free.snapshot().passages.is_empty());
    assert!(
        !collisions(&play(&mut free, sail_to(vec2(480.0, 500.0)), 2)).is_empty(),
        "once clear, it is solid"
    );
    let mut tested = under_rules(&scene, "{keg from keg {rejectColliderByVolume}}");
    tested.advance(Orders::default());
    assert!(motion_of(&tested, "keg").position.y > 503.0, "it is forced out sideways");
}

#[test]
fn a_keg_in_a_pen_stays_penned() {
    let escape = |set| {
        after(under_rules(&shipped("proving-ground"), set), 3, "penned-keg").position.x - 540.0
    };
    assert!(escape("") < 26.0 && escape("{pen from solid}") > 30.0);
}
