//! Computer captains. They try orders in the predictor, and see only what a player sees.
//!
//! Their budget is a count of simulations and their chance comes from (seed, turn, team), so one
//! seed gives one match on any number of threads.

mod candidates;
mod judgement;
mod level;
mod likely;
mod players;
mod search;
#[cfg(test)]
mod tests;
mod view;

pub use level::Level;
pub use likely::likely_course;
pub use players::ComputerPlayers;
