//! A convex shape as its corners and sides, for questions that turn on a centimetre.
//!
//! The engine answers these by iteration, which can be far out when long shapes nearly touch.

use super::placed::PlacedShape;
use crate::geometry::Vec2;
use rapier2d::prelude::{Aabb, Pose, Shape, TypedShape};

/// The corners are measured from an origin near by, so that they keep their precision.
#[derive(Default)]
pub struct Convex {
    /// Each corner, and the side that starts there. That is zero where there is none.
    corners: Vec<(Vec2, Vec2)>,
    /// The shape reaches this many metres beyond its corners.
    radius: f32,
}

impl Convex {
    /// The hull of some parts of a shape, or the shape itself if it has no parts.
    pub fn of(whole: PlacedShape<'_>, parts: impl IntoIterator<Item = u32>, origin: Vec2) -> Self {
        let mut convex = Self::default();
        let pose = whole.shifted(-origin).pose;
        match whole.shape.as_composite_shape() {
            None => convex.add(whole.shape, pose),
            Some(composite) => {
                for index in parts {
                    composite.map_part_at(index, &mut |_, part, _| convex.add(part, pose));
                }
            }
        }
        convex
    }

    /// The hull of the parts that lie about so many metres from a point.
    pub fn near(whole: PlacedShape<'_>, point: Vec2, metres: f32, origin: Vec2) -> Self {
        let local = whole.pose.inverse_transform_point(point);
        let area = Aabb::from_half_extents(local, Vec2::splat(metres));
        let composite = whole.shape.as_composite_shape();
        Self::of(whole, composite.iter().flat_map(|all| all.bvh().intersect_aabb(&area)), origin)
    }

    /// Adds the places to which the corners go in a small turn about a point.
    pub fn swing(&mut self, pivot: Vec2, radians: f32) {
        for index in 0..self.corners.len() {
            let (corner, _) = self.corners[index];
            self.corners.push((corner + (corner - pivot).perp() * radians, Vec2::ZERO));
        }
    }

    pub fn corner_count(&self) -> usize {
        self.corners.len()
    }

    /// The metres from this shape to another along a unit vector; negative if they overlap that
    /// way.
    pub fn gap_along(&self, other: &Self, way: Vec2) -> f32 {
        -self.reach(way) - other.reach(-way)
    }

    /// Finds the side of either shape across which the two are furthest apart. Gives the direction
    /// across it towards the other shape, and the metres.
    pub fn way_to(&self, other: &Self) -> Option<(Vec2, f32)> {
        let ways = self.ways_to(other).map(|way| (way, self.gap_along(other, way)));
        ways.max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Whether this shape keeps more than `room` from another, as it moves between two offsets.
    pub fn passes(&self, other: &Self, [from, to]: [Vec2; 2], room: f32) -> bool {
        let aside = (to - from).perp().normalize_or_zero();
        let mut ways = [aside, -aside].into_iter().chain(self.ways_to(other));
        ways.any(|way| {
            let limit = self.reach(way) + from.dot(way).max(to.dot(way)) + room + other.radius;
            other.corners.iter().all(|(corner, _)| corner.dot(way) > limit)
        })
    }

    fn ways_to<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Vec2> + 'a {
        self.outwards().chain(other.outwards().map(|way| -way))
    }

    fn outwards(&self) -> impl Iterator<Item = Vec2> {
        self.corners.iter().filter_map(|(_, side)| (-side.perp()).try_normalize())
    }

    fn reach(&self, way: Vec2) -> f32 {
        self.corners.iter().map(|(corner, _)| corner.dot(way)).fold(f32::MIN, f32::max)
            + self.radius
    }

    fn add(&mut self, shape: &dyn Shape, pose: Pose) {
        let mut add_ring = |ring: &[Vec2]| {
            self.corners.reserve(ring.len());
            for (index, &corner) in ring.iter().enumerate() {
                let next = *ring.get(index + 1).unwrap_or(&ring[0]);
                self.corners.push((pose * corner, pose.rotation * (next - corner)));
            }
        };
        match shape.as_typed_shape() {
            TypedShape::ConvexPolygon(polygon) => add_ring(polygon.points()),
            TypedShape::Segment(edge) => add_ring(&[edge.a, edge.b]),
            TypedShape::Ball(ball) => {
                add_ring(&[Vec2::ZERO]);
                self.radius = ball.radius;
            }
            _ => add_ring(&shape.compute_local_aabb().vertices()),
        }
    }
}
