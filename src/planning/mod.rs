//! Planning a turn: one team's orders, their forecast, and the tools that help to choose them.

mod controls;
mod giving;
mod lull;
mod notice;
mod planner;
#[cfg(test)]
mod planner_tests;
mod tools;

pub use controls::{Control, ControlState, Press};
pub use lull::first_notable_event;
pub use notice::{Halt, Lack, Notice};
pub use planner::{Direction, Planner};
pub use tools::{Likely, Tools};
