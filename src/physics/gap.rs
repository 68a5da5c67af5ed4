//! How far apart two pieces are at the least. An answer may be short, but is never long, and it is
//! 0 only if they touch.

use super::piece::CollisionPiece;
use super::placed::PlacedShape;
use crate::geometry::{self, Vec2};
use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::parry::query;
use rapier2d::parry::shape::ConvexPolygon;
use rapier2d::prelude::{Pose, Shape};

/// Above this many metres, a rough answer saves more than a close one.
const ROUGH: f32 = 4.0;

/// Gives the metres between two pieces. It is quickest with the smaller one first.
pub fn gap([(a, here), (b, there)]: [(&CollisionPiece, geometry::Pose); 2]) -> f32 {
    let middle = a.middle(here);
    let between_circles = middle.distance(b.middle(there)) - a.radius - b.radius;
    if between_circles > ROUGH {
        return between_circles;
    }
    let other = b.at(there);
    if other.shape.as_composite_shape().is_some() {
        let from_circle = other.nearest_to(middle).distance(middle) - a.radius;
        if from_circle > ROUGH {
            return from_circle;
        }
    }
    between_shapes(a.at(here), other)
}

/// The parts of a large shape are looked at only as far as [`ROUGH`].
fn between_shapes(ours: PlacedShape<'_>, theirs: PlacedShape<'_>) -> f32 {
    let pose = theirs.pose.inv_mul(&ours.pose);
    let Some(polygon) = simple_polygon(ours.shape) else {
        if simple_polygon(theirs.shape).is_some() {
            return between_shapes(theirs, ours);
        }
        return by_iteration(theirs.shape, ours.shape, pose);
    };
    let Some(composite) = theirs.shape.as_composite_shape() else {
        return to_polygon(theirs.shape, polygon, pose);
    };
    let mut least = ROUGH;
    for index in composite.bvh().intersect_aabb(&polygon.aabb(&pose).loosened(ROUGH)) {
        composite.map_part_at(index, &mut |_, part, _| {
            least = least.min(to_polygon(part, polygon, pose));
        });
    }
    least
}

/// The shape, if it is a convex polygon with few enough corners to try each against every side.
fn simple_polygon(shape: &dyn Shape) -> Option<&ConvexPolygon> {
    shape.as_convex_polygon().filter(|polygon| polygon.points().len() <= 16)
}

/// `pose` is the polygon's, in the shape's frame.
fn to_polygon(shape: &dyn Shape, polygon: &ConvexPolygon, pose: Pose) -> f32 {
    if let Some(edge) = shape.as_segment() {
        let outward = (edge.a - edge.b).perp().normalize_or_zero();
        let ring = ConvexRing { corners: &[edge.a, edge.b], outwards: &[outward, -outward] };
        ring.gap(ConvexRing::of(polygon), pose)
    } else if let Some(other) = simple_polygon(shape) {
        ConvexRing::of(other).gap(ConvexRing::of(polygon), pose)
    } else {
        by_iteration(shape, polygon, pose)
    }
}

/// The engine's answer for any two shapes, which is slow.
fn by_iteration(first: &dyn Shape, second: &dyn Shape, pose: Pose) -> f32 {
    /// The answer may be a little over.
    const TRUSTED: f32 = 0.99;
    query::distance(&Pose::IDENTITY, first, &pose, second)
        .map_or(0.0, |found| found.distance * TRUSTED)
}

/// The corners of a convex shape, and the unit vector out of the side that starts at each.
/// Unlike a [`super::convex::Convex`], it borrows the engine's own lists and allocates nothing.
#[derive(Clone, Copy)]
struct ConvexRing<'a> {
    corners: &'a [Vec2],
    outwards: &'a [Vec2],
}

impl<'a> ConvexRing<'a> {
    fn of(polygon: &'a ConvexPolygon) -> Self {
        Self { corners: polygon.points(), outwards: polygon.normals() }
    }

    /// The most metres by which either shape lies wholly beyond a side of the other.
    fn gap(self, other: ConvexRing<'_>, pose: Pose) -> f32 {
        self.gap_to(other.corners, pose).max(other.gap_to(self.corners, pose.inverse()))
    }

    fn gap_to(self, points: &[Vec2], pose: Pose) -> f32 {
        let mut widest = 0.0;
        for (&corner, &outward) in self.corners.iter().zip(self.outwards) {
            let way = pose.rotation.inverse() * outward;
            let offset = (pose.translation - corner).dot(outward);
            let gaps = points.iter().map(|point| offset + point.dot(way));
            if gaps.clone().all(|gap| gap > widest) {
                widest = gaps.fold(f32::MAX, f32::min);
            }
        }
        widest
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::physics::test_shapes::some_shapes;
    use rand::SeedableRng;
    use rand_pcg::Pcg32;

    #[test]
    fn a_gap_is_never_long_and_is_nothing_only_for_shapes_that_touch() {
        let mut random = Pcg32::seed_from_u64(1);
        let mut close_pairs = 0;
        for _ in 0..300 {
            let [firsts, seconds] = [some_shapes(&mut random), some_shapes(&mut random)];
            for (first, second) in firsts.iter().flat_map(|a| seconds.iter().map(move |b| (a, b))) {
                let [a, b] = [first, second].map(PlacedShape::of);
                let truth = query::distance(&a.pose, a.shape, &b.pose, b.shape).unwrap().distance;
                let gap = between_shapes(a, b);
                assert!(gap < truth + 0.001, "{gap} m for {truth} m");
                assert!(gap > truth.min(ROUGH) / 4.0 - 0.001, "{gap} m for {truth} m");
                close_pairs += usize::from(truth > 0.0 && truth < 1.0);
            }
        }
        assert!(close_pairs > 100, "{close_pairs}");
    }
}
