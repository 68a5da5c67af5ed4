//! A map as it looks: its tiles laid one over another, as land and water.

use super::cells::Gid;
use super::drawing::Drawing;
use super::element::colour;
use super::grid::CellShape;
use super::layer::{Content, Layer};
use super::look::{self, Mask, TileLook, is_watery};
use super::metadata::{LandOrWater, surface_by_name};
use super::object::PictureFile;
use crate::geometry::raster::{Raster, squares};
use crate::geometry::{Bounds, Coast, Region, Vec2, outline};
use crate::text::{Diagnostic, Result, limits};
use glam::{Affine2, IVec2};
use std::collections::{BTreeMap, BTreeSet};

/// The most samples on the whole map, unless it has more cells than that.
const MOST_SAMPLES: f32 = 2e6;
/// The most samples along a cell's side.
const FINEST: f32 = 8.0;
/// A map is too much work to survey once so many samples have been painted, over and over.
const MOST_PAINT: usize = 200_000_000;
/// Only so many different tiles are looked at.
const MOST_TILES: usize = 50_000;
/// Land of fewer square cells than this is only foam.
const LEAST_LAND: f32 = 0.4;
/// Water of fewer square cells than this is only a blue roof.
const LEAST_WATER: f32 = 2.5;

const WATER: SurveySample = SurveySample::Known(LandOrWater::Water);
const LAND: SurveySample = SurveySample::Known(LandOrWater::Land);

#[derive(Clone, Copy, PartialEq)]
enum SurveySample {
    /// No cell is there, as in the corners of an isometric map.
    OffGrid,
    Empty,
    Known(LandOrWater),
    /// Nothing is known of its tile.
    Unknown,
}

pub struct Survey {
    land: Raster<bool>,
    /// A sample's width and height in metres.
    side: Vec2,
    /// How many samples lie along a cell's width.
    per_cell: f32,
    /// The share of the map that is water.
    pub water: f32,
    /// The share of the map that has tiles of which nothing is known.
    pub unknown: f32,
    /// Whether there is water to be seen, rather than only cells with nothing in them.
    pub shows_water: bool,
}

/// How far some land bears a survey out.
pub struct Agreement {
    /// The share of the survey's land that it covers.
    pub of_land: f32,
    /// The share of the survey's water that it covers.
    pub of_water: f32,
}

/// Paints layers on to the samples. Its methods give `None` once the map has been too much work.
struct SurveyPainter<'a> {
    drawing: &'a Drawing<'a>,
    samples: Raster<SurveySample>,
    /// The transform from metres to samples.
    scale: Affine2,
    paint_left: usize,
}

impl Survey {
    /// Layers go from the bottom up. In any that has one of the `water_tiles`, all other tiles are
    /// land. A map that would be too much work has no survey.
    pub fn of(drawing: &Drawing<'_>, layers: &[&Layer], water_tiles: &[u32]) -> Option<Self> {
        let cells = drawing.size / drawing.cell_size();
        let per_cell = (MOST_SAMPLES / cells.element_product()).sqrt().min(FINEST);
        let per_cell = if per_cell > 0.7 { per_cell.floor().max(1.0) } else { per_cell };
        let size = (cells * per_cell).round().max(Vec2::ONE);
        let side = drawing.size / size;
        let mut painter = SurveyPainter {
            drawing,
            samples: Raster::filled(size.as_ivec2(), SurveySample::OffGrid),
            scale: Affine2::from_scale(side.recip()),
            paint_left: MOST_PAINT,
        };
        painter.mark_grid()?;

        let counts: Vec<_> = layers.iter().map(|layer| layer.tile_counts()).collect();
        let numbers: BTreeSet<_> = counts.iter().flat_map(BTreeMap::keys).copied().collect();
        let looks = look::looks(drawing, numbers.into_iter().take(MOST_TILES));
        for (layer, counts) in layers.iter().zip(&counts) {
            match &layer.content {
                Content::Image(Some(picture)) => painter.paint_picture(layer, picture)?,
                _ => painter.paint_tiles(layer, counts, &looks, water_tiles)?,
            }
        }

        let samples = painter.samples;
        let empty = samples.count(SurveySample::Empty) as f32;
        let unknown = samples.count(SurveySample::Unknown) as f32;
        let water = samples.count(WATER) as f32;
        let on_grid = (samples.values.len() - samples.count(SurveySample::OffGrid)).max(1) as f32;
        let has_backdrop = has_sea_behind(drawing);
        // Where the water is painted, an empty cell is not more of it, but off the map.
        let least_painted_share = if empty > 0.3 * on_grid { 0.06 } else { 0.015 };
        let is_empty_sea = has_backdrop || water < (on_grid - empty) * least_painted_share;
        let mut land = fill_gaps(samples, is_empty_sea, per_cell).map(|sample| sample != WATER);
        if !counts.iter().all(|counts| has_any(counts, water_tiles)) {
            let in_samples = |cells: f32| (cells * per_cell * per_cell) as usize;
            land.replace_specks(true, in_samples(LEAST_LAND), false);
            land.replace_specks(false, in_samples(LEAST_WATER), true);
        }
        Some(Self {
            water: land.count(false) as f32 / land.values.len() as f32,
            unknown: unknown / on_grid,
            shows_water: (water + f32::from(has_backdrop) * empty) / on_grid > 0.01,
            land,
            side,
            per_cell,
        })
    }

