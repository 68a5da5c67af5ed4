//! Fitting the ships' plans together, since two may each have chosen the same patch of water.

use super::plan::ShipPlan;
use super::plan_tester::{PlanTester, Ranking};
use super::tuning::LevelTuning;
use rayon::prelude::*;

/// A fleet thinks again in this many squadrons, one after another. Every fourth ship is in the same.
const SQUADRONS: usize = 4;

/// Starts from each ship's best plan, and takes any change that is better for the whole fleet.
pub fn fit_together<'r>(
    tester: &PlanTester<'_>,
    skill: &LevelTuning,
    ranked: &'r [Ranking],
) -> Vec<&'r ShipPlan> {
    let mut chosen: Vec<_> = ranked.iter().map(|ranking| &ranking[0].plan).collect();
    if skill.second_thoughts == 0 || chosen.len() == 1 {
        return chosen;
    }
    let total = |plans: &[&ShipPlan]| tester.score(plans).iter().sum::<f32>();
    let mut best = total(&chosen);
    for squadron in 0..SQUADRONS {
        let options = changes(&chosen, ranked, squadron, skill.second_thoughts);
        let totals: Vec<_> = options.par_iter().map(|plans| total(plans)).collect();
        for (plans, total) in options.into_iter().zip(totals) {
            let is_plainer = extra_order_count(&plans) < extra_order_count(&chosen);
            // Random errors make her plans hard to foresee, so only a gain well beyond them changes one.
            let margin = if is_plainer { -tester.view.weights.trouble } else { 3.0 * skill.error };
            if total > best + margin {
                chosen = plans;
                best = total;
            }
        }
    }
    chosen
}

/// The fleet's plans, with those of one squadron replaced by each of their alternatives.
fn changes<'r>(
    chosen: &[&'r ShipPlan],
    ranked: &'r [Ranking],
    squadron: usize,
    most: usize,
) -> Vec<Vec<&'r ShipPlan>> {
    let mut changes = Vec::new();
    for ship in (squadron..chosen.len()).step_by(SQUADRONS) {
        for (index, plan) in alternatives(&ranked[ship], chosen[ship], most).enumerate() {
            if index == changes.len() {
                changes.push(chosen.to_vec());
            }
            changes[index][ship] = plan;
        }
    }
    changes
}

/// A ship's alternatives are her plan with fewer orders, if it has any, and then her next best
/// courses, up to `most` of them.
fn alternatives<'r>(
    ranking: &'r Ranking,
    plan: &ShipPlan,
    most: usize,
) -> impl Iterator<Item = &'r ShipPlan> {
    let plans = || ranking.iter().map(|scored| &scored.plan);
    let plainer = plans().find(|other| {
        other.course == plan.course
            && other.second_course == plan.second_course
            && other.extra_order_count() < plan.extra_order_count()
    });
    let mut others = Vec::<&ShipPlan>::new();
    for other in plans().filter(|other| other.course != plan.course) {
        if others.iter().all(|known| known.course != other.course) {
            others.push(other);
        }
    }
    plainer.into_iter().chain(others.into_iter().take(most))
}

fn extra_order_count(plans: &[&ShipPlan]) -> usize {
    plans.iter().map(|plan| plan.extra_order_count()).sum()
}
