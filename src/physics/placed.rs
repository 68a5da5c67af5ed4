//! A shape as it lies on the map, and exact questions about it.

use crate::geometry::Vec2;
use rapier2d::parry::query::{self, ShapeCastOptions};
use rapier2d::prelude::{Collider, Pose, Shape};

#[derive(Clone, Copy)]
pub struct PlacedShape<'a> {
    pub shape: &'a dyn Shape,
    pub pose: Pose,
}

impl<'a> PlacedShape<'a> {
    pub fn of(collider: &'a Collider) -> Self {
        Self { shape: collider.shape(), pose: *collider.position() }
    }

    pub fn shifted(self, by: Vec2) -> Self {
        Self { pose: self.pose.append_translation(by), ..self }
    }

    /// Gives the shape's nearest point, or the point itself if that is inside.
    pub fn nearest_to(self, point: Vec2) -> Vec2 {
        self.shape.project_point(&self.pose, point, true).point
    }

    /// Gives the metres between the shapes, or 0 if they overlap.
    pub fn distance(self, other: Self) -> f32 {
        query::distance(&self.pose, self.shape, &other.pose, other.shape)
            .map_or(0.0, |found| found.distance)
    }

    pub fn intersects(self, other: Self) -> bool {
        query::intersection_test(&self.pose, self.shape, &other.pose, other.shape)
            .is_ok_and(|test| test.intersecting)
    }

    /// Whether the shape meets another shape as it moves `by` this much.
    pub fn meets(self, other: Self, by: Vec2) -> bool {
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let (ours, theirs) = (&self.pose, &other.pose);
        let hit =
            query::cast_shapes(ours, by, self.shape, theirs, Vec2::ZERO, other.shape, options);
        !matches!(hit, Ok(None))
    }
}
