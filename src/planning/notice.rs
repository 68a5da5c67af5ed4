//! What the player is told while planning: why an order does nothing, what went wrong in the last
//! turn, or why playing on stopped.

use super::boarding::FailedBoarding;
use super::upset::Upset;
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
    Lacks(ShipId, Lack),
    /// A target was pointed at while an enemy was selected.
    NotOurs,
    BoardingWillFail(FailedBoarding),
    /// The selected ship's boarding will fail on a course that she was given in an earlier turn.
    BoarderOffCourse(FailedBoarding),
    BoardingFailed(FailedBoarding),
    /// The ship that must be captured will be wrecked.
    SpoilsThePrize(ShipId),
    /// This is so in the forecast, which only assumes the orders of some enemy.
    IfAsDrawn(Box<Notice>),
    Upset(Upset),
    SeekingHint,
    /// No hint was found, and so none was spent.
    NoBetterPlan,
    HintIsSpent,
    NoMark,
    SeekingRoute,
    /// The search has ended, with the route if there is one that arrives.
    Route(Option<Route>),
    Halted(Halt),
    Refused(Refusal),
}

/// Why something that the player has asked for is not done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    TurnIsPlaying,
    /// A duellist's orders are fixed, and the other player's are awaited.
    OrdersAreSent,
    BattleIsOver,
    NoShipLeft,
    OutOfTheFight(ShipId),
    /// She is an enemy whose orders are open.
    NotOursToOrder(ShipId),
    TurnStandsOnAVoyage,
    TurnStandsBetweenPeople,
    NoPlayingOnBetweenPeople,
    NoHintBetweenPeople,
    NoTurnYet,
    NothingToUndo,
    NothingToRedo,
    NoWaypoint(ShipId),
    NoOtherShip,
    NoOtherEnemy,
    FleetNeedsOurShip,
    GuessNeedsAnEnemy,
    NothingToGuess,
    NoGuesses,
    MapIsUnchanged,
    NotAReplay,
}

/// What a ship needs for an order, and does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lack {
    Guns,
    Enemy,
    EnemyToBoard,
    Anchor,
    Mortar,
    LoadedShell,
    Keg,
}

/// Why turns are no longer played without asking.
#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    Happened(Event),
    Foreseen(Event),
    /// The forecast has this event, but only assumes the orders of some enemy.
    Expected(Event),
    Arrived(ShipId),
    /// A ship that was still to come has entered the battle.
    Joined(ShipId),
    EnemyNear {
        ours: ShipId,
        theirs: Thing,
    },
    /// So many turns have gone by.
    LongQuiet(u8),
}
