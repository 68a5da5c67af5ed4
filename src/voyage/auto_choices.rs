//! Which officer, answer and battle a computer captain chooses. She weighs each in prize money.

use super::auto_port::fighting_worth;
use super::events::{Answer, Handicap, Part, Term};
use super::state::Voyage;

/// These are what a day's lead, an officer and a refit are worth.
const DAY: f32 = 20.0;
const OFFICER: f32 = 70.0;
const REFIT: f32 = 50.0;
/// These are for one per cent of a fleet's hulls or strength, and of its rigging or crews.
const STRENGTH: f32 = 3.5;
const RIGGING_OR_CREW: f32 = 1.2;
/// A battle is safe if the enemy is worth no more than so many times the fleet.
const SAFE_ODDS: f32 = 1.2;
/// This counts against a battle whose odds are 1 more than is safe, and in proportion for any other.
const RISK: f32 = 400.0;
/// A port with ships for sale is worth so much to a fleet that can pay for one.
const SHIPYARD: f32 = 50.0;

/// Takes an officer who completes a named pair, or else the first.
pub fn choose_officer(voyage: &mut Voyage) {
    let has_no_partner = |officer: &&String| voyage.partner_of(officer).is_none();
    if let Some(officer) = voyage.officers.offered.iter().min_by_key(has_no_partner).cloned() {
        // An offer cannot be refused by a voyage that is waiting for it.
        let _ = voyage.choose_officer(&officer, voyage.berth_for(&officer));
    }
}

pub fn answer_event(voyage: &mut Voyage) {
    let Some((_, event)) = voyage.open_event() else { return };
    let worth = |answer: &Answer| -> f32 {
        answer.terms.iter().map(|term| worth_of_term(voyage, term)).sum()
    };
    let allowed =
        event.answers.iter().enumerate().filter(|(_, it)| voyage.allows_answer(it).is_ok());
    if let Some((best, _)) = allowed.max_by(|a, b| worth(a.1).total_cmp(&worth(b.1))) {
        // The answer has been checked.
        let _ = voyage.answer(best);
    }
}

fn worth_of_term(voyage: &Voyage, term: &Term) -> f32 {
    let prices = voyage.sea.terms.prices;
    let berths = voyage.fleet.len() * voyage.tables.numbers.berths;
    let officers = voyage.our_officers().count();
    let per_cent = |part| if part == Part::Hull { STRENGTH } else { RIGGING_OR_CREW };
    match *term {
        Term::Money(money) => money.into(),
        Term::Days(days) => DAY * f32::from(days),
        Term::Ship(ref class) => {
            let price = if voyage.is_full() { prices.sale } else { prices.ship };
            fighting_worth(voyage, class) * price
        }
        Term::Officer if officers < berths => OFFICER,
        Term::LoseOfficer if officers <= berths => -OFFICER,
        Term::Officer | Term::LoseOfficer => 0.0,
        Term::Refit => REFIT,
        Term::Next(Handicap::Enemy(percent)) => -STRENGTH * f32::from(percent),
        Term::Next(Handicap::Ours(part, percent)) => -per_cent(part) * f32::from(percent),
        Term::Next(Handicap::Theirs(part, percent)) => per_cent(part) * f32::from(percent),
        Term::Next(Handicap::Flagship(percent)) => STRENGTH * f32::from(percent),
    }
}

/// Weighs each battle's prize money against its odds, the days that it costs, and its port.
pub fn choose_battle(voyage: &Voyage) -> Option<usize> {
    let stage = voyage.stage();
    let offers = voyage.route.get(stage)?;
    let mut our_worth = 0.0;
    for ship in &voyage.fleet {
        our_worth += fighting_worth(voyage, &ship.class) * f32::from(ship.hull) / 100.0;
    }
    let worth = |choice: usize| {
        let offer = &offers[choice];
        let opposition = voyage.opposition(stage, choice);
        let latecomers = opposition.latecomers.iter().flat_map(|(group, _)| &group.class);
        let enemy = opposition.strength
            + latecomers.map(|class| fighting_worth(voyage, class)).sum::<f32>();
        let risk = (enemy / our_worth.max(1.0) - SAFE_ODDS).max(0.0);
        let can_buy = voyage.port_of(offer).ships > 1 && voyage.purse >= offer.reward / 2;
        offer.reward as f32 - RISK * risk - DAY * f32::from(voyage.days_to(stage, choice))
            + if can_buy { SHIPYARD } else { 0.0 }
    };
    voyage.choices().into_iter().max_by(|&a, &b| worth(a).total_cmp(&worth(b)))
}
