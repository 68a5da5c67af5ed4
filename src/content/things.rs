//! Numbers for the things on a map, in the order in which the map lists them.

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
