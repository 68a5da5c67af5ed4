//! A voyage, in words.

use super::words::counted;
use crate::scenario::{Scenario, TeamId};
use crate::voyage::{Ending, Voyage};

/// Where it stands.
pub fn standing(voyage: &Voyage) -> String {
    let sea = &voyage.sea.name;
    match voyage.result() {
        Some(true) => format!("{sea}: won"),
        Some(false) => format!("{sea}: lost off {}", voyage.port()),
        None => format!("{sea}: battle {} of {}", voyage.stage() + 1, voyage.route.len()),
    }
}

/// How it ended, and its totals.
pub fn summing_up(voyage: &Voyage) -> String {
    let won = || voyage.fought().filter(|(_, end)| end.ending == Ending::Won);
    let flagship = &voyage.sea.flagship;
    format!(
        "{} You won {} of {}, in {}, and {} in prize money.",
        match voyage.result() {
            Some(true) => format!("{flagship} is beaten, and the sea is yours."),
            _ => format!("{flagship} still holds the sea."),
        },
        won().count(),
        counted(voyage.stage(), "battle"),
        counted(voyage.fought().map(|(_, end)| end.turns).sum(), "turn"),
        won().map(|(offer, _)| u64::from(offer.reward)).sum::<u64>(),
    )
}

/// A team's ships by class, with any damage, and its forts.
pub fn fleet(scenario: &Scenario, team: TeamId) -> String {
    let ships = scenario.first_fleet(team).map(|id| scenario.ship(id)).map(|ship| {
        let (class, hull) = (
            ship.class.name.split(',').next().unwrap_or_default(),
            100.0 * (1.0 - ship.old_harm.hull),
        );
        if hull < 95.0 { format!("{class} (hull {hull:.0}%)") } else { class.to_owned() }
    });
    let forts =
        scenario.bodies.iter().filter(|body| body.fort.is_some_and(|fort| fort.team == team));
    ships.chain(forts.map(|fort| fort.id.clone())).collect::<Vec<_>>().join(", ")
}
