//! The whole world, embedded: its shores, its towns, and a battle on any part of it.
//!
//! Places are in Mercator's projection, with both axes in degrees of longitude and y to the south.

mod battle;
mod suggest;
#[cfg(test)]
mod tests;
mod towns;
mod world;

pub use super::geo::Extent;
pub use battle::{AtlasRequest, battle, chart};
pub use suggest::{
    around, frame_of, kilometres_a_degree, kilometres_between, nearest_port, part_of, random_coast,
    within_world,
};
pub use towns::{Town, find_namesakes, find_town, search, towns_within};
pub use world::land;
