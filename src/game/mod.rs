//! A match: its history, who controls each team, the planning of a turn, and stars.

mod difference;
mod duel_state;
mod history;
mod live;
#[cfg(test)]
mod mission_tests;
mod progress;

pub use duel_state::{Carrier, DuelState};
pub use history::Checkpoint;
pub use history::Game;
pub use history::PlayedTurn;
pub use live::LiveTurn;
pub use progress::{Progress, Stars};
