//! A match as a table, JSON or a chart.

mod advice;
mod chart;
pub mod defeat;
pub mod duel;
pub mod event;
pub mod explain;
pub mod foretelling;
pub mod hint;
mod json;
pub mod logbook;
pub mod palette;
mod refusal;
pub mod second_aim;
mod setback;
mod summary;
mod table;
mod turn;
pub mod voyage;
pub mod words;

pub use advice::Advice;
pub use chart::Chart;
pub use event::EventReport;
pub use json::JsonReport;
pub use summary::{write_events, write_state};
pub use table::Table;
pub use turn::{BodyReport, ShipReport, ShotReport, TurnReport, WindInfo};
