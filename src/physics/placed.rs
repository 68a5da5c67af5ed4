//! A shape as it lies on the map, and exact questions about it.

use crate::geometry::{Segment, Vec2};
use rapier2d::parry::query::{self, ShapeCastOptions};
use rapier2d::prelude::{Aabb, Collider, Pose, Ray, Shape};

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

    pub fn intersects(self, other: Self) -> bool {
        query::intersection_test(&self.pose, self.shape, &other.pose, other.shape)
            .is_ok_and(|test| test.intersecting)
    }

    /// The first fraction of a line, between these two, at which it is inside the shape.
    pub fn first_inside(self, line: Segment, stretch: [f32; 2]) -> Option<f32> {
        let ends = [line.a, line.b].map(|end| self.pose.inverse_transform_point(end));
        let local = Segment::new(ends[0], ends[1]);
        let Some(compound) = self.shape.as_compound() else {
            return first_inside_convex(self.shape, local, stretch);
        };
        let area = Aabb::from_points(ends);
        let parts = compound.bvh().intersect_aabb(&area).map(|at| &compound.shapes()[at as usize]);
        let entries = parts.filter_map(|(_, part)| first_inside_convex(&**part, local, stretch));
        entries.min_by(f32::total_cmp)
    }

    /// Whether the shape meets another shape as it moves `by` this much.
    pub fn meets(self, other: Self, by: Vec2) -> bool {
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let ours = &self.pose;
        let theirs = &other.pose;
        let hit =
            query::cast_shapes(ours, by, self.shape, theirs, Vec2::ZERO, other.shape, options);
        !matches!(hit, Ok(None))
    }
}

/// The line is in the shape's own frame. The engine would find the way into a polygon by
/// iteration, and cutting the line at each side is several times quicker.
fn first_inside_convex(shape: &dyn Shape, line: Segment, stretch: [f32; 2]) -> Option<f32> {
    let [mut start, mut end] = stretch;
    let way = line.b - line.a;
    let Some(polygon) = shape.as_convex_polygon() else {
        let ray = Ray::new(line.a + way * start, way);
        return Some(start + shape.cast_local_ray(&ray, end - start, true)?);
    };
    for (&corner, &outward) in polygon.points().iter().zip(polygon.normals()) {
        let depth = (corner - line.a).dot(outward);
        let leaving = way.dot(outward);
        if leaving > 0.0 {
            end = end.min(depth / leaving);
        } else if leaving < 0.0 {
            start = start.max(depth / leaving);
        } else if depth < 0.0 {
            return None;
        }
    }
    (start <= end).then_some(start)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::physics::test_shapes::{some_point, some_shapes};
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    #[test]
    fn a_line_enters_a_shape_where_the_engine_says() {
        let mut random = Pcg32::seed_from_u64(1);
        let mut entries = 0;
        for _ in 0..500 {
            let [solids @ .., _island] = some_shapes(&mut random);
            let line = Segment::new(some_point(&mut random), some_point(&mut random));
            let [start, end] = [random.random_range(0.0..0.4), random.random_range(0.6..1.0)];
            let ray = Ray::new(line.a.lerp(line.b, start), line.b - line.a);
            for placed in solids.iter().map(PlacedShape::of) {
                let ours = placed.first_inside(line, [start, end]);
                let theirs = placed.shape.cast_ray(&placed.pose, &ray, end - start, true);
                assert_eq!(ours.is_some(), theirs.is_some(), "{line:?}");
                if let (Some(ours), Some(theirs)) = (ours, theirs) {
                    assert!((ours - start - theirs).abs() < 0.001, "{line:?}");
                    entries += 1;
                }
            }
        }
        assert!(entries > 200, "{entries}");
    }
}
