//! Real coasts, from GeoJSON and TopoJSON.
//!
//! Either is first read into one list of [`features::Features`], which is then projected, framed
//! and drawn.

mod area_kind;
mod coastline;
mod features;
mod frame;
mod import;
mod land;
mod projection;
mod reader;
#[cfg(test)]
mod tests;
mod transform;

pub use features::Extent;
pub use import::{import, is_geographic};
pub use projection::Projection;
