//! The frame that shows a harbour best.

use super::survey::{Sample, Survey, SurveyedWater};
use crate::geometry::{Bounds, Vec2};
use crate::import::geo::Extent;
use glam::DVec2;

/// The widths of frame that are tried, in kilometres.
const SPANS: [f32; 7] = [6.0, 8.0, 10.0, 12.0, 14.0, 17.0, 20.0];
/// The survey reaches so many kilometres east and west, and is so many cells across.
const REACH: f32 = 18.0;
const CELLS: f32 = 300.0;
/// Other things being equal, a frame is so many kilometres wide.
const BEST_SPAN: f32 = 9.5;
/// Frames are tried at steps of this share of their width.
const STEP: f32 = 0.06;
/// A frame is centred this share of the way from the waterfront to the middle of the water that lies
/// within so many kilometres of it.
const SEAWARD: f32 = 0.35;
const ROADS: f32 = 3.5;
/// A place has no harbour if its water is more kilometres off than this.
const FURTHEST_WATERFRONT: f32 = 7.0;
/// Water this share of a frame's width from any shore is open, and this share is enough to fight in
/// once the map is enlarged.
const OPEN: f32 = 0.035;
const NARROW: f32 = 0.016;
/// The least share of a frame that must be water to fight in.
const LEAST_ROOM: f32 = 0.012;
/// Water is at hand within this share of a frame's width from the waterfront, unless it is within
/// `EDGE` of the frame's edge.
const AT_HAND: f32 = 0.36;
const EDGE: f32 = 0.06;
/// The place itself is at least this share of a frame's width from its edge.
const PLACE_EDGE: f32 = 0.13;

/// A harbour's mouth is its first water from which this share of the horizon is sea, for so many
/// kilometres. One that is further from the waterfront than `FURTHEST_MOUTH` is not shown.
const MOUTH_HORIZON: f32 = 0.36;
const OFFING: f32 = 12.0;
const FURTHEST_MOUTH: f32 = 9.5;
/// What a frame gains by showing the way from the waterfront to the sea.
const MOUTH_MERIT: f32 = 0.6;

/// A frame that has the place, its shores, and water to fight in close by.
pub fn harbour_around(place: DVec2) -> Option<Extent> {
    let survey = Survey::new(place, REACH, CELLS, SurveyedWater::Own);
    let kilometre = survey.units_a_kilometre;
    let water = || survey.water(0.3, f32::MAX);
    let waterfront = survey.nearest(water())?;
    if waterfront.distance(survey.place()) > FURTHEST_WATERFRONT * kilometre {
        return None;
    }
    let roads: Vec<_> = water().filter(|at| at.distance(waterfront) < ROADS * kilometre).collect();
    let middle = waterfront.lerp(roads.iter().sum::<Vec2>() / roads.len() as f32, SEAWARD);

    let mouth = mouth_of(&survey, waterfront);

    let mut scored = Vec::new();
    for middle in [middle].into_iter().chain(mouth.map(|mouth| middle.midpoint(mouth))) {
        for kilometres in SPANS {
            let misfit = libm::logf(kilometres / BEST_SPAN).powi(2);
            for (frame, shift) in survey.frames(middle, kilometres, STEP) {
                if let Some(merit) = merit(&survey, waterfront, mouth, frame) {
                    scored.push((merit - 0.9 * misfit - shift, frame));
                }
            }
        }
    }
    survey.best(scored)
}

/// Where a boat from the waterfront would first have the open sea before her, unless that is far off.
fn mouth_of(survey: &Survey, waterfront: Vec2) -> Option<Vec2> {
    let reach = FURTHEST_MOUTH * survey.units_a_kilometre;
    let mut near = survey.reached_from(waterfront).filter(|at| at.distance(waterfront) < reach);
    near.find(|&at| survey.open_horizon(at, OFFING) >= MOUTH_HORIZON)
}

/// A frame scores for room to fight at the waterfront, for nearly half of land, for plenty of shore
/// to know it by, and for the harbour's mouth. It has no score without the place, some land and enough water.
fn merit(survey: &Survey, waterfront: Vec2, mouth: Option<Vec2>, frame: Bounds) -> Option<f32> {
    let width = frame.size().x;
    let inside = frame.grown(-EDGE * width);
    if !frame.grown(-PLACE_EDGE * width).contains(survey.place()) {
        return None;
    }
    let is_at_hand =
        |it: &Sample| it.at.distance(waterfront) < AT_HAND * width && inside.contains(it.at);
    let samples = survey.samples(frame);
    let room = samples.share(|it| it.to_shore > NARROW && is_at_hand(it));
    let open = samples.share(|it| it.to_shore > OPEN && is_at_hand(it));
    let land = samples.share(|it| it.to_shore < 0.0);
    let inshore = samples.share(|it| (0.0..OPEN).contains(&it.to_shore));
    let for_mouth = if mouth.is_some_and(|at| inside.contains(at)) { MOUTH_MERIT } else { 0.0 };
    let merit = for_mouth + 2.5 * room.min(0.12) + 1.8 * open.min(0.14) + 4.0 * inshore.min(0.22)
        - 0.3 * (land - 0.45).abs();
    (inshore > 0.0 && room > LEAST_ROOM).then_some(merit)
}
