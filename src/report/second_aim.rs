//! A map's second aim in words, for the first team's player.

use super::words::wreck;
use crate::scenario::{Mishap, Scenario, SecondAim};
use crate::sim::{AimState, Snapshot};

/// What is to be done, as in "bring tern through".
pub fn task(scenario: &Scenario) -> Option<String> {
    let aim = scenario.second_aim?;
    let name = aim.subject().map_or("an enemy", |thing| scenario.name_of(thing));
    Some(match aim {
        SecondAim::Protect(thing) if thing.ship().is_some() => format!("bring {name} through"),
        SecondAim::Protect(_) => format!("keep {name} standing"),
        SecondAim::Capture(_) => format!("capture {name}"),
        SecondAim::Wreck(thing) => {
            match thing.ship().and_then(|id| scenario.map.ships[id.0].captain.as_ref()) {
                Some(captain) => format!("wreck or take {}'s ship", captain.name),
                None => format!("{} {name}", wreck(thing)),
            }
        }
        SecondAim::Cause(Mishap::Foul, _) => format!("make {name} foul a friend"),
        SecondAim::Cause(Mishap::FriendlyFire, _) => {
            format!("put {name} under her own side's fire")
        }
        SecondAim::Cause(Mishap::Aground, _) => format!("run {name} aground"),
    })
}

/// The aim as a briefing gives it, as in "Also: bring tern through".
pub fn words(scenario: &Scenario) -> Option<String> {
    Some(format!("Also: {}", task(scenario)?))
}

/// Adds the prize money that a second aim earns on a voyage to words about it.
pub fn with_bonus(words: String, bonus: u32) -> String {
    if bonus == 0 { words } else { format!("{words}, worth {bonus} in prize money") }
}

/// What a mission's third star asks for besides its par, as in "lose no ship".
pub fn for_third_star(scenario: &Scenario) -> String {
    task(scenario).unwrap_or("lose no ship".to_owned())
}

/// The briefing's words, and whether the aim is done or has failed.
pub fn standing(state: &Snapshot, scenario: &Scenario) -> Option<String> {
    let remark = match state.second_aim(scenario)? {
        AimState::Open => "",
        AimState::Met => " (done)",
        AimState::Failed => " (failed)",
    };
    Some(words(scenario)? + remark)
}
