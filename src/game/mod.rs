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
mod watch;

pub use history::Game;
pub use live::LiveTurn;
pub use open::{FileKind, open, open_document, open_source, read_source};
pub use output::Output;
pub use session::Session;
pub use watch::MapWatch;
