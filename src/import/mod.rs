//! Reading maps: files in any format, the atlas and the shipped maps.

mod archive;
mod assets;
pub mod atlas;
mod bbox;
mod catalogue;
mod completion;
mod geo;
mod imported;
mod input;
mod linked_rules;
mod load;
mod map_copy;
mod other_formats;
pub mod picture;
mod renumbering;
pub mod tiled;

pub use assets::{Art, Assets, FileFormat, Sprite};
pub use bbox::Bbox;
#[cfg(target_family = "wasm")]
pub use catalogue::likeliest_map;
pub use catalogue::{
    MapLocation, Shelf, Shipped, find_map, is_map_file, list_maps, missions, missions_in, own_maps,
    shipped_by_name, shipped_name, warn_of_namesakes,
};
pub use imported::ImportOptions;
pub use input::{ForeignFile, Input};
pub use linked_rules::rules_of;
#[cfg(test)]
pub use load::from_tiled;
pub use load::{from_foreign, from_json, unchecked};
pub use map_copy::MapCopy;
