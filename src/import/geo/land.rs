//! Which features make the land.

use super::area_kind::{AreaKind, NameClue};
use super::features::{Area, Extent, Features, LineFeature, LineKind, Polyline, total_area};
use super::frame::{FramedShape, ShapeKind};
use super::joining::{self, circles_the_world, is_closed};
use super::mosaic::Mosaic;
use super::projection::Projection;
use super::transform::MapTransform;
use crate::geometry::{Bounds, Coast, Region, Vec2};
use crate::map::LAND_MARGIN;
use crate::text::{Checked, limits};
use std::collections::HashMap;

pub struct LandFeatures {
    pub land: Vec<Area>,
    pub water: Vec<Area>,
    pub coasts: Vec<Polyline>,
    /// What the file says of the least sure of its coasts, if it has any.
    pub coast_kind: Option<LineKind>,
    /// What the names of most of the shapes suggest.
    pub clue: Option<NameClue>,
    /// The most lines that end at any one point.
    pub most_ends_together: usize,
    /// Whether the file has lines that were not taken for coasts.
    has_other_lines: bool,
    /// Whether the land is on the other side of the coasts from where their direction puts it.
    are_coasts_turned: bool,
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
        let line_count = lines.len();
        let is_coast = |line: &LineFeature| line.kind != LineKind::Unsaid;
        if lines.iter().any(is_coast) || !land.is_empty() || !water.is_empty() {
            lines.retain(is_coast);
        }
        let has_other_lines = lines.len() < line_count;
        if !lines.is_empty() || land.iter().any(|area| area.kind == AreaKind::Land) {
            land.retain(|area| area.kind != AreaKind::Boundary);
        }

        let most_ends_together = most_ends_together(&lines);
        let coast_kind = lines.iter().map(|line| line.kind).min();
        let clues = land.iter().map(|area| area.clue).chain(lines.iter().map(|line| line.clue));
        let clue = majority(&clues.collect::<Vec<_>>());
        let coasts =
            joining::join(lines.into_iter().map(|line| line.points).collect(), projection, extract);
        let mosaic = Mosaic::of(&land, &water).filter(|_| coasts.is_empty());
        // An extract names only the islands of its land, so a river that passes them has banks.
        let has_banks = extract.is_some() && has_water_past_all_land(&water, &land);
        let is_inland = coasts.is_empty()
            && mosaic.is_none()
            && (has_banks || total_area(&water) > total_area(&land));
        Self {
            is_inland,
            filled: mosaic.and_then(|mosaic| mosaic.filled),
            land,
            water,
            coasts,
            coast_kind,
            clue,
            most_ends_together,
            has_other_lines,
            are_coasts_turned: false,
        }
    }

    /// Makes water of the land, in a file that has only polygons of land or only coasts.
    pub fn turn_round(&mut self) {
        if !self.coasts.is_empty() {
            self.are_coasts_turned = true;
            return;
        }
        self.water = std::mem::take(&mut self.land);
        for area in &mut self.water {
            area.kind = AreaKind::Water;
        }
        self.is_inland = true;
    }

    /// The gaps that the polygons of land enclose between them within a frame, as land.
    pub fn enclosed(&self, projection: Projection, frame: Extent) -> Vec<Area> {
        // The largest map that there may be keeps the most detail.
        let scale = f64::from(limits::MAP_SIDE) / frame.size().max_element();
        let bounds = Bounds::of_size((frame.size() * scale).as_vec2()).grown(LAND_MARGIN);
        let drawn = self.regions(&MapTransform { projection, frame, scale }, bounds);
        let projected =
            |ring: &[Vec2]| ring.iter().map(|at| frame.min + at.as_dvec2() / scale).collect();
        let as_area = |gap: &Region| Area {
            outline: projected(&gap.outline),
            holes: gap.holes.iter().map(|hole| projected(hole)).collect(),
            kind: AreaKind::Land,
            clue: None,
            at: self.land[0].at,
        };
        gaps_in(&drawn).iter().map(as_area).collect()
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
        let rings = self.land.iter().chain(&self.water).flat_map(Area::rings);
        limits::check_crossings(rings.chain(&self.coasts).flat_map(|ring| {
            transform
                .laps(Extent::of(ring), bounds)
                .into_iter()
                .map(|lap| transform.ring(ring, lap))
        }))
    }

    /// The land within `bounds`, in the map's metres. Those are the map's own, grown by [`LAND_MARGIN`].
    pub fn regions(&self, transform: &MapTransform, bounds: Bounds) -> Vec<Region> {
        let land = transform.regions(&self.land, bounds);
        let water = Coast::new(&transform.regions(&self.water, bounds), bounds);
        if self.is_inland {
            // The sea may stop at the very edge of the map, where a rim of land would be wrong.
            let rest = Region::outside(water.regions(), bounds.grown(-LAND_MARGIN));
            return Region::merge(&[rest, land].concat(), bounds);
        }
        // About eight points of an outline are tried. The inside of `water` is what it calls land.
        let lies_in_water = |region: &Region| {
            let step = region.outline.len().div_ceil(8).max(1);
            region.outline.iter().step_by(step).all(|&at| water.is_land(at))
        };
        let (islets, mut land): (Vec<_>, Vec<_>) = land.into_iter().partition(lies_in_water);
        if !self.coasts.is_empty() {
            let landward = transform.coasts(&self.coasts, bounds);
            land.extend(if self.are_coasts_turned {
                Region::outside(&landward, bounds)
            } else {
                landward
            });
        }
        if !water.regions().is_empty() {
            land = [Region::difference(&land, water.regions()), islets].concat();
        }
        Region::merge(&land, bounds)
    }

    /// Words for what the land is, going by the file alone.
    pub fn describe(&self, projection: Projection) -> String {
        let what = if self.is_inland {
            "all but the polygons that are called water"
        } else if self.coast_kind == Some(LineKind::Unsaid) {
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
        let lines = if self.has_other_lines {
            ", and lines that are not called coasts are left out"
        } else {
            ""
        };
        format!("{what}{flat}{lines}")
    }
}

/// What regions enclose and do not cover.
pub fn gaps_in(regions: &[Region]) -> Vec<Region> {
    let filled: Vec<_> = regions.iter().map(|region| Region::inside(&region.outline)).collect();
    Region::difference(&filled, regions)
}

fn most_ends_together(lines: &[LineFeature]) -> usize {
    let mut counts = HashMap::<_, usize>::new();
    for LineFeature { points, .. } in lines {
        for end in [points[0], points[points.len() - 1]] {
            *counts.entry(end.to_array().map(f64::to_bits)).or_default() += 1;
        }
    }
    counts.into_values().max().unwrap_or(0)
}

/// The clue that more than half of the shapes have.
fn majority(clues: &[Option<NameClue>]) -> Option<NameClue> {
    let count = |clue: NameClue| clues.iter().filter(|&&other| other == Some(clue)).count();
    NameClue::ALL.into_iter().find(|&clue| 2 * count(clue) > clues.len())
}

/// Whether any water reaches past the box round all the land.
fn has_water_past_all_land(water: &[Area], land: &[Area]) -> bool {
    let Some(dry) = land.iter().map(|area| Extent::of(&area.outline)).reduce(Extent::union) else {
        return false;
    };
    water.iter().any(|area| !dry.holds(Extent::of(&area.outline)))
}
