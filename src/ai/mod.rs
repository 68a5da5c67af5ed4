//! Computer captains. They try orders in the predictor, and see only what a player sees.
//!
//! `search` chooses a fleet's orders. It takes plans from `candidates` and guesses at the enemy from
//! `replies`, and `plan_tester` plays the one against the other. One such rollout is a *trial*, which
//! `trial_score` scores by its events and `position_score` by where it leaves each ship.
//!
//! An open captain plans from where her fixed turn will have brought her. A captain who reads open
//! orders has nothing to guess, and `teamwork` goes on to improve her fleet's plans as a whole.
//!
//! A captain's budget is a count of simulations and her chance comes from (seed, turn, team), so one
//! seed gives one match on any number of threads.

mod candidates;
mod fitting;
mod habit;
mod learning;
mod level;
mod likely;
mod named_captain;
#[cfg(test)]
mod named_captain_tests;
#[cfg(test)]
mod open_tests;
mod plan;
mod plan_tester;
mod players;
mod position_score;
mod recent_turns;
mod replies;
mod ring_advice;
mod rule_of_thumb;
mod scorer;
#[cfg(test)]
mod seamanship_tests;
mod search;
mod sight;
mod station_score;
mod steady;
mod teamwork;
#[cfg(test)]
mod tests;
mod trial_score;
mod tricks;
#[cfg(test)]
mod tricks_tests;
mod tuning;
mod view;

pub use level::Level;
pub use likely::likely_course;
pub use players::ComputerPlayers;
pub use recent_turns::RecentTurns;
