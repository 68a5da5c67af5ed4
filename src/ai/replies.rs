//! Guesses at the enemy's orders, learnt from how each of her ships has been seen to steer.

use super::habit::{Habit, agility, turned};
use super::rule_of_thumb::{is_chased, nearest_enemy};
use super::temper::{Style, TEMPER};
use super::view::{STILL, TeamView, stirring};
use crate::geometry::{Heading, angle_between};
use crate::predict::{Cancel, Exchange, Lookahead, Rollout};
use crate::rules::Load;
use crate::scenario::ShipId;
use crate::sim::{Course, Order, Orders, Snapshot, Tick};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// Degrees off her heading that are tried for a ship that trusts the helm ring.
const SPOKES: [f32; 11] =
    [0.0, -20.0, 20.0, -40.0, 40.0, -65.0, 65.0, -100.0, 100.0, -160.0, 160.0];

/// One guess at what every enemy does.
pub struct Reply {
    /// The present, with their guns loaded as the guess has it.
    pub start: Snapshot,
    /// For the coming turn.
    pub orders: Orders,
    habits: Vec<(ShipId, Habit)>,
}

impl Reply {
    /// Their orders for the turn after, if the coming one ends so.
    pub fn then(&self, view: &TeamView<'_>, after: &Snapshot) -> Orders {
        let mut orders = Orders::default();
        for &(id, habit) in self.habits.iter().filter(|(_, habit)| *habit != Habit::Holds) {
            let heading = habit.heading(id, turned(id, [&view.now, after]), after, view.scenario());
            orders.set_course(id, Course::Steer(heading));
        }
        orders
    }
}

/// Each enemy has each habit in about as many of them as it is likely. The likeliest come first.
pub fn replies(view: &TeamView<'_>, style: &Style, cancel: &Cancel) -> Vec<Reply> {
    let states: Vec<_> = view.past.iter().chain([&view.now]).collect();
    let first = (states.len() - 1).saturating_sub(style.memory);
    let ring = |state: &&Snapshot| {
        if style.reads_the_ring { ring_headings(view, state, cancel) } else { BTreeMap::new() }
    };
    let sightings =
        Sightings { view, rings: states[first..].par_iter().map(ring).collect(), states, first };
    let is_known = |habit| match habit {
        Habit::TrustsTheRing => style.reads_the_ring,
        _ => style.memory > 0 || habit == Habit::Holds,
    };
    let habits: Vec<_> = TEMPER.habits.keys().copied().filter(|&habit| is_known(habit)).collect();
    let beliefs = sightings.beliefs(&habits);
    let reply = |index: usize| {
        let share = (index as f32 + 0.5) / style.replies as f32;
        sightings.reply(beliefs.iter().map(|(id, belief)| (*id, pick(belief, share))).collect())
    };
    (0..style.replies).map(reply).collect()
}

/// The habit at this share of the way through their whole weight.
fn pick(belief: &[(Habit, f32)], share: f32) -> Habit {
    let mut left = share * belief.iter().map(|(_, weight)| weight).sum::<f32>();
    let reached = belief.iter().find(|(_, weight)| {
        left -= weight;
        left <= 0.0
    });
    reached.unwrap_or(&belief[0]).0
}

struct Sightings<'a> {
    view: &'a TeamView<'a>,
    /// The present last.
    states: Vec<&'a Snapshot>,
    /// The place there of the oldest that she learns from.
    first: usize,
    /// From that one on, what the ring advised each enemy.
    rings: Vec<BTreeMap<ShipId, Heading>>,
}

