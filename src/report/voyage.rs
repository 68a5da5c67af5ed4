//! A voyage, in words.

use super::words::counted;
use crate::map::Tactic;
use crate::scenario::{Scenario, TeamId};
use crate::text::names::capitalised;
use crate::voyage::{BattleEnding, BattleOffer, Deal, Rank, Vessel, Voyage};
use std::collections::BTreeMap;

/// How far a voyage has got.
pub fn standing(voyage: &Voyage) -> String {
    let sea = &voyage.sea.name;
    match voyage.result() {
        Some(true) => format!("{sea}: won"),
        Some(false) => format!("{sea}: lost off {}", voyage.port()),
        None => format!("{sea}: battle {} of {}", voyage.stage() + 1, voyage.route.len()),
    }
}

/// How a voyage ended, and its totals.
pub fn summing_up(voyage: &Voyage) -> String {
    let won = || voyage.fought().filter(|(_, end)| end.ending == BattleEnding::Won);
    let flagship = &voyage.sea.flagship;
    let verdict = if voyage.result() == Some(true) {
        format!("{flagship} is beaten, and the sea is yours.")
    } else if voyage.fleet.is_empty() {
        format!("You have no ship left, and {flagship} still holds the sea.")
    } else if voyage.stage() < voyage.route.len() {
        format!("At this rank one defeat is the end, and {flagship} still holds the sea.")
    } else {
        format!("{flagship} still holds the sea.")
    };
    let victories = won().count();
    let battles = counted(voyage.stage(), "battle");
    let turns = counted(voyage.fought().map(|(_, end)| end.turns).sum(), "turn");
    let aims = voyage.fought().filter(|(_, end)| end.has_met_aim).map(|(offer, _)| offer.bonus);
    let money: u64 = won().map(|(offer, _)| offer.reward).chain(aims).map(u64::from).sum();
    format!("{verdict} You won {victories} of {battles}, in {turns}, and {money} in prize money.")
}

/// The named captains who were beaten, if any were.
pub fn captains_beaten(voyage: &Voyage) -> Option<String> {
    let captains = &voyage.captains_beaten;
    (!captains.is_empty()).then(|| format!("You beat {}.", captains.join(", ")))
}

/// The rank, the fleet and the rest of what a voyage set out with.
pub fn commission(voyage: &Voyage) -> String {
    let mut parts = Vec::new();
    // A voyage from before there were officers had no rank either.
    if !voyage.tables.officers.is_empty() {
        parts.extend(Rank::ladder().get(voyage.rank).map(|rank| rank.name.clone()));
    }
    parts.extend(voyage.first_fleet.clone());
    parts.push(format!("{}, {}, seed {}.", voyage.sea.name, voyage.difficulty, voyage.seed));
    parts.join(", ")
}

/// A sentence or two for each deed that was done, and for the rank that a win earns.
pub fn honours(voyage: &Voyage) -> Vec<String> {
    if voyage.is_computer_sailed {
        return vec!["A computer captain sailed this voyage, so it earns nothing.".to_owned()];
    }
    let mut honours: Vec<_> = voyage.deeds.iter().map(|deed| deed.news()).collect();
    if let Some(rank) = voyage.rank_earned() {
        honours.push(format!("The rank of {} is open to you.", Rank::ladder()[rank].name));
    }
    honours
}

pub fn days(count: u8) -> String {
    counted(count.into(), "day")
}

/// How far behind the fleet its pursuer is.
pub fn lead(lead: u8) -> String {
    if lead == 0 { "on your heels".to_owned() } else { format!("{} behind", days(lead)) }
}

pub fn pursuit(captain: &str, days_ahead: u8) -> String {
    let lead = lead(days_ahead);
    format!("{captain} pursues you, {lead}. When she catches up, she joins your next battle.")
}

/// What the way to a battle gives the pursuer.
pub fn passage(pursuer: &str, gained: u8) -> String {
    match gained {
        0 => format!("{pursuer} gains nothing on the way."),
        _ => format!("{pursuer} gains {} on the way.", days(gained)),
    }
}

pub fn habit(captain: &str, habit: Tactic) -> String {
    format!("{captain} {}.", habit.words())
}

pub fn pay(offer: &BattleOffer) -> String {
    match offer.bonus {
        0 => format!("{} for a win.", offer.reward),
        bonus => format!("{} for a win, and {bonus} for the second aim.", offer.reward),
    }
}

pub fn port(kind: &str, about: &str) -> String {
    format!("{}. {about}", capitalised(kind))
}

pub fn condition(ship: &Vessel) -> String {
    format!("hull {}%, rigging {}%, crew {}%", ship.hull, ship.rigging, ship.crew)
}

/// The offer of a new ship for an old one. The price is negative if the old one is worth more.
pub fn trade(old: &Vessel, price: i64) -> String {
    let verb = if price < 0 { "gain" } else { "pay" };
    format!("Trade {} in, and {verb} {}", old.name, price.abs())
}

pub fn terms_of_trade(old: &Vessel, fetches: i64) -> String {
    let mut terms = format!("Your fleet is full. {} fetches {fetches}.", old.name);
    if !old.officers.is_empty() {
        terms += " Her officers move to the new ship.";
    }
    if !old.refits.is_empty() {
        terms += " Her refits go with her.";
    }
    terms
}

/// What the fleet is about to sail without, although it could be had in this port.
pub fn oversights(voyage: &Voyage) -> Vec<String> {
    let mut oversights = Vec::new();
    if voyage.allows(&Deal::MendAll).is_ok() {
        oversights.push("Your ships are not repaired.".to_owned());
    }
    if let Some(officer) = voyage.officers.waiting.first()
        && voyage.berth_for(officer).is_some()
    {
        oversights.push(format!("The {officer} waits, and a berth is free."));
    }
    oversights
}

/// A team's ships by class, with any damage, and its forts. Those who arrive later come last.
pub fn fleet(scenario: &Scenario, team: TeamId) -> String {
    let mut arrivals = BTreeMap::<Option<u32>, Vec<String>>::new();
    for id in scenario.ship_ids().filter(|&id| scenario.ship(id).first_team == team) {
        let ship = scenario.ship(id);
        let mut name = ship.class.bare_name().to_owned();
        if let Some(captain) = &scenario.map.ships[id.0].captain {
            name = format!("{}'s {name}", captain.name);
        }
        let hull = 100.0 * (1.0 - ship.old_harm.hull);
        if hull < 95.0 {
            name = format!("{name} (hull {hull:.0}%)");
        }
        arrivals.entry(ship.arrives).or_default().push(name);
    }
    for body in &scenario.bodies {
        if body.fort.is_some_and(|fort| fort.team == team) {
            arrivals.entry(None).or_default().push(body.id.clone());
        }
    }
    let group = |(turn, names): (Option<u32>, Vec<String>)| match turn {
        Some(turn) => format!("In turn {turn}: {}", names.join(", ")),
        None => names.join(", "),
    };
    arrivals.into_iter().map(group).collect::<Vec<_>>().join(". ")
}
