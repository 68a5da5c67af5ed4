//! Which features make the land.

use super::coastline;
use super::features::{self, Area, Extent, Features, Ring};
use super::frame::{Kind, Shape};
use super::projection::Projection;
use super::sheet::Sheet;
use super::surface::Surface;
use crate::geometry::{Bounds, Coast, Region};
use crate::text::{Checked, limits};

pub struct Ground {
    land: Vec<Area>,
    water: Vec<Area>,
    coasts: Vec<Ring>,
    /// Whether whatever is not drawn is land, as round a lake.
    pub is_inland: bool,
}

impl Ground {
    pub fn sort(Features { areas, mut lines, .. }: Features) -> Self {
        let (water, mut land): (Vec<_>, Vec<_>) =
            areas.into_iter().partition(|area| area.surface == Surface::Water);
        if lines.iter().any(|line| line.is_coast) || !land.is_empty() || !water.is_empty() {
            lines.retain(|line| line.is_coast);
        }
        if !lines.is_empty() || land.iter().any(|area| area.surface == Surface::Land) {
            land.retain(|area| area.surface != Surface::Boundary);
        }

        let coasts = coastline::join(lines.into_iter().map(|line| line.points).collect());
        let total =
            |areas: &[Area]| areas.iter().map(|area| features::area(&area.outline)).sum::<f64>();
        Self { is_inland: coasts.is_empty() && total(&water) > total(&land), land, water, coasts }
    }

    /// Beside a coastline, other polygons may be anything from parks to ponds.
    pub fn shapes(&self) -> Vec<Shape<'_>> {
        let coasts = self.coasts.iter().map(|points| Shape {
            points,
            detail: points.len(),
            kind: if coastline::is_closed(points) { Kind::Land } else { Kind::Open },
        });
        let areas = self
            .land
            .iter()
            .chain(&self.water)
            .filter(|area| self.coasts.is_empty() || area.surface == Surface::Land);
        let areas = areas.map(|Area { outline, holes, surface, .. }| Shape {
            points: outline,
            kind: if *surface == Surface::Water { Kind::Water } else { Kind::Land },
            detail: outline.len() + holes.iter().map(Vec::len).sum::<usize>(),
        });
        coasts.chain(areas).collect()
    }

    /// That what lies on the map can be merged in good time.
    pub fn check(&self, sheet: &Sheet, bounds: Bounds) -> Checked {
        let areas = self.land.iter().chain(&self.water);
        let rings = areas.flat_map(|area| area.holes.iter().chain([&area.outline]));
        limits::check_crossings(rings.chain(&self.coasts).flat_map(|ring| {
            sheet.laps(Extent::of(ring), bounds).into_iter().map(|lap| sheet.ring(ring, lap))
        }))
    }

    pub fn land(&self, sheet: &Sheet, bounds: Bounds) -> Vec<Region> {
        let (land, water) = (
            sheet.regions(&self.land, bounds),
            Coast::new(&sheet.regions(&self.water, bounds), bounds),
        );
        if self.is_inland {
            // The sea may stop at the very edge of the map, where a rim of land would be wrong.
            let rest = Region::outside(water.regions(), bounds.grown(-10.0));
            return Region::merge(&[rest, land].concat(), bounds);
        }
        let is_afloat = |region: &Region| {
            region
                .outline
                .iter()
                .step_by(region.outline.len().div_ceil(8).max(1))
                .all(|&at| water.is_land(at))
        };
        let (islets, mut land): (Vec<_>, Vec<_>) = land.into_iter().partition(is_afloat);
        if !self.coasts.is_empty() {
            land.extend(sheet.coasts(&self.coasts, bounds));
        }
        if !water.regions().is_empty() {
            land = [Region::difference(&land, water.regions()), islets].concat();
        }
        Region::merge(&land, bounds)
    }

    pub fn describe(&self, projection: Projection) -> String {
        let what = match (self.is_inland, self.coasts.is_empty(), self.water.is_empty()) {
            (true, ..) => "all but the polygons that are called water",
            (_, false, _) => "the landward side of its coastlines",
            (_, _, false) => "its polygons, less those that are called water",
            _ => "its polygons",
        };
        let flat =
            if projection == Projection::Mercator { "" } else { ", as they are already projected" };
        format!("{what}{flat}")
    }
}
