//! Every shipped lesson and mission: it can be won with three stars, and not by doing nothing.

use super::history::Game;
use super::progress::Stars;
use crate::ai::ComputerPlayers;
use crate::import::missions;
use crate::scenes::shipped;
use crate::sim::{Orders, OrdersFile};
use crate::text::Source;
use crate::text::json::Document;
use rayon::prelude::*;
use serde_json::Value;

/// Plays to the end against the mission's own opponent. The last orders stand.
fn stars(mut game: Game, turns: Vec<Orders>, seed: u64) -> Option<Stars> {
    let computer = ComputerPlayers { seed, ..ComputerPlayers::usual(game.scenario()) };
    let mut turns = turns.into_iter();
    while !game.is_over() {
        let mut orders = turns.next().unwrap_or_default();
        orders.merge(computer.orders(&game.recent_turns()));
        game.advance(orders);
    }
    Game { computer: Some(computer), ..game }.stars()
}

/// A mission's winning orders, perhaps with one kind left out.
fn stored_orders(name: &str, game: &Game, without: Option<&str>) -> Vec<Orders> {
    let path = format!("{}/tests/missions/{name}.json", env!("CARGO_MANIFEST_DIR"));
    let mut file: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    for turn in file["turns"].as_array_mut().unwrap() {
        for order in turn.as_object_mut().unwrap().values_mut() {
            order.as_object_mut().unwrap().retain(|key, _| Some(key.as_str()) != without);
        }
    }
    let document = Document::parse(Source::new(name, file.to_string())).unwrap();
    OrdersFile::all(document, game.scenario()).unwrap()
}

#[test]
fn each_is_won_with_three_stars_by_its_stored_orders() {
    missions().par_bridge().for_each(|(name, _)| {
        let game = shipped(name);
        assert_eq!(game.scenario().map.mission.as_ref().unwrap().id, name);
        let turns = stored_orders(name, &game, None);
        assert_eq!(stars(game, turns, 0), Some(Stars(3)), "run scripts/missions {name}");
    });
}

#[test]
fn a_puzzle_is_lost_without_the_order_that_it_teaches() {
    let puzzles = [
        ("marked-ship", "target"),
        ("chain-shot", "load"),
        ("boarders", "load"),
        ("boarders", "grapple"),
        ("full-sail", "sail"),
        ("battle-sail", "sail"),
        ("club-haul", "anchor"),
        ("over-the-hill", "mortar"),
    ];
    puzzles.into_par_iter().for_each(|(name, order)| {
        let game = shipped(name);
        let turns = stored_orders(name, &game, Some(order));
        assert_eq!(stars(game, turns, 0), Some(Stars(0)), "{name} without {order}");
    });
}

#[test]
fn none_is_won_by_doing_nothing() {
    missions().par_bridge().for_each(|(name, _)| {
        let game = shipped(name);
        // A steady opponent leaves nothing to chance.
        let seeds = if game.usual_computer().captains.is_empty() { 1 } else { 10 };
        for seed in 0..seeds {
            assert_eq!(
                stars(game.clone(), Vec::new(), seed),
                Some(Stars(0)),
                "{name}, seed {seed}"
            );
        }
    });
}
