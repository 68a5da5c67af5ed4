//! A match: its history, who controls each team, the planning of a turn, stars and voyages.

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
mod sea_trial;
mod story;
mod tools;
pub mod voyage;

pub use duel_state::{Carrier, DuelState, Seat, UncutPlan};
pub use history::{Checkpoint, Controller, Game, PlayedTurn};
pub use lull::first_stir;
pub use notice::{Halt, Notice};
pub use order::Order;
pub use planner::{Direction, Planner};
pub use progress::{Progress, Stars};
pub use sea_trial::SeaTrial;
pub use story::Story;
pub use tools::Tools;
