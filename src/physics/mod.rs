//! The only user of rapier2d.
//!
//! A [`Blueprint`] is a world that is never stepped. Every turn, live or predicted, runs in a
//! [`World`] cloned from it, so nothing that the engine remembers can carry from turn to turn.

mod blueprint;
mod contact;
mod hooks;
mod kinetics;
mod lean;
mod overlap;
mod pressure;
mod rays;
mod settings;
mod shapes;
mod world;

pub use blueprint::Blueprint;
pub use contact::Contact;
pub use hooks::CollisionState;
pub use kinetics::Kinetics;
pub use rays::{FirstInside, RayCandidate};
pub use settings::{TICK_SECONDS, TICKS_PER_SECOND};
pub use world::World;

#[cfg(feature = "internals")]
pub use {blueprint::shores, settings::settings};
