//! Learning each enemy's habits from how she has been seen to steer.

use super::habit::{Habit, agility, turned};
use super::ring_advice::advised_headings;
use super::tuning::{LevelTuning, TUNING};
use super::view::{STILL, TeamView, movement};
use crate::geometry::{Heading, angle_between};
use crate::predict::Cancel;
use crate::scenario::{ShipId, TeamId};
use crate::sim::{Snapshot, Tick};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// What a captain has seen of the enemy in the last few turns.
pub struct Sightings<'a> {
    view: &'a TeamView<'a>,
    /// The oldest state comes first, and the present last.
    states: Vec<&'a Snapshot>,
    /// The index in `states` of the oldest that she learns from.
    first_remembered: usize,
    /// What the ring advised each enemy, in each state from that one on.
    ring_advice: Vec<BTreeMap<ShipId, Heading>>,
    /// The habits that a captain of her level knows of.
    habits: Vec<Habit>,
}

/// How likely one enemy is to have each habit.
pub struct Belief {
    pub ship: ShipId,
    /// The likeliest habit comes first. The weights need not add up to 1.
    weights: Vec<(Habit, f32)>,
}

impl Belief {
    /// The habit that lies at this share of the way through the whole weight.
    pub fn habit_at(&self, share: f32) -> Habit {
        let mut left = share * self.weights.iter().map(|(_, weight)| weight).sum::<f32>();
        for &(habit, weight) in &self.weights {
            left -= weight;
            if left <= 0.0 {
                return habit;
            }
        }
        self.weights[0].0
    }
}

impl<'a> Sightings<'a> {
    pub fn new(view: &'a TeamView<'a>, skill: &LevelTuning, cancel: &Cancel) -> Self {
        let states: Vec<_> = view.past.iter().chain([&view.now]).collect();
        let first_remembered = (states.len() - 1).saturating_sub(skill.memory);
        let advice_in = |state: &&Snapshot| {
            if skill.reads_the_ring {
                advised_headings(view, state, cancel)
            } else {
                BTreeMap::new()
            }
        };
        let ring_advice = states[first_remembered..].par_iter().map(advice_in).collect();
        let is_known = |habit: &Habit| match habit {
            Habit::Holds => true,
            Habit::TrustsTheRing => skill.reads_the_ring,
            _ => skill.memory > 0,
        };
        let habits = TUNING.habits.keys().copied().filter(is_known).collect();
        Self { view, states, first_remembered, ring_advice, habits }
    }

    /// There is one belief for each enemy ship, team by team.
    pub fn beliefs(&self) -> Vec<Belief> {
        let view = self.view;
        let mut fleets = BTreeMap::<TeamId, Vec<ShipId>>::new();
        for id in view.enemies() {
            fleets.entry(view.now.owner(id, view.scenario())).or_default().push(id);
        }
        fleets.values().flat_map(|fleet| self.beliefs_about(fleet)).collect()
    }

    /// Where a habit would steer an enemy in the coming turn.
    pub fn next_heading(&self, id: ShipId, habit: Habit) -> Heading {
        self.heading(id, habit, self.states.len() - 1)
    }

    /// Whether an enemy was seen to reload in any turn but the first, when she may have changed her load.
    pub fn has_fired(&self, id: ShipId) -> bool {
        self.states.iter().any(|state| state.turn > 1 && state.ship(id).condition.is_reloading())
    }

    /// One mind commands a whole team, so what a ship's consorts do counts as much as what she does.
    fn beliefs_about(&self, fleet: &[ShipId]) -> Vec<Belief> {
        let mut beliefs: Vec<_> =
            fleet.iter().map(|&ship| Belief { ship, weights: Vec::new() }).collect();
        for &habit in &self.habits {
            let evidence: Vec<_> = fleet.iter().map(|&id| self.evidence(id, habit)).collect();
            let fleets_mean = evidence.iter().sum::<f32>() / fleet.len() as f32;
            for (belief, her_own) in beliefs.iter_mut().zip(evidence) {
                let weight = TUNING.habits[&habit] * libm::expf(0.5 * (her_own + fleets_mean));
                belief.weights.push((habit, weight));
            }
        }
        for belief in &mut beliefs {
            belief.weights.sort_by(|a, b| b.1.total_cmp(&a.1));
        }
        beliefs
    }

    /// The logarithm of how well a habit explains her last turns. The latest counts for most.
    fn evidence(&self, id: ShipId, habit: Habit) -> f32 {
        let learning = &TUNING.learning;
        let mut evidence = 0.0;
        for index in self.first_remembered..self.states.len() - 1 {
            let fit = self.fit(id, habit, index);
            evidence = learning.fading * evidence + libm::logf(learning.surprise + fit);
        }
        evidence
    }

    /// How well a habit explains the turn that began with the state at `index`, from 0 to 1.
    fn fit(&self, id: ShipId, habit: Habit, index: usize) -> f32 {
        let before = self.states[index];
        let after = self.states[index + 1];
        if movement(before.ship(id).motion, after.ship(id).motion) < STILL {
            // Every other habit would have had her make sail.
            return f32::from(habit == Habit::Holds);
        }
        let most = agility(id, before, self.view.scenario());
        let was_heading = before.ship(id).motion.heading.direction();
        let wanted = angle_between(was_heading, self.heading(id, habit, index).direction());
        let expected = wanted.to_degrees().clamp(-most, most);
        let miss = (expected - turned(id, [before, after])) / (TUNING.learning.tolerance * most);
        libm::expf(-miss * miss / 2.0)
    }

    /// Where a habit would steer her from the state at `index`.
    fn heading(&self, id: ShipId, habit: Habit, index: usize) -> Heading {
        if habit == Habit::TrustsTheRing
            && let Some(&advised) = self.ring_advice[index - self.first_remembered].get(&id)
        {
            return advised;
        }
        let state = self.states[index];
        let last_turn = if index > 0 {
            turned(id, [self.states[index - 1], state])
        } else {
            // With no earlier state, her spin has to say how she was turning.
            state.ship(id).motion.spin.to_degrees() * Tick::LAST.seconds()
        };
        habit.heading(id, last_turn, state, self.view.scenario())
    }
}
