//! What a computer captain does in port.

use super::port::Deal;
use super::state::Voyage;

/// A full fleet trades a ship only if the new one's worth exceeds hers by more than this.
const LEAST_UPGRADE: f32 = 0.5;
/// A full fleet buys refits while it has more money than this.
const PURSE_FOR_REFITS: u32 = 220;

pub fn do_business(voyage: &mut Voyage) {
    sell_spare_ships(voyage);
    voyage.deal_if_allowed(&Deal::MendAll);
    buy_ships(voyage);
    buy_refits(voyage);
    post_officers(voyage);
}

/// Posts the officers afresh, the strongest ship first, with each named pair in one ship.
fn post_officers(voyage: &mut Voyage) {
    let mut officers: Vec<_> = voyage.our_officers().cloned().collect();
    for officer in &officers {
        voyage.deal_if_allowed(&Deal::Post(officer.clone(), None));
    }
    let mut ships: Vec<_> = (0..voyage.fleet.len()).collect();
    let worth = |ship: usize| fighting_worth(voyage, &voyage.fleet[ship].class);
    ships.sort_by(|&a, &b| worth(b).total_cmp(&worth(a)));
    officers.sort_by_key(|officer| match voyage.partner_of(officer) {
        Some(partner) => (false, officer.min(partner).clone()),
        None => (true, String::new()),
    });
    for officer in officers {
        let ship = ships.iter().copied().find(|&ship| voyage.check_berth(ship).is_ok());
        voyage.deal_if_allowed(&Deal::Post(officer, ship));
    }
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
            let mut traded = voyage.clone();
            if voyage.is_full() && fighting_worth(voyage, class) > least_worth + LEAST_UPGRADE {
                traded.deal_if_allowed(&Deal::Sell(weakest));
            }
            if traded.deal_if_allowed(&Deal::Buy(class.clone())) {
                *voyage = traded;
            }
        }
    }
}

/// Buys refits once there is no ship left to save for.
fn buy_refits(voyage: &mut Voyage) {
    let is_last_port = voyage.is_last_stage(voyage.stage());
    for refit in voyage.refits() {
        for ship in 0..voyage.fleet.len() {
            if is_last_port || (voyage.is_full() && voyage.purse > PURSE_FOR_REFITS) {
                voyage.deal_if_allowed(&Deal::Refit(ship, refit.clone()));
            }
        }
    }
}

/// A class is worth its cost, or nothing if it has no guns.
pub fn fighting_worth(voyage: &Voyage, class: &str) -> f32 {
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
