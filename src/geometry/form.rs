//! The shape of one part of a thing.

use super::bounds::Bounds;
use super::heading::Heading;
use super::outline;
use super::region::Region;
use super::segment::Segment;
use glam::Vec2;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Form {
    Circle { centre: Vec2, radius: f32 },
    Area(Vec<Region>),
}

impl Form {
    /// The form in straight edges.
    pub fn regions(&self) -> Vec<Region> {
        match *self {
            Self::Circle { centre, radius } => {
                let point = |step: u8| {
                    centre + Heading::from_degrees(f32::from(step) * 7.5).direction() * radius
                };
                vec![Region { outline: (0..48).map(point).collect(), holes: Vec::new() }]
            }
            Self::Area(ref regions) => regions.clone(),
        }
    }

    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Circle { centre, radius } => Bounds::around([*centre]).grown(*radius),
            Self::Area(regions) => {
                Bounds::around(regions.iter().flat_map(|r| r.outline.iter().copied()))
            }
        }
    }

    pub fn contains(&self, point: Vec2) -> bool {
        match self {
            Self::Circle { centre, radius } => centre.distance(point) <= *radius,
            Self::Area(regions) => outline::encloses(edges(regions), point),
        }
    }

    /// Metres from the point to the form; 0 inside it.
    pub fn distance_to(&self, point: Vec2) -> f32 {
        if self.contains(point) { 0.0 } else { self.distance_to_edge(point) }
    }

    /// Metres from the point to the form's edge, from inside or outside.
    pub fn distance_to_edge(&self, point: Vec2) -> f32 {
        match self {
            Self::Circle { centre, radius } => (centre.distance(point) - radius).abs(),
            Self::Area(regions) => {
                edges(regions).map(|edge| edge.distance_to(point)).fold(f32::MAX, f32::min)
            }
        }
    }

    /// What is left of the form once the others' outlines are cut out.
    pub fn without<'a>(&self, others: impl IntoIterator<Item = &'a Self>) -> Self {
        let rings: Vec<_> = others.into_iter().flat_map(Self::regions).map(|r| r.outline).collect();
        Self::Area(self.regions().into_iter().flat_map(|region| region.without(&rings)).collect())
    }
}

fn edges(regions: &[Region]) -> impl Iterator<Item = Segment> + '_ {
    regions.iter().flat_map(Region::rings).flat_map(outline::edges)
}
