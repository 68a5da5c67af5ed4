//! What happened in a turn, for the screen to show and the report to list.

use super::condition::Side;
use super::tick::Tick;
use crate::geometry::{Heading, Vec2};
use crate::map::Pickup;
use crate::scenario::{BodyId, JointId, ShipId, TeamId, Thing};

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub tick: Tick,
    pub position: Vec2,
    pub what: EventKind,
}

/// Each `damage` is a share of the whole hull.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EventKind {
    /// Two things met with force, closing at `speed` m/s.
    Collision {
        between: [Thing; 2],
        speed: f32,
        damage: [f32; 2],
    },
    /// Two things began to overlap without force.
    Touch {
        between: [Thing; 2],
    },
    /// A rope or a hinge gave way.
    Parted {
        joint: JointId,
        between: [Thing; 2],
    },
    Fire {
        by: Thing,
        side: Side,
        guns: u8,
        bearing: Heading,
        /// The first of its shots, which are numbered in a row.
        first_shot: u32,
        /// Where it is laid, and on whom unless that was done by hand.
        point: Vec2,
        target: Option<Thing>,
    },
    Skip {
        shot: u32,
        by: Thing,
    },
    Sink {
        shot: u32,
        by: Thing,
    },
    /// A shot passed through something, by the collision rules.
    Graze {
        shot: u32,
        by: Thing,
        thing: Thing,
    },
    /// A shot was stopped by anything at all.
    Hit {
        shot: u32,
        by: Thing,
        target: Thing,
        wound: Wound,
        damage: f32,
    },
    KegDropped {
        ship: ShipId,
    },
    Explosion {
        body: BodyId,
    },
    Blast {
        body: BodyId,
        target: Thing,
        damage: f32,
    },
    Pickup {
        ship: ShipId,
        body: BodyId,
        pickup: Pickup,
    },
    Wrecked {
        thing: Thing,
        /// It is not known for a wreck that only an earlier simulation made.
        cause: Option<Cause>,
    },
    Struck {
        ship: ShipId,
    },
    ZoneHeld {
        team: TeamId,
    },
}

/// Where a shot struck a ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wound {
    SternRake,
    BowRake,
    /// Amidships.
    Guns,
    /// Fore or aft.
    Rigging,
    /// Above her side.
    Aloft,
    /// It was not a ship in the fight.
    Plain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Shot(Thing),
    Collision(Thing),
    Blast(BodyId),
}

impl EventKind {
    pub fn involves_a_ship(&self) -> bool {
        match self {
            Self::Collision { between, .. } | Self::Touch { between } => {
                matches!(between[0], Thing::Ship(_))
            }
            Self::Parted { between, .. } => {
                between.iter().any(|thing| matches!(thing, Thing::Ship(_)))
            }
            Self::Skip { .. } | Self::Sink { .. } | Self::Graze { .. } | Self::Explosion { .. } => {
                false
            }
            _ => true,
        }
    }

    /// The shot whose flight this ends.
    pub fn spent_shot(&self) -> Option<u32> {
        if let Self::Hit { shot, .. } | Self::Sink { shot, .. } = *self { Some(shot) } else { None }
    }

    /// Who lost what share of hull, and to what.
    pub fn harms(&self) -> impl Iterator<Item = (Thing, f32, Thing)> + use<> {
        let harms = match *self {
            Self::Collision { between: [a, b], damage, .. } => {
                [Some((a, damage[0], b)), Some((b, damage[1], a))]
            }
            Self::Hit { by, target, damage, .. } => [Some((target, damage, by)), None],
            Self::Blast { body, target, damage } => [Some((target, damage, body.into())), None],
            _ => [None, None],
        };
        harms.into_iter().flatten().filter(|&(_, damage, _)| damage > 0.0)
    }
}

impl Wound {
    pub fn is_rake(self) -> bool {
        matches!(self, Self::SternRake | Self::BowRake)
    }
}

impl Cause {
    /// The thing that did the harm.
    pub fn agent(self) -> Thing {
        match self {
            Self::Shot(thing) | Self::Collision(thing) => thing,
            Self::Blast(body) => body.into(),
        }
    }
}
