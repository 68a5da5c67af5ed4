//! Straight lines between two points.

use super::bounds::Bounds;
use glam::Vec2;
use rstar::{AABB, PointDistance, RTreeObject};

/// A straight line from `a` to `b`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    pub a: Vec2,
    pub b: Vec2,
}

impl Segment {
    pub fn new(a: Vec2, b: Vec2) -> Self {
        Self { a, b }
    }

    pub fn nearest_to(self, point: Vec2) -> Vec2 {
        let along = self.b - self.a;
        let fraction = (point - self.a).dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
        self.a + along * fraction.clamp(0.0, 1.0)
    }

    pub fn distance_to(self, point: Vec2) -> f32 {
        self.nearest_to(point).distance(point)
    }

    /// The point of this and the point of the other that are closest, if the two do not cross.
    pub fn nearest_points(self, other: Self) -> [Vec2; 2] {
        // The middles come first, so that they are chosen between lines that lie side by side.
        let ours = [self.a.midpoint(self.b), self.a, self.b].map(|at| [at, other.nearest_to(at)]);
        let theirs = [other.a, other.b].map(|at| [self.nearest_to(at), at]);
        let span = |[from, to]: [Vec2; 2]| from.distance_squared(to);
        let mut best = ours[0];
        for pair in ours.into_iter().chain(theirs) {
            if span(pair) < span(best) {
                best = pair;
            }
        }
        best
    }

    /// Whether any part of the segment is in a rectangle.
    #[inline]
    pub fn meets(self, bounds: Bounds) -> bool {
        let half = (self.b - self.a) / 2.0;
        let offset = (self.a + self.b) / 2.0 - bounds.centre();
        let room = bounds.size() / 2.0;
        offset.abs().cmple(room + half.abs()).all()
            && half.perp_dot(offset).abs() <= room.dot(half.perp().abs())
    }

    /// Where the two pass through each other. Merely touching is no crossing.
    pub fn crossing(self, other: Self) -> Option<Vec2> {
        let (our_a, our_b) = other.sides_of(self);
        let (their_a, their_b) = self.sides_of(other);
        let do_cross = our_a * our_b < 0.0 && their_a * their_b < 0.0;
        do_cross.then(|| self.a.lerp(self.b, (our_a / (our_a - our_b)) as f32))
    }

    /// The x at which this passes the parallel `y`. A shared end counts for one of two neighbours
    /// only, which keeps the parity of a ring's crossings true.
    pub fn x_at(self, y: f32) -> Option<f32> {
        let Self { a, b } = self;
        ((a.y > y) != (b.y > y)).then(|| a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x))
    }

    /// Signed areas that say on which side of this line each end of `other` lies.
    fn sides_of(self, other: Self) -> (f64, f64) {
        let origin = self.a.as_dvec2();
        let side = |point: Vec2| (self.b.as_dvec2() - origin).perp_dot(point.as_dvec2() - origin);
        (side(other.a), side(other.b))
    }
}

impl RTreeObject for Segment {
    type Envelope = AABB<[f32; 2]>;

    fn envelope(&self) -> Self::Envelope {
        Bounds::around([self.a, self.b]).envelope()
    }
}

impl PointDistance for Segment {
    fn distance_2(&self, point: &[f32; 2]) -> f32 {
        let point = Vec2::from(*point);
        self.nearest_to(point).distance_squared(point)
    }
}
