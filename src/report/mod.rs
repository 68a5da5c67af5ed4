//! A match in words for the window, and as a table, JSON or a chart for the command line.

mod advice;
pub mod briefing;
mod chart;
pub mod defeat;
pub mod duel;
mod event;
pub mod explain;
pub mod fates;
mod feats;
pub mod foretelling;
pub mod gathering;
pub mod hint;
mod json;
pub mod logbook;
#[cfg(test)]
mod logbook_tests;
pub mod naming;
mod news;
pub mod notice;
pub mod palette;
mod refusal;
pub mod second_aim;
mod setback;
mod summary;
mod table;
mod turn;
pub mod verdict;
pub mod voyage;
pub mod words;

pub use advice::Advice;
pub use chart::Chart;
pub use event::EventReport;
pub use json::JsonReport;
pub use summary::{write_events, write_state};
pub use table::Table;
pub use turn::{BodyReport, ShipReport, ShotReport, TurnReport, WindInfo};
