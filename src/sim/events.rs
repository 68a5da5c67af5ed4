//! What happened in a turn, for the screen to show and the report to list.

use super::condition::Side;
use super::feat::Feat;
use super::tick::Tick;
use crate::geometry::{Heading, Vec2};
use crate::map::Pickup;
use crate::rules::Load;
use crate::scenario::{BodyId, JointId, ShipId, TeamId, Thing};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub tick: Tick,
    pub position: Vec2,
    pub what: EventKind,
}

/// Each `damage` is a share of the whole hull.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum EventKind {
    /// Two things met with force, closing at `speed` m/s.
    Collision {
        between: [Thing; 2],
        speed: f32,
        damage: [f32; 2],
    },
    /// Two friends collided, and each lost this share of her rigging. Neither can fire for a while.
    Fouled {
        between: [ShipId; 2],
        torn: [f32; 2],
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
        load: Load,
        guns: u8,
        bearing: Heading,
        /// The first of its shots, which are numbered in a row.
        first_shot: u32,
        /// Where the broadside is aimed, and at whom, unless it was aimed by hand.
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
        load: Load,
        /// The share of her rigging that chain cut, or of her crew that grape felled.
        toll: f32,
    },
    KegDropped {
        ship: ShipId,
    },
    Explosion {
        body: BodyId,
    },
    /// A mortar has fired.
    Lobbed {
        by: ShipId,
        point: Vec2,
    },
    /// A mortar's shell has fallen.
    Burst {
        by: ShipId,
    },
    /// Harm from a body that exploded, or from a ship's shell.
    Blast {
        source: Thing,
        target: Thing,
        damage: f32,
    },
    /// An effect of one ship's class has done something to a ship, a fort or a keg.
    Effect {
        by: ShipId,
        target: Thing,
        feat: Feat,
        damage: f32,
    },
    Pickup {
        ship: ShipId,
        body: BodyId,
        pickup: Pickup,
    },
    Anchor {
        ship: ShipId,
        line: Line,
    },
    Grapple {
        by: ShipId,
        target: ShipId,
        line: Line,
    },
    /// One round between two crews, and the share of each that it cost. The first threw the line.
    Boarding {
        between: [ShipId; 2],
        lost: [f32; 2],
    },
    Captured {
        ship: ShipId,
        by: ShipId,
        from: TeamId,
        team: TeamId,
    },
    Wrecked {
        thing: Thing,
        /// The cause is not known for a wreck that only an earlier simulation made.
        cause: Option<Cause>,
    },
    Struck {
        ship: ShipId,
    },
    ZoneHeld {
        team: TeamId,
    },
}

/// How a ship or a fort is lost to her side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Wrecked,
    Captured,
    Surrenders,
}

/// What has become of a cable or a grapnel's line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Line {
    Fast,
    /// The line was let go by an order, or because the fight is over.
    CastOff,
    Parted,
}

/// A share of a ship's crew, or of her rigging, that chain, grape, boarders or a fouling took.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Toll {
    pub of: Thing,
    pub by: Thing,
    pub share: f32,
    pub is_crew: bool,
}

/// Where a shot struck a ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Wound {
    SternRake,
    BowRake,
    /// The shot struck amidships.
    Guns,
    /// The shot struck fore or aft.
    Rigging,
    /// The shot struck above her side.
    Aloft,
    /// The shot struck something that is not a ship in the fight.
    Plain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    Shot(Thing),
    Collision(Thing),
    /// The blast was from this body, or from this ship's shell.
    Blast(Thing),
    /// This ship lit the fire.
    Fire(ShipId),
    /// The blast was from a wreck that this ship blew up.
    Magazine(ShipId),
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

    /// The ship or fort that this loses to her side, and how.
    pub fn loss(&self) -> Option<(Thing, End)> {
        match *self {
            Self::Wrecked { thing, .. } => Some((thing, End::Wrecked)),
            Self::Captured { ship, .. } => Some((ship.into(), End::Captured)),
            Self::Struck { ship } => Some((ship.into(), End::Surrenders)),
            _ => None,
        }
    }

    /// The shot whose flight this ends.
    pub fn spent_shot(&self) -> Option<u32> {
        if let Self::Hit { shot, .. } | Self::Sink { shot, .. } = *self { Some(shot) } else { None }
    }

    /// The ships and forts whose condition this event may have changed.
    pub(super) fn changes(&self) -> impl Iterator<Item = Thing> + use<> {
        let actors: [Option<Thing>; 2] = match *self {
            Self::Fire { by, .. } => [Some(by), None],
            Self::Effect { target, .. } => [Some(target), None],
            Self::Pickup { ship, .. }
            | Self::Anchor { ship, .. }
            | Self::Grapple { by: ship, .. }
            | Self::Captured { ship, .. } => [Some(ship.into()), None],
            Self::Boarding { between, .. } | Self::Fouled { between, .. } => {
                between.map(|ship| Some(ship.into()))
            }
            _ => [None; 2],
        };
        self.harms().map(|(thing, ..)| thing).chain(actors.into_iter().flatten())
    }

    /// The cause of the harm that [`Self::harms`] lays to this agent.
    pub fn cause(&self, agent: Thing) -> Cause {
        match *self {
            Self::Collision { .. } => Cause::Collision(agent),
            Self::Blast { .. } => Cause::Blast(agent),
            Self::Effect { by, feat: Feat::Burned, .. } => Cause::Fire(by),
            Self::Effect { by, .. } => Cause::Magazine(by),
            _ => Cause::Shot(agent),
        }
    }

    pub fn tolls(&self) -> impl Iterator<Item = Toll> + use<> {
        let tolls = match *self {
            Self::Hit { by, target, load, toll, .. } => {
                [Some(Toll { of: target, by, share: toll, is_crew: load == Load::Grape }), None]
            }
            Self::Boarding { between, lost } => [0, 1].map(|side| {
                let of = between[side].into();
                let by = between[1 - side].into();
                Some(Toll { of, by, share: lost[side], is_crew: true })
            }),
            Self::Fouled { between, torn } => [0, 1].map(|side| {
                let of = between[side].into();
                let by = between[1 - side].into();
                Some(Toll { of, by, share: torn[side], is_crew: false })
            }),
            _ => [None; 2],
        };
        tolls.into_iter().flatten().filter(|toll| toll.share > 0.0)
    }

    /// Gives each victim, the share of hull that it lost, and the thing that did the harm.
    pub fn harms(&self) -> impl Iterator<Item = (Thing, f32, Thing)> + use<> {
        let harms = match *self {
            Self::Collision { between: [a, b], damage, .. } => {
                [Some((a, damage[0], b)), Some((b, damage[1], a))]
            }
            Self::Hit { by, target, damage, .. } => [Some((target, damage, by)), None],
            Self::Blast { source, target, damage } => [Some((target, damage, source)), None],
            Self::Effect { by, target, damage, .. } => [Some((target, damage, by.into())), None],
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
            Self::Shot(thing) | Self::Collision(thing) | Self::Blast(thing) => thing,
            Self::Fire(ship) | Self::Magazine(ship) => ship.into(),
        }
    }
}
