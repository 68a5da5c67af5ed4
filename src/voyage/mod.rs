//! A voyage: a branching route of battles on real coasts, with a fleet that lasts from one to the next.
//!
//! A voyage sets battles up and takes their results. One seed and the same choices give one voyage.

pub mod autoplay;
mod battle_checks;
mod edition;
mod fight;
mod hazards;
mod lineup;
mod port;
mod random;
mod route;
mod sea;
mod sea_checks;
mod sea_warnings;
mod settling;
mod siting;
mod staging;
mod state;
#[cfg(test)]
mod tests;
mod towns;

pub use port::Deal;
pub use route::BattleOffer;
pub use sea::Sea;
pub use state::{BattleEnding, Vessel, Voyage};
