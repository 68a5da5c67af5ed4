//! Fitting the ships' plans together, since two may each have chosen the same patch of water.

use super::plan::Plan;
use super::temper::Style;
use super::trials::{Ranking, Trials};
use rayon::prelude::*;

/// Ships that think again one after another. In a larger fleet, every fourth does so together.
const SQUADRONS: usize = 4;

/// Starts from each ship's best plan, and takes any change that is better for the whole fleet.
pub fn fit_together<'r>(
    trials: &Trials<'_>,
    style: &Style,
    ranked: &'r [Ranking],
) -> Vec<&'r Plan> {
    let mut chosen: Vec<_> = ranked.iter().map(|ranking| &ranking[0].1).collect();
    if style.second_thoughts == 0 || chosen.len() == 1 {
        return chosen;
    }
    let total = |plans: &[&Plan]| trials.score(plans).iter().sum::<f32>();
    let mut best = total(&chosen);
    for squadron in 0..SQUADRONS {
        let options = changes(&chosen, ranked, squadron, style.second_thoughts);
        let totals: Vec<_> = options.par_iter().map(|plans| total(plans)).collect();
        for (plans, total) in options.into_iter().zip(totals) {
            let is_plainer = frills(&plans) < frills(&chosen);
            // A small gain must not undo the chance that mixes her plans.
            let margin = if is_plainer { -trials.view.weights.trouble } else { 3.0 * style.error };
            if total > best + margin {
                (chosen, best) = (plans, total);
            }
        }
    }
    chosen
}

/// The fleet's plans, with those of one squadron replaced by each of their alternatives.
fn changes<'r>(
    chosen: &[&'r Plan],
    ranked: &'r [Ranking],
    squadron: usize,
    most: usize,
) -> Vec<Vec<&'r Plan>> {
    let mut changes = Vec::new();
    for ship in (squadron..chosen.len()).step_by(SQUADRONS) {
        for (place, plan) in alternatives(&ranked[ship], chosen[ship], most).enumerate() {
            if place == changes.len() {
                changes.push(chosen.to_vec());
            }
            changes[place][ship] = plan;
        }
    }
    changes
}

/// Her course with fewer orders, if she has any, and then her next best courses.
fn alternatives<'r>(
    ranking: &'r Ranking,
    plan: &Plan,
    most: usize,
) -> impl Iterator<Item = &'r Plan> {
    let plans = || ranking.iter().map(|(_, other)| other);
    let plainer = plans().find(|other| {
        (&other.course, &other.then) == (&plan.course, &plan.then)
            && other.extra_order_count() < plan.extra_order_count()
    });
    let mut others = Vec::<&Plan>::new();
    for other in plans().filter(|other| other.course != plan.course) {
        if others.iter().all(|known| known.course != other.course) {
            others.push(other);
        }
    }
    plainer.into_iter().chain(others.into_iter().take(most))
}

fn frills(plans: &[&Plan]) -> usize {
    plans.iter().map(|plan| plan.extra_order_count()).sum()
}
