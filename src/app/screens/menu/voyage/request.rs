//! What the player can ask for between battles. Each page gives one of these, and changes nothing itself.

use crate::voyage::Deal;

pub enum Request {
    Take(Posting),
    Try(Posting),
    /// The open event gets the answer at this index.
    Answer(usize),
    /// Either all of these deals are made, or none.
    Deals(Vec<Deal>),
    ShowRoute,
    ShowPort,
    Fight(usize),
}

/// An officer, and the ship that she would serve in. With no ship, she would wait for a berth.
#[derive(Clone, Default)]
pub struct Posting {
    pub officer: String,
    pub ship: Option<usize>,
}

impl From<Deal> for Request {
    fn from(deal: Deal) -> Self {
        Self::Deals(vec![deal])
    }
}
