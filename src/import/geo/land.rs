//! Which features make the land.

use super::area_kind::AreaKind;
use super::features::{self, Area, Extent, Features, Polyline};
use super::frame::{FramedShape, ShapeKind};
use super::joining::{self, circles_the_world, is_closed};
use super::mosaic::Mosaic;
use super::projection::Projection;
use super::transform::MapTransform;
use crate::geometry::{Bounds, Coast, Region, Segment, outline};
use crate::text::{Checked, limits};

/// A true coast may cross itself this often by a slip, and once more for so many edges.
const STRAY_CROSSINGS: usize = 2;
const EDGES_PER_STRAY_CROSSING: usize = 500;

pub struct LandFeatures {
    land: Vec<Area>,
    water: Vec<Area>,
    coasts: Vec<Polyline>,
    /// Whether the coasts are lines of which the file says nothing.
    are_coasts_guessed: bool,
    /// Whether whatever is not drawn is land, as round a lake.
    pub is_inland: bool,
    /// The box that cells of land and water fill, beyond which nothing is known.
    pub filled: Option<Extent>,
}

impl LandFeatures {
    /// Picks out the features that say where land is. An `extract` is whole only within its edges.
    pub fn among(
        Features { areas, mut lines, .. }: Features,
        projection: Projection,
        extract: Option<Extent>,
    ) -> Self {
        let (water, mut land): (Vec<_>, Vec<_>) =
            areas.into_iter().partition(|area| area.kind == AreaKind::Water);
        // Lines of which nothing is said are coasts only in a file that has nothing else.
        if lines.iter().any(|line| line.is_coast) || !land.is_empty() || !water.is_empty() {
            lines.retain(|line| line.is_coast);
        }
        if !lines.is_empty() || land.iter().any(|area| area.kind == AreaKind::Land) {
            land.retain(|area| area.kind != AreaKind::Boundary);
        }

        let are_coasts_guessed = lines.iter().any(|line| !line.is_coast);
        let coasts =
            joining::join(lines.into_iter().map(|line| line.points).collect(), projection, extract);
        let total =
            |areas: &[Area]| areas.iter().map(|area| features::area(&area.outline)).sum::<f64>();
        let mosaic = Mosaic::of(&land, &water).filter(|_| coasts.is_empty());
        // An extract names only the islands of its land, so a river that passes them has banks.
        let has_banks = extract.is_some() && has_water_past_all_land(&water, &land);
        let is_inland =
            coasts.is_empty() && mosaic.is_none() && (has_banks || total(&water) > total(&land));
        Self {
            is_inland,
            filled: mosaic.and_then(|mosaic| mosaic.filled),
            land,
            water,
            coasts,
            are_coasts_guessed,
        }
    }

    /// The shapes that the frame should hold. Beside a coastline, other polygons are left out unless
    /// they are called land: they may be anything from parks to ponds.
    pub fn shapes(&self, projection: Projection) -> Vec<FramedShape<'_>> {
        let coasts = self.coasts.iter().map(|points| FramedShape {
            points,
            detail: points.len(),
            kind: if is_closed(points) {
                ShapeKind::Land
            } else if circles_the_world(points, projection) {
                ShapeKind::RoundTheWorld
            } else {
                ShapeKind::Open
            },
        });
        let areas = self
            .land
            .iter()
            .chain(&self.water)
            .filter(|area| self.coasts.is_empty() || area.kind == AreaKind::Land);
        let areas = areas.map(|Area { outline, holes, kind, .. }| FramedShape {
            points: outline,
            kind: if *kind == AreaKind::Water { ShapeKind::Water } else { ShapeKind::Land },
            detail: outline.len() + holes.iter().map(Vec::len).sum::<usize>(),
        });
        coasts.chain(areas).collect()
    }

    /// Refuses outlines on the map that would take too long to merge.
    pub fn check_crossings(&self, transform: &MapTransform, bounds: Bounds) -> Checked {
        let areas = self.land.iter().chain(&self.water);
        let rings = areas.flat_map(|area| area.holes.iter().chain([&area.outline]));
        limits::check_crossings(rings.chain(&self.coasts).flat_map(|ring| {
            transform
                .laps(Extent::of(ring), bounds)
                .into_iter()
                .map(|lap| transform.ring(ring, lap))
        }))
    }

    /// Whether the lines that were taken for coasts cross each other, as tracks and roads do.
    pub fn has_doubtful_coasts(&self, transform: &MapTransform) -> bool {
        if !self.are_coasts_guessed {
            return false;
        }
        let mut edges = Vec::new();
        for coast in &self.coasts {
            let points = transform.ring(coast, 0.0);
            edges.extend(points.windows(2).map(|edge| Segment::new(edge[0], edge[1])));
        }
        let allowed = STRAY_CROSSINGS + edges.len() / EDGES_PER_STRAY_CROSSING;
        outline::crossings(edges, limits::COUNTED).is_some_and(|count| count > allowed)
    }

    /// The land within `bounds`, in the map's metres.
    pub fn regions(&self, transform: &MapTransform, bounds: Bounds) -> Vec<Region> {
        let land = transform.regions(&self.land, bounds);
        let water = Coast::new(&transform.regions(&self.water, bounds), bounds);
        if self.is_inland {
            // The sea may stop at the very edge of the map, where a rim of land would be wrong.
            let rest = Region::outside(water.regions(), bounds.grown(-10.0));
            return Region::merge(&[rest, land].concat(), bounds);
        }
        // About eight points of an outline are tried. The inside of `water` is what it calls land.
        let lies_in_water = |region: &Region| {
            let step = region.outline.len().div_ceil(8).max(1);
            region.outline.iter().step_by(step).all(|&at| water.is_land(at))
        };
        let (islets, mut land): (Vec<_>, Vec<_>) = land.into_iter().partition(lies_in_water);
        if !self.coasts.is_empty() {
            land.extend(transform.coasts(&self.coasts, bounds));
        }
        if !water.regions().is_empty() {
            land = [Region::difference(&land, water.regions()), islets].concat();
        }
        Region::merge(&land, bounds)
    }

    /// Words for what the land is.
    pub fn describe(&self, projection: Projection) -> String {
        let what = if self.is_inland {
            "all but the polygons that are called water"
        } else if self.are_coasts_guessed {
            "the landward side of its lines, which are taken for coasts"
        } else if !self.coasts.is_empty() {
            "the landward side of its coastlines"
        } else if !self.water.is_empty() {
            "its polygons, less those that are called water"
        } else {
            "its polygons"
        };
        let flat =
            if projection == Projection::Mercator { "" } else { ", as they are already projected" };
        format!("{what}{flat}")
    }
}

/// Whether any water reaches past the box round all the land.
fn has_water_past_all_land(water: &[Area], land: &[Area]) -> bool {
    let Some(dry) = land.iter().map(|area| Extent::of(&area.outline)).reduce(Extent::union) else {
        return false;
    };
    water.iter().any(|area| !dry.holds(Extent::of(&area.outline)))
}
