//! Each reason for which a code, an invitation or an order is refused. A refusal changes nothing.

use crate::text::Diagnostic;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DuelError {
    #[error("the code is damaged: part of it is missing or changed. Ask for it again")]
    Damaged,
    #[error("there are {0} codes in this text; give one at a time")]
    SeveralCodes(usize),
    #[error("the code is damaged or forged: it was not made with this match's invitation")]
    Forged,
    #[error("the code is from another match")]
    OtherMatch,
    #[error("that code is your own, and is for the other player")]
    Reflected,
    #[error("the code is repeated: it has been received already")]
    Repeated,
    #[error(
        "the code is out of order: it follows one that has not been exchanged, and this match is at turn {0}; take the earlier code first, or open the duel again if it has gone on elsewhere"
    )]
    OutOfOrder(usize),
    #[error("the code gives orders to the other side's ship \"{0}\"")]
    NotTheirShip(String),
    #[error("the code's orders cannot be followed: {0}")]
    BadOrders(String),
    #[error("the other player has changed orders that were fixed for turn {0}")]
    BrokenPromise(usize),
    #[error(
        "the two games differ after turn {0}, so the match cannot go on. Both records are intact. Check that you both have the same release, and try again"
    )]
    Diverged(usize),
    #[error("this is an invitation, not a turn's code")]
    IsInvitation,
    #[error("this is a turn's code, not an invitation")]
    NotInvitation,
    #[error(
        "the invitation is from another version of the game ({what} {theirs}, and this has {ours}); both players need the same, and then a new invitation"
    )]
    OtherVersion { what: &'static str, theirs: u32, ours: u32 },
    #[error(
        "this map differs from the one in the invitation; it must be an unchanged copy of the inviter's"
    )]
    OtherMap,
    #[error(
        "the rules differ from those in the invitation: compare game versions, and the map's .set file"
    )]
    OtherRules,
    #[error("the invitation is for {0}, so its file is needed too")]
    NeedsMap(String),
    #[error(
        "the seat is taken: someone else has joined with this invitation. If that was you, go on from the match that you saved; otherwise ask for a new invitation"
    )]
    SeatTaken,
    #[error("a duel needs a map with two fleets, and this has {0}")]
    NotTwoFleets(usize),
    #[error("a duel starts from a map, not from a record with turns played")]
    AlreadyBegun,
    #[error("this record is not a duel's; `duel new` starts one")]
    NotADuel,
    #[error("orders for turn {0} are already fixed, and cannot be changed")]
    AlreadyFixed(usize),
    #[error("the inviter sends first: receive the code for turn {0} before answering")]
    InviterFirst(usize),
    #[error("the match is over")]
    Over,
    #[error("the orders are too long to send: give fewer waypoints")]
    TooLong,
    #[error("the orders are too long to send as sound; send the code instead")]
    TooLongForSound,
}

impl From<DuelError> for Diagnostic {
    fn from(error: DuelError) -> Self {
        Self::new(error)
    }
}
