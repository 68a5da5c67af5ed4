//! Voyages, and battles that are ended by hand, for tests.

use super::commission::Commission;
use super::fight::FightPlan;
use super::sea::Sea;
use super::staging::Location;
use super::state::{ChosenBattle, Voyage};
use crate::game::Game;
use crate::scenario::TeamId;
use crate::sim::{Outcome, Snapshot, Verdict};
use std::sync::{Arc, LazyLock};

pub static VOYAGES: LazyLock<[Voyage; 3]> =
    LazyLock::new(|| Sea::shipped().map(|sea| Voyage::new(sea, &Commission::of_seed(1)).unwrap()));

pub fn rich() -> Voyage {
    Voyage { purse: 2000, ..VOYAGES[0].clone() }
}

/// A voyage on the first sea.
pub fn begun(commission: &Commission) -> Voyage {
    Voyage::new((*VOYAGES[0].sea).clone(), commission).unwrap()
}

/// The same battle, with its state changed by hand.
pub fn with_state(game: &Game, change: impl FnOnce(&mut Snapshot)) -> Game {
    let mut start = (*game.start).clone();
    change(&mut start.snapshot);
    Game { start: Arc::new(start), ..game.clone() }
}

pub fn won(game: &Game, change: impl FnOnce(&mut Snapshot)) -> Game {
    with_state(game, |state| {
        state.tally.outcome = Some(Outcome { winner: Some(TeamId(0)), by: Verdict::LastAfloat });
        change(state);
    })
}

/// A choice's battle as a plain action on open water, which is quick to lay out.
pub fn plain_battle(voyage: &Voyage, choice: usize) -> Game {
    voyage.lay_out(voyage.stage(), choice, &FightPlan::fallback(), Location::OpenWater).unwrap()
}

/// Fights a plain action at a choice, which `end` decides.
pub fn fight(voyage: &mut Voyage, choice: usize, end: impl FnOnce(&Game) -> Game) {
    let game = plain_battle(voyage, choice);
    voyage.battles.push(ChosenBattle { choice, record: 0, tag: None, end: None });
    voyage.settle(&end(&game));
}

/// Wins at a choice without a shot, and passes over the officers and the event that follow.
pub fn sail_on(voyage: &mut Voyage, choice: usize) {
    fight(voyage, choice, |game| won(game, |_| {}));
    go_to_port(voyage);
}

pub fn go_to_port(voyage: &mut Voyage) {
    voyage.officers.offered.clear();
    voyage.event = None;
}

/// The choice that has this degree of danger at the present stage.
pub fn choice_of(voyage: &Voyage, danger: usize) -> usize {
    voyage.route[voyage.stage()].iter().position(|offer| offer.danger == danger).unwrap()
}
