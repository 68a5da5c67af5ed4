//! Computer captains. They try orders in the predictor, and see only what a player sees.
//!
//! Their budget is a count of simulations and their chance comes from (seed, turn, team), so one
//! seed gives one match on any number of threads.

mod candidates;
mod fitting;
mod habit;
mod horizon;
mod judge;
mod judgement;
mod level;
mod likely;
mod plan;
mod players;
mod prospects;
mod replies;
mod rule_of_thumb;
#[cfg(test)]
mod seamanship_tests;
mod search;
mod temper;
#[cfg(test)]
mod tests;
mod trials;
mod view;

pub use level::Level;
pub use likely::likely_course;
pub use players::ComputerPlayers;
pub use view::RecentTurns;
