//! A voyage, in words.

use crate::game::voyage::Voyage;
use crate::scenario::{Scenario, TeamId};

/// Where it stands.
pub fn standing(voyage: &Voyage) -> String {
    let sea = &voyage.sea.name;
    match voyage.result() {
        Some(true) => format!("{sea}: won"),
        Some(false) => format!("{sea}: lost off {}", voyage.port()),
        None => format!("{sea}: battle {} of {}", voyage.stage() + 1, voyage.route.len()),
    }
}

/// A team's ships by class, with any damage, and its forts.
pub fn fleet(scenario: &Scenario, team: TeamId) -> String {
    let ships = scenario.first_fleet(team).map(|id| scenario.ship(id)).map(|ship| {
        let (class, hull) = (
            ship.class.name.split(',').next().unwrap_or_default(),
            100.0 * (1.0 - ship.old_harm.hull),
        );
        if hull < 95.0 { format!("{class} ({hull:.0}%)") } else { class.to_owned() }
    });
    let forts =
        scenario.bodies.iter().filter(|body| body.fort.is_some_and(|fort| fort.team == team));
    ships.chain(forts.map(|fort| fort.id.clone())).collect::<Vec<_>>().join(", ")
}
