//! The library's public surface. Whatever is here is promised for good, so it is kept small.

mod play;
mod state;

pub use play::{Match, Orders};
pub use state::{ClassInfo, GoalInfo, IslandInfo, ShipInfo, State, WindInfo};
