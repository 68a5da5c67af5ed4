//! OpenStreetMap's data, as XML or as Overpass's JSON.
//!
//! Both are read into one [`data::OsmData`]. An extract holds everything that stands on the land, so only
//! what is tagged as a coast, an island or water is taken from it.

mod cut_water;
mod data;
mod ground;
mod json;
mod xml;

pub use ground::add_ground;
pub use json::{is_overpass, read as read_json};
pub use xml::read as read_xml;
