//! Planning a turn: one team's orders, their forecast, and the tools that help to choose them.

mod choosing;
mod lull;
mod notice;
mod order;
mod planner;
#[cfg(test)]
mod planner_tests;
mod tools;

pub use lull::first_notable_event;
pub use notice::{Halt, Notice};
pub use order::Order;
pub use planner::{Direction, Planner};
pub use tools::Tools;
