//! The odds, and where the enemy's further ships start.

use super::odds::Odds;
use crate::game::Game;
use crate::generate::Waters;
use crate::import::{Shelf, atlas};
use crate::scenario::{Scenario, ShipId, TeamId, Thing};
use crate::scenes::{game, play, rectangle, ship, shipped, with};
use crate::sim::{EventKind, Orders};
use serde_json::{Value, json};

fn charted_and_generated() -> Vec<Game> {
    let mut games: Vec<_> =
        Shelf::Skirmishes.maps().iter().map(|(name, _)| shipped(name)).collect();
    games.retain(|game| !game.scenario().is_free_sailing());
    games.extend((0..6).map(|seed| Game::generated(seed, Waters::ALL[seed as usize % 3]).unwrap()));
    games
}

fn blue(id: &str, class: &str, position: [f32; 2]) -> Value {
    with(ship(id, class, position, 270.0, 0.0), json!({"team": "blue", "under_way": true}))
}

#[test]
fn the_enemy_keeps_her_ships_and_gains_enough_to_come_within_half_a_sloop_of_the_odds() {
    for game in charted_and_generated() {
        let even = game.scenario();
        assert!(Odds::Novice.apply(even).unwrap().is_none());
        let half_a_sloop = even.classes.find("sloop").unwrap().cost / 2.0;
        for odds in Odds::ALL {
            let changed = odds.apply(even).unwrap();
            let uneven = changed.as_ref().unwrap_or(even);
            let case = format!("{} at {odds:?}", even.title());
            assert!(uneven.map.ships.starts_with(&even.map.ships), "{case}");
            assert_eq!(uneven.first_worths[0], even.first_worths[0], "{case}");
            let wanted = odds.multiple() * even.first_worths[0];
            assert!((uneven.first_worths[1] - wanted).abs() <= half_a_sloop + 0.2, "{case}");
        }
    }
}

#[test]
fn no_further_ship_is_cut_off_or_strikes_anything_in_her_first_two_turns() {
    let mut games = charted_and_generated();
    games.extend((0..4).map(|seed| Game::new(atlas::random_coast(seed).unwrap())));
    for even in &games {
        let title = even.scenario().title();
        let scenario = Odds::Hard.apply(even.scenario()).unwrap().expect(title);
        assert_eq!(scenario.cautions(), [], "{title}");
        let is_new = |thing: &Thing| {
            thing.ship().is_some_and(|ShipId(index)| index >= even.scenario().ships.len())
        };
        for log in play(&mut Game::new(scenario), Orders::default(), 2) {
            for event in &log.events {
                if let EventKind::Collision { between, .. } = &event.what {
                    assert!(!between.iter().any(is_new), "{title}: {between:?}");
                }
            }
        }
    }
}

#[test]
fn in_open_water_further_ships_sail_abreast_of_their_fleet_on_both_hands() {
    let ours = ship("ours", "two-decker", [100.0, 400.0], 90.0, 0.0);
    let ships = [ours, blue("theirs", "sloop", [600.0, 400.0])];
    let even = game(json!({"size": [800, 800], "ships": ships}));
    let uneven = Odds::Novice.apply(even.scenario()).unwrap().unwrap();
    let added = &uneven.map.ships[2..];
    for ship in added {
        assert_eq!((ship.position.x, ship.heading.degrees(), ship.under_way), (600.0, 270.0, true));
    }
    assert!(added.iter().any(|ship| ship.position.y < 400.0));
    assert!(added.iter().any(|ship| ship.position.y > 400.0));
    assert_eq!(added[0].id, "mutine");
}

#[test]
fn ships_that_find_no_room_are_left_out() {
    let ships =
        [ship("ours", "brig", [30.0, 50.0], 90.0, 0.0), blue("theirs", "brig", [170.0, 50.0])];
    let shore = rectangle([0.0, 80.0], [200.0, 400.0]);
    let pond = game(json!({"size": [200, 400], "ships": ships, "islands": [{"outline": shore}]}));
    assert!(!Odds::Hard.reinforcements(pond.scenario()).is_empty());
    assert!(Odds::Hard.apply(pond.scenario()).unwrap().is_none());
}

#[test]
fn an_enemy_who_is_strong_enough_or_is_not_there_gains_nothing() {
    let gains = |scenario: &Scenario| Odds::Hard.reinforcements(scenario).len();
    let narrows = shipped("narrows");
    assert_eq!(gains(&narrows.scenario().with_fleet(TeamId(0), &["sloop"]).unwrap()), 0);
    assert_eq!(gains(shipped("proving-ground").scenario()), 0);
}
