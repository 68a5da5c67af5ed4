//! Words for a plan that goes wrong: a boarding that fails, or an enemy who leaves her forecast.

use super::words::per_cent;
use crate::planning::{BoardingFault, FailedBoarding, Manoeuvre, Upset, UpsetKind};
use crate::scenario::Scenario;

/// Says why a boarding fails in the forecast.
pub fn boarding_will_fail(failed: FailedBoarding, scenario: &Scenario) -> String {
    let [boarder, prey] = [failed.boarder, failed.prey].map(|id| &scenario.ship(id).id);
    let throw = scenario.throw(failed.boarder);
    match failed.fault {
        BoardingFault::TooFar { metres, is_closing: true } => {
            let metres = metres.ceil();
            format!("{boarder} will still be {metres:.0} m from {prey}, too far to grapple.")
        }
        BoardingFault::TooFar { .. } => {
            format!("{boarder} will not come within {throw:.0} m of {prey}.")
        }
        BoardingFault::LineParts => {
            format!("{boarder} will pass {prey} too fast, and the line will part.")
        }
        BoardingFault::LandBetween => {
            format!("{boarder} cannot grapple {prey} across the land between them.")
        }
        BoardingFault::GrapnelNotReady => {
            format!("{boarder} will pass {prey} before another grapnel is ready.")
        }
        BoardingFault::Outfought => {
            format!(
                "{boarder} is set to lose the fight with {prey}. Defenders fight better, so she needs more men."
            )
        }
        BoardingFault::PreyWrecked => format!("{prey} will be wrecked before {boarder} takes her."),
        BoardingFault::BoarderWrecked => {
            format!("{boarder} will be wrecked before she takes {prey}.")
        }
    }
}

/// Says why a boarding failed in the last turn.
pub fn boarding_failed(failed: FailedBoarding, scenario: &Scenario) -> String {
    let [boarder, prey] = [failed.boarder, failed.prey].map(|id| &scenario.ship(id).id);
    let why = match failed.fault {
        BoardingFault::TooFar { .. } => {
            format!("she never came within {:.0} m", scenario.throw(failed.boarder))
        }
        BoardingFault::LineParts => "they passed too fast, and the line parted".to_owned(),
        BoardingFault::LandBetween => "land lay between them".to_owned(),
        BoardingFault::GrapnelNotReady => "her next grapnel was not ready".to_owned(),
        BoardingFault::Outfought => "her crew lost the fight".to_owned(),
        BoardingFault::PreyWrecked => format!("{prey} was wrecked first"),
        BoardingFault::BoarderWrecked => "she was wrecked first".to_owned(),
    };
    format!("{boarder} did not take {prey}: {why}.")
}

pub fn upset(upset: Upset, scenario: &Scenario) -> String {
    let [ours, enemy] = [upset.ours, upset.enemy].map(|id| &scenario.ship(id).id);
    let did = match upset.manoeuvre {
        Some(Manoeuvre::Anchored) => "anchored",
        Some(Manoeuvre::TurnedAway) => "turned away",
        Some(Manoeuvre::TurnedIn) => "turned in",
        Some(Manoeuvre::HeldOn) => "held her course",
        Some(Manoeuvre::Slowed) => "slowed",
        Some(Manoeuvre::SpedUp) => "put on speed",
        None => {
            return format!("Against the forecast, {}.", unexplained(upset.kind, ours, enemy));
        }
    };
    match upset.kind {
        UpsetKind::NotFired => format!("{enemy} {did}, so {ours}'s broadside was never fired."),
        UpsetKind::Missed => format!("{enemy} {did}, so {ours}'s broadside missed."),
        UpsetKind::Glanced(share) => {
            format!("{enemy} {did}, so {ours}'s broadside did only {}.", per_cent(share))
        }
        UpsetKind::Hit(share) => format!("{enemy} {did}, and hit {ours} for {}.", per_cent(share)),
        UpsetKind::Collided => format!("{enemy} {did}, and ran into {ours}."),
        UpsetKind::Grappled => format!("{enemy} {did}, and grappled {ours}."),
    }
}

/// Tells of an upset for which the enemy's sailing does not account.
fn unexplained(kind: UpsetKind, ours: &str, enemy: &str) -> String {
    match kind {
        UpsetKind::NotFired => format!("{ours} never fired on {enemy}"),
        UpsetKind::Missed => format!("{ours}'s broadside missed {enemy}"),
        UpsetKind::Glanced(share) => format!("{ours} hit {enemy} for only {}", per_cent(share)),
        UpsetKind::Hit(share) => format!("{enemy} hit {ours} for {}", per_cent(share)),
        UpsetKind::Collided => format!("{enemy} ran into {ours}"),
        UpsetKind::Grappled => format!("{enemy} grappled {ours}"),
    }
}
