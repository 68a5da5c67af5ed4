//! Land, indexed so that questions about one place do not depend on how much land there is.

use super::bounds::Bounds;
use super::outline;
use super::region::Region;
use super::segment::Segment;
use glam::{Vec2, vec2};
use rstar::{ParentNode, RTree, RTreeNode};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Regions of land that do not overlap.
#[derive(Debug)]
pub struct Coast {
    regions: Vec<Region>,
    shore: RTree<Segment>,
}

/// A coast is written as its regions, from which the same index is made again.
impl Serialize for Coast {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.regions.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Coast {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Vec::deserialize(from).map(Self::of_merged)
    }
}

impl Coast {
    /// Merges land that may overlap, and cuts it to `bounds`.
    pub fn new(land: &[Region], bounds: Bounds) -> Self {
        Self::of_merged(Region::merge(land, bounds))
    }

    fn of_merged(regions: Vec<Region>) -> Self {
        let shore = regions.iter().flat_map(Region::rings).flat_map(outline::edges).collect();
        Self { regions, shore: RTree::bulk_load(shore) }
    }

    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    pub fn rings(&self) -> impl Iterator<Item = &[Vec2]> {
        self.regions.iter().flat_map(Region::rings)
    }

    pub fn is_land(&self, point: Vec2) -> bool {
        let due_east = Bounds { min: point, max: vec2(f32::MAX, point.y) };
        outline::encloses(self.shore_within(due_east), point)
    }

    pub fn nearest_shore(&self, point: Vec2) -> Option<Vec2> {
        self.shore.nearest_neighbor(point.into()).map(|edge| edge.nearest_to(point))
    }

    /// The fraction of a line at which it first passes from water to land.
    pub fn landfall(&self, line: Segment) -> Option<f32> {
        let way = line.b - line.a;
        let entering = |shore: Segment| {
            let edge = shore.b - shore.a;
            let offset = shore.a - line.a;
            let facing = way.perp_dot(edge);
            let fraction = offset.perp_dot(edge) / facing;
            let on_edge = offset.perp_dot(way) / facing;
            // There is a little slack, so that nothing slips between two edges or two stretches of
            // a path.
            let within = |share: f32| (-1e-3..=1.001).contains(&share);
            (facing < 0.0 && within(fraction) && within(on_edge)).then(|| fraction.clamp(0.0, 1.0))
        };
        let mut first: Option<f32> = None;
        visit_near(self.shore.root(), line, &mut |shore| {
            if let Some(fraction) = entering(shore) {
                first = Some(first.map_or(fraction, |first| first.min(fraction)));
            }
        });
        first
    }

    /// The length of a line before it first reaches water. It is 0 if it starts in water.
    pub fn metres_to_water(&self, line: Segment) -> f32 {
        if !self.is_land(line.a) {
            return 0.0;
        }
        let mut metres = line.a.distance(line.b);
        visit_near(self.shore.root(), line, &mut |shore| {
            if let Some(at) = line.crossing(shore) {
                metres = metres.min(at.distance(line.a));
            }
        });
        metres
    }

    /// Whether any land lies inside the ring.
    pub fn overlaps(&self, ring: &[Vec2]) -> bool {
        let cuts = |shore: Segment| {
            outline::encloses(outline::edges(ring), shore.a)
                || outline::edges(ring).any(|edge| edge.crossing(shore).is_some())
        };
        self.shore_within(Bounds::around(ring.iter().copied())).any(cuts) || self.is_land(ring[0])
    }

    fn shore_within(&self, bounds: Bounds) -> impl Iterator<Item = Segment> + '_ {
        self.shore.locate_in_envelope_intersecting(bounds.envelope()).copied()
    }
}

/// Visits the stretches of shore, under a node of the tree, that a line may pass near.
fn visit_near(node: &ParentNode<Segment>, line: Segment, visit: &mut impl FnMut(Segment)) {
    let envelope = node.envelope();
    let bounds = Bounds { min: envelope.lower().into(), max: envelope.upper().into() };
    if !line.meets(bounds.grown(0.25)) {
        return;
    }
    for child in node.children() {
        match child {
            RTreeNode::Leaf(shore) => visit(*shore),
            RTreeNode::Parent(branch) => visit_near(branch, line, visit),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn square(min: f32, max: f32) -> Vec<Vec2> {
        Bounds { min: Vec2::splat(min), max: Vec2::splat(max) }.corners().to_vec()
    }

    #[test]
    fn overlapping_land_merges_whichever_way_it_winds() {
        let backwards: Vec<_> = square(20.0, 40.0).into_iter().rev().collect();
        let land = [Region::inside(&square(10.0, 30.0)), Region::inside(&backwards)];
        let coast = Coast::new(&land, Bounds::of_size(Vec2::splat(100.0)));
        assert_eq!(coast.regions().len(), 1);
        assert_eq!(outline::signed_area(&coast.regions()[0].outline), 700.0);
        assert!(coast.is_land(Vec2::splat(25.0)));
    }

    #[test]
    fn an_islet_may_stand_in_a_lagoon() {
        let mut land = Region::inside(&square(10.0, 90.0)).without(&[square(20.0, 80.0)]);
        land.push(Region::inside(&square(45.0, 55.0)));
        let coast = Coast::new(&land, Bounds::of_size(Vec2::splat(100.0)));
        let is_land = [5.0, 15.0, 30.0, 50.0].map(|at| coast.is_land(Vec2::splat(at)));
        assert_eq!(is_land, [false, true, false, true]);
        assert!(coast.overlaps(&square(40.0, 60.0)));
        assert!(!coast.overlaps(&square(25.0, 40.0)));
    }
}
