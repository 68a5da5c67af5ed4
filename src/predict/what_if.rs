//! Questions that take many forecasts to answer: reach and danger.

use super::job::{Cancel, Job};
use super::rollout::{Lookahead, Rollout, RolloutResult};
use crate::geometry::{Heading, Vec2};
use crate::scenario::{ShipId, TeamId, Thing};
use crate::sim::{Course, Event, Orders, Snapshot, Stage, Turn, TurnLog};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;
use rayon::prelude::*;
use std::sync::Arc;

/// Degrees off her heading that a ship might steer for.
const TURNS: [f32; 14] =
    [-170.0, -75.0, -55.0, -40.0, -28.0, -16.0, -7.0, 0.0, 7.0, 16.0, 28.0, 40.0, 55.0, 75.0];

/// The coming turn as someone knows it.
#[derive(Clone)]
pub struct Outlook {
    pub stage: Arc<Stage>,
    pub snapshot: Snapshot,
    /// With those of other teams already replaced by what is assumed of them.
    pub orders: Orders,
    pub cancel: Cancel,
}

/// How a plan fares over a spread of the enemy's possible orders. It is an estimate: the spread is
/// even, and the enemy is not.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Danger {
    pub futures: usize,
    /// Futures in which any of our ships is harmed, and any of theirs.
    pub hit_us: usize,
    pub we_hit: usize,
    /// The most hull that one of our ships loses in any future.
    pub worst: Option<(ShipId, f32)>,
}

impl Outlook {
    pub fn new(stage: &Arc<Stage>, snapshot: &Snapshot, orders: Orders) -> Self {
        Self { stage: stage.clone(), snapshot: snapshot.clone(), orders, cancel: Cancel::default() }
    }

    /// With nothing of the other teams' orders, new or standing.
    pub fn known_to(&self, team: TeamId) -> Self {
        let scenario = &self.stage.scenario;
        Self::new(
            &self.stage,
            &self.snapshot.seen_by(team, scenario),
            self.orders.known_to(team, &self.snapshot, scenario),
        )
    }

    /// Asks a question in the background.
    pub fn ask<T: Send + 'static>(
        self,
        question: impl FnOnce(&Self) -> T + Send + 'static,
    ) -> Job<T> {
        Job::start(|cancel| question(&Self { cancel: cancel.clone(), ..self }))
    }

    /// Looks ahead from these orders for the coming turn. In the turn after, everyone keeps her
    /// orders, and guns that were laid by hand go back to firing at will.
    pub(super) fn roll_out(&self, orders: &Orders, lookahead: Lookahead) -> RolloutResult {
        Rollout::begin(&self.stage, &self.snapshot, orders, lookahead)
            .complete(Snapshot::rearming, &self.cancel)
    }

    /// Plays one turn in a world of its own, unless the question has been dropped.
    pub(super) fn play(&self, from: &Snapshot, orders: &Orders) -> (Snapshot, Vec<Event>) {
        self.cancel.check();
        Turn::begin(&self.stage, from, orders).finish()
    }

    /// Plays each variation of the orders in a world of its own, in parallel.
    pub fn what_ifs(&self, variations: Vec<Orders>) -> Vec<(Snapshot, Vec<Event>)> {
        variations.into_par_iter().map(|orders| self.play(&self.snapshot, &orders)).collect()
    }

    /// The turns of a forecast in which one ship has another course.
    pub fn turns_with(&self, ship: ShipId, course: Course) -> Vec<TurnLog> {
        let mut orders = self.orders.clone();
        orders.set_course(ship, course);
        self.roll_out(&orders, Lookahead::PATHS).logs
    }

    /// Where a ship ends the turn under each of a fan of orders, from hard to port round to
    /// stopping. What lies between those places is her reach.
    pub fn reach(&self, ship: ShipId) -> Vec<Vec2> {
        let variation = |course| {
            let mut orders = self.orders.clone();
            orders.set_course(ship, course);
            orders
        };
        let futures = self.what_ifs(self.courses(ship).into_iter().map(variation).collect());
        futures.iter().map(|(end, _)| end.ship(ship).motion.position).collect()
    }

    /// Each enemy takes each of her courses equally often, shuffled against the others'.
    pub fn danger(&self, team: TeamId) -> Danger {
        const ROUNDS: usize = 2;
        let scenario = &self.stage.scenario;
        let mut variations = vec![self.orders.clone(); ROUNDS * (TURNS.len() + 2)];
        for enemy in scenario.ship_ids().filter(|&id| self.snapshot.owner(id, scenario) != team) {
            let mut courses = vec![self.courses(enemy); ROUNDS].concat();
            courses.shuffle(&mut Pcg32::seed_from_u64(enemy.0 as u64));
            variations
                .iter_mut()
                .zip(courses)
                .for_each(|(orders, course)| orders.set_course(enemy, course));
        }
        let mut danger = Danger { futures: variations.len(), ..Danger::default() };
        for (_, events) in self.what_ifs(variations) {
            let harms = || events.iter().flat_map(|event| event.what.harms());
            let is_ours = |thing| self.snapshot.team_of(thing, scenario) == Some(team);
            danger.hit_us += usize::from(harms().any(|(thing, ..)| is_ours(thing)));
            danger.we_hit +=
                usize::from(harms().any(|(thing, _, by)| !is_ours(thing) && is_ours(by)));
            for id in self.snapshot.fleet(team, scenario) {
                let lost: f32 =
                    harms().filter(|harm| harm.0 == Thing::Ship(id)).map(|harm| harm.1).sum();
                if lost > danger.worst.map_or(0.0, |(_, worst)| worst) {
                    danger.worst = Some((id, lost));
                }
            }
        }
        danger
    }

    fn courses(&self, ship: ShipId) -> Vec<Course> {
        let motion = self.snapshot.ship(ship).motion;
        let steer = |degrees: f32| Course::Steer(Heading::turned(motion.heading, degrees));
        let astern = motion.position
            - motion.heading.direction() * self.stage.scenario.ship(ship).class.length / 2.0;
        TURNS.into_iter().chain([170.0]).map(steer).chain([Course::sail_to(astern)]).collect()
    }
}
