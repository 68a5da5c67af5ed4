//! The coming turn as someone knows it, and what would come of other orders in it.

use super::forecast::Forecast;
use super::job::Cancel;
use super::rollout::{Lookahead, Rollout, RolloutResult};
use crate::geometry::Vec2;
use crate::scenario::ShipId;
use crate::sim::{Course, Event, Orders, Snapshot, Stage, Turn, TurnLog};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Degrees off her heading that a ship steers for, in finding her reach.
const REACH_TURNS: [f32; 15] = [
    -170.0, -75.0, -55.0, -40.0, -28.0, -16.0, -7.0, 0.0, 7.0, 16.0, 28.0, 40.0, 55.0, 75.0, 170.0,
];

/// The coming turn as someone knows it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Outlook {
    #[serde(with = "crate::sim::portable::stage")]
    pub stage: Arc<Stage>,
    #[serde(with = "crate::sim::portable::snapshot")]
    pub snapshot: Snapshot,
    /// The orders of other teams are already replaced by what is assumed of them.
    pub orders: Orders,
    #[serde(skip)]
    pub cancel: Cancel,
}

impl Outlook {
    pub fn new(stage: &Arc<Stage>, snapshot: &Snapshot, orders: Orders) -> Self {
        Self { stage: stage.clone(), snapshot: snapshot.clone(), orders, cancel: Cancel::default() }
    }

    /// The same outlook, with nothing of the other teams' orders, new or standing.
    #[cfg(feature = "internals")]
    pub fn known_to(&self, team: crate::scenario::TeamId) -> Self {
        let scenario = &self.stage.scenario;
        Self::new(
            &self.stage,
            &self.snapshot.seen_by(team, scenario),
            self.orders.known_to(team, &self.snapshot, scenario),
        )
    }

    /// The same outlook, for a job: its rollouts end when that is dropped.
    pub fn within(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// Looks ahead from these orders for the coming turn. In the turn after, everyone keeps her
    /// orders, and guns that were laid by hand go back to firing at will.
    pub(super) fn roll_out(&self, orders: &Orders, lookahead: Lookahead) -> RolloutResult {
        Rollout::begin(&self.stage, &self.snapshot, orders, lookahead)
            .complete(Snapshot::orders_to_resume_fire, &self.cancel)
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

    /// The forecast that the window would draw for these orders.
    pub fn forecast(&self, orders: &Orders) -> Forecast {
        Forecast::new(&self.snapshot, self.roll_out(orders, Lookahead::FORECAST))
    }

    /// The turns of a forecast in which one ship has another course.
    pub fn turns_with(&self, ship: ShipId, course: Course) -> Vec<TurnLog> {
        self.roll_out(&self.orders_with(ship, course), Lookahead::FORECAST).logs
    }

    /// Where a ship ends the turn under each of a fan of orders, from hard to port round to
    /// stopping. What lies between those places is her reach.
    pub fn reach(&self, ship: ShipId) -> Vec<Vec2> {
        let motion = self.snapshot.ship(ship).motion;
        let length = self.stage.scenario.ship(ship).class.length;
        let astern = motion.position - motion.heading.direction() * length / 2.0;
        let turning = REACH_TURNS.map(|degrees| Course::Steer(motion.heading.turned(degrees)));
        let courses = turning.into_iter().chain([Course::sail_to(astern)]);
        let futures = self.what_ifs(courses.map(|course| self.orders_with(ship, course)).collect());
        futures.iter().map(|(end, _)| end.ship(ship).motion.position).collect()
    }

    fn orders_with(&self, ship: ShipId, course: Course) -> Orders {
        let mut orders = self.orders.clone();
        orders.set_course(ship, course);
        orders
    }
}
