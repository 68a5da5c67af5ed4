//! What a geographic file holds, in its own coordinates or in projected ones.

use super::area_kind::{AreaKind, NameClue};
use crate::import::bbox::Bbox;
use glam::DVec2;
use serde::{Deserialize, Serialize};

/// The points of a line, or of a ring.
pub type Polyline = Vec<DVec2>;

#[derive(Default)]
pub struct Features {
    pub areas: Vec<Area>,
    pub lines: Vec<LineFeature>,
    pub places: Vec<NamedPoint>,
    /// What the file calls itself.
    pub name: Option<String>,
    pub frame: Option<OwnFrame>,
    pub coordinates: Coordinates,
}

/// The edges that a file gives for itself.
#[derive(Clone, Copy)]
pub struct OwnFrame {
    pub bbox: Bbox,
    /// Whether the file was cut out of a larger map, and is whole only within these edges.
    pub is_extract: bool,
    pub at: FilePlace,
}

/// What a file says of its coordinates.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Coordinates {
    #[default]
    Unsaid,
    Projected,
    /// The file is of a kind that is often projected for a screen.
    MayBeScreen,
}

/// Where something is written.
#[derive(Clone, Copy)]
pub struct FilePlace {
    /// An archive may have several layers, each a file of its own.
    pub layer: usize,
    /// Bytes from the start of the layer's file.
    pub offset: usize,
}

pub struct Area {
    pub outline: Polyline,
    pub holes: Vec<Polyline>,
    pub kind: AreaKind,
    pub clue: Option<NameClue>,
    pub at: FilePlace,
}

impl Area {
    /// The holes, and then the outline.
    pub fn rings(&self) -> impl Iterator<Item = &Polyline> {
        self.holes.iter().chain([&self.outline])
    }

    pub fn rings_mut(&mut self) -> impl Iterator<Item = &mut Polyline> {
        self.holes.iter_mut().chain([&mut self.outline])
    }
}

pub struct LineFeature {
    pub points: Polyline,
    pub kind: LineKind,
    pub clue: Option<NameClue>,
    pub at: FilePlace,
}

/// How surely a line is a coast, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LineKind {
    Unsaid,
    /// Its layer is named for coasts, which does not say on which side the land is.
    AmongCoasts,
    TaggedCoast,
}

pub struct NamedPoint {
    pub name: String,
    pub at: DVec2,
}

/// An upright rectangle. An empty one has `min` beyond `max`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Extent {
    pub min: DVec2,
    pub max: DVec2,
}

impl Extent {
    pub const EMPTY: Self = Self { min: DVec2::MAX, max: DVec2::MIN };

    pub fn around(points: impl IntoIterator<Item = DVec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |extent, at| extent.union(Self { min: at, max: at }))
    }

    pub fn of(ring: &[DVec2]) -> Self {
        Self::around(ring.iter().copied())
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn union_of(extents: impl Iterator<Item = Self>) -> Self {
        extents.fold(Self::EMPTY, Self::union)
    }

    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    pub fn centre(self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    pub fn moved(self, east: f64) -> Self {
        Self { min: self.min + DVec2::X * east, max: self.max + DVec2::X * east }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn holds(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// The distance between two extents, which is 0 if they touch.
    pub fn gap_to(self, other: Self) -> f64 {
        (self.min - other.max).max(other.min - self.max).max(DVec2::ZERO).length()
    }

    /// How far a point is inside the west, north, east and south sides, where y runs south.
    pub fn depths(self, at: DVec2) -> [f64; 4] {
        [at.x - self.min.x, at.y - self.min.y, self.max.x - at.x, self.max.y - at.y]
    }

    /// How far another extent is inside each side, in the order of [`Self::depths`].
    pub fn depths_of(self, inner: Self) -> [f64; 4] {
        let [west, north, ..] = self.depths(inner.min);
        let [.., east, south] = self.depths(inner.max);
        [west, north, east, south]
    }

    /// The extent with each side moved outwards, in the order of [`Self::depths`].
    pub fn widened(self, [west, north, east, south]: [f64; 4]) -> Self {
        Self { min: self.min - DVec2::new(west, north), max: self.max + DVec2::new(east, south) }
    }
}

pub fn edges(ring: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> + Clone + '_ {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// The area inside a ring, whichever way it winds.
pub fn area(ring: &[DVec2]) -> f64 {
    edges(ring).map(|[a, b]| (a - ring[0]).perp_dot(b - ring[0])).sum::<f64>().abs() / 2.0
}

/// The area inside all these outlines, with their holes counted in.
pub fn total_area(areas: &[Area]) -> f64 {
    areas.iter().map(|each| area(&each.outline)).sum()
}
