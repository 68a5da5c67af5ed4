//! Upright rectangles.

use glam::{Vec2, vec2};
use rstar::AABB;
use serde::{Deserialize, Serialize};

/// An upright rectangle, from its north-west corner to its south-east one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Bounds {
    pub fn of_size(size: Vec2) -> Self {
        Self { min: Vec2::ZERO, max: size }
    }

    /// The smallest rectangle that holds the points. With no points it overlaps nothing.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let mut bounds = Self { min: Vec2::MAX, max: Vec2::MIN };
        for point in points {
            bounds.min = bounds.min.min(point);
            bounds.max = bounds.max.max(point);
        }
        bounds
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn centre(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// How far the rectangle extends from the origin.
    pub fn reach(self) -> f32 {
        self.min.abs().max(self.max.abs()).length()
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// The corners run clockwise on the chart, from the north-west.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, vec2(self.max.x, self.min.y), self.max, vec2(self.min.x, self.max.y)]
    }

    /// The same rectangle, as a key for an R-tree.
    pub fn envelope(self) -> AABB<[f32; 2]> {
        AABB::from_corners(self.min.into(), self.max.into())
    }
}
