//! Running aground, and getting off again.

use super::*;
use crate::geometry::{Pose, outline};
use crate::map::MapFile;
use crate::rules::Rules;
use crate::scenario::compile;
use rayon::prelude::*;

/// A ship west of a straight shore at x = 1000, drawn in many short pieces.
fn off_a_shore(class: &str, heading: f32, speed: f32) -> Game {
    let mut shore: Vec<_> =
        (0..=400).map(|i| [1000.0 + 0.01 * (i % 2) as f32, 5.0 * i as f32]).collect();
    shore.extend([[1200.0, 2000.0], [1200.0, 0.0]]);
    game(
        json!({"islands": [{"outline": shore}], "ships": [ship("a", class, [970.0, 500.0], heading, speed)]}),
    )
}

#[test]
fn running_aground_is_one_collision_however_long_she_lies_there() {
    let mut game = off_a_shore("sloop", 90.0, 16.0);
    let logs = play(&mut game, steer(90.0), 5);
    assert_eq!(collisions(&logs), [[Thing::Ship(FIRST), Thing::Land]]);
    assert!(logs[0].events[0].position.distance(vec2(1000.0, 500.0)) < 1.5);
    assert!(motion(&game).position.x < 988.01);
}

#[test]
fn the_maps_edge_is_a_wall() {
    for heading in [0.0, 90.0, 180.0, 270.0] {
        let ships = [ship("a", "sloop", [50.0, 50.0], heading, 300.0)];
        let mut game = game(json!({"size": [100, 100], "ships": ships}));
        let logs = play(&mut game, steer(heading), 1);
        assert_eq!(collisions(&logs)[0], [Thing::Ship(FIRST), Thing::Edge]);
        assert!(game.scenario().bounds().contains(motion(&game).position));
    }
}

#[test]
fn two_ships_collide_rather_than_pass_through() {
    let ships = [
        ship("a", "sloop", [970.0, 500.0], 90.0, 12.0),
        ship("b", "frigate", [1010.0, 500.0], 0.0, 0.0),
    ];
    let mut game = game(json!({"ships": ships}));
    let logs = play(&mut game, steer(90.0), 1);
    assert_eq!(collisions(&logs), [[Thing::Ship(FIRST), Thing::Ship(SECOND)]]);
    let frigate = game.snapshot().ship(SECOND).motion.position;
    assert!(frigate.x > 1010.5 && motion(&game).position.x < frigate.x - 16.0);
}

#[test]
fn she_slides_along_a_straight_shore() {
    for class in CLASSES {
        for heading in [130.0, 150.0, 170.0] {
            let mut game = off_a_shore(class, heading, 14.0);
            let logs = play(&mut game, steer(heading), 8);
            assert!(!collisions(&logs).is_empty());
            let along = motion(&game).velocity.y;
            assert!(along > 2.0, "{class} on {heading} makes {along} m/s");
        }
    }
}

/// The Hebrides, with one ship in the given place if she fits there.
fn in_the_hebrides(map: &MapFile, class: &str, position: Vec2, heading: Heading) -> Option<Game> {
    let entry = ship("a", class, position.into(), heading.degrees(), 15.0);
    let map = MapFile { ships: vec![serde_json::from_value(entry).unwrap()], ..map.clone() };
    let game = Game::new(compile(map, Rules::shipped()).ok()?);
    // A map may start a ship with the tip of her bow on land, which would be no test of the rules.
    let hull = inner_hull(&game, FIRST, motion(&game).pose());
    if game.scenario().land.coast.overlaps(&hull) { None } else { Some(game) }
}

/// A ship's hull, less 0.25 m all round.
fn inner_hull(game: &Game, id: ShipId, pose: Pose) -> Vec<Vec2> {
    let class = &game.scenario().ship(id).class;
    let shrink = Vec2::ONE - 0.5 / vec2(class.beam, class.length);
    class.hull().iter().map(|&point| pose.to_map(point * shrink)).collect()
}

