//! The orders beyond helm and trigger, and whether a ship can carry one out.

use crate::geometry::Vec2;
use crate::rules::{Load, Sail};
use crate::scenario::{Scenario, ShipId, Thing};
use crate::text::{Checked, ensure, limits};

/// Each stands until it is replaced by another of its kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    /// Her guns wait for this ship or fort, or fire at any.
    Target(Option<Thing>),
    Load(Load),
    Sail(Sail),
    /// Lets go an anchor, or cuts its cable.
    Anchor(bool),
    /// She grapples this ship when she can, or lets go.
    Grapple(Option<ShipId>),
    /// One shell, as the first turn begins in which her mortar is loaded.
    Mortar(Vec2),
}

impl Choice {
    /// Its kind, as an orders file names it.
    pub fn key(self) -> &'static str {
        match self {
            Self::Target(_) => "target",
            Self::Load(_) => "load",
            Self::Sail(_) => "sail",
            Self::Anchor(_) => "anchor",
            Self::Grapple(_) => "grapple",
            Self::Mortar(_) => "mortar",
        }
    }

    /// The ship or fort that it is against.
    pub fn victim(self) -> Option<Thing> {
        match self {
            Self::Target(target) => target,
            Self::Grapple(target) => target.map(Thing::Ship),
            _ => None,
        }
    }

    /// Whether such a ship could ever carry it out.
    pub fn check(self, ship: ShipId, scenario: &Scenario) -> Checked {
        let (class, key) = (&scenario.ship(ship).class, self.key());
        let lacking = match self {
            Self::Target(Some(_)) | Self::Load(Load::Chain | Load::Grape) if !class.has_guns() => {
                "guns"
            }
            Self::Anchor(true) if class.anchors == 0 => "anchors",
            Self::Mortar(_) if class.mortar.is_none() => "mortar",
            Self::Mortar(point) => return limits::check_point(point),
            _ => "",
        };
        ensure!(
            lacking.is_empty(),
            "her class, \"{}\", has no {lacking}; leave out \"{key}\"",
            class.name
        );
        let Some(victim) = self.victim() else { return Ok(()) };
        ensure!(
            scenario.contains(victim) && scenario.is_armed(victim),
            "\"{key}\" must name a ship or a fort of this map"
        );
        ensure!(victim != ship.into(), "she cannot {key} herself; name an enemy");
        Ok(())
    }
}
