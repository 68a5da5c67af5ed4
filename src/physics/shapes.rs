//! Our outlines as the engine's shapes.

use crate::geometry::{Bounds, Coast, Vec2, vec2};
use rapier2d::prelude::{ColliderBuilder, SharedShape};

/// The whole coast as one shape, which clones as a pointer. Its edges face the water, so a hull
/// slides along them without catching on the seams.
pub fn coast(coast: &Coast) -> Option<ColliderBuilder> {
    let (mut points, mut edges) = (Vec::new(), Vec::new());
    for ring in coast.rings() {
        let (first, count) = (points.len() as u32, ring.len() as u32);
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
        let half = match outward.x {
            0.0 => vec2(reach.x, HALF_THICKNESS),
            _ => vec2(HALF_THICKNESS, reach.y),
        };
        ColliderBuilder::cuboid(half.x, half.y).translation(map.centre() + outward * reach)
    })
}

/// A convex ring that runs clockwise on the chart and has some area.
pub fn convex(ring: Vec<Vec2>) -> Option<SharedShape> {
    SharedShape::convex_polyline(ring)
}
