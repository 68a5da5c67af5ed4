//! A match from its first turn to its last: history, the live turn, saves and replays.

pub mod autosave;
mod difference;
mod history;
mod live;
mod open;
mod output;
mod record;
mod session;
#[cfg(test)]
mod tests;

pub use history::Game;
pub use live::LiveTurn;
pub use open::{FileKind, open, open_document, read_document};
pub use output::Output;
pub use session::Session;
