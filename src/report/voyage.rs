//! A voyage, in words.

use super::words::counted;
use crate::scenario::{Scenario, TeamId};
use crate::voyage::{BattleEnding, Voyage};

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
    } else {
        format!("{flagship} still holds the sea.")
    };
    let victories = won().count();
    let battles = counted(voyage.stage(), "battle");
    let turns = counted(voyage.fought().map(|(_, end)| end.turns).sum(), "turn");
    let money: u64 = won().map(|(offer, _)| u64::from(offer.reward)).sum();
    format!("{verdict} You won {victories} of {battles}, in {turns}, and {money} in prize money.")
}

/// A team's ships by class, with any damage, and its forts.
pub fn fleet(scenario: &Scenario, team: TeamId) -> String {
    let mut names = Vec::new();
    for id in scenario.first_fleet(team) {
        let ship = scenario.ship(id);
        // The refits follow a comma in the class's name.
        let class = ship.class.name.split(',').next().unwrap_or_default();
        let hull = 100.0 * (1.0 - ship.old_harm.hull);
        names.push(if hull < 95.0 {
            format!("{class} (hull {hull:.0}%)")
        } else {
            class.to_owned()
        });
    }
    for body in &scenario.bodies {
        if body.fort.is_some_and(|fort| fort.team == team) {
            names.push(body.id.clone());
        }
    }
    names.join(", ")
}
