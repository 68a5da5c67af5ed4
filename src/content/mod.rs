//! What people write: maps, ship classes and materials, and the checked [`Scenario`] they make.

mod catalogue;
mod class;
mod diagnostic;
pub mod json;
mod land;
pub mod limits;
mod map;
mod material;
pub mod names;
mod placement;
mod rules;
mod scenario;
mod source;
#[cfg(test)]
mod tests;
mod things;

pub use catalogue::{MapLocation, find_map, list_maps, user_maps_folder};
pub use class::ShipClass;
pub(crate) use diagnostic::ensure;
pub use diagnostic::{Diagnostic, Fault, Result, Warnings, printable};
pub use map::{MapFile, Wind};
pub use material::Material;
pub use rules::{Rules, Sailing};
pub use scenario::Scenario;
pub use source::Source;
pub use things::{ShipId, TeamId, Thing};
