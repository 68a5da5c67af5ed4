//! Whether the player has done what a lesson's step asks.

use crate::game::Game;
use crate::geometry::Vec2;
use crate::map::{LessonTrigger, Step};
use crate::planning::{Planner, Tools};
use crate::rules::{Load, Sail};
use crate::scenario::{ShipId, Thing};
use crate::sim::{Course, Fire, Order, OrderKind, Orders};

/// What a lesson judges the player by.
pub struct Evidence<'a> {
    pub game: &'a Game,
    pub planner: &'a Planner,
    pub tools: &'a Tools,
    pub turns_shown: usize,
}

/// What the player has done in one turn.
pub struct TurnDeeds<'a> {
    evidence: &'a Evidence<'a>,
    /// So many turns came before it.
    pub turn: usize,
    orders: Orders,
    /// Whether it was played before the lesson was opened. Where the player looked in it is not known,
    /// so she is taken to have looked wherever she was asked.
    is_unwatched: bool,
}

impl Evidence<'_> {
    pub fn of_present_turn(&self) -> TurnDeeds<'_> {
        let orders = self.planner.orders();
        TurnDeeds { evidence: self, turn: self.turns_shown, orders, is_unwatched: false }
    }

    pub fn of_past_turn(&self, turn: usize, is_unwatched: bool) -> TurnDeeds<'_> {
        let start = &self.game.after(turn).snapshot;
        let orders =
            self.game.turns[turn].orders.only(self.planner.team, start, self.game.scenario());
        TurnDeeds { evidence: self, turn, orders, is_unwatched }
    }
}

impl TurnDeeds<'_> {
    /// `since` is the turn in which the step came up.
    pub fn fulfil(&self, step: &Step, since: usize, has_looked_ahead: bool) -> bool {
        let Evidence { planner, tools, turns_shown, .. } = self.evidence;
        let Some(trigger) = step.until else { return false };
        let has_used =
            |is_in_use: bool| self.is_unwatched || (self.turn == *turns_shown && is_in_use);
        match trigger {
            LessonTrigger::Turn => self.turn > since,
            LessonTrigger::Hit => self.harm_to_enemies(self.turn) > self.harm_to_enemies(since),
            LessonTrigger::Study => has_used(!planner.is_ours(planner.selected())),
            LessonTrigger::Guess => has_used(planner.has_guesses()),
            LessonTrigger::Ring => has_used(tools.has_steered_by_ring),
            LessonTrigger::Timeline => has_used(has_looked_ahead),
            LessonTrigger::Fleet => has_used(planner.has_company()),
            _ => self.orders_in_force().iter().any(|(ship, order)| {
                is_asked_for(order, trigger) && self.is_in_place(*ship, order, step)
            }),
        }
    }

    /// This turn's orders, and those from before which stand and differ from how a ship begins.
    fn orders_in_force(&self) -> Vec<(ShipId, Order)> {
        let game = self.evidence.game;
        let start = &game.after(self.turn).snapshot;
        let mut in_force: Vec<_> =
            self.orders.flattened().map(|(ship, order)| (ship, order.clone())).collect();
        for ship in start.fleet(self.evidence.planner.team, game.scenario()) {
            let first: Vec<_> = game.after(0).snapshot.ship(ship).standing_orders().collect();
            for order in start.ship(ship).standing_orders() {
                if self.orders.of(ship).get(order.kind()).is_none() && !first.contains(&order) {
                    in_force.push((ship, order));
                }
            }
        }
        in_force
    }

    /// Whether an order is for the place that the step points at, if the step cares.
    fn is_in_place(&self, ship: ShipId, order: &Order, step: &Step) -> bool {
        let (Some(at), Some(within)) = (step.at, step.within) else { return true };
        let game = self.evidence.game;
        let is_near = |point: Vec2| point.distance(at) <= within;
        let began_near = |thing: Thing| is_near(game.scenario().start(thing).position);
        let position = game.after(self.turn).snapshot.ship(ship).motion.position;
        match order {
            Order::Course(Course::Steer(heading)) => {
                let ahead = (at - position).dot(heading.direction()).max(0.0);
                is_near(position + heading.direction() * ahead)
            }
            Order::Course(course) => course.stops().into_iter().any(is_near),
            Order::Fire(Fire::At(point)) | Order::Mortar(point) => is_near(*point),
            _ => order.victim().map_or(is_near(position), began_near),
        }
    }

    /// Adds up the shares of hull, rigging and crew that the other fleets have lost in so many turns.
    fn harm_to_enemies(&self, turns: usize) -> f32 {
        let game = self.evidence.game;
        let scenario = game.scenario();
        let mut harm = 0.0;
        for id in scenario.ship_ids() {
            if scenario.ship(id).first_team != self.evidence.planner.team {
                let condition = &game.after(turns).snapshot.ship(id).condition;
                harm += condition.hull_lost + condition.rigging_lost + condition.crew_lost;
            }
        }
        harm
    }
}

