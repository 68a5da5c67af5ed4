//! Trying a fleet's plans against a spread of replies.

use super::judgement::scores;
use super::plan::Plan;
use super::replies::Reply;
use super::rule_of_thumb::engage;
use super::view::TeamView;
use crate::predict::{Cancel, Lookahead, Rollout, RolloutResult};
use crate::sim::Order;
use crate::sim::{Course, Fire, Orders, Snapshot};
use rayon::prelude::*;

/// One ship's plans with their scores.
pub type Ranking = Vec<(f32, Plan)>;

/// Plans are always given one for each ship, in the order of the view's fleet.
pub struct Trials<'a> {
    pub view: &'a TeamView<'a>,
    pub replies: Vec<Reply>,
    /// These orders are in every plan, whatever it says.
    pub given: &'a Orders,
    pub cancel: &'a Cancel,
}

impl Trials<'_> {
    /// One trial tries one plan of every ship at once, so their number does not grow with the
    /// fleet. A ship that has run out of plans sails her first.
    pub fn score_each(&self, plans: Vec<Vec<Plan>>) -> Vec<Ranking> {
        let most = plans.iter().map(Vec::len).max().unwrap_or(0);
        let round = |place: usize| {
            let plans = plans.iter().map(|hers| hers.get(place).unwrap_or(&hers[0]));
            self.score(&plans.collect::<Vec<_>>())
        };
        let scores: Vec<_> = (0..most).into_par_iter().map(round).collect();
        let ranking = |(ship, plans): (usize, Vec<Plan>)| {
            scores.iter().map(|all| all[ship]).zip(plans).collect()
        };
        plans.into_iter().enumerate().map(ranking).collect()
    }

    /// Each ship's mean score over the replies.
    pub fn score(&self, plans: &[&Plan]) -> Vec<f32> {
        let each: Vec<_> = self.play(plans).map(|trial| scores(self.view, &trial)).collect();
        let mean = |ship: usize| each.iter().map(|all| all[ship]).sum::<f32>() / each.len() as f32;
        (0..plans.len()).map(mean).collect()
    }

    /// One trial for each reply.
    pub fn play(&self, plans: &[&Plan]) -> impl ParallelIterator<Item = RolloutResult> {
        self.replies.par_iter().map(|reply| {
            let mut orders = reply.orders.clone();
            orders.merge(self.orders(plans));
            let then = |after: &Snapshot| self.then(plans, after, reply);
            Rollout::begin(self.view.stage, &reply.start, &orders, Lookahead::CAPTAIN)
                .complete(then, self.cancel)
        })
    }

    /// Her own fleet's, for the coming turn.
    pub fn orders(&self, plans: &[&Plan]) -> Orders {
        let mut orders = Orders::default();
        plans.iter().zip(&self.view.fleet).for_each(|(plan, &id)| plan.give(id, &mut orders));
        orders.amend(self.given);
        orders
    }

    /// Everyone's, for the turn after.
    fn then(&self, plans: &[&Plan], after: &Snapshot, reply: &Reply) -> Orders {
        let (view, mut orders) = (self.view, reply.then(self.view, after));
        for (plan, &id) in plans.iter().zip(&view.fleet) {
            orders.give(id, Order::Fire(Fire::Auto));
            if after.ship(id).condition.cable.is_none() {
                let engaging = || Course::Steer(engage(after, view.scenario(), id));
                orders.set_course(id, plan.then.clone().unwrap_or_else(engaging));
            }
        }
        orders
    }
}