pub(super) fn assert_afloat(game: &Game, logs: &[TurnLog], id: ShipId, case: &str) {
    let scenario = game.scenario();
    for pose in logs.iter().flat_map(|log| log.tracks.path(id).step_by(2)) {
        let hull = inner_hull(game, id, pose);
        assert!(!scenario.land.coast.overlaps(&hull), "{case}: in land at {pose:?}");
        assert!(hull.iter().all(|&point| scenario.bounds().contains(point)), "{case}: off the map");
    }
}

/// A point 50 m off, as near the heading as may be, with a clear lane to it and room to turn there.
fn open_water(game: &Game, heading: Heading) -> Option<Vec2> {
    let scenario = game.scenario();
    let from = motion(game).position;
    let half_beam = scenario.ship(FIRST).class.beam / 2.0;
    let lane = [vec2(-half_beam, 0.0), vec2(-15.0, -70.0), vec2(15.0, -70.0), vec2(half_beam, 0.0)];
    // The ways are 0, 15, -15, 30, -30 and so on degrees off the heading.
    let mut ways = (0..24).map(|i| {
        let step = if i % 2 == 1 { 15 } else { -15 };
        Pose::new(from, heading.turned(((i + 1) / 2 * step) as f32))
    });
    let clear = ways.find(|way| {
        let lane = lane.map(|corner| way.to_map(corner));
        !scenario.land.coast.overlaps(&lane)
            && lane.iter().all(|&at| scenario.bounds().contains(at))
    });
    clear.map(|way| from + way.forward * 50.0)
}

#[test]
fn driven_into_every_corner_of_a_real_coast_she_stays_afloat_and_gets_off_again() {
    let hebrides = shipped("hebrides");
    let map = &hebrides.scenario().map;
    let corners = hebrides.scenario().bounds().corners();
    // Each cape and bay, with the way out to sea from it.
    let mut targets: Vec<_> = corners.map(|at| (at, (map.size / 2.0 - at).normalize())).into();
    for ring in hebrides.scenario().land.coast.rings() {
        let seaward: Vec<_> =
            outline::edges(ring).map(|e| -(e.b - e.a).normalize().perp()).collect();
        let before = seaward.iter().cycle().skip(ring.len() - 1);
        let ways = before.zip(&seaward).map(|(&a, &b)| (a + b).normalize_or(b));
        targets.extend(ring.iter().copied().zip(ways));
    }
    // Each corner is tried by two of the first three classes.
    let tried = (0..2 * targets.len()).into_par_iter().filter_map(|index| {
        let (corner, seaward) = targets[index / 2];
        let class = CLASSES[index % 3];
        let start = corner + seaward * 45.0;
        let inward = Heading::along(-seaward);
        let mut game = in_the_hebrides(map, class, start, inward)?;
        let case = format!("{class} into {corner}");
        let mut logs = play(&mut game, steer(inward.degrees()), 1);
        logs.extend(play(&mut game, sail_to(corner - seaward * 10.0), 1));
        assert_afloat(&game, &logs, FIRST, &case);
        let away = open_water(&game, Heading::along(seaward))?;
        let logs = play(&mut game, sail_to(away), 10);
        assert_afloat(&game, &logs, FIRST, &case);
        let end = motion(&game);
        assert!(end.position.distance(away) < 12.0, "{case}: stuck at {end:?}, bound for {away}");
        Some(())
    });
    let tried = tried.count();
    assert!(tried > 500, "{tried}");
}

#[test]
fn she_backs_out_of_a_creek_too_narrow_to_turn_in() {
    for width in [12.0, 20.0, 23.0] {
        let (north, south) = (500.0 - width / 2.0, 500.0 + width / 2.0);
        let creek = rectangle([990.0, north], [1080.0, south]);
        let mut game = game(json!({
            "islands": [{"outline": rectangle([1000.0, 300.0], [1200.0, 700.0]), "holes": [creek]}],
            "ships": [ship("a", "sloop", [1040.0, 500.0], 90.0, 12.0)],
        }));
        play(&mut game, steer(90.0), 2);
        let open_sea = vec2(900.0, 500.0);
        play(&mut game, sail_to(open_sea), 16);
        assert!(motion(&game).position.distance(open_sea) < 1.0, "{width}: {:?}", motion(&game));
    }
}
