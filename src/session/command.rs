//! All that a player can ask of a session. The session decides whether a command fits the moment.

use crate::game::Carrier;
use crate::geometry::{Heading, Vec2};
use crate::planning::{Control, Direction, Refusal};
use crate::scenario::{ShipId, Thing};
use crate::sim::{Course, Order};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Select(ShipId),
    SelectNextOfOurs(Direction),
    SelectNextEnemy(Direction),
    /// Selects the next of our ships that has no new course, unless an enemy is selected.
    SelectNextWithoutCourse,
    /// Adds one of our ships to those that take the same orders, or takes her out.
    ToggleCompany(ShipId),
    ToggleRing,
    Plan(PlanEdit),
    /// Makes the changes of a drag one step to undo.
    EndDrag,
    /// Tells the player why something that only concerns the window is not done.
    Explain(Refusal),
    /// The player has gone on to something else, so the last refusal is old news.
    ForgetRefusal,
    Play,
    PlayOn,
    StopPlayingOn,
    UndoTurn,
    /// Asks what the hint costs, or hides or shows one that has been given. It spends nothing.
    AskAboutHint,
    /// Looks for a hint, and spends it if one is found.
    SeekHint,
    /// The next player in hot seat is ready.
    TakeOver,
    /// The player is running the ghosts forward, which a lesson may be waiting for.
    LookAhead,
    SkipLessonStep,
    /// Starts afresh on the map, if it has been saved since it was opened.
    ReloadMap,
    Resign,
    /// Chooses how a duel's messages travel.
    Carry(Carrier),
    /// The inviter listens at this address, and the guest dials it.
    Connect(String),
    HangUp,
}

impl Command {
    /// Whether the player has asked for another ship. Auto next selects one without her asking.
    pub(super) fn chooses_a_ship(&self) -> bool {
        matches!(self, Self::Select(_) | Self::SelectNextOfOurs(_) | Self::SelectNextEnemy(_))
    }
}

/// A change to the plan of the commanded ships. For an enemy whose orders are sealed, an order is a guess.
#[derive(Clone, Debug, PartialEq)]
pub enum PlanEdit {
    /// An order to board comes with a course that brings her alongside.
    Give(Order),
    Press(Control),
    /// Makes this her target if it is an enemy, or stops that.
    ToggleTarget(Thing),
    /// Steers so many degrees to starboard of where she is bound.
    Nudge(f32),
    /// Sails by these waypoints to the last, which is her mark. It is part of a drag.
    DragStops(Vec<Vec2>),
    /// Steers this heading, as part of a drag.
    DragHeading(Heading),
    /// Steers a heading of the helm ring, as part of a drag.
    DragRing(Heading),
    RemoveStop(usize),
    RemoveLastStop,
    FindRoute,
    GuessLikelyCourse,
    Undo,
    Redo,
    ClearGuesses,
    ToggleFleet,
}

/// What the player is pointing at, which is previewed and not given.
#[derive(Default)]
pub struct Pointed {
    pub course: Option<Course>,
    pub order: Option<Order>,
}
