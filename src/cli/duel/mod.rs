//! `duel`: a match between two players, each with a record of her own.

mod carrier;
mod command;
mod inviting;
mod network;
mod output;
mod record_file;

pub use command::{DuelCommand, run};
