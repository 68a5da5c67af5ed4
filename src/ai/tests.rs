//! What captains know, learn and achieve, and that they always decide alike.

use super::*;
use crate::game::Game;
use crate::generate::Waters;
use crate::geometry::{angle_between, vec2};
use crate::import::Shelf;
use crate::predict::Outlook;
use crate::rules::Load;
use crate::scenario::{ShipId, TeamId, Thing};
use crate::scenes::*;
use crate::sim::{Course, EventKind, Fire, Orders, Snapshot};
use serde_json::json;

pub(super) fn is_grounding(what: &EventKind) -> bool {
    matches!(what, EventKind::Collision { between: [_, other], .. } if other.is_shore())
}

/// Lets captains play for up to so many turns. Gives the game, and the number of groundings.
pub(super) fn fight(mut game: Game, captains: &[(usize, Level)], turns: usize) -> (Game, usize) {
    let computer = ComputerPlayers {
        captains: captains.iter().map(|&(team, level)| (TeamId(team), level)).collect(),
        seed: 7,
        ..ComputerPlayers::default()
    };
    let mut groundings = 0;
    while game.turns_played() < turns && !game.is_over() {
        let events = game.advance(computer.orders(&game.recent_turns())).events;
        groundings += events.iter().filter(|event| is_grounding(&event.what)).count();
    }
    (game, groundings)
}

fn winner(game: &Game) -> Option<TeamId> {
    game.snapshot().outcome()?.winner
}

/// A wall from the north edge, with our sloop to the west of it.
fn walled(changes: serde_json::Value) -> Game {
    let map = json!({
        "size": [700, 500],
        "islands": [{"outline": rectangle([300.0, 0.0], [340.0, 380.0])}],
        "ships": [ship("a", "sloop", [220.0, 100.0], 90.0, 0.0)],
    });
    game(with(map, changes))
}

/// A sloop, a ketch and a frigate a side, 500 m apart with an island between them.
fn golden_scene() -> Game {
    let mut ships = Vec::new();
    for (team, x, heading) in [("red", 150.0, 90.0), ("blue", 650.0, 270.0)] {
        for (class, y) in [("sloop", 300.0), ("ketch", 400.0), ("frigate", 500.0)] {
            ships.push(json!({
                "id": format!("{team}-{class}"), "team": team, "class": class,
                "position": [x, y], "heading_deg": heading,
            }));
        }
    }
    let island = json!({"outline": rectangle([400.0, 360.0], [460.0, 440.0])});
    game(json!({"size": [900, 800], "islands": [island], "ships": ships}))
}

#[test]
fn the_captains_have_one_golden_hash_on_any_number_of_threads() {
    for threads in [1, 4] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let (game, _) =
            pool.install(|| fight(golden_scene(), &[(0, Level::Normal), (1, Level::Easy)], 60));
        assert!(game.turns_played() >= 15 && game.snapshot().shots_fired > 50);
        // The rules have a golden hash of their own. If that holds, the captains changed.
        assert_eq!(game.snapshot().hash().to_string(), "60c6c96264d585a9");
    }
}

#[test]
fn a_captain_cannot_see_the_enemys_standing_orders() {
    let (game, _) = fight(shipped("cyclades"), &[(0, Level::Easy), (1, Level::Easy)], 5);
    let mut other = game.snapshot().clone();
    for id in game.scenario().first_fleet(TeamId(0)) {
        let ship = &mut other.ships[id.0];
        ship.helm.set_course(Course::sail_to(vec2(5.0, 5.0)));
        ship.fire = Fire::Hold;
        ship.load = Load::Grape;
        ship.target = Some(ShipId(2).into());
        ship.grapple = Some(ShipId(3));
    }
    for level in Level::ALL {
        let think = |snapshot: &Snapshot| {
            let mut known = game.recent_turns();
            *known.states.last_mut().unwrap() = snapshot.clone();
            ComputerPlayers::one(TeamId(1), level, 3).orders(&known)
        };
        assert_eq!(think(game.snapshot()), think(&other), "{level}");
    }
}

#[test]
fn a_captain_finds_her_way_round_land_to_the_enemy() {
    let target = with(ship("b", "sloop", [430.0, 100.0], 0.0, 0.0), json!({"team": "blue"}));
    let scene = walled(json!({"ships": [ship("a", "brig", [220.0, 100.0], 90.0, 0.0), target]}));
    let (game, groundings) = fight(scene, &[(0, Level::Normal)], 55);
    assert_eq!(winner(&game), Some(TeamId(0)));
    assert_eq!(groundings, 0);
}

#[test]
fn a_captain_pursues_the_maps_goal() {
    for kind in ["reach", "hold"] {
        let scene = walled(json!({"goal": {"kind": kind, "center": [450, 150], "radius": 35}}));
        let (game, _) = fight(scene, &[(0, Level::Normal)], 35);
        assert_eq!(winner(&game), Some(TeamId(0)), "{kind}");
    }
}

/// The metres by which two guesses at a course miss the place where a ship ends the turn.
struct Misses {
    likely: f32,
    holding: f32,
}

