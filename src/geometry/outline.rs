//! Closed rings of points. The last point joins the first.

use super::segment::Segment;
use glam::Vec2;
use rstar::{Envelope, ParentNode, RTree, RTreeNode, RTreeObject};

pub fn edges(ring: &[Vec2]) -> impl Iterator<Item = Segment> + Clone + '_ {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&a, &b)| Segment::new(a, b))
}

/// The area in square metres, which is positive when the ring runs clockwise on the chart.
pub fn signed_area(ring: &[Vec2]) -> f64 {
    edges(ring).map(|edge| edge.a.as_dvec2().perp_dot(edge.b.as_dvec2())).sum::<f64>() / 2.0
}

/// The ring without repeated neighbours, running clockwise on the chart.
pub fn tidied(ring: &[Vec2]) -> Vec<Vec2> {
    let mut ring = ring.to_vec();
    ring.dedup();
    if ring.len() > 1 && ring.first() == ring.last() {
        ring.pop();
    }
    if signed_area(&ring) < 0.0 {
        ring.reverse();
    }
    ring
}

/// The ring without the points that lie within `slack` of the line between those that are kept.
pub fn simplified(ring: &[Vec2], slack: f32) -> Vec<Vec2> {
    /// Longer stretches are first halved, so that the time is in step with the ring's length.
    const LONGEST: usize = 512;
    if ring.len() <= 4 {
        return ring.to_vec();
    }
    let mut kept = vec![false; ring.len()];
    let half = ring.len() / 2;
    let mut stretches = vec![(0, half), (half, ring.len())];
    while let Some((from, to)) = stretches.pop() {
        kept[from] = true;
        let split = if to - from > LONGEST {
            from.midpoint(to)
        } else {
            let chord = Segment::new(ring[from], ring[to % ring.len()]);
            let distances = (from + 1..to).map(|index| (chord.distance_to(ring[index]), index));
            match distances.max_by(|(a, _), (b, _)| a.total_cmp(b)) {
                Some((metres, furthest)) if metres > slack => furthest,
                _ => continue,
            }
        };
        stretches.push((from, split));
        stretches.push((split, to));
    }
    ring.iter().zip(kept).filter_map(|(&at, is_kept)| is_kept.then_some(at)).collect()
}

/// The ring with its points on eighths of a metre, which are short to write.
pub fn on_grid(ring: &[Vec2]) -> Vec<Vec2> {
    // Adding zero turns -0 into 0.
    let mut ring: Vec<_> = ring.iter().map(|&at| (at * 8.0).round() / 8.0 + 0.0).collect();
    ring.dedup();
    ring
}

/// Whether the rings that these edges make enclose the point. Edges that do not pass due east of
/// it may be left out.
pub fn encloses(edges: impl Iterator<Item = Segment>, point: Vec2) -> bool {
    edges.filter(|edge| edge.x_at(point.y).is_some_and(|x| x > point.x)).count() % 2 == 1
}

/// Whether two filled rings share any area. Takes time in the product of their sizes.
pub fn overlap(first: &[Vec2], second: &[Vec2]) -> bool {
    let middle = |ring: &[Vec2]| ring.iter().sum::<Vec2>() / ring.len() as f32;
    edges(first).any(|a| edges(second).any(|b| a.crossing(b).is_some()))
        || first.iter().chain([&middle(first)]).any(|&point| encloses(edges(second), point))
        || second.iter().any(|&point| encloses(edges(first), point))
}

pub fn is_convex(ring: &[Vec2]) -> bool {
    let ways = || edges(ring).map(|edge| edge.b - edge.a);
    ways().zip(ways().cycle().skip(1)).all(|(before, after)| before.perp_dot(after) >= 0.0)
}

/// The smallest convex ring round the points, clockwise on the chart.
pub fn convex_hull(mut points: Vec<Vec2>) -> Vec<Vec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull = Vec::new();
    for _side in 0..2 {
        let start = hull.len();
        for &point in &points {
            while let [.., a, b] = hull[start..]
                && Vec2::perp_dot(b - a, point - b) <= 0.0
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}

/// A point at which the ring passes through itself.
pub fn self_crossing(ring: &[Vec2]) -> Option<Vec2> {
    /// Up to this many edges, trying every pair is quicker than building a tree.
    const FEW: usize = 48;
    if ring.len() <= FEW {
        return edges(ring).enumerate().find_map(|(index, edge)| {
            edges(ring).skip(index + 2).find_map(|other| edge.crossing(other))
        });
    }
    let tree = RTree::bulk_load(edges(ring).collect());
    edges(ring).find_map(|edge| {
        tree.locate_in_envelope_intersecting(edge.envelope()).find_map(|&o| edge.crossing(o))
    })
}

/// How often the edges pass through each other, or `None` if they lie so close that finding out
/// takes more than `patience` comparisons, beyond the few that any edge needs.
pub fn crossings(edges: Vec<Segment>, patience: usize) -> Option<usize> {
    const USUAL_TRIES_PER_EDGE: usize = 256;
    // Each pair comes in both orders, so everything is counted twice.
    let mut tries_left = 2 * patience + USUAL_TRIES_PER_EDGE * edges.len();
    let mut count = 0;
    let tree = RTree::bulk_load(edges);
    for &edge in tree.iter() {
        count += crossings_under(tree.root(), edge, &mut tries_left);
        if tries_left == 0 {
            return None;
        }
    }
    Some(count / 2)
}

/// Counts the edges under one node of a tree that cross this edge.
fn crossings_under(node: &ParentNode<Segment>, edge: Segment, tries_left: &mut usize) -> usize {
    *tries_left = tries_left.saturating_sub(node.children().len());
    let bounds = edge.envelope();
    let mut count = 0;
    for child in node.children() {
        if child.envelope().intersects(&bounds) {
            count += match child {
                RTreeNode::Leaf(other) => usize::from(edge.crossing(*other).is_some()),
                RTreeNode::Parent(parent) => crossings_under(parent, edge, tries_left),
            };
        }
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::heading::Heading;
    use glam::vec2;

    #[test]
    fn a_bow_tie_crosses_itself_in_the_middle() {
        let ring = [vec2(0.0, 0.0), vec2(10.0, 10.0), vec2(10.0, 0.0), vec2(0.0, 10.0)];
        assert_eq!(self_crossing(&ring), Some(vec2(5.0, 5.0)));
    }

    #[test]
    fn a_long_ring_crosses_itself_only_once_two_points_are_swapped() {
        let mut ring: Vec<_> =
            (0..360).map(|i| Heading::from_degrees(i as f32).direction() * 100.0).collect();
        assert_eq!(self_crossing(&ring), None);
        ring.swap(10, 20);
        assert!(self_crossing(&ring).is_some());
    }

    #[test]
    fn rings_within_rings_use_up_patience_though_no_two_meet() {
        let square = |r: f32| [vec2(-r, -r), vec2(r, -r), vec2(r, r), vec2(-r, r)];
        let nest: Vec<_> = (1..=1000_u16).map(|r| square(r.into())).collect();
        let nest: Vec<_> = nest.iter().flat_map(|ring| edges(ring)).collect();
        assert_eq!(crossings(nest.clone(), 20_000), None);
        assert_eq!(crossings(nest, 20_000_000), Some(0));
    }

    #[test]
    fn tidying_drops_repeats_and_fixes_the_winding() {
        let [a, b, c] = [vec2(0.0, 0.0), vec2(0.0, 4.0), vec2(4.0, 0.0)];
        assert_eq!(tidied(&[a, b, b, c, a]), [c, b, a]);
    }
}
