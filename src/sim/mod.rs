//! The rules of one turn: a pure function from a [`Snapshot`] and [`Orders`] to the next snapshot.
//!
//! Nothing here reads a clock, a random generator or the order of a hash map.

mod drift;
mod events;
mod handling;
mod helm;
mod log;
mod meetings;
mod orders;
mod orders_file;
mod passage;
mod sailing;
mod snapshot;
mod stage;
#[cfg(test)]
mod tests;
mod tick;
mod tracks;
mod turn;

pub use events::{Event, Happening};
pub use log::{LoggedTurn, TurnLog};
pub use orders::{Course, Orders};
pub use orders_file::{OrdersEntry, ShipOrderEntry, read_orders};
pub use passage::Why;
pub use snapshot::{Snapshot, SnapshotHash};
pub use stage::Stage;
pub use tick::Tick;
pub use tracks::Tracks;
pub use turn::Turn;

/// Goes up whenever the same snapshot, orders and rules would give a different next snapshot.
pub const VERSION: u32 = 1;
