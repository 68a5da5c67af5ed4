//! A match as its history: the turns played, who controls each team, and the stars that it earns.

mod difference;
mod duel_state;
mod highlight;
mod history;
#[cfg(test)]
mod mission_tests;
mod officer_trial;
#[cfg(test)]
mod officer_trial_tests;
mod open_orders;
#[cfg(test)]
mod open_orders_tests;
mod progress;
#[cfg(test)]
mod puzzle_tests;
mod ramming;
mod sea_trial;
mod seating;
mod story;

pub use duel_state::{Carrier, DuelState, Seat, UncutPlan};
pub use highlight::{Deed, Highlight};
pub use history::{Checkpoint, Controller, Game, PlayedTurn};
pub use officer_trial::officer_trial;
pub use progress::Stars;
pub use ramming::is_struck_by_second;
pub use sea_trial::SeaTrial;
pub use seating::{Seating, two_sided_missions};
pub use story::Story;
