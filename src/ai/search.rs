//! Choosing a fleet's orders by trying them against a spread of replies.

use super::candidates;
use super::judgement::scores;
use super::level::Level;
use super::plan::Plan;
use super::replies::{Reply, replies};
use super::rule_of_thumb::engage;
use super::temper::{Style, TEMPER};
use super::trial::Trial;
use super::view::{Recollection, TeamView};
use crate::predict::Cancel;
use crate::scenario::TeamId;
use crate::sim::{Course, Fire, Orders, Snapshot};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rayon::prelude::*;

/// Ships that think again one after another. In a larger fleet, every fourth does so together.
const SQUADRONS: usize = 4;
/// The share of her cost by which an order beyond the helm must do better than none.
const WORTH_THE_TROUBLE: f32 = 0.01;

/// One ship's plans with their scores, the best first.
type Ranking = Vec<(f32, Plan)>;

/// The orders that a captain gives to one team's ships.
pub fn orders(
    known: &Recollection,
    team: TeamId,
    level: Level,
    seed: u64,
    cancel: &Cancel,
) -> Orders {
    let waterways = known.stage.waterways_in(known.now());
    let (view, mut orders) = (TeamView::new(known, &waterways, team), Orders::default());
    if view.fleet.is_empty() {
        return orders;
    }
    let key = [seed, view.now.turn.into(), team.0 as u64].map(u64::to_le_bytes);
    let mut random = Pcg32::seed_from_u64(xxhash_rust::xxh3::xxh3_64(key.as_flattened()));
    let style = TEMPER.style(level);
    let search = Search { replies: replies(&view, style, cancel), view, style, cancel };
    let ranked = search.rank(&mut random);
    for (plan, &id) in search.fit_together(&ranked).iter().zip(&search.view.fleet) {
        plan.give(id, &mut orders);
    }
    orders
}

struct Search<'a> {
    view: TeamView<'a>,
    style: &'a Style,
    replies: Vec<Reply>,
    cancel: &'a Cancel,
}

