//! A computer captain on a voyage. Her choices between battles are the same at every level.

use super::auto_choices;
use super::auto_port;
use super::fight::{ENEMY, OURS};
use super::state::Voyage;
use crate::ai::{ComputerPlayers, Level};
use crate::game::Game;
use crate::text::Checked;

/// The fleet retreats once it has less than this share of its worth left...
const RETREAT_SHARE: f32 = 0.45;
/// ...and the enemy is worth more than this many times as much, before the odds.
const RETREAT_ODDS: f32 = 1.5;

/// Plays up to so many more battles of a voyage that is in port, and keeps no record of them.
pub fn sail(mut voyage: Voyage, level: Level, battles: usize) -> Checked<Voyage> {
    for _ in 0..battles {
        if voyage.result().is_some() {
            break;
        }
        let choice = make_ready(&mut voyage);
        let mut game = voyage.engage(choice)?;
        fight(&voyage, &mut game, level);
        voyage.settle(&game);
    }
    Ok(voyage)
}

/// Does all the business between two battles, and gives the battle to sail for.
pub fn make_ready(voyage: &mut Voyage) -> usize {
    auto_choices::choose_officer(voyage);
    auto_choices::answer_event(voyage);
    auto_port::do_business(voyage);
    auto_choices::choose_battle(voyage).unwrap_or_default()
}

/// Plays the battle that is under way to its end, or until it is time to retreat. The captain reads
/// the enemy's orders if they are open.
pub fn fight(voyage: &Voyage, game: &mut Game, level: Level) {
    let enemy = game.computer.insert(game.usual_computer());
    let captain = ComputerPlayers::one(OURS, level, enemy.seed);
    game.fix_open_orders();
    while !game.is_over() {
        if voyage.may_retreat() && is_beaten(game, voyage.odds()) {
            return;
        }
        game.play_against_computer(captain.orders(&game.recent_turns()));
    }
}

fn is_beaten(game: &Game, odds: f32) -> bool {
    let worth = game.snapshot().worth(game.scenario());
    let share_left = game.snapshot().points(game.scenario())[OURS.0];
    share_left < RETREAT_SHARE && worth[ENEMY.0] > RETREAT_ODDS * odds * worth[OURS.0]
}
