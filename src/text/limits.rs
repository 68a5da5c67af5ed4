//! The sizes past which input is refused, and the checks that name them.

use super::validation::{Checked, ValidationError, ensure};
use crate::geometry::{Vec2, outline};
use std::ops::RangeInclusive;

pub const MIB: u64 = 1 << 20;
/// The most bytes in a map, an orders file or a rules file.
pub const FILE_BYTES: u64 = 64 * MIB;
pub const RECORD_BYTES: u64 = 256 * MIB;
/// Metres.
pub const MAP_SIDE: f32 = 20_000.0;
/// Metres from the origin. Land and orders may reach past the map's edge, but not without end.
pub const COORDINATE: f32 = 100_000.0;
/// Metres a second: the most that the physics engine allows.
pub const SPEED: f32 = 400.0;
pub const SHIPS: usize = 4_096;
pub const BODIES: usize = 20_000;
pub const SHAPES_IN_A_BODY: usize = 1_024;
pub const JOINTS: usize = 20_000;
/// Pairs of bodies and ships that lie on one another at the start.
pub const OVERLAPS: usize = 200_000;
/// Pairs of shapes that start on one another: so many, and so many more for each shape.
pub const STACKED_SHAPES: [usize; 2] = [10_000, 6];
/// Pairs of static shapes that lie on one another. Whatever comes near a heap meets all of it.
pub const STACKED_STATIC_SHAPES: usize = 1_000_000;
/// The points and crossings that are gone through to cut bodies' holes from their solid shapes.
pub const PIERCING: usize = 1_000_000;
/// The points of bodies' concave polygons, counting only those polygons that have more than the second number.
pub const CONCAVE_POINTS: [usize; 2] = [30_000, 256];
/// Where outlines pass through each other. Merging them makes a point of each.
pub const CROSSINGS: usize = 1_000_000;
/// Pairs that are counted before the count is given up.
pub const COUNTED: usize = 50_000_000;
pub const OUTLINE_POINTS: usize = 2_000_000;
pub const WAYPOINTS: usize = 1_024;
pub const WIND_SHIFTS: usize = 256;
/// How deep nesting and inheritance may go.
pub const DEPTH: usize = 64;
/// The most turns that one command plays.
pub const TURNS: usize = 10_000;

/// Refuses more than `limit` of something.
pub fn at_most(count: usize, limit: usize, what: &str) -> Checked {
    ensure!(
        count <= limit,
        "{} {what} are more than the limit of {}",
        grouped(count),
        grouped(limit)
    );
    Ok(())
}

/// Refuses outlines that would take too long to merge.
pub fn check_crossings<R: AsRef<[Vec2]>>(rings: impl IntoIterator<Item = R>) -> Checked {
    let mut edges = Vec::new();
    rings.into_iter().for_each(|ring| edges.extend(outline::edges(ring.as_ref())));
    if edges.len().saturating_mul(edges.len()) / 2 <= CROSSINGS {
        return Ok(());
    }
    let count = outline::crossings(edges, COUNTED).ok_or_else(|| {
        ValidationError::new(format!(
            "the outlines are too tangled: over {} pairs of their edges lie close together",
            grouped(COUNTED)
        ))
    })?;
    at_most(count, CROSSINGS, "crossings of outlines")
}

/// Refuses a value outside its range. The fault points at the key `name`.
pub fn within(name: &str, value: f32, range: RangeInclusive<f32>) -> Checked {
    if range.contains(&value) {
        return Ok(());
    }
    let (low, high) = range.into_inner();
    Err(ValidationError::new(format!("\"{name}\" is {value}, but must be from {low} to {high}"))
        .under(name))
}

pub fn check_point(point: Vec2) -> Checked {
    ensure!(
        point.is_finite() && point.abs().max_element() <= COORDINATE,
        "the point {point} is past the limit of {} km from the map's corner",
        COORDINATE / 1000.0
    );
    Ok(())
}

pub fn check_velocity(velocity: Vec2) -> Checked {
    ensure!(velocity.length() <= SPEED, "the velocity {velocity} is past the limit of {SPEED} m/s");
    Ok(())
}

pub fn check_height(height: Option<f32>) -> Checked {
    height.map_or(Ok(()), |height| within("height", height, 0.0..=10_000.0))
}

pub fn too_deep() -> String {
    format!("nested deeper than the limit of {DEPTH}")
}

/// `20000` as `20,000`.
pub fn grouped(count: usize) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}
