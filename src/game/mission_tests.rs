//! Every shipped lesson and mission: it can be won with three stars, and not by doing nothing.

use super::history::Game;
use super::progress::Stars;
use crate::ai::ComputerPlayers;
use crate::files;
use crate::import::missions;
use crate::scenes::shipped;
use crate::sim::{Orders, OrdersFile};

use crate::text::json::Document;
use rayon::prelude::*;
use std::path::Path;

/// Plays to the end against the mission's own opponent. The last orders stand.
fn stars(mut game: Game, turns: Vec<Orders>, seed: u64) -> Option<Stars> {
    let (computer, mut turns) =
        (ComputerPlayers { seed, ..ComputerPlayers::usual(game.scenario()) }, turns.into_iter());
    while !game.is_over() {
        let mut orders = turns.next().unwrap_or_default();
        orders.merge(computer.orders(&game.recollection()));
        game.advance(orders);
    }
    Game { computer: Some(computer), ..game }.stars()
}

#[test]
fn each_is_won_with_three_stars_by_its_stored_orders() {
    missions().par_bridge().for_each(|(name, _)| {
        let (game, path) =
            (shipped(name), format!("{}/tests/missions/{name}.json", env!("CARGO_MANIFEST_DIR")));
        assert_eq!(game.scenario().map.mission.as_ref().unwrap().id, name);
        let document = Document::parse(files::read(Path::new(&path)).unwrap()).unwrap();
        let turns = OrdersFile::all(document, game.scenario()).unwrap();
        assert_eq!(stars(game, turns, 0), Some(Stars(3)), "run scripts/missions {name}");
    });
}

#[test]
fn none_is_won_by_doing_nothing() {
    missions().par_bridge().for_each(|(name, _)| {
        let game = shipped(name);
        // A steady opponent leaves nothing to chance.
        for seed in 0..if game.usual_computer().captains.is_empty() { 1 } else { 10 } {
            assert_eq!(
                stars(game.clone(), Vec::new(), seed),
                Some(Stars(0)),
                "{name}, seed {seed}"
            );
        }
    });
}
