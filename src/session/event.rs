//! What a session tells its window.

use crate::planning::Control;
use crate::text::Diagnostic;
use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub enum SessionEvent {
    /// A control has been pressed, and the player must say where or at whom.
    AimNeeded(Control),
    /// The player has asked about the hint, and must be told its price before it is sought.
    HintOffered,
    /// A turn has joined the game, and is about to be shown.
    TurnBegan,
    /// These seconds of the turn on screen have just gone by.
    TurnAdvanced(Range<f32>),
    /// The turn has been shown to its end, and is now the view's last turn.
    TurnEnded,
    TurnUndone,
    /// The turn that has just ended has decided the battle.
    Decided {
        is_won: bool,
    },
    /// The battle is over, and nothing is left to watch before its result.
    ResultDue,
    /// A duellist has something to send or take by hand, or this has gone wrong.
    SignalsDue(Option<Diagnostic>),
    /// The other player of a duel has been reached over the network.
    Connected,
    /// The match has started afresh, on a map that has been saved since it was opened.
    MapReloaded,
}
