//! The only user of rapier2d.
//!
//! A [`Blueprint`] has what never changes. Every turn, live or predicted, runs in a new [`World`]
//! made from it, so nothing that the engine remembers can carry from turn to turn. The engine finds
//! and solves the contacts, and whatever cannot touch anything in a tick coasts without it.
//!
//! These words are used throughout:
//!
//! - A *thing* is a ship, a body, the land or the map's edge, and a *piece* is one of its shapes.
//! - A thing is *static* if it never moves, *kinematic* if it moves and nothing can push it, and
//!   *dynamic* otherwise. One that is not static is a *mover*.
//! - A *stride* is the furthest that any point of a thing goes in one tick, and its *odometer* is
//!   the sum of its strides in this turn.
//! - A *cluster* is some movers that could pass a knock on to each other. It is solved in one
//!   *engine*: a world of rapier's that measures from an *origin* near by.
//! - A *skin* is a margin round a shape, at which the engine stops other shapes.
//! - A *tie* is one of the map's joints, or a ship's *line*: her cable or her grapnel.
//! - A *lean* is a contact so slow that it neither bounces nor harms.

#[cfg(feature = "internals")]
mod bare;
mod blueprint;
mod bodies;
mod closeness;
mod clusters;
mod collision_state;
mod contact;
mod convex;
mod engagement;
mod engine;
mod engines;
mod false_contacts;
mod gap;
mod hooks;
mod kinetics;
mod lean;
mod model;
mod neighbourhood;
mod overlap;
mod piece;
mod placed;
mod rays;
mod ropes;
mod settings;
mod shapes;
#[cfg(test)]
mod test_shapes;
mod tie;
mod world;

pub use blueprint::Blueprint;
pub use collision_state::CollisionState;
pub use contact::Contact;
pub use kinetics::Kinetics;
pub use rays::{FirstInside, Leeway, RayCandidate};
pub use settings::{TICK_SECONDS, TICKS_PER_SECOND};
pub use tie::Tie;
pub use world::World;

#[cfg(feature = "internals")]
pub use {
    bare::add_surroundings,
    rapier2d::prelude::{PhysicsWorld as BareWorld, RigidBodyHandle as BareHandle},
    settings::settings,
};
