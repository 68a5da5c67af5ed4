//! A match: its history, who controls each team, the planning of a turn, and stars.

mod choosing;
mod difference;
mod duel_state;
mod history;
mod lull;
#[cfg(test)]
mod mission_tests;
mod notice;
mod order;
mod planner;
#[cfg(test)]
mod planner_tests;
mod progress;
mod story;
mod tools;

pub use duel_state::{Carrier, DuelState};
pub use history::{Checkpoint, Controller, Game, PlayedTurn};
pub use lull::first_stir;
pub use notice::{Halt, Notice};
pub use order::Order;
pub use planner::{Direction, Planner};
pub use progress::{Progress, Stars};
pub use story::Story;
pub use tools::Tools;
