//! Putting ships on a map: two fair fleets where it has none, or the fleets that players choose.

mod budget;
mod placement;
mod replacement;
mod setup;

pub use budget::{Budget, FleetProblem};
pub use placement::{FIRST_RUN, FRIGATE_ROOM, compile_with_fleets, name, ship};
pub use setup::{Breeze, Fitting, Setup};
