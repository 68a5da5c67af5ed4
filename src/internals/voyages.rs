//! Whole voyages at the middle difficulty, for the benchmark that balances them.

use super::scripts::Script;
use crate::ai::Level;
use crate::game::Game;
use crate::rules::{Officer, embedded};
use crate::scenario::TeamId;
use crate::sim::Orders;
use crate::voyage::{BattleEnding, Commission, Deal, Sea, Voyage, autoplay};
use std::sync::Arc;

/// Who makes a voyage.
#[derive(Clone, Copy)]
pub enum Player {
    /// She reads the enemy's orders, and weighs her choices.
    Captain(Level),
    /// She follows the helm ring, and takes the first officer, answer and battle. In port she does as a captain does.
    Follower,
}

/// Things to try in place of the usual ones.
#[derive(Clone, Default)]
pub struct Changes {
    /// The text of a file like `resources/voyage/terms.json`.
    pub terms: Option<String>,
    /// The text of a file like `resources/voyage/fights.json`.
    pub fights: Option<String>,
    /// The name of the starting fleet.
    pub fleet: Option<String>,
    /// The rank, from 0.
    pub rank: usize,
    /// An officer who is in the first ship from the start, and is the only one ever to serve.
    pub only_officer: Option<String>,
    /// Whether every battle that is offered on the way is also played with no orders.
    pub tries_idling: bool,
}

/// One battle.
pub struct Fought {
    /// The kind of fight.
    pub fight: String,
    /// The stage, from 0.
    pub stage: usize,
    /// Whether the player's side won.
    pub won: bool,
    /// The number of turns that were played.
    pub turns: usize,
    /// The number of the player's ships that were lost.
    pub ships_lost: usize,
    /// The cost of the player's ships at the battle's start, and of the enemy's.
    pub worths: [f32; 2],
    /// Whether the second aim was met.
    pub met_aim: bool,
    /// After a win, what it costs to mend the ships that fought, as a share of the prize money.
    pub repairs: Option<f32>,
    /// After a win and those repairs, whether a ship, a refit or an officer can be bought.
    pub can_buy: Option<bool>,
}

/// One whole voyage.
pub struct Sailed {
    /// Whether the voyage was won.
    pub won: bool,
    /// Its battles, in order.
    pub battles: Vec<Fought>,
    /// The officers who sailed into its last battle.
    pub officers: Vec<String>,
    /// The battles that were played aside, with no orders.
    pub idle_battles: Vec<Fought>,
}

/// The names of the shipped officers.
pub fn officers() -> Vec<String> {
    Officer::shipped().keys().cloned().collect()
}

/// Has a player make the voyage of a seed.
pub fn sail(seed: u64, player: Player, changes: &Changes) -> Sailed {
    let mut voyage = begin(seed, changes);
    let mut battles = Vec::new();
    let mut officers = Vec::new();
    let mut idle_battles = Vec::new();
    while voyage.result().is_none() {
        let choice = match player {
            Player::Captain(_) => autoplay::make_ready(&mut voyage),
            Player::Follower => take_first_offers(&mut voyage),
        };
        if let Some(officer) = &changes.only_officer {
            leave_only(officer, &mut voyage);
        }
        officers = voyage.serving_officers().cloned().collect();
        if changes.tries_idling {
            let idle = |_: &Voyage, game: &mut Game| play_out(game, |_| Orders::default());
            for offered in voyage.choices() {
                idle_battles.push(fight(&mut voyage.clone(), offered, idle));
            }
        }
        battles.push(fight(&mut voyage, choice, |voyage, game| match player {
            Player::Captain(level) => autoplay::fight(voyage, game, level),
            Player::Follower => {
                play_out(game, |game| Script::TrustingTheRing.orders(game, TeamId(0), seed));
            }
        }));
    }
    Sailed { won: voyage.result() == Some(true), battles, officers, idle_battles }
}

fn begin(seed: u64, changes: &Changes) -> Voyage {
    let mut sea = Sea::shipped()[seed as usize % 3].clone();
    if let Some(terms) = &changes.terms {
        sea.terms = embedded(terms);
    }
    if let Some(fights) = &changes.fights {
        sea.fights = embedded(fights);
    }
    let fleet = changes.fleet.clone();
    let commission = Commission { fleet, rank: changes.rank, ..Commission::of_seed(seed) };
    let mut voyage = Voyage::new(sea, &commission).expect("a sound sea");
    if changes.only_officer.is_some() {
        Arc::make_mut(&mut voyage.tables).numbers.officers_offered = 0;
    }
    voyage
}

fn take_first_offers(voyage: &mut Voyage) -> usize {
    if let Some(first) = voyage.officers.offered.first().cloned() {
        voyage.choose_officer(&first, None).expect("she is offered");
    }
    if voyage.event.is_some() {
        voyage.answer(0).expect("every answer of a drawn event can be given");
    }
    autoplay::make_ready(voyage);
    voyage.choices()[0]
}

fn leave_only(officer: &str, voyage: &mut Voyage) {
    for ship in &mut voyage.fleet {
        ship.officers.clear();
    }
    voyage.fleet[0].officers.push(officer.to_owned());
}

fn play_out(game: &mut Game, orders: impl Fn(&Game) -> Orders) {
    game.fix_open_orders();
    while !game.is_over() {
        game.play_against_computer(orders(game));
    }
}

fn fight(voyage: &mut Voyage, choice: usize, play: impl Fn(&Voyage, &mut Game)) -> Fought {
    let stage = voyage.stage();
    let mut game = voyage.engage(choice).expect("a playable battle");
    let fleet_before = voyage.fleet.len();
    let gone_before = voyage.gone.len();
    play(voyage, &mut game);
    voyage.settle(&game);
    let (offer, end) = voyage.fought().last().expect("it has been settled");
    let won = end.ending == BattleEnding::Won;
    let ships_lost = voyage.gone.len() - gone_before;
    let goes_to_port = won && voyage.result().is_none();

    // Prizes come after the ships that fought.
    let mut in_port = Voyage { event: None, ..voyage.clone() };
    in_port.officers.offered.clear();
    in_port.fleet.truncate(fleet_before - ships_lost);
    let repairs = in_port.price(&Deal::MendAll);
    in_port.purse = in_port.purse.saturating_sub(repairs as u32);
    Fought {
        fight: offer.fight.clone(),
        stage,
        won,
        turns: end.turns,
        ships_lost,
        worths: [0, 1].map(|team| game.scenario().first_worths[team]),
        met_aim: end.has_met_aim,
        repairs: goes_to_port.then(|| repairs as f32 / offer.reward as f32),
        can_buy: goes_to_port.then(|| can_buy_anything(&in_port)),
    }
}

fn can_buy_anything(voyage: &Voyage) -> bool {
    let mut deals: Vec<_> = voyage.classes_for_sale().into_iter().map(Deal::Buy).collect();
    deals.extend(voyage.officers_for_hire().into_iter().map(Deal::Hire));
    for ship in 0..voyage.fleet.len() {
        deals.extend(voyage.refits().into_iter().map(|refit| Deal::Refit(ship, refit)));
    }
    deals.iter().any(|deal| voyage.allows(deal).is_ok())
}
