//! Frames that make a good battle.

use super::battle::{AtlasRequest, battle};
use super::globe::{beside, kilometres_a_degree, within_world};
use super::towns::{TOWNS, Town};
use super::world::Drawing;
use crate::geometry::{Bounds, Coast, Vec2, Waterways, vec2};
use crate::import::geo::Extent;
use crate::scenario::Scenario;
use crate::text::{Diagnostic, Result};
use glam::{DVec2, dvec2};
use rand::{RngExt, SeedableRng};

/// A frame's height as a share of its width.
const SHAPE: f32 = 0.7;
/// The widths of frame that are tried for a harbour, in kilometres, each with what it costs a
/// frame's score. The cheapest show a whole harbour and its approach.
const HARBOUR_SPANS: [(f32, f32); 6] =
    [(6.0, 0.02), (8.0, 0.0), (10.0, 0.0), (13.0, 0.06), (17.0, 0.2), (23.0, 0.4)];
/// The same for a stretch of coast.
const COAST_SPANS: [(f32, f32); 4] = [(45.0, 0.0), (65.0, 0.04), (95.0, 0.08), (135.0, 0.12)];
/// A survey's units are chosen so that each cell of its grid is so many across.
const CELL: f32 = 6.0;
/// The cells across the surveys of a harbour and of a stretch of coast.
const HARBOUR_CELLS: f32 = 300.0;
const COAST_CELLS: f32 = 150.0;
/// A frame is judged by a grid of so many points each way.
const SAMPLES: u8 = 24;
/// Water this share of a frame's width from any shore is open enough to fight in.
const SEA_ROOM: f32 = 0.035;
/// The least share of a stretch of coast that must be open water.
const LEAST_OPEN: f32 = 0.04;
/// The same two for a harbour, whose map is enlarged until the fleets fit.
const HARBOUR_ROOM: f32 = 0.016;
const LEAST_HARBOUR: f32 = 0.012;
/// Water within this share of a frame's width from a place is at that place.
const AT_HAND: f32 = 0.36;

/// A frame that shows a place's harbour, or else the nearest coast. A place far inland has none.
pub fn around(place: DVec2) -> Option<Extent> {
    harbour_around(place).or_else(|| coast_around(place))
}

/// A frame of up to 25 km that has the place, its shores, and water to fight in close by.
pub(super) fn harbour_around(place: DVec2) -> Option<Extent> {
    Survey::new(place, &HARBOUR_SPANS, HARBOUR_CELLS).best_frame(0.08, 0.7, Makeup::harbour_merit)
}

/// A frame of 45 km or more that has the place, open water and some land to fight round.
pub fn coast_around(place: DVec2) -> Option<Extent> {
    Survey::new(place, &COAST_SPANS, COAST_CELLS).best_frame(0.125, 0.25, Makeup::coast_merit)
}

/// The distance to the shore from everywhere round a place, which is in the middle.
struct Survey {
    spans: &'static [(f32, f32)],
    whole: Extent,
    size: Vec2,
    units_a_kilometre: f32,
    waterways: Waterways,
}

/// What a frame holds, in shares of its area.
#[derive(Default)]
struct Makeup {
    land: f32,
    open: f32,
    /// Water that is at the place, and is wide enough to sail in on an enlarged map.
    harbour: f32,
    /// Open water that is at the place.
    roadstead: f32,
    /// Land and water that are close to a shore.
    shoreline: f32,
}

impl Survey {
    fn new(place: DVec2, spans: &'static [(f32, f32)], cells: f32) -> Self {
        let (widest, _) = spans[spans.len() - 1];
        let reach = dvec2(1.0, SHAPE.into()) * f64::from(widest) / kilometres_a_degree(place);
        let whole = Extent { min: place - reach, max: place + reach };
        let size = vec2(1.0, SHAPE) * CELL * cells;
        let land = Drawing { frame: whole, width: size.x, margin: 0.0, grain: CELL / 2.0 }.land();
        let waterways = Waterways::new(&Coast::new(&land, Bounds::of_size(size)), size);
        Self { spans, whole, size, units_a_kilometre: size.x / 2.0 / widest, waterways }
    }

