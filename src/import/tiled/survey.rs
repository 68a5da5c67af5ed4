//! A map as it looks: its tiles laid one over another, as land and water.

use super::cells::Gid;
use super::drawing::Drawing;
use super::element::colour;
use super::grid::CellShape;
use super::layer::{Content, Layer};
use super::look::{self, Mask, TileLook, is_watery};
use super::metadata::{LandOrWater, surface_by_name};
use crate::geometry::raster::{Raster, squares};
use crate::geometry::{Bounds, Coast, Region, Vec2, outline};
use crate::text::{Diagnostic, Result, limits};
use glam::{Affine2, IVec2};
use std::collections::BTreeMap;

/// Samples on the whole map, unless it has more cells than that, and along a cell's side.
const MOST_SAMPLES: f32 = 2e6;
const FINEST: f32 = 8.0;
/// Samples painted, over and over, before a map is too much work to survey.
const MOST_PAINT: usize = 200_000_000;
/// Different tiles that are looked at.
const MOST_TILES: usize = 50_000;
/// Square cells of land and of water that are only foam, and a blue roof.
const SMALLEST: [f32; 2] = [0.4, 2.5];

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
    /// Metres.
    side: Vec2,
    /// Samples along a cell's width.
    per_cell: f32,
    /// Shares of the map.
    pub water: f32,
    pub unknown: f32,
    /// Whether there is water to be seen, rather than only cells with nothing in them.
    pub shows_water: bool,
}

/// How far some land bears a survey out.
pub struct Agreement {
    /// The shares of the survey's land and water that it covers.
    pub of_land: f32,
    pub of_water: f32,
}

struct SurveyPainter<'a> {
    drawing: &'a Drawing<'a>,
    samples: Raster<SurveySample>,
    /// From metres to samples.
    scale: Affine2,
    paint_left: usize,
}

