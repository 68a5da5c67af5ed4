//! Trying a fleet's plans against a spread of replies.

use super::plan::ShipPlan;
use super::replies::EnemyReply;
use super::rule_of_thumb::engage;
use super::trial_score::scores;
use super::view::TeamView;
use crate::predict::{Cancel, Lookahead, Rollout, RolloutResult};
use crate::sim::{Course, Fire, Order, OrderKind, Orders, Snapshot};
use rayon::prelude::*;

/// One ship's plans with their scores.
pub type Ranking = Vec<ScoredPlan>;

pub struct ScoredPlan {
    pub score: f32,
    pub plan: ShipPlan,
}

/// Plays trials and scores them. Its lists have one entry for each ship, in the order of the view's
/// fleet.
pub struct PlanTester<'a> {
    pub view: &'a TeamView<'a>,
    pub replies: Vec<EnemyReply>,
    /// These orders are in every plan, whatever it says.
    pub given: &'a Orders,
    pub cancel: &'a Cancel,
}

impl PlanTester<'_> {
    /// Scores each ship's candidates. One trial tries one plan of every ship at once, so the number
    /// of trials does not grow with the fleet. A ship that has run out of plans sails her first.
    pub fn score_each(&self, candidates: Vec<Vec<ShipPlan>>) -> Vec<Ranking> {
        let rounds = candidates.iter().map(Vec::len).max().unwrap_or(0);
        let score_round = |round: usize| {
            let plans: Vec<_> =
                candidates.iter().map(|hers| hers.get(round).unwrap_or(&hers[0])).collect();
            self.score(&plans)
        };
        let scores: Vec<_> = (0..rounds).into_par_iter().map(score_round).collect();
        let mut rankings = Vec::new();
        for (ship, plans) in candidates.into_iter().enumerate() {
            let scored =
                |(round, plan): (usize, _)| ScoredPlan { score: scores[round][ship], plan };
            rankings.push(plans.into_iter().enumerate().map(scored).collect());
        }
        rankings
    }

    /// Each ship's score over the replies: the mean, moved towards the worst by her pessimism.
    pub fn score(&self, plans: &[&ShipPlan]) -> Vec<f32> {
        let by_reply: Vec<_> = self.play(plans).map(|trial| scores(self.view, &trial)).collect();
        let overall = |ship: usize| {
            let hers = by_reply.iter().map(|scores| scores[ship]);
            let mean = hers.clone().sum::<f32>() / by_reply.len() as f32;
            let worst = hers.fold(f32::MAX, f32::min);
            mean + self.view.weights.pessimism * (worst - mean)
        };
        (0..plans.len()).map(overall).collect()
    }

    /// Plays one trial for each reply.
    pub fn play(&self, plans: &[&ShipPlan]) -> impl ParallelIterator<Item = RolloutResult> {
        self.replies.par_iter().map(|reply| self.play_against(reply, plans))
    }

    pub fn play_against(&self, reply: &EnemyReply, plans: &[&ShipPlan]) -> RolloutResult {
        let mut orders = reply.orders.clone();
        orders.merge(self.orders(plans));
        Rollout::begin(self.view.stage, &reply.start, &orders, Lookahead::FIGURES)
            .complete(|after| self.second_orders(plans, after, reply), self.cancel)
    }

    /// The orders that the plans give the captain's own fleet for the coming turn.
    pub fn orders(&self, plans: &[&ShipPlan]) -> Orders {
        let mut orders = Orders::default();
        for (plan, &id) in plans.iter().zip(&self.view.fleet) {
            plan.give(id, &mut orders);
            if let Some(hunt) = self.view.hunt(id) {
                hunt.overrule(&mut orders, &self.view.now, self.view.scenario());
            }
            // A captain leaves a ship at her mooring.
            if self.view.now.ship(id).condition.moored {
                orders.withdraw(id, OrderKind::Course);
                orders.withdraw(id, OrderKind::Anchor);
                orders.withdraw(id, OrderKind::Keg);
            }
        }
        orders.amend(self.given);
        orders
    }

    /// Every team's orders for a trial's second turn, which starts from `after`.
    fn second_orders(&self, plans: &[&ShipPlan], after: &Snapshot, reply: &EnemyReply) -> Orders {
        let view = self.view;
        let mut orders = reply.second_orders(after, view.scenario());
        for (plan, &id) in plans.iter().zip(&view.fleet) {
            orders.give(id, Order::Fire(Fire::Auto));
            if let Some(hunt) = view.hunt(id).filter(|hunt| hunt.settled_heading.is_some()) {
                orders.set_course(id, Course::Steer(hunt.heading(after, view.scenario())));
                continue;
            }
            // A new course would cut her cable.
            if !after.ship(id).condition.is_anchored() {
                let engaging = || Course::Steer(engage(after, view.scenario(), id));
                orders.set_course(id, plan.second_course.clone().unwrap_or_else(engaging));
            }
        }
        orders
    }
}
