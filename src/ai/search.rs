//! Choosing a fleet's orders: first courses, then the best of those with each further order.

use super::candidates;
use super::fitting::fit_together;
use super::level::Level;
use super::plan::Plan;
use super::replies::replies;
use super::rule_of_thumb::engage;
use super::temper::{Style, TEMPER};
use super::trials::{Ranking, Trials};
use super::view::{RecentTurns, TeamView};
use crate::predict::Cancel;
use crate::scenario::{ShipId, TeamId};
use crate::sim::{Course, Orders, Snapshot};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rayon::prelude::*;

/// The orders that a captain gives to one team's ships. She plans round any choices that are `given`.
pub fn orders(
    known: &RecentTurns,
    team: TeamId,
    level: Level,
    seed: u64,
    given: &Orders,
    cancel: &Cancel,
) -> Orders {
    let waterways = known.stage.waterways_in(known.now());
    let view = &TeamView::new(known, &waterways, team);
    if view.fleet.is_empty() {
        return Orders::default();
    }
    let key = [seed, view.now.turn.into(), team.0 as u64].map(u64::to_le_bytes);
    let mut random = Pcg32::seed_from_u64(xxhash_rust::xxh3::xxh3_64(key.as_flattened()));
    let style = TEMPER.style(level);
    let trials = Trials { replies: replies(view, style, cancel), view, given, cancel };
    let foreseen = foresee(&trials);
    let mut ranked = rank_courses(&trials, style, &foreseen, &mut random);
    if style.variations > 0 {
        ranked = rank_variations(&trials, style, &foreseen, &ranked);
    }
    trials.orders(&fit_together(&trials, style, &ranked))
}

/// How two turns end under each reply, if there is a mortar to lay.
fn foresee(trials: &Trials<'_>) -> Vec<Snapshot> {
    let view = trials.view;
    if view.fleet.iter().all(|&id| view.scenario().ship(id).class.mortar.is_none()) {
        return Vec::new();
    }
    let engaging = |&id| Plan::new(Course::Steer(engage(&view.now, view.scenario(), id)), None);
    let plans: Vec<_> = view.fleet.iter().map(engaging).collect();
    trials.play(&plans.iter().collect::<Vec<_>>()).map(|trial| trial.end).collect()
}

fn rank_courses(
    trials: &Trials<'_>,
    style: &Style,
    foreseen: &[Snapshot],
    random: &mut Pcg32,
) -> Vec<Ranking> {
    let view = trials.view;
    let courses =
        view.fleet.iter().map(|&id| candidates::courses(view, id, style, foreseen, random));
    let mut ranked = trials.score_each(courses.collect());
    for (&id, ranking) in view.fleet.iter().zip(&mut ranked) {
        let doubt = doubt(view, id, style);
        ranking.iter_mut().for_each(|(score, _)| *score += random.random::<f32>() * doubt);
        // The first holds her course. In action she may overlook a ship, unless that runs her ashore.
        if random.random_bool(style.lapses) && view.near(id).next().is_some() {
            ranking[0].0 += view.weights.grounding * cost(view, id);
        }
        sort(ranking);
    }
    ranked
}

/// The best courses are scored afresh, since each now sails among her consorts' best.
fn rank_variations(
    trials: &Trials<'_>,
    style: &Style,
    foreseen: &[Snapshot],
    courses: &[Ranking],
) -> Vec<Ranking> {
    let (view, plain) = (trials.view, 1 + style.second_thoughts);
    let varied = courses.iter().zip(&view.fleet).map(|(ranking, &id)| {
        let best = ranking.iter().map(|(_, plan)| plan);
        let varied = best.clone().take(style.variations);
        let varied = varied.flat_map(|plan| candidates::variations(view, id, plan, foreseen));
        best.take(plain).cloned().chain(varied).collect()
    });
    let mut ranked = trials.score_each(varied.collect());
    for (&id, ranking) in view.fleet.iter().zip(&mut ranked) {
        // Her first choice keeps its luck, with any order.
        let first = ranking[0].1.course.clone();
        for (place, (score, plan)) in ranking.iter_mut().enumerate() {
            *score += f32::from(plan.course == first) * doubt(view, id, style) / 2.0
                - f32::from(place >= plain) * view.weights.trouble * cost(view, id);
        }
        sort(ranking);
    }
    ranked
}

/// The most by which she misjudges a ship's plan. Far from any enemy there is little to misjudge.
fn doubt(view: &TeamView<'_>, id: ShipId, style: &Style) -> f32 {
    style.error * cost(view, id) * if view.near(id).next().is_some() { 1.0 } else { 0.1 }
}

fn cost(view: &TeamView<'_>, id: ShipId) -> f32 {
    view.scenario().ship(id).class.cost
}

fn sort(ranking: &mut Ranking) {
    ranking.sort_by(|a, b| b.0.total_cmp(&a.0));
}
