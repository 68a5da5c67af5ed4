//! Choosing a fleet's orders by trying them.

use super::candidates::{self, Plan};
use super::judgement::scores;
use super::level::{Guess, Level, Style};
use super::view::{TeamView, nearest_enemy};
use crate::predict::Cancel;
use crate::scenario::TeamId;
use crate::sim::{Fire, Orders, Snapshot, Stage, Turn};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rayon::prelude::*;
use std::sync::Arc;

/// Ships that think again one after another. In a larger fleet, every fourth does so together.
const SQUADRONS: usize = 4;

/// The orders that a captain gives to one team's ships.
pub fn orders(
    stage: &Arc<Stage>,
    snapshot: &Snapshot,
    team: TeamId,
    level: Level,
    seed: u64,
    cancel: &Cancel,
) -> Orders {
    let view = TeamView::new(stage, snapshot, team);
    let mut orders = Orders::default();
    if view.fleet.is_empty() {
        return orders;
    }
    let key = [seed, snapshot.turn.into(), team.0 as u64].map(u64::to_le_bytes);
    let mut random = Pcg32::seed_from_u64(xxhash_rust::xxh3::xxh3_64(key.as_flattened()));
    let style = level.style();
    let guesses = style
        .guesses
        .iter()
        .map(|&(guess, weight)| (guess.orders(&view, cancel, &mut random), weight))
        .collect();
    let search = Search { view, style, guesses, cancel };
    let ranked = search.rank(&mut random);
    for (plan, &id) in search.fit_together(&ranked).iter().zip(&search.view.fleet) {
        plan.give(id, &mut orders);
    }
    orders
}

struct Search<'a> {
    view: TeamView<'a>,
    style: Style,
    /// The other teams' orders, and the weight of each guess.
    guesses: Vec<(Orders, f32)>,
    cancel: &'a Cancel,
}

impl Search<'_> {
    /// Each ship's plans, best first. One trial tries one plan of every ship at once, so the number
    /// of trials does not grow with the fleet.
    fn rank(&self, random: &mut Pcg32) -> Vec<Vec<Plan>> {
        let fleet = &self.view.fleet;
        let plans: Vec<_> = fleet
            .iter()
            .map(|&id| candidates::plans(&self.view, id, &self.style, random))
            .collect();
        let trials: Vec<_> = (0..plans[0].len())
            .flat_map(|plan| self.guesses.iter().map(move |guess| (plan, guess)))
            .collect();
        let run = |&(plan, (guess, _)): &(usize, &(Orders, f32))| {
            self.trial(plans.iter().map(|plans| &plans[plan]), guess)
        };
        let results: Vec<_> = trials.par_iter().map(run).collect();

        let ranking = |(ship, plans): (usize, &Vec<Plan>)| {
            let error = self.style.error * self.view.scenario().ship(fleet[ship]).class.cost;
            let mut scored: Vec<_> =
                plans.iter().map(|plan| (random.random::<f32>() * error, plan.clone())).collect();
            for (&(plan, (_, weight)), scores) in trials.iter().zip(&results) {
                scored[plan].0 += weight * scores[ship];
            }
            scored.sort_by(|a, b| b.0.total_cmp(&a.0));
            scored.into_iter().map(|(_, plan)| plan).collect()
        };
        plans.iter().enumerate().map(ranking).collect()
    }

    /// Starts from each ship's best plan, and takes any change that is better for the whole fleet:
    /// two ships may each have chosen the same patch of water.
    fn fit_together(&self, ranked: &[Vec<Plan>]) -> Vec<Plan> {
        let mut chosen: Vec<_> = ranked.iter().map(|plans| plans[0].clone()).collect();
        if self.style.second_thoughts == 0 {
            return chosen;
        }
        let total =
            |plans: &[Plan]| self.trial(plans.iter(), &self.guesses[0].0).iter().sum::<f32>();
        let mut best = total(&chosen);
        for squadron in 0..SQUADRONS.min(chosen.len()) {
            let changed = |change: &dyn Fn(usize, &Plan) -> Plan| -> Vec<Plan> {
                let each = chosen.iter().enumerate();
                each.map(|(ship, plan)| {
                    if ship % SQUADRONS == squadron { change(ship, plan) } else { plan.clone() }
                })
                .collect()
            };
            let mut options: Vec<_> = (1..=self.style.second_thoughts)
                .map(|rank| changed(&|ship, _| ranked[ship][rank].clone()))
                .collect();
            if self.style.holds_fire {
                options.push(changed(&|_, plan| Plan { fire: Fire::Hold, ..plan.clone() }));
            }
            let totals: Vec<_> = options.par_iter().map(|plans| total(plans)).collect();
            for (plans, total) in options.into_iter().zip(totals) {
                // The first choice stood up to every guess, so a change must be clearly better.
                if total > best + 0.05 {
                    (chosen, best) = (plans, total);
                }
            }
        }
        chosen
    }

    /// Plays the plans out against one guess, in a world of their own.
    fn trial<'p>(&self, plans: impl Iterator<Item = &'p Plan> + Clone, guess: &Orders) -> Vec<f32> {
        self.cancel.check();
        let (view, scenario) = (&self.view, self.view.scenario());
        let mut orders = guess.clone();
        plans.clone().zip(&view.fleet).for_each(|(plan, &id)| plan.give(id, &mut orders));
        let (mut end, mut events) = Turn::begin(view.stage, &view.now, &orders).finish();
        for _ in 1..self.style.horizon {
            let mut orders = Orders::default();
            for id in scenario.ship_ids() {
                orders.set_course(id, candidates::engage(&end, scenario, id));
                orders.set_fire(id, Fire::Auto);
            }
            for (plan, &id) in plans.clone().zip(&view.fleet) {
                plan.then.iter().for_each(|course| orders.set_course(id, course.clone()));
            }
            let later;
            (end, later) = Turn::begin(view.stage, &end, &orders).finish();
            events.extend(later);
        }
        scores(view, &events, &end)
    }
}

impl Guess {
    /// Orders for every ship that is not ours.
    fn orders(self, view: &TeamView<'_>, cancel: &Cancel, random: &mut Pcg32) -> Orders {
        let scenario = view.scenario();
        let mut orders = Orders::default().known_to(view.team, &view.now, scenario);
        let others = scenario.ship_ids().filter(|&id| view.now.owner(id, scenario) != view.team);
        match self {
            Self::HoldsCourse => {}
            Self::Engages | Self::Thinks => others
                .for_each(|id| orders.set_course(id, candidates::engage(&view.now, scenario, id))),
        }
        // With many teams, only the nearest is worth the thought.
        let nearest = view.fleet.first().and_then(|&id| nearest_enemy(&view.now, scenario, id));
        if let Some(enemy) = nearest.filter(|_| self == Self::Thinks) {
            orders.merge(self::orders(
                view.stage,
                &view.now,
                view.now.owner(enemy, scenario),
                Level::Normal,
                random.random(),
                cancel,
            ));
        }
        orders
    }
}
