//! Variety for pictures and sounds, with no state.

use crate::geometry::Vec2;

/// A number from 0 to 1 that is always the same for one place, to vary the picture by.
pub fn random_at(place: Vec2) -> f32 {
    let bytes = place.to_array().map(f32::to_le_bytes);
    (xxhash_rust::xxh3::xxh3_64(bytes.as_flattened()) >> 40) as f32 / (1 << 24) as f32
}

/// A number from 0 to 1 that varies smoothly with the place, with about one hump to a unit.
pub fn noise(at: Vec2) -> f32 {
    let corner = |east: f32, south: f32| random_at(at.floor() + Vec2::new(east, south));
    let blend = (at - at.floor()).map(|t| t * t * (3.0 - 2.0 * t));
    let row = |south| egui::lerp(corner(0.0, south)..=corner(1.0, south), blend.x);
    egui::lerp(row(0.0)..=row(1.0), blend.y)
}
