//! `duel`: a match between two players, each with a record of her own.

mod carrier;
mod command;
mod network;
mod side;

pub use command::{DuelCommand, run};
