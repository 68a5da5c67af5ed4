//! A match as a table, JSON or a chart.

mod advice;
pub mod briefing;
mod chart;
pub mod defeat;
pub mod duel;
pub mod event;
pub mod explain;
pub mod fates;
mod feats;
pub mod foretelling;
mod gathering;
pub mod hint;
mod json;
pub mod logbook;
#[cfg(test)]
mod logbook_tests;
mod news;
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
