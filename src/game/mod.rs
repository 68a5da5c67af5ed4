//! A match: its history, who controls each team, the planning of a turn, and stars.

mod difference;
mod duel_state;
mod history;
mod lull;
#[cfg(test)]
mod mission_tests;
mod planner;
#[cfg(test)]
mod planner_tests;
mod progress;
mod tools;

pub use duel_state::{Carrier, DuelState};
pub use history::{Checkpoint, Controller, Game, PlayedTurn};
pub use lull::is_quiet;
pub use planner::{Direction, Planner};
pub use progress::{Progress, Stars};
pub use tools::{Routing, Tools};
