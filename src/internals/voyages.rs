//! Whole voyages at the middle difficulty, for the benchmark that balances them.

use crate::ai::Level;
use crate::game::Game;
use crate::rules::embedded;
use crate::sim::Orders;
use crate::voyage::{BattleEnding, Sea, Voyage, autoplay};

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
    /// The kind of fight.
    pub fight: String,
    /// Whether the player's side won.
    pub won: bool,
    /// The number of turns that were played.
    pub turns: usize,
    /// The number of the player's ships that were lost.
    pub ships_lost: usize,
    /// The cost of the player's ships at the battle's start.
    pub worth: f32,
}

/// One whole voyage.
pub struct Sailed {
    /// Whether the voyage was won.
    pub won: bool,
    /// Its battles, in order.
    pub battles: Vec<Fought>,
}

/// Has a captain make the voyage of a seed.
pub fn sail(seed: u64, level: Level, changes: &Changes) -> Sailed {
    let mut voyage = begin(seed, changes);
    let mut battles = Vec::new();
    while voyage.result().is_none() {
        let choice = autoplay::make_ready(&mut voyage);
        if let Some(gift) = &changes.gift {
            for ship in &mut voyage.fleet {
                ship.refits = vec![gift.clone()];
            }
        }
        battles
            .push(fight(&mut voyage, choice, |voyage, game| autoplay::fight(voyage, game, level)));
    }
    Sailed { won: voyage.result() == Some(true), battles }
}

/// Every battle that a `hard` captain is offered on her way, played with no orders.
pub fn idle_battles(seed: u64, changes: &Changes) -> Vec<Fought> {
    let idle = |_: &Voyage, game: &mut Game| {
        while !game.is_over() {
            game.play_against_computer(Orders::default());
        }
    };
    let mut voyage = begin(seed, changes);
    let mut battles = Vec::new();
    while voyage.result().is_none() {
        let choice = autoplay::make_ready(&mut voyage);
        for offered in voyage.choices() {
            battles.push(fight(&mut voyage.clone(), offered, idle));
        }
        fight(&mut voyage, choice, |voyage, game| autoplay::fight(voyage, game, Level::Hard));
    }
    battles
}

fn begin(seed: u64, changes: &Changes) -> Voyage {
    let mut sea = Sea::shipped()[seed as usize % 3].clone();
    if let Some(terms) = &changes.terms {
        sea.terms = embedded(terms);
    }
    if let Some(fights) = &changes.fights {
        sea.fights = embedded(fights);
    }
    Voyage::new(sea, seed, Level::Normal).expect("a sound sea")
}

fn fight(voyage: &mut Voyage, choice: usize, play: impl Fn(&Voyage, &mut Game)) -> Fought {
    let mut game = voyage.engage(choice).expect("a playable battle");
    let gone_before = voyage.gone.len();
    play(voyage, &mut game);
    voyage.settle(&game);
    let (offer, end) = voyage.fought().last().expect("it has been settled");
    Fought {
        fight: offer.fight.clone(),
        won: end.ending == BattleEnding::Won,
        turns: end.turns,
        ships_lost: voyage.gone.len() - gone_before,
        worth: game.scenario().first_worths[0],
    }
}
