//! A fort that can hit a ship can be hit by her.

use super::*;
use crate::text::defect::Defect;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// The east shore begins at this easting.
const SHORE: f32 = 600.0;

/// A frigate at anchor with her broadside towards a fort, which stands this far inland.
fn bombardment(offshore: f32, inland: f32, more_land: Option<Value>) -> Game {
    let fort = body("fort", "static", [SHORE + inland, 500.0], [0.0; 2], json!([circle(10.0)]));
    let frigate = ship("a", "frigate", [SHORE - offshore, 500.0], 0.0, 0.0);
    let mut islands = vec![json!({"outline": rectangle([SHORE, 300.0], [950.0, 700.0])})];
    islands.extend(more_land);
    game(json!({
        "ships": [with(frigate, json!({"anchored": true}))],
        "islands": islands,
        "bodies": [with(fort, json!({"fort": {"team": "shore"}}))],
    }))
}

/// A spit of land in front of the shore.
fn spit(offshore: f32, height: f32) -> Value {
    let west = SHORE - offshore;
    json!({"outline": rectangle([west, 400.0], [west + 4.0, 600.0]), "height": height})
}

/// Whether the ship and the fort are harmed in six turns.
fn harm(mut game: Game) -> [bool; 2] {
    play(&mut game, Orders::default(), 6);
    [condition(&game, FIRST).hull() < 1.0, game.snapshot().forts[0].1.hull() < 1.0]
}

#[test]
fn a_fort_inland_and_a_ship_hit_each_other() {
    for inland in [4.0, 30.0, 90.0] {
        assert_eq!(harm(bombardment(60.0, inland, None)), [true, true], "{inland} m inland");
    }
}

#[test]
fn other_land_shields_both() {
    assert_eq!(harm(bombardment(80.0, 30.0, Some(spit(40.0, 50.0)))), [false, false]);
}

#[test]
fn a_fort_never_fires_over_land_that_stops_her_answer() {
    let mut random = Pcg32::seed_from_u64(1798);
    let mut exchanges = 0;
    for _ in 0..24 {
        let [offshore, height] = [random.random_range(8.0..50.0), random.random_range(1.0..9.0)];
        let inland = random.random_range(0.0..60.0);
        let mut game = bombardment(80.0, inland, Some(spit(offshore, height)));
        let logs = play(&mut game, Orders::default(), 2);
        let has_fired = |is_ship: bool| {
            let is_hers = |what: &EventKind| matches!(what, EventKind::Fire { by, .. } if by.ship().is_some() == is_ship);
            count(&logs, is_hers) > 0
        };
        assert!(has_fired(true) || !has_fired(false), "{offshore}, {height}, {inland}");
        exchanges += usize::from(has_fired(false));
    }
    assert!((1..24).contains(&exchanges), "{exchanges}");
}

#[test]
fn a_fort_beyond_the_reach_of_any_ship_is_silent_and_is_warned_of() {
    let game = bombardment(20.0, 185.0, None);
    let problems = game.scenario().cautions().remove(0).into_problems();
    assert!(matches!(problems[0].cause.defect, Defect::FortFarInland));
    assert_eq!(harm(game), [false, false]);
    assert!(bombardment(20.0, 30.0, None).scenario().cautions().is_empty());
}

#[test]
fn no_shot_splashes_on_a_forts_ground() {
    let mut game = bombardment(30.0, 100.0, None);
    let logs = play(&mut game, fire(Fire::At(vec2(SHORE + 15.0, 500.0))), 2);
    let events = || logs.iter().flat_map(|log| &log.events);
    let ashore = || events().filter(|event| event.position.x > SHORE + 1.0);
    assert!(ashore().any(|event| matches!(event.what, EventKind::Hit { target: Thing::Land, .. })));
    assert!(
        !ashore()
            .any(|event| matches!(event.what, EventKind::Skip { .. } | EventKind::Sink { .. }))
    );
}
