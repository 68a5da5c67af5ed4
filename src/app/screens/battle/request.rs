//! What a button on the battle screen can ask for.

use crate::app::keys::Action;
use crate::app::screen::Destination;
use crate::game::Seating;
use crate::scenario::ShipId;
use crate::session::Account;
use std::sync::Arc;

pub enum Request {
    Do(Action),
    Select(ShipId),
    /// Takes away the sheet that is up.
    Close,
    Briefing,
    Settings,
    Signals,
    Rematch,
    /// Begins again in these seats, before the first turn.
    Reseat(Seating),
    /// Plays the best moment of this account again.
    Encore(Arc<Account>),
    /// Takes the hint, whose price has been named.
    SeekHint,
    AskToRetreat,
    AskToResign,
    Resign,
    /// Goes on from the briefing that a duel opens with.
    BeginDuel,
    /// Goes back to the list or the page that the battle is chosen from.
    Leave,
    Go(Destination),
}
