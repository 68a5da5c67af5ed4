//! Filled areas with holes, and the set operations on them.

use super::bounds::Bounds;
use super::outline;
use glam::Vec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;
use serde::{Deserialize, Serialize};

type Contour = Vec<[f64; 2]>;

/// One connected area. Its outline runs clockwise on the chart, and its holes the other way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Region {
    pub outline: Vec<Vec2>,
    pub holes: Vec<Vec<Vec2>>,
}

impl Region {
    /// The area inside a ring, which may wind either way.
    pub fn inside(ring: &[Vec2]) -> Self {
        Self { outline: outline::tidied(ring), holes: Vec::new() }
    }

    /// What is left of this region once the rings are cut out of it.
    pub fn without(self, rings: &[Vec<Vec2>]) -> Vec<Self> {
        if rings.is_empty() {
            return vec![self];
        }
        let cut: Vec<_> = rings.iter().map(|ring| Self::inside(ring)).collect();
        Self::difference(&[self], &cut)
    }

    pub fn union(regions: &[Self], others: &[Self]) -> Vec<Self> {
        combine(regions, others, OverlayRule::Union)
    }

    /// Whether the two sets of regions share any area.
    pub fn meet(regions: &[Self], others: &[Self]) -> bool {
        !combine(regions, others, OverlayRule::Intersect).is_empty()
    }

    /// What is in the first regions and not in the second.
    pub fn difference(regions: &[Self], cut: &[Self]) -> Vec<Self> {
        combine(regions, cut, OverlayRule::Difference)
    }

    /// What is within `bounds` and in none of the regions.
    pub fn outside(regions: &[Self], bounds: Bounds) -> Vec<Self> {
        Self::difference(&[Self::inside(&bounds.corners())], regions)
    }

    /// What is inside an odd number of the rings, which may cross.
    pub fn alternating(rings: &[Vec<Vec2>]) -> Vec<Self> {
        let contours: Vec<_> = rings.iter().map(|ring| contour(ring)).collect();
        let shapes =
            contours.overlay(&Vec::<Contour>::new(), OverlayRule::Subject, FillRule::EvenOdd);
        shapes.iter().filter_map(|shape| region(shape)).collect()
    }

    /// The union of the regions, cut to `bounds`.
    pub fn merge(regions: &[Self], bounds: Bounds) -> Vec<Self> {
        combine(regions, &[Self::inside(&bounds.corners())], OverlayRule::Intersect)
    }

    /// Gives the outline, and then the holes.
    pub fn rings(&self) -> impl Iterator<Item = &[Vec2]> {
        std::iter::once(&self.outline).chain(&self.holes).map(Vec::as_slice)
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.outline.iter().copied())
    }

    /// Triangles that cover the region, three indices each into the points of [`Self::rings`].
    pub fn triangles(&self) -> Vec<u32> {
        let mut hole_starts = Vec::new();
        let mut start = self.outline.len();
        for hole in &self.holes {
            hole_starts.push(start as u32);
            start += hole.len();
        }
        let points = self.rings().flatten().map(|point| point.as_dvec2().to_array());
        let mut triangles = Vec::new();
        earcut::Earcut::new().earcut(points, &hole_starts, &mut triangles);
        triangles
    }
}

fn combine(subject: &[Region], clip: &[Region], rule: OverlayRule) -> Vec<Region> {
    let shapes = contours(subject).overlay(&contours(clip), rule, FillRule::NonZero);
    shapes.iter().filter_map(|shape| region(shape)).collect()
}

fn contour(ring: &[Vec2]) -> Contour {
    ring.iter().map(|point| point.as_dvec2().to_array()).collect()
}

fn contours(regions: &[Region]) -> Vec<Contour> {
    regions.iter().flat_map(Region::rings).map(contour).collect()
}

/// Rounding to `f32` can collapse a sliver, which is then dropped.
fn region(shape: &[Contour]) -> Option<Region> {
    let (outline, holes) = shape.split_first()?;
    let outline = ring(outline)?;
    let holes = holes.iter().filter_map(ring).map(|hole| hole.into_iter().rev().collect());
    Some(Region { outline, holes: holes.collect() })
}

fn ring(contour: &Contour) -> Option<Vec<Vec2>> {
    let points: Vec<_> = contour.iter().map(|&[x, y]| Vec2::new(x as f32, y as f32)).collect();
    let ring = outline::tidied(&points);
    (ring.len() >= 3).then_some(ring)
}
