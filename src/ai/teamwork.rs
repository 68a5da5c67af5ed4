//! Improving a fleet's plans as a whole, against an enemy whose orders are open.
//!
//! Every trial is then the true future, so a plan that depends on two ships, or on a few metres, can
//! be trusted. She changes her best plan at random, and keeps whatever is better for the fleet.

use super::candidates;
use super::plan::ShipPlan;
use super::plan_tester::{PlanTester, Ranking};
use super::trial_score::fleet_score;
use crate::geometry::{Heading, Vec2, angle_between};
use crate::scenario::{ShipId, Thing};
use crate::sim::{Course, Order, ShipOrders, Snapshot};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use rayon::prelude::*;

/// So many changes are tried side by side in each round.
const BATCH: usize = 8;

/// One plan for each ship, in the order of the view's fleet.
type FleetPlan = Vec<ShipPlan>;

/// A fleet's plan that has been played.
struct Tried {
    plans: FleetPlan,
    score: f32,
    end: Snapshot,
}

/// Starts from `first`, and tries so many rounds of changes. `ranked` has each ship's other plans.
pub fn improve(
    tester: &PlanTester<'_>,
    first: FleetPlan,
    ranked: &[Ranking],
    rounds: usize,
    random: &mut Pcg32,
) -> FleetPlan {
    let mut best = try_out(tester, first);
    for _ in 0..rounds {
        let changer = Changer { tester, ranked, best: &best };
        let changed: Vec<_> = (0..BATCH).map(|_| changer.changed(random)).collect();
        let mut gains: Vec<_> =
            changed.into_par_iter().map(|plans| try_out(tester, plans)).collect();
        gains.retain(|tried| tried.score > best.score);
        gains.sort_by(|a, b| b.score.total_cmp(&a.score));
        best = best_combination(tester, best, gains);
    }
    best.plans
}

fn try_out(tester: &PlanTester<'_>, plans: FleetPlan) -> Tried {
    let trial = tester.play_against(&tester.replies[0], &plans.iter().collect::<Vec<_>>());
    let extra_orders: usize = plans.iter().map(ShipPlan::extra_order_count).sum();
    let trouble = tester.view.weights.trouble * extra_orders as f32;
    Tried { score: fleet_score(tester.view, &trial) - trouble, end: trial.end, plans }
}

/// Takes the best of the changes that gained, and then each that changes other ships and still gains.
fn best_combination(tester: &PlanTester<'_>, old: Tried, gains: Vec<Tried>) -> Tried {
    let mut gains = gains.into_iter();
    let Some(mut best) = gains.next() else { return old };
    for gain in gains {
        let mut plans = best.plans.clone();
        for (ship, plan) in gain.plans.into_iter().enumerate() {
            if plans[ship] == old.plans[ship] {
                plans[ship] = plan;
            }
        }
        if plans != best.plans {
            let combined = try_out(tester, plans);
            if combined.score > best.score {
                best = combined;
            }
        }
    }
    best
}

/// Makes up changes to the best plan so far. A ship is named by her place in the view's fleet.
struct Changer<'a> {
    tester: &'a PlanTester<'a>,
    ranked: &'a [Ranking],
    best: &'a Tried,
}

impl Changer<'_> {
    fn changed(&self, random: &mut Pcg32) -> FleetPlan {
        let mut plans = self.best.plans.clone();
        let ship = random.random_range(0..plans.len());
        match random.random_range(0..10) {
            0..3 => self.trim_course(ship, &mut plans[ship], random),
            3..5 => self.replace_course(ship, &mut plans[ship], random),
            5..7 => self.change_an_order(ship, &mut plans[ship], random),
            7 => {
                self.replace_course(ship, &mut plans[ship], random);
                self.change_an_order(ship, &mut plans[ship], random);
            }
            8 => self.take_runners_up(&mut plans, random),
            _ => self.gang_up(&mut plans, random),
        }
        plans
    }

    /// She steers a little otherwise, in one turn or in both.
    fn trim_course(&self, ship: usize, plan: &mut ShipPlan, random: &mut Pcg32) {
        let id = self.id(ship);
        let present = self.tester.view.now.ship(id).motion.heading;
        let first = if let Course::Steer(heading) = plan.course { heading } else { present };
        let last = self.best.end.ship(id).motion.heading;
        if random.random() {
            // A ship turns only so far in a turn, so a change beyond that would change nothing.
            let turn = angle_between(present.direction(), first.direction())
                .to_degrees()
                .clamp(-85.0, 85.0);
            plan.course = Course::Steer(present.turned(turn + random.random_range(-30.0..30.0)));
        } else {
            plan.second_course = Some(Course::Steer(last.turned(random.random_range(-70.0..70.0))));
        }
    }

    fn replace_course(&self, ship: usize, plan: &mut ShipPlan, random: &mut Pcg32) {
        let present = self.tester.view.now.ship(self.id(ship)).motion.heading;
        let first = present.turned(random.random_range(-100.0..100.0));
        plan.course = Course::Steer(first);
        plan.second_course = Some(Course::Steer(first.turned(random.random_range(-90.0..90.0))));
    }

    /// She gets one more order beyond the helm, or loses them all.
    fn change_an_order(&self, ship: usize, plan: &mut ShipPlan, random: &mut Pcg32) {
        let ends = std::slice::from_ref(&self.best.end);
        let mut others = candidates::variations(self.tester.view, self.id(ship), plan, ends);
        if plan.extra_order_count() > 0 {
            others.push(ShipPlan { extra: ShipOrders::default(), ..plan.clone() });
        }
        if let Some(other) = others.choose(random) {
            *plan = other.clone();
        }
    }

    /// Two ships each take another of their plans, since neither's may pay without the other's.
    fn take_runners_up(&self, plans: &mut FleetPlan, random: &mut Pcg32) {
        for _ in 0..2 {
            let ship = random.random_range(0..plans.len());
            let ranking = &self.ranked[ship];
            plans[ship] = ranking[random.random_range(0..ranking.len().min(6))].plan.clone();
        }
    }

    /// All the ships that are near one enemy go for her together: to rake her, or to board her.
    fn gang_up(&self, plans: &mut FleetPlan, random: &mut Pcg32) {
        let view = self.tester.view;
        let leader = self.id(random.random_range(0..plans.len()));
        let near: Vec<_> = view.enemies_near(leader).filter_map(Thing::ship).collect();
        let Some(&enemy) = near.choose(random) else { return };
        let is_boarding = random.random_bool(0.3);
        let there = self.best.end.ship(enemy).motion;
        for (plan, &id) in plans.iter_mut().zip(&view.fleet) {
            if !view.enemies_near(id).any(|thing| thing == enemy.into()) {
                continue;
            }
            let from = view.now.ship(id).motion.position;
            let towards = |point: Vec2| Course::Steer(Heading::along(point - from));
            let order = if is_boarding {
                plan.course = towards(there.position - there.velocity * 2.0);
                plan.second_course = None;
                Order::Grapple(Some(enemy))
            } else {
                if random.random() {
                    let end_on = there.heading.direction() * random.random_range(-70.0..70.0);
                    plan.course = towards(there.position + end_on);
                    plan.second_course = None;
                }
                Order::Target(Some(enemy.into()))
            };
            if view.now.allows(id, &order, view.scenario()) {
                plan.extra.give(order);
            }
        }
    }

    fn id(&self, ship: usize) -> ShipId {
        self.tester.view.fleet[ship]
    }
}
