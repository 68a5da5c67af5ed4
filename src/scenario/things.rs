//! The things on a map, numbered in the order in which it lists them, and what refers to them.

use crate::geometry::Vec2;
use crate::rules::Battery;
use serde::{Deserialize, Serialize};

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub struct $name(pub usize);
    };
}

id!(
    /// A ship's place in the map's list.
    ShipId
);
id!(
    /// A body's place in the map's list.
    BodyId
);
id!(
    /// A joint's place in the map's list.
    JointId
);
id!(
    /// A team's place in the order of first mention.
    TeamId
);

/// Anything that something else can run into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Thing {
    Ship(ShipId),
    Body(BodyId),
    Land,
    Edge,
}

impl Thing {
    pub fn ship(self) -> Option<ShipId> {
        if let Self::Ship(id) = self { Some(id) } else { None }
    }

    pub fn is_shore(self) -> bool {
        matches!(self, Self::Land | Self::Edge)
    }
}

impl From<ShipId> for Thing {
    fn from(id: ShipId) -> Self {
        Self::Ship(id)
    }
}

impl From<BodyId> for Thing {
    fn from(id: BodyId) -> Self {
        Self::Body(id)
    }
}

/// A fort's guns bear all round.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fort {
    pub team: TeamId,
    pub battery: Battery,
    pub strength: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Zone {
    pub centre: Vec2,
    pub radius: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Goal {
    /// End this many turns as the only team in the zone.
    Hold {
        zone: Zone,
        turns: u32,
    },
    /// Enter the zone. It may be for one team alone, or for one ship.
    Reach {
        zone: Zone,
        team: Option<TeamId>,
        ship: Option<ShipId>,
    },
    /// Put a ship or a fort out of the enemy's fight. Taking her will do.
    Wreck {
        team: TeamId,
        quarry: Thing,
    },
    Capture {
        team: TeamId,
        quarry: ShipId,
    },
    /// Have a ship in the fight when this turn ends.
    Survive {
        team: TeamId,
        turns: u32,
    },
}

/// Something more for the first team to do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum SecondAim {
    Protect(Thing),
    Capture(ShipId),
    Wreck(Thing),
    /// Bring a mishap on this enemy, or on any.
    Cause(Mishap, Option<ShipId>),
}

/// A way in which a fleet harms itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mishap {
    Foul,
    FriendlyFire,
    Aground,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Joint {
    /// Each thing, and the joint's place in that thing's own frame.
    pub ends: [(Thing, Vec2); 2],
    /// The rope's length, in metres. A hinge has `None`.
    pub rope: Option<f32>,
}
