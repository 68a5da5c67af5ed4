//! Our outlines as the engine's shapes.

use super::placed::PlacedShape;
use crate::geometry::{Bounds, Coast, Form, Region, Vec2, outline, vec2};
use rapier2d::parry::shape::{Compound, CompoundFlags};
use rapier2d::parry::transformation::hertel_mehlhorn;
use rapier2d::prelude::{Aabb, ColliderBuilder, Pose, SharedShape};

/// The whole coast as one shape, which clones as a pointer. Its edges face the water, so a hull
/// slides along them without catching on the seams.
pub fn coast(coast: &Coast) -> Option<ColliderBuilder> {
    let mut points = Vec::new();
    let mut edges = Vec::new();
    for ring in coast.rings() {
        let first = points.len() as u32;
        let count = ring.len() as u32;
        edges.extend((0..count).map(|index| [first + index, first + (index + 1) % count]));
        points.extend(ring);
    }
    // Clockwise on the chart, where y runs south, is the engine's counter-clockwise.
    (!points.is_empty()).then(|| ColliderBuilder::oriented_polyline(points, Some(edges)))
}

/// Four thick walls just outside the map.
pub fn walls(map: Bounds) -> [ColliderBuilder; 4] {
    const HALF_THICKNESS: f32 = 100.0;
    let reach = map.size() / 2.0 + HALF_THICKNESS;
    [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|outward| {
        let half = if outward.x == 0.0 {
            vec2(reach.x, HALF_THICKNESS)
        } else {
            vec2(HALF_THICKNESS, reach.y)
        };
        ColliderBuilder::cuboid(half.x, half.y).translation(map.centre() + outward * reach)
    })
}

/// A form as one shape, unless it has no area. A `solid` one is made smooth across the seams
/// between its convex pieces.
pub fn form(form: &Form, solid: bool) -> Option<ColliderBuilder> {
    let regions = match *form {
        Form::Circle { centre, radius } => {
            return Some(ColliderBuilder::ball(radius).translation(centre));
        }
        Form::Area(ref regions) => regions,
    };
    let rings =
        regions.iter().flat_map(convex_pieces).filter(|ring| outline::signed_area(ring) > 1e-6);
    let mut pieces: Vec<_> = rings.filter_map(|ring| polygon(&ring)).collect();
    if pieces.len() <= 1 {
        return pieces.pop().map(ColliderBuilder::new);
    }
    let flags = if solid { CompoundFlags::FIX_INTERNAL_EDGES } else { CompoundFlags::empty() };
    let placed = pieces.into_iter().map(|piece| (Pose::IDENTITY, piece)).collect();
    Some(ColliderBuilder::new(SharedShape::new(Compound::with_flags(placed, flags, None))))
}

/// The engine's usual constructor drops every corner that turns by less than a degree and a half.
/// That flattens a gentle curve, and leaves nothing at all of a circle with many sides.
fn polygon(ring: &[Vec2]) -> Option<SharedShape> {
    /// A corner is dropped if it stands less than this many metres proud.
    const FLAT: f32 = 0.002;
    SharedShape::convex_polyline_unmodified(outline::simplified(ring, FLAT))
}

fn convex_pieces(region: &Region) -> Vec<Vec<Vec2>> {
    /// Joining triangles into larger pieces takes time in the square of their number.
    const MOST_TO_JOIN: usize = 256;
    if region.holes.is_empty() && outline::is_convex(&region.outline) {
        return vec![region.outline.clone()];
    }
    let points: Vec<_> = region.rings().flatten().copied().collect();
    let corners = |triangle: [u32; 3]| triangle.map(|index| points[index as usize]);
    let clockwise = |&[a, b, c]: &[u32; 3]| {
        if outline::signed_area(&corners([a, b, c])) < 0.0 { [a, c, b] } else { [a, b, c] }
    };
    let triangles: Vec<_> = region.triangles().as_chunks().0.iter().map(clockwise).collect();
    if triangles.len() <= MOST_TO_JOIN {
        hertel_mehlhorn(&points, &triangles)
    } else {
        triangles.into_iter().map(|triangle| corners(triangle).to_vec()).collect()
    }
}

pub(super) fn bounds(aabb: Aabb) -> Bounds {
    Bounds { min: aabb.mins, max: aabb.maxs }
}

/// Metres from the middle of a shape's bounds to its furthest point, or a little more.
pub(super) fn radius(PlacedShape { shape, pose }: PlacedShape<'_>, extent: Bounds) -> f32 {
    if let Some(ball) = shape.as_ball() {
        ball.radius
    } else if let Some(polygon) = shape.as_convex_polygon() {
        let corners = polygon.points().iter().map(|&corner| pose * corner);
        corners.map(|corner| corner.distance(extent.centre())).fold(0.0, f32::max)
    } else {
        extent.size().length() / 2.0
    }
}
