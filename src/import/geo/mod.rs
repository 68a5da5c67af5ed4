//! Real coasts, from GeoJSON and TopoJSON.
//!
//! Either is first read into one list of [`features::Features`], which is then projected, framed
//! and drawn.

mod coastline;
mod features;
mod frame;
mod ground;
mod import;
mod projection;
mod reader;
mod sheet;
mod surface;
#[cfg(test)]
mod tests;

pub use features::{Extent, Place};
pub use import::{import, is_geographic};
pub use projection::Projection;
pub use sheet::Sheet;