impl Search<'_> {
    /// First the courses, and then the best of those with each further order.
    fn rank(&self, random: &mut Pcg32) -> Vec<Ranking> {
        let (view, style) = (&self.view, self.style);
        let cost = |ship: usize| view.scenario().ship(view.fleet[ship]).class.cost;
        let foreseen = self.foresee();
        let courses =
            view.fleet.iter().map(|&id| candidates::courses(view, id, style, &foreseen, random));
        let mut ranked = self.score_each(courses.collect());
        for (ship, ranking) in ranked.iter_mut().enumerate() {
            ranking
                .iter_mut()
                .for_each(|(score, _)| *score += random.random::<f32>() * style.error * cost(ship));
            // The first holds her course, which she overlooks unless it runs her ashore.
            if random.random_bool(style.lapses) {
                ranking[0].0 += TEMPER.weights.grounding * cost(ship);
            }
        }
        sort(&mut ranked);
        if style.variations == 0 {
            return ranked;
        }
        // They are scored afresh, since each now sails among her consorts' best.
        let varied = ranked.iter().zip(&view.fleet).map(|(ranking, &id)| {
            let best = ranking.iter().map(|(_, plan)| plan);
            let varied = best
                .clone()
                .take(style.variations)
                .flat_map(|plan| candidates::variations(view, id, plan, &foreseen));
            best.take(1 + style.second_thoughts).cloned().chain(varied).collect()
        });
        let mut ranked = self.score_each(varied.collect());
        for (ship, ranking) in ranked.iter_mut().enumerate() {
            ranking[0].0 += style.error * cost(ship) / 2.0;
            ranking
                .iter_mut()
                .skip(1 + style.second_thoughts)
                .for_each(|(score, _)| *score -= WORTH_THE_TROUBLE * cost(ship));
        }
        sort(&mut ranked);
        ranked
    }

    /// How two turns end under each reply, if that is needed to lay a mortar.
    fn foresee(&self) -> Vec<Snapshot> {
        let view = &self.view;
        if view.fleet.iter().all(|&id| view.scenario().ship(id).class.mortar.is_none()) {
            return vec![view.now.clone()];
        }
        let engaging = |&id| Plan::new(Course::Steer(engage(&view.now, view.scenario(), id)), None);
        let plans: Vec<_> = view.fleet.iter().map(engaging).collect();
        self.replies.par_iter().map(|reply| self.trial(plans.iter(), reply).end).collect()
    }

    /// One trial tries one plan of every ship at once, so their number does not grow with the
    /// fleet. A ship that has run out of plans sails her first.
    fn score_each(&self, plans: Vec<Vec<Plan>>) -> Vec<Ranking> {
        let most = plans.iter().map(Vec::len).max().unwrap_or(0);
        let round = |place: usize| {
            self.score(plans.iter().map(move |hers| hers.get(place).unwrap_or(&hers[0])))
        };
        let scores: Vec<_> = (0..most).into_par_iter().map(round).collect();
        let ranking = |(ship, plans): (usize, Vec<Plan>)| {
            scores.iter().map(|all| all[ship]).zip(plans).collect()
        };
        plans.into_iter().enumerate().map(ranking).collect()
    }

    /// Starts from each ship's best plan, and takes any change that is better for the whole fleet:
    /// two ships may each have chosen the same patch of water.
    fn fit_together(&self, ranked: &[Ranking]) -> Vec<Plan> {
        let mut chosen: Vec<_> = ranked.iter().map(|plans| plans[0].1.clone()).collect();
        if self.style.second_thoughts == 0 || chosen.len() == 1 {
            return chosen;
        }
        let total = |plans: &[Plan]| self.score(plans.iter()).iter().sum::<f32>();
        let mut best = total(&chosen);
        for squadron in 0..SQUADRONS.min(chosen.len()) {
            let others: Vec<_> = ranked
                .iter()
                .zip(&chosen)
                .enumerate()
                .map(|(ship, (ranking, plan))| {
                    if ship % SQUADRONS == squadron {
                        self.alternatives(ranking, plan)
                    } else {
                        Vec::new()
                    }
                })
                .collect();
            let changed = |rank: usize| -> Vec<Plan> {
                others
                    .iter()
                    .zip(&chosen)
                    .map(|(hers, plan)| hers.get(rank).copied().unwrap_or(plan).clone())
                    .collect()
            };
            let options: Vec<_> =
                (0..others.iter().map(Vec::len).max().unwrap_or(0)).map(changed).collect();
            let totals: Vec<_> = options.par_iter().map(|plans| total(plans)).collect();
            for (plans, total) in options.into_iter().zip(totals) {
                let is_plainer = frills(&plans) < frills(&chosen);
                if total
                    > best + if is_plainer { -WORTH_THE_TROUBLE } else { 3.0 * self.style.error }
                {
                    (chosen, best) = (plans, total);
                }
            }
        }
        chosen
    }

    /// Her course with fewer orders, if she has any, and then her next best courses.
    fn alternatives<'r>(&self, ranking: &'r Ranking, plan: &Plan) -> Vec<&'r Plan> {
        let plans = || ranking.iter().map(|(_, other)| other);
        let plainer = plans().find(|other| {
            (&other.course, &other.then) == (&plan.course, &plan.then)
                && other.frills() < plan.frills()
        });
        let mut others = Vec::<&Plan>::new();
        for other in plans().filter(|other| other.course != plan.course) {
            if others.len() < self.style.second_thoughts
                && others.iter().all(|known| known.course != other.course)
            {
                others.push(other);
            }
        }
        plainer.into_iter().chain(others).collect()
    }

    /// Each ship's mean score over the replies.
    fn score<'p>(&self, plans: impl Iterator<Item = &'p Plan> + Clone + Sync) -> Vec<f32> {
        let each: Vec<_> = self
            .replies
            .par_iter()
            .map(|reply| scores(&self.view, &self.trial(plans.clone(), reply)))
            .collect();
        (0..self.view.fleet.len())
            .map(|ship| each.iter().map(|all| all[ship]).sum::<f32>() / each.len() as f32)
            .collect()
    }

    fn trial<'p>(&self, plans: impl Iterator<Item = &'p Plan> + Clone, reply: &Reply) -> Trial {
        let (view, mut orders) = (&self.view, reply.orders.clone());
        plans.clone().zip(&view.fleet).for_each(|(plan, &id)| plan.give(id, &mut orders));
        let then = |after: &Snapshot| {
            let mut orders = reply.then(view, after);
            for (plan, &id) in plans.zip(&view.fleet) {
                orders.set_fire(id, Fire::Auto);
                if after.ship(id).condition.cable.is_none() {
                    orders.set_course(
                        id,
                        plan.then
                            .clone()
                            .unwrap_or_else(|| Course::Steer(engage(after, view.scenario(), id))),
                    );
                }
            }
            orders
        };
        Trial::play(view.stage, &view.now, &orders, then, self.cancel)
    }
}

fn sort(ranked: &mut [Ranking]) {
    ranked.iter_mut().for_each(|ranking| ranking.sort_by(|a, b| b.0.total_cmp(&a.0)));
}

fn frills(plans: &[Plan]) -> usize {
    plans.iter().map(Plan::frills).sum()
}
