//! What a problem is about and what is wrong with it, as data.
//!
//! Nothing here is in words. `file_wording` words a problem for someone who has the file, and the
//! editor words it for someone who has only its controls.

use crate::geometry::Vec2;
use serde::{Deserialize, Serialize};

/// All that is known of a problem, apart from its place in a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProblemCause {
    /// The outermost subject is first: an island, say, and then one of its holes.
    pub subjects: Vec<ProblemSubject>,
    pub defect: Defect,
}

/// What a problem is about. An index counts from 0 in the list that the subject is in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ProblemSubject {
    /// A subject outside a map, which has only one wording.
    Worded(String),
    Rules,
    Class(String),
    Material(String),
    Wind,
    WindShift {
        turn: u32,
    },
    Island(usize),
    Hole(usize),
    Ship(String),
    Body(String),
    /// One of a body's several shapes.
    Shape(usize),
    Joint {
        between: [String; 2],
    },
    Goal,
    SecondAim,
    MissionStep(usize),
}

/// What is wrong, with the figures that show it. Lengths are in metres.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Defect {
    /// A defect that has only one wording, as those of orders, seas and records have.
    Worded(String),

    // Any value may have these.
    OutOfRange {
        field: Field,
        value: f32,
        min: f32,
        max: f32,
    },
    /// `what` is the plural noun of the things that were counted.
    TooMany {
        count: usize,
        limit: usize,
        what: String,
    },
    UnknownName {
        kind: NameKind,
        name: String,
        hint: NameHint,
    },
    PointTooFar(Vec2),
    TooFast(Vec2),

    // The map as a whole may have these.
    MapTooLarge(Vec2),
    MapTooSmall(Vec2),
    NoShips,
    OutlinesTooTangled,
    /// The work passes its limit at the body with this id.
    TooManyHoles {
        body: String,
    },
    StaticShapesHeaped,
    /// `pairs` is only a lower bound if the count was cut short.
    ShapesHeaped {
        pairs: usize,
        limit: usize,
        is_count_cut_short: bool,
    },

    // A class may have these.
    ClassKeyMissing(String),
    BadPolar,
    ClassInheritsTooDeeply,

    // A shift of wind may have these.
    SecondShiftInTurn(u32),
    ShiftChangesNothing,

    // An outline or a shape may have these.
    TooFewCorners,
    OutlineCrossesItself(Vec2),
    OutlineEnclosesNothing,
    PolygonTooThin,
    NotCircleOrPolygon,

    // A ship or a body may have these.
    EmptyId,
    ReservedId(String),
    DuplicateId(String),
    EmptyTeam,
    ReservedTeam(String),
    NoShapes,
    RouteNeedsKinematicBody,
    EmptyRoute,
    Misplaced {
        at: Vec2,
        how: Misplacement,
    },
    CutOffFromEnemies,
    CutOffFromGoal,
    FortFarInland,
    AnchoredAndMoving,
    OrdersNeverGiven,
    OrdersBeforeArrival {
        arrives: u32,
    },

    // A joint may have these.
    JoinedToItself,
    JoinedToLateShip,
    LandEndHasNoPlace,
    HingeWithRopeKeys,
    RopeTooShort {
        length: f32,
        gap: f32,
    },

    Goal(GoalDefect),

    // A second aim may have these.
    AimHasNoShip,
    AimOnWrongSide {
        id: String,
        is_ours: bool,
    },
}

/// Why a ship or a body cannot start where it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Misplacement {
    ShipOffMap { map_size: Vec2 },
    ShipOverEdge { length: f32 },
    ShipOnLand,
    ShipOnShip { other: String },
    BodyOffMap,
    BodyOnLand,
}

/// What is wrong with a map's goal. A hunt is a goal to wreck or to capture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum GoalDefect {
    NoCentre,
    NoRadius,
    NoTeam,
    NoTurns,
    NoTarget,
    HoldHasOwner,
    HoldForNoTurns,
    ReachHasTurns,
    HuntHasTurns,
    SurvivalHasShip,
    NeedlessZone,
    TeamHasNoShips(String),
    SurvivalPastTurnLimit { limit: u32 },
    TargetOnSameTeam(String),
}

/// A number that has a range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Field {
    TurnLimit,
    WindSpeed,
    ShiftTurn,
    Hull,
    Rigging,
    Crew,
    Spin,
    Drag,
    Height,
    CircleRadius,
    BlastDamage,
    BlastRadius,
    RouteSpeed,
    RopeLength,
    ZoneRadius,
    Arrival,
    /// A number that only a file can set, by its key.
    Key(String),
}

/// What a name was meant to refer to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum NameKind {
    Class,
    Material,
    CollisionGroup,
    Team,
    /// A ship, a body or a shore.
    Id,
    Ship,
    ShipOrFort,
    /// Something that no entry of a map names, by its noun.
    Other(String),
}

/// The help that can be given with an unknown name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum NameHint {
    Closest(String),
    Choices(Vec<String>),
    Nothing,
}

impl Field {
    /// The key that the number is under in a file.
    pub fn key(&self) -> &str {
        match self {
            Self::TurnLimit => "turn_limit",
            Self::WindSpeed | Self::RouteSpeed => "speed",
            Self::ShiftTurn => "turn",
            Self::Hull => "hull",
            Self::Rigging => "rigging",
            Self::Crew => "crew",
            Self::Spin => "spin_deg",
            Self::Drag => "drag",
            Self::Height => "height",
            Self::CircleRadius | Self::BlastRadius | Self::ZoneRadius => "radius",
            Self::BlastDamage => "damage",
            Self::RopeLength => "length",
            Self::Arrival => "arrives",
            Self::Key(key) => key,
        }
    }
}
