//! The whole world, embedded: its shores, its towns, and a battle on any part of it.
//!
//! Places are in Mercator's projection, with both axes in degrees of longitude and y to the south.

mod battle;
mod data;
mod globe;
mod harbour;
#[cfg(test)]
mod harbour_tests;
mod naming;
mod place;
mod sea_room;
mod suggest;
mod survey;
#[cfg(test)]
mod tests;
mod tiles;
mod towns;
mod world;

pub use super::geo::Extent;
pub use battle::{AtlasRequest, battle, chart, coast_of, harbour_town};
pub use data::{is_at_hand, send_for};
pub use globe::{frame_of, kilometres_across, kilometres_between, part_of, within_world};
pub use place::{Place, with_named_ships};
pub use suggest::{around, coast_around, nearest_port, random_coast};
pub use towns::{Town, find_namesakes, find_town, search, towns_within};
pub use world::Drawing;
