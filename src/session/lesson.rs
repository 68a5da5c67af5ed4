//! A lesson's steps: each stays up until the player has done what it asks, or sailed on.

use crate::game::Game;
use crate::map::{LessonTrigger, Step};
use crate::planning::{Planner, Tools};
use crate::scenario::ShipId;
use crate::sim::{Course, Fire, Order, OrderKind, Snapshot};

/// Turns after which a step that has been ignored gives way to the next.
const PATIENCE: usize = 2;

/// How far the player has come through a mission's steps.
pub struct Lesson {
    steps: Vec<Step>,
    place: usize,
    /// So many turns had been shown when the step came up.
    since: usize,
    /// Whether the player has looked along the timeline since then.
    pub has_looked_ahead: bool,
}

/// The step that is up.
#[derive(Clone, Copy)]
pub struct LessonStep<'a> {
    pub step: &'a Step,
    /// Steps are counted from one.
    pub number: usize,
    pub count: usize,
}

/// What a lesson judges the player by.
pub struct Evidence<'a> {
    pub planner: &'a Planner,
    pub tools: &'a Tools,
    pub seen: &'a Snapshot,
    pub turns_shown: usize,
    pub is_planning: bool,
}

impl Lesson {
    /// A lesson that is continued goes on from its last step.
    pub fn of(game: &Game) -> Self {
        let steps = game.mission().map(|mission| mission.steps.clone()).unwrap_or_default();
        let since = game.turns_played();
        let place = if since == 0 { 0 } else { steps.len().saturating_sub(1) };
        Self { steps, place, since, has_looked_ahead: false }
    }

    pub fn step(&self) -> Option<LessonStep<'_>> {
        let step = self.steps.get(self.place)?;
        Some(LessonStep { step, number: self.place + 1, count: self.steps.len() })
    }

    pub fn next_step(&mut self, turns_shown: usize) {
        self.place += 1;
        self.since = turns_shown;
        self.has_looked_ahead = false;
    }

    /// Passes every step that is done with.
    pub fn advance(&mut self, evidence: &Evidence<'_>) {
        while self.is_step_over(evidence) {
            self.next_step(evidence.turns_shown);
        }
    }

    fn is_step_over(&self, evidence: &Evidence<'_>) -> bool {
        let Some(LessonStep { step, number, count }) = self.step() else { return false };
        let is_stale = evidence.turns_shown >= self.since + PATIENCE;
        let Some(trigger) = step.until else { return is_stale };
        let may_be_ignored = number < count && !is_the_point_of_a_lesson(trigger);
        self.has_done(trigger, evidence) || (is_stale && may_be_ignored)
    }

    fn has_done(&self, trigger: LessonTrigger, evidence: &Evidence<'_>) -> bool {
        let Evidence { planner, tools, seen, .. } = evidence;
        let orders = planner.orders();
        let gave = |is_it: fn(&Order) -> bool| orders.flattened().any(|(_, order)| is_it(order));
        let gave_kind = |kind: OrderKind| orders.flattened().any(|(_, order)| order.kind() == kind);
        let ships = (0..seen.ships.len()).map(ShipId);
        let mut ours = ships.clone().filter(|&id| planner.is_ours(id));
        let mut theirs = ships.filter(|&id| !planner.is_ours(id));
        match trigger {
            LessonTrigger::Order => evidence.is_planning && gave_kind(OrderKind::Course),
            LessonTrigger::Waypoint => gave(has_waypoints),
            LessonTrigger::Steer => gave(|order| matches!(order, Order::Course(Course::Steer(_)))),
            LessonTrigger::Aim => ours.any(|id| matches!(planner.fire(id), Fire::At(_))),
            LessonTrigger::Turn => evidence.turns_shown > self.since,
            LessonTrigger::Hit => theirs.any(|id| seen.ship(id).condition.hull_lost > 0.0),
            LessonTrigger::Study => !planner.is_ours(planner.selected()),
            LessonTrigger::Guess => theirs.any(|id| planner.is_guessed(id)),
            LessonTrigger::Ring => tools.has_followed_advice,
            LessonTrigger::Timeline => self.has_looked_ahead,
            LessonTrigger::Fleet => planner.has_company(),
            LessonTrigger::Target => gave(|order| matches!(order, Order::Target(Some(_)))),
            LessonTrigger::Load => gave_kind(OrderKind::Load),
            LessonTrigger::Sail => gave_kind(OrderKind::Sail),
            LessonTrigger::Anchor => gave_kind(OrderKind::Anchor),
            LessonTrigger::Grapple => gave(|order| matches!(order, Order::Grapple(Some(_)))),
            LessonTrigger::Mortar => gave_kind(OrderKind::Mortar),
        }
    }
}

fn has_waypoints(order: &Order) -> bool {
    matches!(order, Order::Course(Course::SailTo { via, .. }) if !via.is_empty())
}

/// A step that asks for one of these waits for as long as it takes.
fn is_the_point_of_a_lesson(trigger: LessonTrigger) -> bool {
    use LessonTrigger::{Anchor, Grapple, Hit, Load, Mortar, Sail, Target};
    matches!(trigger, Hit | Target | Load | Sail | Anchor | Grapple | Mortar)
}
