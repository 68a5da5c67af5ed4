//! Who the player fights in a skirmish.

use super::odds::Odds;
use crate::ai::Level;
use serde::{Deserialize, Serialize};

/// Who commands every fleet but the first. A link stores each of these, and each of the odds and
/// levels, by its order.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Opposition {
    Open(Odds),
    Sealed(Level),
    /// Friends take turns at this screen.
    HotSeat,
}
