//! Real coasts, from GeoJSON, TopoJSON, KML, Shapefiles and OpenStreetMap.
//!
//! Each is first read into one list of [`features::Features`], which is then projected, framed
//! and drawn.

mod area_kind;
mod coastline;
mod collector;
mod features;
mod file;
#[cfg(test)]
mod format_tests;
mod frame;
#[cfg(test)]
mod frame_tests;
mod geojson;
mod import;
mod joining;
mod json_values;
mod kml;
mod land;
mod land_side;
#[cfg(test)]
mod land_side_tests;
mod mosaic;
mod osm;
#[cfg(test)]
mod osm_tests;
mod projection;
mod real_shore;
mod rings;
mod shapes;
mod table;
#[cfg(test)]
mod tests;
mod transform;

pub use features::Extent;
pub use file::{GeoFile, GeoLayer};
pub use import::import;
pub use projection::Projection;
pub use shapes::Shapefile;
