//! Compiling a map's second aim.

use super::compiled::Scenario;
use super::things::{Mishap, SecondAim, TeamId, Thing};
use crate::map::{AimKind, SecondAimEntry};
use crate::text::defect::Defect;
use crate::text::{Check, Checked, require};

impl SecondAim {
    /// The team whose aim it is.
    pub const TEAM: TeamId = TeamId(0);

    pub fn new(entry: &SecondAimEntry, scenario: &Scenario) -> Checked<Self> {
        let name = || entry.ship.as_deref().ok_or(Defect::AimHasNoShip);
        let mishap = |mishap| -> Checked<Self> {
            let victim = entry.ship.as_deref().map(|name| scenario.find_ship(name)).transpose();
            Ok(Self::Cause(mishap, victim.under("ship")?))
        };
        let aim = match entry.kind {
            AimKind::Protect => Self::Protect(scenario.find_armed(name()?).under("ship")?),
            AimKind::Capture => Self::Capture(scenario.find_ship(name()?).under("ship")?),
            AimKind::Wreck => Self::Wreck(scenario.find_armed(name()?).under("ship")?),
            AimKind::Foul => mishap(Mishap::Foul)?,
            AimKind::FriendlyFire => mishap(Mishap::FriendlyFire)?,
            AimKind::Aground => mishap(Mishap::Aground)?,
        };
        if let Some(thing) = aim.subject() {
            let is_ours = scenario.first_team(thing) == Some(Self::TEAM);
            let defect = Defect::AimOnWrongSide { id: scenario.name_of(thing).to_owned(), is_ours };
            require(is_ours == (entry.kind == AimKind::Protect), defect).under("ship")?;
        }
        Ok(aim)
    }

    /// The ship or fort that it is about, if it names one.
    pub fn subject(self) -> Option<Thing> {
        match self {
            Self::Protect(thing) | Self::Wreck(thing) => Some(thing),
            Self::Capture(ship) => Some(ship.into()),
            Self::Cause(_, victim) => victim.map(Thing::Ship),
        }
    }
}
