//! An order to a ship. Players, captains, files and the library all give this one type.

use super::course::{Course, on_grid};
use crate::geometry::Vec2;
use crate::rules::{Load, Sail};
use crate::scenario::{Scenario, ShipId, Thing};
use crate::text::{Check, Checked, ValidationError, ensure, limits};
use serde::{Deserialize, Serialize};

/// An order stands until it is replaced by another of its kind, unless its comment says otherwise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    Course(Course),
    Fire(Fire),
    /// She drops one keg astern as this turn begins.
    Keg,
    /// She lets go an anchor, or cuts its cable.
    Anchor(bool),
    /// She grapples this ship when she can, or lets go.
    Grapple(Option<ShipId>),
    Load(Load),
    /// She lobs one shell, as the first turn begins in which her mortar is loaded.
    Mortar(Vec2),
    Sail(Sail),
    /// Her guns wait for this ship or fort, or fire at any.
    Target(Option<Thing>),
}

/// A ship's orders are sent in a duel in the sequence of their kinds, and carried out so but for the
/// keg. A new kind therefore goes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum OrderKind {
    Course,
    Fire,
    Keg,
    Anchor,
    Grapple,
    Load,
    Mortar,
    Sail,
    Target,
}

/// What a ship's guns are to do. It stands until it is replaced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fire {
    /// She fires at the best target that bears.
    #[default]
    Auto,
    Hold,
    /// She fires one broadside, as soon as a loaded side bears on the point.
    At(Vec2),
    /// That one broadside has been fired.
    Spent,
}

impl Order {
    pub fn kind(&self) -> OrderKind {
        match self {
            Self::Course(_) => OrderKind::Course,
            Self::Fire(_) => OrderKind::Fire,
            Self::Keg => OrderKind::Keg,
            Self::Anchor(_) => OrderKind::Anchor,
            Self::Grapple(_) => OrderKind::Grapple,
            Self::Load(_) => OrderKind::Load,
            Self::Mortar(_) => OrderKind::Mortar,
            Self::Sail(_) => OrderKind::Sail,
            Self::Target(_) => OrderKind::Target,
        }
    }

    /// The key under which an orders file has this order.
    pub fn key(&self) -> &'static str {
        match self {
            Self::Course(Course::SailTo { .. }) => "sail_to",
            Self::Course(Course::Steer(_)) => "steer",
            Self::Course(Course::Hold) => "hold_course",
            Self::Fire(_) => "fire",
            Self::Keg => "drop_keg",
            Self::Anchor(_) => "anchor",
            Self::Grapple(_) => "grapple",
            Self::Load(_) => "load",
            Self::Mortar(_) => "mortar",
            Self::Sail(_) => "sail",
            Self::Target(_) => "target",
        }
    }

    /// The ship or fort that the order is against.
    pub fn victim(&self) -> Option<Thing> {
        match *self {
            Self::Target(target) => target,
            Self::Grapple(target) => target.map(Thing::Ship),
            _ => None,
        }
    }

    /// Checks the order's points against the limits, which needs no map.
    pub fn check_points(&self) -> Checked {
        match self {
            Self::Course(course) => course.check(),
            Self::Fire(Fire::At(point)) | Self::Mortar(point) => {
                limits::check_point(*point).under(self.key())
            }
            _ => Ok(()),
        }
    }

    /// Checks that such a ship could ever carry the order out.
    pub fn check(&self, ship: ShipId, scenario: &Scenario) -> Checked {
        let class = &scenario.ship(ship).class;
        let key = self.key();
        let lacking = match self {
            Self::Target(Some(_)) | Self::Load(Load::Chain | Load::Grape) if !class.has_guns() => {
                Some("guns")
            }
            Self::Anchor(true) if class.anchors == 0 => Some("anchors"),
            Self::Mortar(_) if class.mortar.is_none() => Some("mortar"),
            _ => None,
        };
        if let Some(lacking) = lacking {
            let cause =
                format!("her class, \"{}\", has no {lacking}; leave out \"{key}\"", class.name);
            return Err(ValidationError::new(cause));
        }
        if let Some(victim) = self.victim() {
            ensure!(
                scenario.contains(victim) && scenario.is_armed(victim),
                "\"{key}\" must name a ship or a fort of this map"
            );
            ensure!(victim != ship.into(), "she cannot {key} herself; name an enemy");
        }
        Ok(())
    }

    pub(super) fn rounded(self) -> Self {
        match self {
            Self::Course(course) => Self::Course(course.rounded()),
            Self::Fire(Fire::At(point)) => Self::Fire(Fire::At(on_grid(point))),
            Self::Mortar(point) => Self::Mortar(on_grid(point)),
            unchanged => unchanged,
        }
    }
}
