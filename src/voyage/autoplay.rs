//! A computer captain's choices on a voyage. They are the same at every level: levels differ only in battle.

use super::port::Deal;
use super::state::Voyage;
use crate::ai::{ComputerPlayers, Level};
use crate::game::Game;
use crate::scenario::TeamId;
use crate::text::Checked;

/// A full fleet trades a ship only for one that costs more than this much more.
const LEAST_UPGRADE: f32 = 1.0;
/// A full fleet buys refits once it has more money than this.
const PURSE_FOR_REFITS: u32 = 250;
/// A battle is safe if the fleet is worth more than this many times the enemy, before the odds.
const SAFE_ODDS: f32 = 1.4;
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

/// Does the business of the port, and gives the battle to sail for.
pub fn make_ready(voyage: &mut Voyage) -> usize {
    sell_spare_ships(voyage);
    voyage.deal_if_allowed(&Deal::MendAll);
    buy_ships(voyage);
    buy_refits(voyage);
    choose_battle(voyage).unwrap_or_default()
}

/// Sells the ships that cannot fight, and the weakest of a fleet that is too large to sail.
fn sell_spare_ships(voyage: &mut Voyage) {
    loop {
        let (weakest, worth) = weakest_ship(voyage);
        let is_spare = voyage.is_overfull() || worth == 0.0;
        if !is_spare || !voyage.deal_if_allowed(&Deal::Sell(weakest)) {
            return;
        }
    }
}

/// Buys the strongest ships first. A full fleet trades in its weakest ship, if that pays for a better.
fn buy_ships(voyage: &mut Voyage) {
    const ROUNDS: usize = 3;
    let mut classes = voyage.classes_for_sale();
    classes.sort_by(|a, b| fighting_worth(voyage, b).total_cmp(&fighting_worth(voyage, a)));
    for _ in 0..ROUNDS {
        for class in &classes {
            let (weakest, least_worth) = weakest_ship(voyage);
            let is_full = voyage.fleet.len() >= voyage.sea.terms.most_ships;
            let mut traded = voyage.clone();
            if is_full && fighting_worth(voyage, class) > least_worth + LEAST_UPGRADE {
                traded.deal_if_allowed(&Deal::Sell(weakest));
            }
            if traded.deal_if_allowed(&Deal::Buy(class.clone())) {
                *voyage = traded;
            }
        }
    }
}

/// Offers each ship one refit, if there is nothing better to save for.
fn buy_refits(voyage: &mut Voyage) {
    let is_full = voyage.fleet.len() == voyage.sea.terms.most_ships;
    let is_last_port = voyage.stage() + 1 == voyage.route.len();
    if (is_full && voyage.purse > PURSE_FOR_REFITS) || is_last_port {
        let refits = voyage.refits().into_iter().cycle();
        for (ship, refit) in (0..voyage.fleet.len()).zip(refits) {
            voyage.deal_if_allowed(&Deal::Refit(ship, refit));
        }
    }
}

/// A class is worth its cost, or nothing if it has no guns.
fn fighting_worth(voyage: &Voyage, class: &str) -> f32 {
    match voyage.class(class) {
        Ok(class) if class.has_guns() => class.cost,
        _ => 0.0,
    }
}

/// Gives the ship's index in the fleet, and her worth.
fn weakest_ship(voyage: &Voyage) -> (usize, f32) {
    let worths = voyage.fleet.iter().map(|ship| fighting_worth(voyage, &ship.class));
    worths.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}

/// Chooses the richest battle in which the fleet is well ahead, or else the least dangerous.
fn choose_battle(voyage: &Voyage) -> Option<usize> {
    let stage = voyage.stage();
    let offers = voyage.route.get(stage)?;
    let mut our_worth = 0.0;
    for ship in &voyage.fleet {
        if let Ok(class) = voyage.class(&ship.class) {
            our_worth += class.cost * f32::from(ship.hull) / 100.0;
        }
    }
    let choices = voyage.choices().into_iter();
    let is_safe = |&choice: &usize| our_worth > SAFE_ODDS * voyage.enemy_strength(stage, choice);
    let richest_safe = choices.clone().filter(is_safe).max_by_key(|&choice| offers[choice].reward);
    richest_safe.or_else(|| choices.min_by_key(|&choice| offers[choice].danger))
}

/// Plays the battle that is under way to its end, or until it is time to retreat. The captain reads
/// the enemy's orders if they are open.
pub fn fight(voyage: &Voyage, game: &mut Game, level: Level) {
    let enemy = game.computer.insert(game.usual_computer());
    let captain = ComputerPlayers::one(TeamId(0), level, enemy.seed);
    game.fix_open_orders();
    let may_retreat = voyage.stage() + 1 < voyage.route.len();
    while !game.is_over() {
        if may_retreat && is_beaten(game, voyage.odds()) {
            return;
        }
        game.play_against_computer(captain.orders(&game.recent_turns()));
    }
}

fn is_beaten(game: &Game, odds: f32) -> bool {
    let worth = game.snapshot().worth(game.scenario());
    let (ours, theirs) = (worth[0], worth[1]);
    let share_left = game.snapshot().points(game.scenario())[0];
    share_left < RETREAT_SHARE && theirs > RETREAT_ODDS * odds * ours
}
