//! Planning a turn: one team's orders, their forecast, and the tools that help to choose them.

mod approach;
mod boarding;
#[cfg(test)]
mod boarding_tests;
mod comparing;
mod controls;
mod giving;
mod hint;
#[cfg(test)]
mod hint_tests;
mod lull;
mod notice;
mod planner;
#[cfg(test)]
mod planner_tests;
mod stakes;
mod tools;
mod upset;

pub use boarding::{BoardingFault, FailedBoarding};
pub use comparing::Changes;
pub use controls::{Control, ControlState, Press};
pub use hint::{Hint, HintSearch, OrderChange};
pub use lull::first_notable_event;
pub use notice::{Halt, Lack, Notice, Refusal};
pub use planner::{Direction, Planner};
pub use stakes::{Effect, Stake};
pub use tools::Tools;
pub use upset::{Manoeuvre, Upset, UpsetKind};
