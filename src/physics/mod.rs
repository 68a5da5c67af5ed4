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
mod rays;
mod shapes;
mod world;

pub use blueprint::Blueprint;
pub use contact::Contact;
pub use kinetics::Kinetics;
pub use rays::{FirstInside, RayCandidate};
pub use world::{CollisionState, World};

pub const TICKS_PER_SECOND: u16 = 60;
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;

#[cfg(feature = "internals")]
pub use {blueprint::shores, world::settings};
