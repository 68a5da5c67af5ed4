//! Points, headings, outlines and coasts. Lengths are metres; x runs east and y south.
//!
//! All trigonometry comes from `libm`, so every machine computes the same bits.

mod basins;
mod bounds;
mod coast;
mod distance_field;
mod form;
mod heading;
pub mod outline;
mod pose;
pub mod raster;
mod region;
mod segment;
mod waterways;

pub use bounds::Bounds;
pub use coast::Coast;
pub use distance_field::DistanceField;
pub use form::Form;
pub use glam::{Vec2, Vec3, vec2};
pub use heading::{Heading, angle_between, cosine_of};
pub use pose::{Motion, Pose};
pub use region::Region;
pub use segment::Segment;
pub use waterways::{CostField, Waterways};
