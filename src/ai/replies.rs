//! Guesses at the enemy's orders, which follow from the habits that she is believed to have.

use super::habit::{Habit, turned};
use super::learning::Sightings;
use super::rule_of_thumb::{is_chased, nearest_enemy};
use super::tuning::LevelTuning;
use super::view::TeamView;
use crate::predict::Cancel;
use crate::rules::Load;
use crate::scenario::ShipId;
use crate::sim::{Course, Order, Orders, Snapshot};

/// One guess at what every enemy does.
pub struct EnemyReply {
    /// The present, with the enemy's guns loaded as the guess has it.
    pub start: Snapshot,
    /// The enemy's orders for the coming turn.
    pub orders: Orders,
    habits: Vec<(ShipId, Habit)>,
}

/// Each enemy has each habit in about as many replies as it is likely. The likeliest come first.
pub fn replies(view: &TeamView<'_>, skill: &LevelTuning, cancel: &Cancel) -> Vec<EnemyReply> {
    let sightings = Sightings::new(view, skill, cancel);
    let beliefs = sightings.beliefs();
    let reply = |index: usize| {
        let share = (index as f32 + 0.5) / skill.replies as f32;
        let habits = beliefs.iter().map(|belief| (belief.ship, belief.habit_at(share))).collect();
        EnemyReply::new(view, &sightings, habits)
    };
    (0..skill.replies).map(reply).collect()
}

impl EnemyReply {
    fn new(view: &TeamView<'_>, sightings: &Sightings<'_>, habits: Vec<(ShipId, Habit)>) -> Self {
        let mut orders = Orders::default().known_to(view.team, &view.now, view.scenario());
        let mut start = view.now.clone();
        for &(id, habit) in &habits {
            if habit != Habit::Holds {
                orders.set_course(id, Course::Steer(sightings.next_heading(id, habit)));
                give_weapon_orders(view, id, habit, &mut orders);
            }
            // A charging ship that has not fired lately may be waiting to sweep the decks.
            if habit == Habit::Charges && !sightings.has_fired(id) {
                start.ships[id.0].load = Load::Grape;
            }
            // A line that is aboard stays there.
            if let Some(line) = view.now.ship(id).condition.grapnel {
                orders.give(id, Order::Grapple(Some(line.to)));
            }
        }
        Self { start, orders, habits }
    }

    /// The enemy's orders for the turn after, if the coming turn ends in `after`.
    pub fn second_orders(&self, view: &TeamView<'_>, after: &Snapshot) -> Orders {
        let mut orders = Orders::default();
        for &(id, habit) in &self.habits {
            if habit != Habit::Holds {
                let last_turn = turned(id, [&view.now, after]);
                let heading = habit.heading(id, last_turn, after, view.scenario());
                orders.set_course(id, Course::Steer(heading));
            }
        }
        orders
    }
}

/// Gives an enemy the keg, the shell and the grapnel that go with her habit.
fn give_weapon_orders(view: &TeamView<'_>, id: ShipId, habit: Habit, orders: &mut Orders) {
    let now = &view.now;
    let scenario = view.scenario();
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
