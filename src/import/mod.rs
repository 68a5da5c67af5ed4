//! Where maps come from: files in any format, the shipped ones and the generator.

mod assets;
pub mod atlas;
mod bbox;
mod berthing;
mod catalogue;
pub mod fleets;
pub mod generate;
mod geo;
mod imported;
mod load;
mod setup;
pub mod tiled;

pub use assets::{Art, Assets, FileFormat};
pub use bbox::Bbox;
pub use catalogue::{MapLocation, Shelf, Shipped, find_map, is_map_file, list_maps, missions};
pub use imported::ImportOptions;
pub use load::{from_json, from_tiled, is_foreign, rules_of, unchecked};
pub use setup::{Breeze, Fitting, Setup};
