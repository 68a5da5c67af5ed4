//! A match from its first turn to its last: history, the live turn, saves and replays.

pub mod autosave;
#[cfg(test)]
mod campaign_tests;
mod difference;
mod duel_state;
mod history;
mod live;
mod open;
mod progress;
mod record;
mod session;
mod slot;
mod stored;
#[cfg(test)]
mod tests;
mod watch;

pub use duel_state::{Carrier, DuelState};
pub use history::Game;
pub use live::LiveTurn;
pub use open::{
    FileKind, open, open_document, open_record, open_shipped, open_source, read_source,
};
pub use progress::{Progress, Stars};
pub use session::Session;
pub use slot::{Saves, Slot};
pub use stored::Stored;
pub use watch::MapWatch;