fn is_asked_for(order: &Order, trigger: LessonTrigger) -> bool {
    match trigger {
        LessonTrigger::Order => order.kind() == OrderKind::Course,
        LessonTrigger::Waypoint => {
            matches!(order, Order::Course(Course::SailTo { via, .. }) if !via.is_empty())
        }
        LessonTrigger::Steer => matches!(order, Order::Course(Course::Steer(_))),
        LessonTrigger::Aim => matches!(order, Order::Fire(Fire::At(_))),
        LessonTrigger::Target => matches!(order, Order::Target(Some(_))),
        LessonTrigger::Load => order.kind() == OrderKind::Load,
        LessonTrigger::Chain => *order == Order::Load(Load::Chain),
        LessonTrigger::Grape => *order == Order::Load(Load::Grape),
        LessonTrigger::Sail => order.kind() == OrderKind::Sail,
        LessonTrigger::FullSail => *order == Order::Sail(Sail::Full),
        LessonTrigger::BattleSail => *order == Order::Sail(Sail::Battle),
        LessonTrigger::Anchor => order.kind() == OrderKind::Anchor,
        LessonTrigger::Grapple => matches!(order, Order::Grapple(Some(_))),
        LessonTrigger::Mortar => order.kind() == OrderKind::Mortar,
        LessonTrigger::Keg => *order == Order::Keg,
        LessonTrigger::Turn
        | LessonTrigger::Hit
        | LessonTrigger::Study
        | LessonTrigger::Guess
        | LessonTrigger::Ring
        | LessonTrigger::Timeline
        | LessonTrigger::Fleet => false,
    }
}

/// Whether it is the use of a tool, which leaves no trace in the record.
fn is_a_tool(trigger: LessonTrigger) -> bool {
    use LessonTrigger::{Fleet, Guess, Ring, Study, Timeline};
    matches!(trigger, Study | Guess | Ring | Timeline | Fleet)
}

fn is_a_course(trigger: LessonTrigger) -> bool {
    matches!(trigger, LessonTrigger::Order | LessonTrigger::Waypoint | LessonTrigger::Steer)
}

pub fn is_an_order(trigger: LessonTrigger) -> bool {
    !is_a_tool(trigger) && !matches!(trigger, LessonTrigger::Turn | LessonTrigger::Hit)
}

/// Whether a step, once done, stays so for the turn whatever the player does next. One that takes any
/// course does, since the next step may ask for another.
pub fn stays_done(step: &Step) -> bool {
    step.until.is_some_and(|trigger| {
        is_a_tool(trigger) || (is_a_course(trigger) && step.within.is_none())
    })
}

/// A step that asks for one of these waits for as long as it takes.
pub fn is_the_point_of_a_lesson(trigger: LessonTrigger) -> bool {
    let may_be_ignored = is_a_tool(trigger)
        || is_a_course(trigger)
        || matches!(trigger, LessonTrigger::Turn | LessonTrigger::Aim);
    !may_be_ignored
}
