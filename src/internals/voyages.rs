//! Whole voyages at the middle difficulty, for the benchmark that balances them.

use crate::ai::Level;
use crate::game::Game;
use crate::rules::embedded;
use crate::voyage::{Ending, Sea, Voyage, steward};

/// Things to try in place of the shipped ones.
pub struct Changes {
    /// The text of a file like `resources/voyage/terms.json`.
    pub terms: Option<String>,
    /// The text of a file like `resources/voyage/fights.json`.
    pub fights: Option<String>,
    /// A refit that every ship is given for nothing.
    pub gift: Option<String>,
}

/// One battle.
pub struct Fought {
    /// Its kind.
    pub fight: String,
    /// By the player's side.
    pub won: bool,
    /// That were played.
    pub turns: usize,
    /// Of the player's.
    pub ships_lost: usize,
    /// The cost of her ships at its start.
    pub worth: f32,
}

/// Whether a captain wins the voyage of a seed, and its battles.
pub fn sail(seed: u64, level: Level, changes: &Changes) -> (bool, Vec<Fought>) {
    let (mut voyage, mut battles) = (begin(seed, changes), Vec::new());
    while voyage.result().is_none() {
        let choice = steward::make_ready(&mut voyage);
        if let Some(gift) = &changes.gift {
            voyage.fleet.iter_mut().for_each(|ship| ship.refits = vec![gift.clone()]);
        }
        battles
            .push(fight(&mut voyage, choice, |voyage, game| steward::fight(voyage, game, level)));
    }
    (voyage.result() == Some(true), battles)
}

/// Every battle that a `hard` captain is offered on her way, played with no orders.
pub fn idle_battles(seed: u64, changes: &Changes) -> Vec<Fought> {
    let idle = |_: &Voyage, game: &mut Game| {
        while !game.is_over() {
            game.advance(game.usual_computer().orders(&game.recent_turns()));
        }
    };
    let (mut voyage, mut battles) = (begin(seed, changes), Vec::new());
    while voyage.result().is_none() {
        let choice = steward::make_ready(&mut voyage);
        battles.extend(
            voyage.choices().into_iter().map(|choice| fight(&mut voyage.clone(), choice, idle)),
        );
        fight(&mut voyage, choice, |voyage, game| steward::fight(voyage, game, Level::Hard));
    }
    battles
}

fn begin(seed: u64, changes: &Changes) -> Voyage {
    let mut sea = Sea::shipped()[seed as usize % 3].clone();
    sea.terms = changes.terms.as_deref().map_or(sea.terms, embedded);
    sea.fights = changes.fights.as_deref().map_or(sea.fights, embedded);
    Voyage::new(sea, seed, Level::Normal).expect("a sound sea")
}

fn fight(voyage: &mut Voyage, choice: usize, play: impl Fn(&Voyage, &mut Game)) -> Fought {
    let (mut game, gone) = (voyage.engage(choice).expect("a playable battle"), voyage.gone.len());
    play(voyage, &mut game);
    voyage.settle(&game);
    let (offer, end) = voyage.fought().last().expect("it has been settled");
    let (won, worth) = (end.ending == Ending::Won, game.scenario().first_worths[0]);
    Fought {
        fight: offer.fight.clone(),
        won,
        turns: end.turns,
        ships_lost: voyage.gone.len() - gone,
        worth,
    }
}
