//! Dead Reckoning is a turn-based naval game in which the preview is the turn: what the predictor
//! foresees is what then happens, bit for bit.
//!
//! This library plays the game without a window. Load a map, give orders, predict and advance:
//!
//! ```
//! use dead_reckoning::{Match, Orders};
//!
//! let mut game = Match::open("cyclades")?;
//! let orders = Orders::new().sail_to("tern", [470.0, 370.0]).steer("kite", 225.0);
//!
//! assert_eq!(game.state().ships["tern"].class.name, "sloop");
//!
//! let forecast = game.predict(&orders)?;
//! let turn = game.advance(&orders)?;
//!
//! assert_eq!(forecast, turn);
//! assert!(turn.ships["tern"].position[0] > 400.0);
//! # Ok::<(), dead_reckoning::Diagnostic>(())
//! ```
//!
//! Units are metres, seconds and degrees. The origin is the map's north-west corner, x runs east
//! and y south, and headings are compass headings.

// Not `forbid`, for the sake of `duel::modem` and a page's workers.
#![deny(unsafe_code)]
#![warn(missing_docs)]
// A page has no command line. What is dead on the desktop too is found by the build for that.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

// Each module uses only those listed before it.
mod geometry;

mod text;

mod files;

mod rules;

mod map;

mod scenario;

mod physics;

mod sim;

mod predict;

mod ai;

mod fleets;

mod generate;

mod import;

mod game;

mod planning;

mod voyage;

mod record;

mod editor;

mod report;

mod duel;

mod link;

mod session;

mod app;

#[cfg(not(target_family = "wasm"))]
mod cli;

mod api;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;

#[cfg(test)]
mod scenes;

pub use ai::Level;
pub use api::{
    ClassInfo, GoalInfo, IslandInfo, Match, MortarInfo, Orders, ShellInfo, ShipInfo, State,
};
// For the binary alone.
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use cli::run_command_line;
pub use report::{BodyReport, EventReport, ShipReport, ShotReport, TurnReport, WindInfo};
pub use rules::{Load, Sail};
pub use text::Diagnostic;