/// Red guesses at each ship of a `hard` captain's, in each of a battle's first 14 turns.
fn misses_in_battle(map: &str, seed: u64) -> Vec<Misses> {
    let captains = vec![(TeamId(0), Level::Normal), (TeamId(1), Level::Hard)];
    let computer = ComputerPlayers { captains, seed, ..ComputerPlayers::default() };
    let mut game = shipped(map);
    let mut misses = Vec::new();
    while game.turns_played() < 14 && !game.is_over() {
        let known =
            Outlook::new(&game.stage, game.snapshot(), Orders::default()).known_to(TeamId(0));
        game.advance(computer.orders(&game.recent_turns()));
        let blue = game.scenario().first_fleet(TeamId(1));
        for id in blue.filter(|&id| game.snapshot().ship(id).is_fighting()) {
            let truth = game.snapshot().ship(id).motion.position;
            let miss = |course| {
                known.turns_with(id, course)[0].end.ship(id).motion.position.distance(truth)
            };
            misses.push(Misses {
                likely: miss(likely_course(&known, id, &[]).unwrap()),
                holding: miss(Course::Hold),
            });
        }
    }
    misses
}

/// The gain is modest. In these battles the likely course misses by 11 m, and holding by 14 m.
#[test]
fn a_likely_course_is_nearer_to_what_a_captain_does_than_holding_course_is() {
    let misses: Vec<_> = ["narrows", "visayas", "cyclades", "hebrides", "harbour"]
        .into_iter()
        .flat_map(|map| (7..11).flat_map(move |seed| misses_in_battle(map, seed)))
        .collect();
    assert!(misses.len() >= 30, "{} cases", misses.len());
    let cases = misses.len() as f32;
    let likely = misses.iter().map(|miss| miss.likely).sum::<f32>() / cases;
    let holding = misses.iter().map(|miss| miss.holding).sum::<f32>() / cases;
    println!("{likely} m against {holding} m in {cases} cases");
    assert!(likely < 0.85 * holding, "{likely} m against {holding} m");
}

#[test]
fn every_battle_map_starts_under_way_and_has_its_first_shot_by_turn_4() {
    let charted = Shelf::Skirmishes.maps().iter().map(|(name, _)| shipped(name));
    let generated =
        (1..).zip(Waters::ALL).map(|(seed, waters)| Game::generated(seed, waters).unwrap());
    for game in charted.chain(generated).filter(|game| !game.scenario().is_free_sailing()) {
        let name = game.scenario().title().to_owned();
        assert!(
            game.snapshot().ships.iter().all(|ship| ship.motion.velocity.length() > 4.0),
            "{name}"
        );
        let (game, _) = fight(game, &[(0, Level::Normal), (1, Level::Normal)], 4);
        assert!(game.snapshot().shots_fired > 0, "{name}");
    }
}

#[test]
fn she_expects_a_ship_that_has_kept_turning_to_keep_turning() {
    let ships = [
        ship("a", "sloop", [500.0, 500.0], 0.0, 0.0),
        with(ship("b", "sloop", [1200.0, 500.0], 0.0, 14.0), json!({"team": "blue"})),
    ];
    let expected_turn = |degrees: f32| {
        let mut game = game(json!({"ships": ships}));
        let heading = |game: &Game| game.snapshot().ship(SECOND).motion.heading;
        for _ in 0..4 {
            game.advance(order(SECOND, Course::Steer(heading(&game).turned(degrees))));
        }
        let known = game.recent_turns();
        let view = view::TeamView::new(&known, game.stage.waterways(), TeamId(0), false);
        let replies =
            replies::replies(&view, tuning::TUNING.of_level(Level::Normal), &Default::default());
        let Some(Course::Steer(next)) = replies[0].orders.course(SECOND) else { return 0.0 };
        angle_between(heading(&game).direction(), next.direction()).to_degrees()
    };
    assert!(expected_turn(100.0) > 80.0);
    assert!(expected_turn(-100.0) < -80.0);
    assert!(expected_turn(0.0).abs() < 5.0);
}

#[test]
fn a_boom_that_has_lost_a_link_no_longer_bars_the_way() {
    let game = shipped("the-boom");
    let mut after = game.snapshot().clone();
    let way = [vec2(440.0, 244.0), vec2(520.0, 244.0)];
    let Ok(Thing::Body(raft)) = game.scenario().find_thing("powder-raft") else {
        panic!("the map has no raft")
    };
    after.gone.insert(raft);
    let is_open = |state| game.stage.waterways_in(state).is_clear(way[0], way[1], 5.0);
    assert_eq!([game.snapshot(), &after].map(is_open), [false, true]);
}

#[test]
fn she_thinks_about_no_more_ships_among_many_teams_than_among_few() {
    let known_among = |teams: u8| {
        let ships = (0..teams).map(|index| {
            let place = [index % 7, index / 7].map(|cell| 200.0 + 100.0 * f32::from(cell));
            with(
                ship(&format!("s{index}"), "sloop", place, 0.0, 0.0),
                json!({"team": format!("t{index}")}),
            )
        });
        let game = game(json!({"ships": ships.collect::<Vec<_>>()}));
        sight::ships_in_sight(TeamId(0), game.snapshot(), game.scenario())
    };
    let (few, many) = (known_among(12), known_among(48));
    assert_eq!((few.len(), many.len()), (7, 7));
    assert!([0, 1, 7, 8].iter().all(|&near| many.contains(&ShipId(near))));
}
