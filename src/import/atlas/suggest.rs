//! Frames that make a good battle.

use super::battle::{AtlasRequest, battle};
use super::towns::{TOWNS, Town};
use super::world::land;
use crate::geometry::{Bounds, DistanceField, Region, Vec2};
use crate::import::bbox::Bbox;
use crate::import::geo::{Extent, Projection};
use crate::scenario::Scenario;
use crate::text::{Diagnostic, Result};
use glam::{DVec2, DVec3, dvec2};
use rand::{RngExt, SeedableRng};

/// A frame's height as a share of its width.
const SHAPE: f64 = 0.7;
/// The widths of frame that are tried, in kilometres. The data is too coarse for a smaller one.
const SPANS: [f64; 4] = [45.0, 65.0, 95.0, 135.0];
/// Cells across the survey of a town's surroundings.
const CELLS: f32 = 150.0;
/// Water this share of a frame's width from any shore is open enough to fight in.
const SEA_ROOM: f32 = 0.035;
/// The least share of a frame that must be open water.
const LEAST_OPEN: f32 = 0.04;

/// The kilometres in a projected degree at a place.
pub fn kilometres_a_degree(at: DVec2) -> f64 {
    111.32 / Projection::Mercator.area_scale(at).sqrt()
}

/// The length of the shortest way over the globe.
pub fn kilometres_between(a: DVec2, b: DVec2) -> f64 {
    const EARTH_RADIUS: f64 = 6371.0;
    let on_globe = |at: DVec2| {
        let (east, south) = (at.x.to_radians(), at.y.to_radians());
        DVec3::new(libm::cos(east), libm::sin(east), libm::sinh(south)) / libm::cosh(south)
    };
    2.0 * EARTH_RADIUS * libm::asin((on_globe(a).distance(on_globe(b)) / 2.0).min(1.0))
}

pub fn frame_of(bbox: Bbox) -> Option<Extent> {
    Projection::Mercator.frame(bbox)
}

/// The edges of a part of a real coast's map, which is given in shares of its width and height.
pub fn part_of(frame_deg: [f64; 4], part: Bounds) -> Option<Bbox> {
    let whole = frame_of(Bbox(frame_deg))?;
    let [min, max] = [part.min, part.max].map(|at| whole.min + whole.size() * at.as_dvec2());
    Projection::Mercator.frame_deg(Extent { min, max }).map(Bbox)
}

/// The part of a frame that is short of the poles, and once round the world at most.
pub fn within_world(frame: Extent) -> Extent {
    Projection::Mercator.limit(frame)
}

/// A frame that holds the place, with open water and some land to fight round. An inland place has none.
pub fn around(place: DVec2) -> Option<Extent> {
    let degrees = |kilometres: f64| dvec2(1.0, SHAPE) * kilometres / kilometres_a_degree(place);
    let reach = degrees(SPANS[SPANS.len() - 1]);
    let whole = Extent { min: place - reach, max: place + reach };
    // Four units to a cell, so that small islands are not lost as specks.
    let land = land(whole, 4.0 * CELLS, 8.0);
    let size = Vec2::new(1.0, SHAPE as f32) * 4.0 * CELLS;
    let field = DistanceField::new(land.iter().flat_map(Region::rings), size, 4.0);
    let on_field = |at: DVec2| ((at - whole.min) / whole.size()).as_vec2() * size;
    let shifts = || (-3..=3).map(|step| f64::from(step) * 0.125);
    let mut scored = Vec::new();
    for (rank, span) in SPANS.into_iter().map(degrees).enumerate() {
        for shift in shifts().flat_map(|x| shifts().map(move |y| dvec2(x, y))) {
            let min = place + (shift - 0.5) * span;
            let frame = Extent { min, max: min + span };
            if let Some(merit) = merit(&field, on_field(frame.min), on_field(frame.max)) {
                // A frame is better for being small, and for having the place in its middle.
                let cost = 0.25 * shift.length() as f32 + 0.04 * rank as f32;
                scored.push((merit - cost, frame));
            }
        }
    }
    let (_, best) = scored.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
    let frame = within_world(best);
    (frame.size().y > 0.0).then_some(frame)
}

/// A frame scores for open water, for about a third of land, and for plenty of shore to make use of.
/// One with too little open water has no score.
fn merit(field: &DistanceField, min: Vec2, max: Vec2) -> Option<f32> {
    let [first, last] = [min, max].map(|at| field.cell_at(at));
    let room = SEA_ROOM * (max - min).x;
    let rows = (first / field.columns..=last / field.columns).map(|row| row * field.columns);
    let cells =
        rows.flat_map(|row| &field.distances[row..][first % field.columns..=last % field.columns]);
    let share = |test: &dyn Fn(f32) -> bool| {
        cells.clone().filter(|&&distance| test(distance)).count() as f32
            / cells.clone().count() as f32
    };
    let open = share(&|to_shore| to_shore > room);
    let land = share(&|to_shore| to_shore < 0.0);
    let inshore = 1.0 - open - land;
    (open > LEAST_OPEN).then(|| 2.0 * open.min(0.4) - (land - 0.33).abs() + 1.5 * inshore.min(0.25))
}

/// A port near an inland place. A large one may lie a little further off.
pub fn nearest_port(place: DVec2) -> Option<&'static Town> {
    let remoteness = |(rank, town): (usize, &'static Town)| {
        let lap = DVec2::X * Projection::Mercator.laps_towards(town.at.x, place.x);
        ((town.at + lap).distance(place) * (1.0 + rank as f64 / 100_000.0), town)
    };
    let mut ports: Vec<_> =
        TOWNS.iter().enumerate().filter(|(_, town)| town.is_port).map(remoteness).collect();
    ports.sort_by(|a, b| a.0.total_cmp(&b.0));
    ports.into_iter().map(|(_, town)| town).find(|town| around(town.at).is_some())
}

/// A battle off one of the world's larger ports. The same seed gives the same battle.
pub fn random_coast(seed: u64) -> Result<Scenario> {
    const LARGEST: usize = 3000;
    const TRIES: usize = 20;
    let ports: Vec<_> = TOWNS.iter().filter(|town| town.is_port).take(LARGEST).collect();
    let mut random = rand_pcg::Pcg32::seed_from_u64(seed);
    for _ in 0..TRIES {
        let town = ports[random.random_range(0..ports.len() as u32) as usize];
        if let Some(frame) = around(town.at)
            && let Ok(scenario) =
                battle(&AtlasRequest { town: Some(town), ..AtlasRequest::of(frame) })
            && scenario.land.coast.regions().len() > 1
        {
            return Ok(scenario);
        }
    }
    Err(Diagnostic::new("no coast was found; try again"))
}