impl Survey {
    /// Layers go from the bottom up. In any that has one of the `water_tiles`, all others are land.
    pub fn of(drawing: &Drawing<'_>, layers: &[&Layer], water_tiles: &[u32]) -> Option<Self> {
        let cell = drawing.cell_size();
        let cells = (drawing.size / cell).element_product();
        let per_cell = (MOST_SAMPLES / cells).sqrt().min(FINEST);
        let per_cell = if per_cell > 0.7 { per_cell.floor().max(1.0) } else { per_cell };
        let size = (drawing.size / cell * per_cell).round().max(Vec2::ONE);
        let side = drawing.size / size;
        let samples = Raster::filled(size.as_ivec2(), SurveySample::OffGrid);
        let mut painter = SurveyPainter {
            drawing,
            samples,
            scale: Affine2::from_scale(side.recip()),
            paint_left: MOST_PAINT,
        };
        painter.mark_grid()?;

        let counts: Vec<_> = layers.iter().map(|layer| layer.tile_counts()).collect();
        let mut numbers: Vec<_> = counts.iter().flat_map(BTreeMap::keys).copied().collect();
        numbers.sort_unstable();
        numbers.dedup();
        let looks = look::looks(drawing, numbers.into_iter().take(MOST_TILES));
        for (layer, counts) in layers.iter().zip(&counts) {
            painter.layer(layer, counts, &looks, water_tiles)?;
        }

        let mut samples = painter.samples;
        let [empty, unknown, water] =
            [SurveySample::Empty, SurveySample::Unknown, SurveySample::Known(LandOrWater::Water)]
                .map(|kind| samples.count(kind) as f32);
        let on_grid = (samples.values.len() - samples.count(SurveySample::OffGrid)).max(1) as f32;
        let has_backdrop = has_sea_behind(drawing);
        // Where the water is painted, an empty cell is not more of it, but off the map.
        let is_sea = has_backdrop
            || water < (on_grid - empty) * if empty > 0.3 * on_grid { 0.06 } else { 0.015 };
        samples.replace_specks(
            SurveySample::Empty,
            (per_cell * per_cell) as usize,
            SurveySample::OffGrid,
        );
        let gap =
            if is_sea { SurveySample::Known(LandOrWater::Water) } else { SurveySample::OffGrid };
        samples = samples.map(|sample| if sample == SurveySample::Empty { gap } else { sample });
        // A ragged edge is more of what is next to it, and beyond that lies whatever is mostly there.
        let rim = samples.spread_into(SurveySample::OffGrid, per_cell as usize);
        let is_wet = 2 * rim
            .iter()
            .filter(|&&sample| sample == SurveySample::Known(LandOrWater::Water))
            .count()
            >= rim.len();
        let beyond =
            SurveySample::Known(if is_wet { LandOrWater::Water } else { LandOrWater::Land });
        samples =
            samples.map(|sample| if sample == SurveySample::OffGrid { beyond } else { sample });
        let mut land = samples.map(|sample| {
            matches!(sample, SurveySample::Known(LandOrWater::Land) | SurveySample::Unknown)
        });
        let is_told = |counts: &BTreeMap<u32, usize>| {
            water_tiles.iter().any(|tile| counts.contains_key(tile))
        };
        if !counts.iter().all(is_told) {
            let [foam, roof] = SMALLEST.map(|cells| (cells * per_cell * per_cell) as usize);
            land.replace_specks(true, foam, false);
            land.replace_specks(false, roof, true);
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

    pub fn compare(&self, other: &Coast) -> Agreement {
        let (size, mut counts) = (self.land.size(), [[0.0_f32; 2]; 2]);
        let probes = size.min(IVec2::splat(96));
        for probe in squares(IVec2::ZERO, probes) {
            let at = (2 * probe + 1) * size / (2 * probes);
            let is_covered = other.is_land((at.as_vec2() + 0.5) * self.side);
            counts[usize::from(self.land.get(at) == Some(true))][usize::from(is_covered)] += 1.0;
        }
        let [water, land] = counts
            .map(|[bare, covered]| (bare + covered > 0.0).then(|| covered / (bare + covered)));
        Agreement { of_land: land.unwrap_or(1.0), of_water: water.unwrap_or(0.0) }
    }
}

impl SurveyPainter<'_> {
    fn mark_grid(&mut self) -> Option<()> {
        let (drawing, grid) = (self.drawing, &self.drawing.grid);
        if drawing.root.is_set("infinite") || grid.shape != CellShape::Isometric {
            self.samples.values.fill(SurveySample::Empty);
            return Some(());
        }
        let whole = Affine2::from_scale(grid.count.as_vec2() * grid.cell.y);
        self.paint(drawing.to_metres * grid.objects() * whole, |_| Some(SurveySample::Empty))
    }

    fn layer(
        &mut self,
        layer: &Layer,
        counts: &BTreeMap<u32, usize>,
        looks: &BTreeMap<u32, TileLook>,
        water_tiles: &[u32],
    ) -> Option<()> {
        let (drawing, placing) = (self.drawing, self.drawing.placing(layer));
        if let Content::Image(Some(picture)) = &layer.content
            && let Some((mask, size)) = look::of_picture(picture)
        {
            // A small one is a logo or a legend.
            let covered = placing.transform_vector2(size).min(drawing.size).element_product();
            if covered < 0.8 * drawing.size.element_product()
                || placing.translation.cmpgt(0.1 * drawing.size).any()
            {
                return Some(());
            }
            return self.paint(placing * Affine2::from_scale(size), |at| {
                read(&mask, at).map(SurveySample::Known)
            });
        }
        let look = |number: u32| looks.get(&number).unwrap_or(&TileLook::Unknown);
        let is_told = water_tiles.iter().any(|number| counts.contains_key(number));
        // A layer's name counts only where its tiles do not tell: a "Water" layer may hold shores,
        // but one with no blue in it is water of another colour.
        let called =
            layer.lineage.iter().rev().find_map(|metadata| surface_by_name(&metadata.name));
        let commonest =
            counts.iter().max_by_key(|(_, count)| **count).map(|(&number, _)| look(number));
        let is_all_water = called == Some(LandOrWater::Water)
            && !counts.keys().any(|&number| look(number).has(LandOrWater::Water))
            && commonest.is_some_and(|look| !matches!(look, TileLook::Drawn(mask) if 3 * mask.count(None) > 2 * mask.values.len()));
        let cell_outline: Vec<_> = drawing
            .grid
            .outline(IVec2::ZERO, 1)
            .into_iter()
            .map(|at| (at - drawing.grid.corner(IVec2::ZERO)) / drawing.grid.cell)
            .collect();
        let is_square = drawing.grid.shape == CellShape::Square;
        let mut last: Option<(Gid, Affine2)> = None;
        for (cell, gid) in drawing.cells(layer) {
            let corner = placing * Affine2::from_translation(drawing.grid.corner(cell));
            let whole = match look(gid.number()) {
                _ if water_tiles.contains(&gid.number()) => SurveySample::Known(LandOrWater::Water),
                _ if is_told => SurveySample::Known(LandOrWater::Land),
                TileLook::Whole(surface) => SurveySample::Known(*surface),
                TileLook::Unknown => called.map_or(SurveySample::Unknown, SurveySample::Known),
                TileLook::Drawn(mask) => {
                    if last.is_none_or(|(other, _)| other != gid) {
                        let (tileset, id) = drawing.library.tile(gid)?;
                        let tileset = tileset.as_ref().ok()?;
                        last = Some((
                            gid,
                            drawing.tile_placing(tileset, id, gid)
                                * Affine2::from_scale(tileset.tile_size(id)),
                        ));
                    }
                    let surface = |at| {
                        read(mask, at)
                            .map(|seen| if is_all_water { LandOrWater::Water } else { seen })
                    };
                    self.paint(corner * last?.1, |at| surface(at).map(SurveySample::Known))?;
                    continue;
                }
            };
            let is_in = |at| is_square || outline::encloses(outline::edges(&cell_outline), at);
            self.paint(corner * Affine2::from_scale(drawing.grid.cell), |at| {
                is_in(at).then_some(whole)
            })?;
        }
        Some(())
    }

    /// Paints the unit square, which `placing` takes to metres. Fails when the paint runs out.
    fn paint(
        &mut self,
        placing: Affine2,
        sample: impl Fn(Vec2) -> Option<SurveySample>,
    ) -> Option<()> {
        let placing = self.scale * placing;
        let Bounds { min, max } = Bounds::around(
            Bounds::of_size(Vec2::ONE).corners().map(|at| placing.transform_point2(at)),
        );
        let [min, max] =
            [min, max].map(|at| at.round().as_ivec2().clamp(IVec2::ZERO, self.samples.size()));
        self.paint_left = self.paint_left.checked_sub((max - min).element_product() as usize)?;
        let back = placing.inverse();
        for square in squares(min, max) {
            let at = back.transform_point2(square.as_vec2() + 0.5);
            if let Some(sample) =
                Bounds::of_size(Vec2::ONE).contains(at).then(|| sample(at)).flatten()
            {
                self.samples.set(square, sample);
            }
        }
        Some(())
    }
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

fn read(mask: &Mask, at: Vec2) -> Option<LandOrWater> {
    mask.get((at * mask.size().as_vec2()).as_ivec2().min(mask.size() - 1))?
}
