//! How a skirmish begins.

use super::matchup::Matchup;
use super::state::Session;
use crate::ai::{ComputerPlayers, Level};
use crate::fleets::{Budget, Odds, Opposition, Setup};
use crate::game::Game;
use crate::import::ImportOptions;
use crate::record::{self, Saves};
use crate::scenario::TeamId;
use crate::scenes::{game, rectangle, ship, shipped, with};
use crate::sim::Orders;
use crate::text::Warnings;
use serde_json::{Value, json};
use std::time::{Duration, Instant};

const FAIR: Opposition = Opposition::Open(Odds::Fair);

fn begin(game: Game, opposition: Opposition, options: Option<ImportOptions>) -> Session {
    let matchup = Matchup { setup: Setup::default(), opposition };
    Session::skirmish(game, &matchup, Budget::default(), options, Saves::default()).unwrap()
}

fn enemy_ships(game: &Game) -> usize {
    game.scenario().first_fleet(Odds::ENEMY).count()
}

/// Two brigs face each other, along the northern edge of a map.
fn two_brigs(size: [f32; 2]) -> Value {
    let ours = ship("ours", "brig", [30.0, 50.0], 90.0, 0.0);
    let theirs = with(ship("theirs", "brig", [170.0, 50.0], 270.0, 0.0), json!({"team": "blue"}));
    json!({"size": size, "ships": [ours, theirs]})
}

#[test]
fn only_open_orders_come_with_odds_and_a_rematch_keeps_both() {
    let mut open = begin(shipped("cyclades"), FAIR, None);
    let rematch = open.rematch();
    for game in [open.game(), rematch.game()] {
        assert!(game.has_open_captains() && enemy_ships(game) > 2);
        assert_eq!(game.usual_computer().captains, [(Odds::ENEMY, Odds::Fair.level())]);
    }
    for (opposition, players) in [(Opposition::Sealed(Level::Easy), 1), (Opposition::HotSeat, 2)] {
        let even = begin(shipped("cyclades"), opposition, None);
        assert!(!even.game().has_open_captains());
        assert_eq!((enemy_ships(even.game()), even.game().players().count()), (2, players));
    }
}

#[test]
fn the_odds_follow_the_players_own_fleet_but_add_nothing_to_an_enemy_that_she_has_picked() {
    let enemy_with = |fleets| {
        let matchup = Matchup { setup: Setup { fleets, ..Setup::default() }, opposition: FAIR };
        enemy_ships(&matchup.prepare(&shipped("cyclades")).unwrap().game)
    };
    let sloops = |count| vec![count, 0, 0, 0, 0, 0];
    assert!(enemy_with([sloops(5), Vec::new()]) > 5);
    assert_eq!(enemy_with([sloops(5), sloops(1)]), 1);
}

#[test]
fn ships_that_find_no_room_are_counted() {
    let shore = json!([{"outline": rectangle([0.0, 80.0], [200.0, 400.0])}]);
    let pond = game(with(two_brigs([200.0, 400.0]), json!({"islands": shore})));
    let battle = Matchup { setup: Setup::default(), opposition: FAIR }.prepare(&pond).unwrap();
    assert_eq!((battle.gained_ships().len(), battle.left_out), (0, 1));
}

#[test]
fn a_sealed_record_that_is_opened_in_skirmish_stays_sealed() {
    let computer = Some(ComputerPlayers::one(TeamId(1), Level::Easy, 1));
    let mut record = Game { computer: computer.clone(), ..shipped("cyclades") };
    record.advance(Orders::default());
    assert_eq!(begin(record, FAIR, None).game().computer, computer);
}

#[test]
fn a_map_that_is_saved_again_is_taken_up_at_the_same_odds() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("m.json");
    let write = |name: &str| {
        let map = with(two_brigs([600.0, 600.0]), json!({"name": name}));
        std::fs::write(&path, map.to_string()).unwrap();
    };
    write("first");
    let options = ImportOptions::default();
    let first = record::open(&path, &options, &mut Warnings::default()).unwrap();
    let mut session = begin(first, FAIR, Some(options));
    write("the second");
    let began = Instant::now();
    while session.game().scenario().title() == "first" {
        assert!(began.elapsed() < Duration::from_secs(60));
        std::thread::sleep(Duration::from_millis(10));
        session.elapse(0.01);
    }
    assert!(session.game().has_open_captains());
    assert_eq!(enemy_ships(session.game()), 2);
}
