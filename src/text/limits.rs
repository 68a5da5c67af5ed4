//! The sizes past which input is refused, and the checks that name them.

use super::defect::{Defect, Field};
use super::validation::{Checked, ValidationError, require};
use crate::geometry::{Vec2, outline};
use std::ops::RangeInclusive;

pub const MIB: u64 = 1 << 20;
/// The most bytes in a map, an orders file or a rules file.
pub const FILE_BYTES: u64 = 64 * MIB;
pub const RECORD_BYTES: u64 = 256 * MIB;
/// The longest side of a map, in metres.
pub const MAP_SIDE: f32 = 20_000.0;
/// The largest coordinate, in metres. Land and orders may reach past the map's edge, but not without end.
pub const COORDINATE: f32 = 100_000.0;
/// The highest speed that the physics engine allows, in metres a second.
pub const SPEED: f32 = 400.0;
pub const SHIPS: usize = 4_096;
pub const BODIES: usize = 20_000;
pub const SHAPES_IN_A_BODY: usize = 1_024;
pub const JOINTS: usize = 20_000;
/// Pairs of bodies and ships that lie on one another at the start.
pub const OVERLAPS: usize = 200_000;
/// Pairs of shapes that start on one another, on any map.
pub const STACKED_SHAPES: usize = 10_000;
/// Each shape on the map allows this many more such pairs.
pub const STACKED_PER_SHAPE: usize = 6;
/// Pairs of static shapes that lie on one another. Whatever comes near a heap meets all of it.
pub const STACKED_STATIC_SHAPES: usize = 1_000_000;
/// The points and crossings that are gone through to cut bodies' holes from their solid shapes.
pub const HOLE_CUTTING: usize = 1_000_000;
/// The points of all of bodies' large concave polygons together.
pub const CONCAVE_POINTS: usize = 30_000;
/// A polygon with more points than this is a large one.
pub const SMALL_POLYGON_POINTS: usize = 256;
/// Places where outlines pass through each other. Merging them makes a point of each.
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
    if count > limit {
        return Err(Defect::TooMany { count, limit, what: what.to_owned() }.into());
    }
    Ok(())
}

/// Refuses outlines that would take too long to merge.
pub fn check_crossings<R: AsRef<[Vec2]>>(rings: impl IntoIterator<Item = R>) -> Checked {
    let mut edges = Vec::new();
    for ring in rings {
        edges.extend(outline::edges(ring.as_ref()));
    }
    let pairs_of_edges = edges.len().saturating_mul(edges.len()) / 2;
    if pairs_of_edges <= CROSSINGS {
        return Ok(());
    }
    let count = outline::crossings(edges, COUNTED).ok_or(Defect::OutlinesTooTangled)?;
    at_most(count, CROSSINGS, "crossings of outlines")
}

/// Refuses a value outside its range. The problem points at the key.
pub fn within(key: &str, value: f32, range: RangeInclusive<f32>) -> Checked {
    if range.contains(&value) {
        return Ok(());
    }
    field_within(Field::Key(key.to_owned()), value, range)
}

/// Does what [`within`] does, for a number that the editor has a name for.
pub fn field_within(field: Field, value: f32, range: RangeInclusive<f32>) -> Checked {
    if range.contains(&value) {
        return Ok(());
    }
    let key = field.key().to_owned();
    let (min, max) = range.into_inner();
    Err(ValidationError::from(Defect::OutOfRange { field, value, min, max }).under(key))
}

pub fn check_point(point: Vec2) -> Checked {
    let is_near = point.is_finite() && point.abs().max_element() <= COORDINATE;
    require(is_near, Defect::PointTooFar(point))
}

pub fn check_velocity(velocity: Vec2) -> Checked {
    require(velocity.length() <= SPEED, Defect::TooFast(velocity))
}

pub fn check_height(height: Option<f32>) -> Checked {
    match height {
        Some(height) => field_within(Field::Height, height, 0.0..=10_000.0),
        None => Ok(()),
    }
}

pub fn too_deep() -> String {
    format!("nested deeper than the limit of {DEPTH}")
}

/// Writes `20000` as `20,000`.
pub fn grouped(count: usize) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}
