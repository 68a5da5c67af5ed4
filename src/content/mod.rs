//! What people write: maps, ship classes, materials and collision rules, and the checked
//! [`Scenario`] that they make.

mod battle;
mod body;
mod build;
mod catalogue;
mod class;
pub mod colliders;
mod definitions;
mod diagnostic;
mod encounter;
mod filter;
mod fleets;
pub mod generate;
mod geojson;
mod goal;
pub mod import;
mod joint;
pub mod json;
mod land;
pub mod limits;
mod map;
mod material;
mod mission;
pub mod names;
mod navigation;
mod placement;
mod refit;
mod rules;
mod scenario;
mod ship;
mod source;
#[cfg(test)]
mod tests;
mod things;
pub mod tiled;

pub use battle::{Battery, BattleRules, Charge, Fort, Pickup};
pub use body::{Body, Mobility, Route};
pub use build::{Build, Flow, Part, Role};
pub use catalogue::{
    MapLocation, Shelf, find_map, is_map_file, list_maps, settings_folder, user_folder,
    user_maps_folder,
};
pub use class::ShipClass;
pub(crate) use diagnostic::ensure;
pub use diagnostic::{Diagnostic, Fault, Result, Warnings, printable};
pub use encounter::{Encounter, PartId};
pub use filter::{Channel, Filter, Filtered};
pub use goal::{Goal, Task};
pub use import::ImportOptions;
pub use joint::Joint;
pub use land::Land;
pub use map::{MapFile, Wind};
pub use material::{Colour, Material};
pub use mission::{Deed, Mission, Opponent, Step};
pub use rules::{Rules, Sailing, rules_for};
pub use scenario::Scenario;
pub use ship::Ship;
pub use source::{Source, file_beside};
pub use things::{BodyId, ShipId, TeamId, Thing};
