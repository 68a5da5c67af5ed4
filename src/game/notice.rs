//! What the player is told while planning: why an order does nothing, or why playing on stopped.

use crate::predict::Route;
use crate::scenario::{ShipId, Thing};
use crate::sim::Event;

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// She has a broadside laid by hand, and will not get to fire it.
    NoGunBears(ShipId),
    OutOfRange(ShipId),
    /// She is to hold her course and speed, and has no speed.
    NoWay(ShipId),
    NoKegs(ShipId),
    NoBestHeading,
    NoMark,
    SeekingRoute,
    /// `None` if no route arrives.
    Route(Option<Route>),
    Halted(Halt),
}

/// Why turns are no longer played without asking.
#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    Happened(Event),
    Foreseen(Event),
    Arrived(ShipId),
    EnemyNear {
        ours: ShipId,
        theirs: Thing,
    },
    /// So many turns have gone by.
    LongQuiet(u8),
}
