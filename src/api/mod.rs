//! The library's public surface. Whatever is here is promised for good, so it is kept small.

mod orders;
mod play;
mod state;

pub use orders::Orders;
pub use play::Match;
pub use state::{ClassInfo, GoalInfo, IslandInfo, MortarInfo, ShellInfo, ShipInfo, State};
