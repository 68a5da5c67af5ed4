//! Putting ships on a map: two fair fleets where it has none, or the fleets that players choose.

mod berthing;
mod budget;
mod placement;
mod setup;

pub use budget::{Budget, FleetProblem};
pub use placement::{FIRST_RUN, FRIGATE_ROOM, launch, name, ship};
pub use setup::{Breeze, Fitting, Setup};
