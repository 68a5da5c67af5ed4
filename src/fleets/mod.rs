//! Putting ships on a map: two fair fleets where it has none, or the fleets that players choose.

mod budget;
mod placement;
mod problem;
mod replacement;
mod setup;

pub use budget::Budget;
pub use placement::{FIRST_RUN, FRIGATE_ROOM, compile_with_fleets, name, ship};
pub use problem::FleetProblem;
pub use setup::{Breeze, Fitting, Setup};
