//! What the benchmarks and the fuzzer need and the public API does not have. Nothing here is promised.

mod always;
pub mod fuzz;
pub mod missions;
mod positions;
mod ring_follower;
mod scene;
mod scripts;
pub mod soak;
pub mod tournament;
pub mod voyages;

pub use crate::app::frame_rate;
pub use crate::duel::room::Room;
pub use crate::physics::settings;
pub use positions::frozen_positions;
pub use scene::{BUDGET, BareHull, Scene};
