//! A voyage: a branching route of battles on real coasts, with a fleet that lasts from one to the next.
//!
//! A voyage sets battles up and takes their results. One seed and the same choices give one voyage.

mod answering;
mod auto_choices;
mod auto_port;
pub mod autoplay;
mod battle_checks;
mod commission;
mod daily;
mod edition;
mod events;
mod fight;
mod hazards;
mod lineup;
#[cfg(test)]
mod officer_tests;
mod officers;
mod opposition;
mod port;
mod random;
mod rivals;
mod route;
#[cfg(test)]
mod route_tests;
mod sea;
mod sea_checks;
mod sea_warnings;
mod second_aim;
mod setting_out;
mod settling;
mod siting;
mod staging;
mod state;
mod state_checks;
mod tables;
#[cfg(test)]
mod tests;
mod towns;
#[cfg(test)]
mod voyages_for_tests;

pub use commission::{Commission, Deed, Rank, StartingFleet};
pub use daily::Day;
pub use edition::{Classes, Edition};
pub use events::{Answer, Term};
pub use port::Deal;
pub use route::BattleOffer;
pub use sea::Sea;
pub use state::{BattleEnding, Step, Vessel, Voyage};
