//! The rules of one turn: a pure function from a [`Snapshot`] and [`Orders`] to the next snapshot.
//!
//! Nothing here reads a clock, a random generator or the order of a hash map.

mod aiming;
mod anchor;
mod arrival;
mod ballistics;
mod bearing;
mod bend;
mod blows;
mod boarding;
mod burning;
mod collisions;
mod condition;
mod course;
mod cut;
mod damage;
mod drift;
mod events;
mod feat;
mod forts;
mod fouling;
mod giving;
mod grapnel;
mod gunners;
mod gunnery;
mod handling;
mod helm;
mod integrity;
mod log;
mod map_orders;
mod meetings;
mod mortar;
mod open_orders;
mod order;
mod orders;
mod orders_file;
mod passage;
mod powder;
mod reprieve;
mod sailing;
mod second_aim;
mod shell;
mod shot;
mod sides;
mod skimming;
mod snapshot;
mod stage;
mod standing;
mod stores;
mod surrender;
mod tally;
#[cfg(test)]
mod tests;
mod tick;
mod tracks;
mod turn;
mod victory;

pub use bearing::Bearing;
pub use boarding::Prospect;
pub use condition::{Condition, Side};
pub use course::{Course, STEPS_PER_UNIT};
pub use cut::LaterStops;
pub use events::{Cause, End, Event, EventKind, Line, Toll, Wound};
pub use feat::Feat;
pub use grapnel::gap_between;
pub use integrity::SnapshotHash;
pub use log::{LoggedTurn, TurnLog};
pub use open_orders::OpenOrders;
pub use order::{Fire, Order, OrderKind};
pub use orders::{Orders, ShipOrders};
pub use orders_file::{OrdersEntry, OrdersFile};
pub use passage::PassageKind;
pub use sailing::Rig;
pub use second_aim::AimState;
pub use shell::Shell;
pub use shot::Shot;
pub use snapshot::{ShipState, Snapshot};
pub use stage::Stage;
pub use surrender::Surrender;
pub use tally::{Outcome, Verdict};
pub use tick::Tick;
pub use tracks::{ShotTrack, Tracks};
pub use turn::Turn;

/// Goes up whenever the same snapshot, orders and rules would give a different next snapshot.
pub const VERSION: u32 = 3;