impl Sightings<'_> {
    /// Each enemy's habits with their weights, the likeliest first. One mind commands a whole
    /// team, so what her consorts do counts too.
    fn beliefs(&self, habits: &[Habit]) -> Vec<(ShipId, Vec<(Habit, f32)>)> {
        let (view, mut teams) = (self.view, BTreeMap::<_, Vec<_>>::new());
        for id in view.enemies() {
            let evidence: Vec<_> = habits.iter().map(|&habit| self.evidence(id, habit)).collect();
            teams.entry(view.now.owner(id, view.scenario())).or_default().push((id, evidence));
        }
        let mut beliefs = Vec::new();
        for fleet in teams.into_values() {
            let shared = |place: usize| {
                fleet.iter().map(|(_, evidence)| evidence[place]).sum::<f32>() / fleet.len() as f32
            };
            let shared: Vec<_> = (0..habits.len()).map(shared).collect();
            for (id, evidence) in &fleet {
                let weight = |place: usize| {
                    TEMPER.habits[&habits[place]]
                        * libm::expf(0.5 * (evidence[place] + shared[place]))
                };
                let mut belief: Vec<_> =
                    (0..habits.len()).map(|place| (habits[place], weight(place))).collect();
                belief.sort_by(|a, b| b.1.total_cmp(&a.1));
                beliefs.push((*id, belief));
            }
        }
        beliefs
    }

    /// The logarithm of how well a habit explains her last turns.
    fn evidence(&self, id: ShipId, habit: Habit) -> f32 {
        (self.first..self.states.len() - 1).fold(0.0, |evidence, place| {
            let [before, after] = [self.states[place], self.states[place + 1]];
            let most = agility(id, before, self.view.scenario());
            let wanted = angle_between(
                before.ship(id).motion.heading.direction(),
                self.heading(id, habit, place).direction(),
            );
            let miss = (wanted.to_degrees().clamp(-most, most) - turned(id, [before, after]))
                / (TEMPER.learning.tolerance * most);
            // Every other habit would have had her make sail.
            let lay_still = stirring(before.ship(id).motion, after.ship(id).motion) < STILL;
            let fit = if lay_still {
                f32::from(habit == Habit::Holds)
            } else {
                libm::expf(-miss * miss / 2.0)
            };
            TEMPER.learning.fading * evidence + libm::logf(TEMPER.learning.surprise + fit)
        })
    }

    fn heading(&self, id: ShipId, habit: Habit, place: usize) -> Heading {
        let state = self.states[place];
        let spun = || state.ship(id).motion.spin.to_degrees() * Tick::LAST.seconds();
        let last = place
            .checked_sub(1)
            .map_or_else(spun, |before| turned(id, [self.states[before], state]));
        let advised = self.rings[place - self.first]
            .get(&id)
            .copied()
            .filter(|_| habit == Habit::TrustsTheRing);
        advised.unwrap_or_else(|| habit.heading(id, last, state, self.view.scenario()))
    }

    /// Whether she was seen to reload in any turn but the first, when she may have changed her load.
    fn has_fired(&self, id: ShipId) -> bool {
        self.states.iter().any(|state| state.turn > 1 && state.ship(id).condition.is_reloading())
    }

    /// A shell for where she will be if she sails on.
    fn shell_for(&self, prey: ShipId) -> Order {
        let (motion, rules) = (self.view.now.ship(prey).motion, &self.view.scenario().rules);
        Order::Mortar(motion.position + motion.velocity * rules.choices.shell_flight)
    }

    fn reply(&self, habits: Vec<(ShipId, Habit)>) -> Reply {
        let (now, scenario) = (&self.view.now, self.view.scenario());
        let mut orders = Orders::default().known_to(self.view.team, now, scenario);
        let mut start = now.clone();
        for &(id, habit) in habits.iter().filter(|(_, habit)| *habit != Habit::Holds) {
            orders.set_course(id, Course::Steer(self.heading(id, habit, self.states.len() - 1)));
            if habit == Habit::Flees && is_chased(now, scenario, id) {
                orders.give(id, Order::Keg);
            }
            let would_win = |&prey: &ShipId| {
                now.prospect(id, prey, scenario).is_some_and(|fight| fight.winner == id)
            };
            let prey = nearest_enemy(now, scenario, id);
            if let Some(shell) = prey.map(|prey| self.shell_for(prey))
                && now.allows(id, &shell, scenario)
            {
                orders.give(id, shell);
            }
            match habit {
                Habit::Charges => orders.give(id, Order::Grapple(prey)),
                Habit::Engages => orders.give(id, Order::Grapple(prey.filter(would_win))),
                _ => {}
            }
            // A charging ship that has not fired lately may be waiting to sweep the decks.
            if habit == Habit::Charges && !self.has_fired(id) {
                start.ships[id.0].load = Load::Grape;
            }
        }
        // A line that is aboard stays there.
        for &(id, _) in &habits {
            now.ship(id)
                .condition
                .grapnel
                .iter()
                .for_each(|line| orders.give(id, Order::Grapple(Some(line.to))));
        }
        Reply { start, orders, habits }
    }
}

/// For each enemy whose heading makes a difference, the best against ships that hold course.
fn ring_headings(
    view: &TeamView<'_>,
    state: &Snapshot,
    cancel: &Cancel,
) -> BTreeMap<ShipId, Heading> {
    let (scenario, enemies) = (view.scenario(), view.enemies().collect::<Vec<_>>());
    let heading = |id, off: f32| state.ship(id).motion.heading.turned(off);
    let spoke = |&off: &f32| {
        let mut orders = Orders::default();
        scenario.ship_ids().for_each(|id| orders.set_course(id, Course::Hold));
        enemies.iter().for_each(|&id| orders.set_course(id, Course::Steer(heading(id, off))));
        let trial = Rollout::begin(view.stage, state, &orders, Lookahead::CAPTAIN)
            .complete(Snapshot::rearming, cancel);
        enemies
            .iter()
            .map(|&id| Exchange::of(id, &trial.events, state, scenario).worth())
            .collect::<Vec<_>>()
    };
    let worths: Vec<_> = SPOKES.par_iter().map(spoke).collect();
    let best = |(place, &id): (usize, &ShipId)| {
        let hers = || worths.iter().map(|all| all[place]);
        let (most, least) = (hers().fold(f32::MIN, f32::max), hers().fold(f32::MAX, f32::min));
        let spoke =
            hers().position(|worth| worth > most - 0.005).filter(|_| most - least > 0.02)?;
        Some((id, heading(id, SPOKES[spoke])))
    };
    enemies.iter().enumerate().filter_map(best).collect()
}
