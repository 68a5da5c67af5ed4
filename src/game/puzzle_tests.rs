//! Every shipped puzzle has an answer, and neither idleness nor the helm ring finds it.

use super::history::Game;
use super::progress::Stars;
use crate::import::missions_in;
use crate::internals::tournament::Script;
use crate::scenario::TeamId;
use crate::scenes::{shipped, winning_orders};
use crate::sim::Orders;

fn puzzles() -> Vec<&'static str> {
    let names: Vec<_> = missions_in("puzzles/").map(|(name, _)| name).collect();
    assert!(names.len() >= 8);
    names
}

/// Plays a puzzle to its end as the window does, and asks `player` for each turn's orders.
fn played(name: &str, mut player: impl FnMut(&Game) -> Orders) -> Game {
    let mut game = shipped(name);
    game.keep_open_captains_of(&game.usual_computer().opened());
    while !game.is_over() {
        let orders = player(&game);
        game.play_against_computer(orders);
    }
    game
}

/// Plays a puzzle by its stored orders, less those under some keys.
fn answered(name: &str, without: &[&str]) -> Game {
    let mut turns = winning_orders(name, without).into_iter();
    played(name, |_| turns.next().unwrap_or_default())
}

#[test]
fn each_is_won_with_three_stars_in_two_to_five_turns() {
    for name in puzzles() {
        let game = answered(name, &[]);
        assert_eq!(game.mission().unwrap().id, name);
        assert!(game.written_hint().is_some(), "{name}");
        assert_eq!(game.stars(), Some(Stars(3)), "{name}");
        assert!((2..=5).contains(&game.turns_played()), "{name}");
    }
}

#[test]
fn none_is_won_by_doing_nothing() {
    for name in puzzles() {
        assert_eq!(played(name, |_| Orders::default()).stars(), Some(Stars(0)), "{name}");
    }
}

#[test]
fn none_is_won_by_taking_the_best_heading_of_the_ring() {
    for name in puzzles() {
        let game = played(name, |game| Script::TrustingTheRing.orders(game, TeamId(0), 0));
        assert_eq!(game.stars(), Some(Stars(0)), "{name}");
    }
}

#[test]
fn an_answer_that_turns_on_one_order_or_one_ship_fails_without_it() {
    let needs = [
        ("gambit", "minnow"),
        ("stalking-horse", "fire"),
        ("crossed-yards", "bullock"),
        ("turncoat", "grapple"),
        ("dead-weight", "grapple"),
        ("mill-race", "drop_keg"),
    ];
    for (name, key) in needs {
        assert_eq!(answered(name, &[key]).stars(), Some(Stars(0)), "{name} without {key}");
    }
}
