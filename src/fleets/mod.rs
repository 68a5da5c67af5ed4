//! Putting ships on a map: two fair fleets where it has none, the fleets that players choose, or the
//! further ships that make the odds.

mod budget;
mod odds;
#[cfg(test)]
mod odds_tests;
mod opposition;
mod placement;
mod problem;
mod reinforcement;
mod replacement;
mod setup;
mod ship_names;

pub use budget::Budget;
pub use odds::Odds;
pub use opposition::Opposition;
pub use placement::{FIRST_RUN, FRIGATE_ROOM, compile_with_fleets, compile_with_fleets_off, ship};
pub use problem::FleetProblem;
pub use setup::{Breeze, Fitting, Setup};
pub use ship_names::{warship, with_warship_names};
