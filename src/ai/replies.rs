//! Guesses at the enemy's orders, which follow from the habits that she is believed to have.

use super::habit::{Habit, turned};
use super::learning::Sightings;
use super::ring_advice::advised_headings;
use super::rule_of_thumb::{is_chased, nearest_enemy};
use super::tuning::{LevelTuning, Stance};
use super::view::TeamView;
use crate::predict::Cancel;
use crate::rules::Load;
use crate::scenario::{Scenario, ShipId};
use crate::sim::{Course, Order, Orders, Snapshot, Turn};
use std::collections::BTreeMap;

/// One guess at what every enemy does.
pub struct EnemyReply {
    /// The present, with the enemy's guns loaded as the guess has it.
    pub start: Snapshot,
    /// The enemy's orders for the coming turn.
    pub orders: Orders,
    habits: Vec<(ShipId, Habit)>,
    /// The courses that the enemy keeps from turn to turn, if she follows no habit.
    kept_courses: Orders,
}

/// Each enemy has each habit in about as many replies as it is likely. The likeliest come first.
/// Against open orders there is nothing to guess, and so one reply. An enemy who can read the
/// captain's own orders will not keep to a habit, so she is also taken to swerve each way.
pub fn replies(view: &TeamView<'_>, skill: &LevelTuning, cancel: &Cancel) -> Vec<EnemyReply> {
    if view.stance == Stance::Reading {
        return vec![EnemyReply::without_habits(view, Orders::default())];
    }
    let sightings = Sightings::new(view, skill, cancel);
    let beliefs = sightings.beliefs();
    let reply = |index: usize| {
        let share = (index as f32 + 0.5) / skill.replies as f32;
        let habits = beliefs.iter().map(|belief| (belief.ship, belief.habit_at(share))).collect();
        EnemyReply::new(view, &sightings, habits)
    };
    let mut replies: Vec<_> = (0..skill.replies).map(reply).collect();
    if view.stance == Stance::Open {
        replies.extend(skill.swerves.iter().map(|&degrees| EnemyReply::swerving(view, degrees)));
    }
    replies
}

impl EnemyReply {
    fn new(view: &TeamView<'_>, sightings: &Sightings<'_>, habits: Vec<(ShipId, Habit)>) -> Self {
        let mut orders = Orders::default().known_to(view.team, &view.now, view.scenario());
        let mut start = view.now.clone();
        for &(id, habit) in &habits {
            if habit != Habit::Holds {
                orders.set_course(id, Course::Steer(sightings.next_heading(id, habit)));
                give_weapon_orders(&view.now, view.scenario(), id, habit, &mut orders);
            }
            // A charging ship that has not fired lately may be waiting to sweep the decks.
            let is_sealed = view.now.is_sealed_from(id, view.team, view.scenario());
            if habit == Habit::Charges && is_sealed && !sightings.has_fired(id) {
                start.ships[id.0].load = Load::Grape;
            }
            // A line that is aboard stays there.
            if let Some(line) = view.now.ship(id).condition.grapnel {
                orders.give(id, Order::Grapple(Some(line.to)));
            }
        }
        Self { start, orders, habits, kept_courses: Orders::default() }
    }

    fn without_habits(view: &TeamView<'_>, orders: Orders) -> Self {
        Self {
            start: view.now.clone(),
            orders,
            habits: Vec::new(),
            kept_courses: Orders::default(),
        }
    }

    /// Every enemy holds her course.
    pub fn holding(view: &TeamView<'_>) -> Self {
        let orders = Orders::default().known_to(view.team, &view.now, view.scenario());
        Self::without_habits(view, orders)
    }

    /// Every enemy who is under way turns so many degrees to starboard, and keeps that heading.
    fn swerving(view: &TeamView<'_>, degrees: f32) -> Self {
        let mut kept_courses = Orders::default();
        for id in view.enemies().filter(|&id| !view.now.ship(id).condition.is_anchored()) {
            let heading = view.now.ship(id).motion.heading.turned(degrees);
            kept_courses.set_course(id, Course::Steer(heading));
        }
        let start = view.now.clone();
        Self { start, orders: kept_courses.clone(), habits: Vec::new(), kept_courses }
    }

    /// The same guess, a turn later. It is for a captain who has fixed the coming turn already.
    pub fn a_turn_later(self, view: &TeamView<'_>, cancel: &Cancel) -> Self {
        let scenario = view.scenario();
        let (end, _) = Turn::begin(view.stage, &self.start, &self.orders).finish();
        // A ship that is lost only in the guess will still need orders, and still be a danger.
        let start = end.with_losses_undone(&self.start, scenario);
        let mut orders = Orders::default().known_to(view.team, &start, scenario);
        orders.amend(&self.kept_courses);
        orders.amend(&self.second_orders(&start, scenario));
        let is_ring_trusted = self.habits.iter().any(|&(_, habit)| habit == Habit::TrustsTheRing);
        let advised =
            if is_ring_trusted { advised_headings(view, &start, cancel) } else { BTreeMap::new() };
        for &(id, habit) in &self.habits {
            if habit != Habit::Holds {
                give_weapon_orders(&start, scenario, id, habit, &mut orders);
            }
            if habit == Habit::TrustsTheRing
                && let Some(&heading) = advised.get(&id)
            {
                orders.set_course(id, Course::Steer(heading));
            }
        }
        Self { start, orders, ..self }
    }

    /// The enemy's orders for the turn after, if the coming turn ends in `after`.
    pub fn second_orders(&self, after: &Snapshot, scenario: &Scenario) -> Orders {
        let mut orders = Orders::default();
        for &(id, habit) in &self.habits {
            if habit != Habit::Holds {
                let last_turn = turned(id, [&self.start, after]);
                let heading = habit.heading(id, last_turn, after, scenario);
                orders.set_course(id, Course::Steer(heading));
            }
        }
        orders
    }
}

/// Gives an enemy the keg, the shell and the grapnel that go with her habit.
fn give_weapon_orders(
    now: &Snapshot,
    scenario: &Scenario,
    id: ShipId,
    habit: Habit,
    orders: &mut Orders,
) {
    if habit == Habit::Flees && is_chased(now, scenario, id) {
        orders.give(id, Order::Keg);
    }
    let prey = nearest_enemy(now, scenario, id);
    if let Some(prey) = prey {
        // The shell is laid where the prey will be if she sails on.
        let motion = now.ship(prey).motion;
        let flight = scenario.rules.choices.shell_flight;
        let shell = Order::Mortar(motion.position + motion.velocity * flight);
        if now.allows(id, &shell, scenario) {
            orders.give(id, shell);
        }
    }
    let would_beat =
        |&prey: &ShipId| now.prospect(id, prey, scenario).is_some_and(|fight| fight.winner == id);
    match habit {
        Habit::Charges => orders.give(id, Order::Grapple(prey)),
        Habit::Engages => orders.give(id, Order::Grapple(prey.filter(would_beat))),
        _ => {}
    }
}
