//! Where maps come from: files in any format, the shipped ones and the generator.

mod assets;
mod catalogue;
pub mod fleets;
pub mod generate;
mod geojson;
mod imported;
mod load;
mod refit;
pub mod tiled;

pub use assets::Art;
pub use assets::Assets;
pub use assets::FileFormat;
pub use catalogue::MapLocation;
pub use catalogue::Shelf;
pub use catalogue::Shipped;
pub use catalogue::find_map;
pub use catalogue::is_map_file;
pub use catalogue::list_maps;
pub use catalogue::missions;
pub use imported::ImportOptions;
pub use load::from_json;
pub use load::from_tiled;