    pub fn regions(&self, drawing: &Drawing<'_>) -> Result<Vec<Region>> {
        let regions =
            self.land.regions(self.side, self.per_cell.max(3.0) as i32, limits::OUTLINE_POINTS);
        regions.ok_or_else(|| {
            Diagnostic::in_file(
                &drawing.source.name,
                "its coasts have more than 2,000,000 points; make it smaller or smoother",
            )
        })
    }

    /// Compares the survey with other land, at up to 96 by 96 points.
    pub fn compare(&self, other: &Coast) -> Agreement {
        let size = self.land.size();
        let probes = size.min(IVec2::splat(96));
        let mut on_land = Vec::new();
        let mut on_water = Vec::new();
        for probe in squares(IVec2::ZERO, probes) {
            let at = (2 * probe + 1) * size / (2 * probes);
            let is_covered = other.is_land((at.as_vec2() + 0.5) * self.side);
            if self.land.get(at) == Some(true) {
                on_land.push(is_covered);
            } else {
                on_water.push(is_covered);
            }
        }
        Agreement {
            of_land: share_true(&on_land).unwrap_or(1.0),
            of_water: share_true(&on_water).unwrap_or(0.0),
        }
    }
}

fn share_true(answers: &[bool]) -> Option<f32> {
    let count = answers.iter().filter(|&&answer| answer).count();
    (!answers.is_empty()).then(|| count as f32 / answers.len() as f32)
}

/// Whether a layer with these counts of tiles has any of the `tiles`.
fn has_any(counts: &BTreeMap<u32, usize>, tiles: &[u32]) -> bool {
    tiles.iter().any(|tile| counts.contains_key(tile))
}

/// Settles every sample that is empty or off the grid.
fn fill_gaps(
    mut samples: Raster<SurveySample>,
    is_empty_sea: bool,
    per_cell: f32,
) -> Raster<SurveySample> {
    let one_cell = (per_cell * per_cell) as usize;
    samples.replace_specks(SurveySample::Empty, one_cell, SurveySample::OffGrid);
    let gap = if is_empty_sea { WATER } else { SurveySample::OffGrid };
    samples = samples.map(|sample| if sample == SurveySample::Empty { gap } else { sample });
    // A ragged edge is more of what is next to it, and beyond that lies whatever is mostly there.
    let rim = samples.spread_into(SurveySample::OffGrid, per_cell as usize);
    let water_on_rim = rim.iter().filter(|&&sample| sample == WATER).count();
    let beyond = if 2 * water_on_rim >= rim.len() { WATER } else { LAND };
    samples.map(|sample| if sample == SurveySample::OffGrid { beyond } else { sample })
}

