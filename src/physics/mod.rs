//! The only user of rapier2d.
//!
//! A [`Blueprint`] has what never changes. Every turn, live or predicted, runs in a new [`World`]
//! made from it, so nothing that the engine remembers can carry from turn to turn. The engine finds
//! and solves the contacts, and whatever cannot touch anything in a tick coasts without it.

#[cfg(feature = "internals")]
mod bare;
mod blueprint;
mod bodies;
mod closeness;
mod contact;
mod convex;
mod engagement;
mod engine;
mod ghosts;
mod hooks;
mod kinetics;
mod lean;
mod model;
mod neighbourhood;
mod overlap;
mod party;
mod piece;
mod placed;
mod rays;
mod ropes;
mod settings;
mod shapes;
mod tie;
mod world;

pub use blueprint::Blueprint;
pub use contact::Contact;
pub use hooks::CollisionState;
pub use kinetics::Kinetics;
pub use rays::{FirstInside, Leeway, RayCandidate};
pub use settings::{TICK_SECONDS, TICKS_PER_SECOND};
pub use tie::Tie;
pub use world::World;

#[cfg(feature = "internals")]
pub use {
    bare::furnish,
    rapier2d::prelude::{PhysicsWorld as BareWorld, RigidBodyHandle as BareHandle},
    settings::settings,
};
