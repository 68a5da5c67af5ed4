//! Choosing a fleet's orders: first courses, then the best of those with each further order.

use super::candidates;
use super::fitting::fit_together;
use super::level::Level;
use super::plan::ShipPlan;
use super::plan_tester::{PlanTester, Ranking};
use super::recent_turns::RecentTurns;
use super::replies::{EnemyReply, replies};
use super::teamwork;
use super::tuning::{LevelTuning, Stance, TUNING};
use super::view::TeamView;
use crate::predict::Cancel;
use crate::scenario::{ShipId, TeamId};
use crate::sim::{Orders, Snapshot};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rayon::prelude::*;

/// One team's commander.
#[derive(Clone, Copy)]
pub struct Captain {
    pub team: TeamId,
    pub level: Level,
    pub seed: u64,
    /// Whether she fixes her orders two turns ahead.
    pub is_open: bool,
}

/// The orders that a captain gives to her ships, for the first turn that she has not fixed. She plans
/// round any orders that are `given`.
pub fn orders(known: &RecentTurns, captain: Captain, given: &Orders, cancel: &Cancel) -> Orders {
    let Captain { team, level, seed, is_open } = captain;
    let waterways = known.stage.waterways_in(known.now());
    let mut view = TeamView::new(known, &waterways, team, is_open);
    let skill = &TUNING.of_level(level).in_stance(view.stance);
    let mut replies = replies(&view, skill, cancel);
    if is_open && view.now.open.is_open(team) {
        // She plans from where her fixed orders, and each guess at the enemy's, will have brought her.
        replies = replies.into_par_iter().map(|reply| reply.a_turn_later(&view, cancel)).collect();
        view = view_a_turn_later(&view, &replies[0].start, cancel);
    }
    let view = &view;
    if view.fleet.is_empty() {
        return Orders::default();
    }
    let key = [seed, view.now.turn.into(), team.0 as u64].map(u64::to_le_bytes);
    let mut random = Pcg32::seed_from_u64(xxhash_rust::xxh3::xxh3_64(key.as_flattened()));
    let tester = PlanTester { replies, view, given, cancel };
    let foreseen = foresee_for_mortars(&tester);
    let mut ranked = rank_courses(&tester, skill, &foreseen, &mut random);
    if skill.variations > 0 {
        ranked = rank_variations(&tester, skill, &foreseen, &ranked);
    }
    let fitted = fit_together(&tester, skill, &ranked);
    let is_in_action = view.fleet.iter().any(|&id| view.is_in_action(id));
    if view.stance != Stance::Reading || !is_in_action {
        return tester.orders(&fitted);
    }
    let first = fitted.into_iter().cloned().collect();
    let plans = teamwork::improve(&tester, first, &ranked, skill.teamwork, &mut random);
    tester.orders(&plans.iter().collect::<Vec<_>>())
}

/// The view of an open captain once her fixed turn is over, which is most likely to end in `end`.
fn view_a_turn_later<'a>(view: &TeamView<'a>, end: &Snapshot, cancel: &Cancel) -> TeamView<'a> {
    let mut later = view.after(end.clone());
    if !later.hunts.is_empty() {
        // A named captain takes her prey to sail straight on, so that a player can foresee her.
        let held = EnemyReply::holding(view).a_turn_later(view, cancel);
        later.hunts = later.hunts_in(&held.start);
    }
    later
}

/// How two turns end under each reply. A fleet with no mortar to lay has no need to know.
fn foresee_for_mortars(tester: &PlanTester<'_>) -> Vec<Snapshot> {
    let view = tester.view;
    if view.fleet.iter().all(|&id| view.scenario().ship(id).class.mortar.is_none()) {
        return Vec::new();
    }
    let engaging = |&id| ShipPlan::engaging(&view.now, view.scenario(), id);
    let plans: Vec<_> = view.fleet.iter().map(engaging).collect();
    tester.play(&plans.iter().collect::<Vec<_>>()).map(|trial| trial.end).collect()
}

fn rank_courses(
    tester: &PlanTester<'_>,
    skill: &LevelTuning,
    foreseen: &[Snapshot],
    random: &mut Pcg32,
) -> Vec<Ranking> {
    let view = tester.view;
    let courses =
        view.fleet.iter().map(|&id| candidates::courses(view, id, skill, foreseen, random));
    let mut ranked = tester.score_each(courses.collect());
    for (&id, ranking) in view.fleet.iter().zip(&mut ranked) {
        let most_error = most_error(view, id, skill);
        for scored in ranking.iter_mut() {
            scored.score += random.random::<f32>() * most_error;
        }
        // The first plan holds her course. In action the captain may overlook a ship and leave her
        // to it, unless that runs her ashore or she has a named captain.
        if random.random_bool(skill.lapses) && view.is_in_action(id) && view.hunt(id).is_none() {
            ranking[0].score += view.weights.grounding * cost(view, id);
        }
        sort_best_first(ranking);
    }
    ranked
}

/// The best courses are scored afresh, since each now sails among her consorts' best.
fn rank_variations(
    tester: &PlanTester<'_>,
    skill: &LevelTuning,
    foreseen: &[Snapshot],
    courses: &[Ranking],
) -> Vec<Ranking> {
    let view = tester.view;
    let unvaried = 1 + skill.second_thoughts;
    let mut candidates = Vec::new();
    for (ranking, &id) in courses.iter().zip(&view.fleet) {
        let mut plans: Vec<_> =
            ranking.iter().take(unvaried).map(|scored| scored.plan.clone()).collect();
        for scored in ranking.iter().take(skill.variations) {
            plans.extend(candidates::variations(view, id, &scored.plan, foreseen));
        }
        candidates.push(plans);
    }
    let mut ranked = tester.score_each(candidates);
    for (&id, ranking) in view.fleet.iter().zip(&mut ranked) {
        // Random error helped to choose her first course. A bonus keeps that course ahead, whatever order is added.
        let first_choice = ranking[0].plan.course.clone();
        let luck = most_error(view, id, skill) / 2.0;
        let trouble = view.weights.trouble * cost(view, id);
        for (index, scored) in ranking.iter_mut().enumerate() {
            let bonus = if scored.plan.course == first_choice { luck } else { 0.0 };
            let charge = if index >= unvaried { trouble } else { 0.0 };
            scored.score += bonus - charge;
        }
        sort_best_first(ranking);
    }
    ranked
}

/// The most by which she misjudges a ship's plan. Far from any enemy there is little to misjudge.
fn most_error(view: &TeamView<'_>, id: ShipId, skill: &LevelTuning) -> f32 {
    let share = if view.is_in_action(id) { 1.0 } else { 0.1 };
    skill.error * cost(view, id) * share
}

fn cost(view: &TeamView<'_>, id: ShipId) -> f32 {
    view.scenario().ship(id).class.cost
}

fn sort_best_first(ranking: &mut Ranking) {
    ranking.sort_by(|a, b| b.score.total_cmp(&a.score));
}