impl SurveyPainter<'_> {
    /// Marks as empty every sample that lies on a cell.
    fn mark_grid(&mut self) -> Option<()> {
        let drawing = self.drawing;
        let grid = &drawing.grid;
        if drawing.root.is_set("infinite") || grid.shape != CellShape::Isometric {
            self.samples.values.fill(SurveySample::Empty);
            return Some(());
        }
        let whole = Affine2::from_scale(grid.count.as_vec2() * grid.cell.y);
        self.paint(drawing.to_metres * grid.objects() * whole, |_| Some(SurveySample::Empty))
    }

    /// Paints an image layer, unless that is a logo or a legend, which covers only a part of the map.
    fn paint_picture(&mut self, layer: &Layer, picture: &PictureFile) -> Option<()> {
        let Some((mask, size)) = look::of_picture(picture) else { return Some(()) };
        let map_size = self.drawing.size;
        let placing = self.drawing.placing(layer);
        let covered = placing.transform_vector2(size).min(map_size).element_product();
        if covered < 0.8 * map_size.element_product()
            || placing.translation.cmpgt(0.1 * map_size).any()
        {
            return Some(());
        }
        self.paint(placing * Affine2::from_scale(size), |at| {
            read(&mask, at).map(SurveySample::Known)
        })
    }

    fn paint_tiles(
        &mut self,
        layer: &Layer,
        counts: &BTreeMap<u32, usize>,
        looks: &BTreeMap<u32, TileLook>,
        water_tiles: &[u32],
    ) -> Option<()> {
        let drawing = self.drawing;
        let grid = &drawing.grid;
        let placing = drawing.placing(layer);
        let look = |number: u32| looks.get(&number).unwrap_or(&TileLook::Unknown);
        let has_water_tiles = has_any(counts, water_tiles);
        // A layer's name counts only where its tiles do not tell: a "Water" layer may hold shores,
        // but one with no blue in it is water of another colour.
        let called =
            layer.lineage.iter().rev().find_map(|metadata| surface_by_name(&metadata.name));
        let commonest = counts.iter().max_by_key(|(_, count)| **count).map(|(&number, _)| number);
        let is_all_water = called == Some(LandOrWater::Water)
            && !counts.keys().any(|&number| look(number).has(LandOrWater::Water))
            && commonest.is_some_and(|number| !look(number).is_mostly_clear());
        let in_unit_square = |at: Vec2| (at - grid.corner(IVec2::ZERO)) / grid.cell;
        let cell_outline: Vec<_> =
            grid.outline(IVec2::ZERO, 1).into_iter().map(in_unit_square).collect();
        let is_in_cell = |at| {
            grid.shape == CellShape::Square || outline::encloses(outline::edges(&cell_outline), at)
        };
        // Neighbouring cells often have the same tile, so the last one's placing is kept.
        let mut last_placing: Option<(Gid, Affine2)> = None;
        for (cell, gid) in drawing.cells(layer) {
            let corner = placing * Affine2::from_translation(grid.corner(cell));
            let whole_cell = if has_water_tiles {
                if water_tiles.contains(&gid.number()) { WATER } else { LAND }
            } else {
                match look(gid.number()) {
                    TileLook::Whole(surface) => SurveySample::Known(*surface),
                    TileLook::Unknown => called.map_or(SurveySample::Unknown, SurveySample::Known),
                    TileLook::Drawn(mask) => {
                        let in_cell = match last_placing {
                            Some((last, in_cell)) if last == gid => in_cell,
                            _ => mask_placing(drawing, gid)?,
                        };
                        last_placing = Some((gid, in_cell));
                        let sample =
                            |seen| if is_all_water { WATER } else { SurveySample::Known(seen) };
                        self.paint(corner * in_cell, |at| read(mask, at).map(sample))?;
                        continue;
                    }
                }
            };
            self.paint(corner * Affine2::from_scale(grid.cell), |at| {
                is_in_cell(at).then_some(whole_cell)
            })?;
        }
        Some(())
    }

    /// Paints the unit square, which `placing` takes to metres.
    fn paint(
        &mut self,
        placing: Affine2,
        sample: impl Fn(Vec2) -> Option<SurveySample>,
    ) -> Option<()> {
        let unit_square = Bounds::of_size(Vec2::ONE);
        let placing = self.scale * placing;
        let reach = Bounds::around(unit_square.corners().map(|at| placing.transform_point2(at)));
        let [min, max] = [reach.min, reach.max]
            .map(|at| at.round().as_ivec2().clamp(IVec2::ZERO, self.samples.size()));
        self.paint_left = self.paint_left.checked_sub((max - min).element_product() as usize)?;
        let back = placing.inverse();
        for square in squares(min, max) {
            let at = back.transform_point2(square.as_vec2() + 0.5);
            if unit_square.contains(at)
                && let Some(sample) = sample(at)
            {
                self.samples.set(square, sample);
            }
        }
        Some(())
    }
}

/// The transform from the unit square of a tile's mask to the pixels of the box round its cell.
fn mask_placing(drawing: &Drawing<'_>, gid: Gid) -> Option<Affine2> {
    let (tileset, id) = drawing.library.readable_tile(gid)?;
    Some(drawing.tile_placing(tileset, id, gid) * Affine2::from_scale(tileset.tile_size(id)))
}

/// Whether the sea is a blue background, or is laid out as objects for the game to animate.
fn has_sea_behind(drawing: &Drawing<'_>) -> bool {
    let is_water = |layer: &Layer| {
        !layer.objects().is_empty()
            && layer
                .lineage
                .iter()
                .any(|metadata| surface_by_name(&metadata.name) == Some(LandOrWater::Water))
    };
    drawing.root.attribute("backgroundcolor").and_then(colour).is_some_and(is_watery)
        || drawing.layers.iter().any(is_water)
}

/// What a mask has at a point in the unit square.
fn read(mask: &Mask, at: Vec2) -> Option<LandOrWater> {
    mask.get((at * mask.size().as_vec2()).as_ivec2().min(mask.size() - 1))?
}
