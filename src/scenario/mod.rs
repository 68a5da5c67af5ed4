//! Compiling a map under some rules gives a [`Scenario`], or every problem at once.

mod body;
mod build;
mod clear_water;
mod compile;
mod compiled;
mod crowding;
mod definitions;
mod encounter;
mod goal;
mod idle_keys;
mod joint;
pub mod land;
mod obstacles;
mod placement;
mod second_aim;
mod ship;
#[cfg(test)]
mod tests;
mod things;

pub use body::Body;
pub use build::{Flow, Part, Serves};
pub use compile::{Sketch, compile, compile_played, compile_with, sketch};
pub use compiled::Scenario;
pub use encounter::{Encounter, PartId};
pub use ship::Ship;
pub use things::{BodyId, Goal, Joint, JointId, Mishap, SecondAim, ShipId, TeamId, Thing, Zone};
