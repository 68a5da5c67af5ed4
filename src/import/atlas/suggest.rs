//! Frames that make a good battle.

use super::battle::{AtlasRequest, battle};
use super::globe::{beside, kilometres_between};
use super::harbour::harbour_around;
use super::survey::{Survey, SurveyedWater};
use super::towns::{TOWNS, Town};
use crate::import::geo::Extent;
use crate::scenario::Scenario;
use crate::text::{Diagnostic, Result};
use glam::DVec2;
use rand::{RngExt, SeedableRng};

/// The widths of frame that are tried for a stretch of coast, in kilometres.
const SPANS: [f32; 4] = [45.0, 65.0, 95.0, 135.0];
/// Cells across the survey of a stretch of coast.
const CELLS: f32 = 150.0;
/// Water this share of a frame's width from any shore is open enough to fight in.
const SEA_ROOM: f32 = 0.035;
/// The least share of a frame that must be open water.
const LEAST_OPEN: f32 = 0.04;
/// A place with no harbour is given another that is within so many kilometres.
const FURTHEST_HARBOUR: f64 = 110.0;

/// A frame that shows a place's harbour, or else the nearest, or else the open sea that the place is
/// in. A place far inland has none.
pub fn around(place: DVec2) -> Option<Extent> {
    if let Some(frame) = harbour_around(place) {
        return Some(frame);
    }
    let survey = survey_of_coast(place);
    // Without open water, what is nearest may be a reservoir far from any coast.
    let coast = best_coast(&survey)?;
    let shore = survey.nearest(survey.water(0.6, 2.0)).map(|at| survey.in_world(at));
    let port = nearest_port(place).map(|port| port.at);
    let kilometres = |at: &DVec2| kilometres_between(*at, place);
    let mut others: Vec<_> = shore.into_iter().chain(port).collect();
    others.retain(|at| kilometres(at) < FURTHEST_HARBOUR);
    others.sort_by(|a, b| kilometres(a).total_cmp(&kilometres(b)));
    others.into_iter().find_map(harbour_around).or(Some(coast))
}

/// A frame of 45 km or more that has the place, open water and some land to fight round.
pub fn coast_around(place: DVec2) -> Option<Extent> {
    best_coast(&survey_of_coast(place))
}

fn survey_of_coast(place: DVec2) -> Survey {
    Survey::new(place, SPANS[SPANS.len() - 1], CELLS, SurveyedWater::All)
}

/// A frame scores for open water, for about a third of land, and for plenty of shore to make use of.
/// It is better for being small, and for having the place in its middle.
fn best_coast(survey: &Survey) -> Option<Extent> {
    let mut scored = Vec::new();
    for (rank, kilometres) in SPANS.into_iter().enumerate() {
        for (frame, shift) in survey.frames(survey.place(), kilometres, 0.125) {
            let samples = survey.samples(frame);
            let open = samples.share(|it| it.to_shore > SEA_ROOM);
            let land = samples.share(|it| it.to_shore < 0.0);
            let inshore = 1.0 - open - land;
            let merit = 2.0 * open.min(0.4) - (land - 0.33).abs() + 1.5 * inshore.min(0.25);
            if open > LEAST_OPEN {
                scored.push((merit - 0.25 * shift - 0.04 * rank as f32, frame));
            }
        }
    }
    survey.best(scored)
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
            && let Ok(scenario) = battle(&AtlasRequest::off(Some(town), frame))
            && scenario.land.coast.regions().len() > 1
        {
            return Ok(scenario);
        }
    }
    Err(Diagnostic::new("no coast was found; try again"))
}