    /// Frames are tried up to three steps each way from the place. A `step` is a share of the frame,
    /// and lying a whole frame off would cost a frame's score `shift_cost`.
    fn best_frame(
        &self,
        step: f32,
        shift_cost: f32,
        merit: fn(&Makeup) -> Option<f32>,
    ) -> Option<Extent> {
        let shifts = || (-3..=3_i8).map(|steps| f32::from(steps) * step);
        let mut scored = Vec::new();
        for &(kilometres, cost) in self.spans {
            let span = vec2(1.0, SHAPE) * kilometres * self.units_a_kilometre;
            for shift in shifts().flat_map(|x| shifts().map(move |y| vec2(x, y))) {
                let min = self.size / 2.0 + (shift - 0.5) * span;
                let frame = Bounds { min, max: min + span };
                if let Some(merit) = merit(&self.makeup(frame)) {
                    scored.push((merit - cost - shift_cost * shift.length(), frame));
                }
            }
        }
        let (_, best) = scored.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        let in_world = |at: Vec2| self.whole.min + (at / self.size).as_dvec2() * self.whole.size();
        let frame = within_world(Extent { min: in_world(best.min), max: in_world(best.max) });
        (frame.size().y > 0.0).then_some(frame)
    }

    fn makeup(&self, frame: Bounds) -> Makeup {
        let shares = || (0..SAMPLES).map(|index| (f32::from(index) + 0.5) / f32::from(SAMPLES));
        let count = |total: &mut f32, is_counted: bool| {
            if is_counted {
                *total += 1.0 / f32::from(SAMPLES).powi(2);
            }
        };
        let width = frame.size().x;
        let mut makeup = Makeup::default();
        for share in shares().flat_map(|x| shares().map(move |y| vec2(x, y))) {
            let at = frame.min + share * frame.size();
            let to_shore = self.waterways.clearance(at) / width;
            let is_at_hand = at.distance(self.size / 2.0) < AT_HAND * width;
            count(&mut makeup.land, to_shore < 0.0);
            count(&mut makeup.open, to_shore > SEA_ROOM);
            count(&mut makeup.harbour, is_at_hand && to_shore > HARBOUR_ROOM);
            count(&mut makeup.roadstead, is_at_hand && to_shore > SEA_ROOM);
            count(&mut makeup.shoreline, to_shore.abs() < SEA_ROOM);
        }
        makeup
    }
}

impl Makeup {
    /// A harbour scores for room to fight at the place, for about half of land, and for plenty of
    /// shore to know it by. One with no land, or too little water at the place, has no score.
    fn harbour_merit(&self) -> Option<f32> {
        let room = 2.5 * self.harbour.min(0.12) + 2.5 * self.roadstead.min(0.14);
        let merit = room - 0.8 * (self.land - 0.48).abs() + self.shoreline.min(0.4);
        (self.land > 0.0 && self.harbour > LEAST_HARBOUR).then_some(merit)
    }

    /// A coast scores for open water, for about a third of land, and for plenty of shore to make use
    /// of. One with too little open water has no score.
    fn coast_merit(&self) -> Option<f32> {
        let inshore = 1.0 - self.open - self.land;
        let merit = 2.0 * self.open.min(0.4) - (self.land - 0.33).abs() + 1.5 * inshore.min(0.25);
        (self.open > LEAST_OPEN).then_some(merit)
    }
}

/// A port near an inland place. A large one may lie a little further off.
pub fn nearest_port(place: DVec2) -> Option<&'static Town> {
    let remoteness = |town: &'static Town| {
        let smallness = 1.0 + f64::from(town.rank) / 100_000.0;
        (beside(town.at, place).distance(place) * smallness, town)
    };
    let mut ports: Vec<_> = TOWNS.iter().filter(|town| town.is_port()).map(remoteness).collect();
    ports.sort_by(|a, b| a.0.total_cmp(&b.0));
    ports.into_iter().map(|(_, town)| town).find(|town| harbour_around(town.at).is_some())
}

/// A battle off one of the world's larger ports. The same seed gives the same battle.
pub fn random_coast(seed: u64) -> Result<Scenario> {
    const LARGEST: usize = 3000;
    const TRIES: usize = 20;
    let ports: Vec<_> = TOWNS.iter().filter(|town| town.is_port()).take(LARGEST).collect();
    let mut random = rand_pcg::Pcg32::seed_from_u64(seed);
    for _ in 0..TRIES {
        let town = ports[random.random_range(0..ports.len() as u32) as usize];
        if let Some(frame) = harbour_around(town.at)
            && let Ok(scenario) =
                battle(&AtlasRequest { town: Some(town), ..AtlasRequest::of(frame) })
            && scenario.land.coast.regions().len() > 1
        {
            return Ok(scenario);
        }
    }
    Err(Diagnostic::new("no coast was found; try again"))
}
