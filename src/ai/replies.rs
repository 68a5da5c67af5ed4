//! Guesses at the enemy's orders, learnt from how each of her ships has been seen to steer.

use super::habit::{Habit, agility, turned};
use super::rule_of_thumb::{is_chased, nearest_enemy};
use super::temper::{Style, TEMPER};
use super::trial::Trial;
use super::view::TeamView;
use crate::geometry::{Heading, angle_between};
use crate::predict::{Cancel, Exchange};
use crate::scenario::ShipId;
use crate::sim::{Choice, Course, Orders, Snapshot, Tick};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// Degrees off her heading that are tried for a ship that trusts the helm ring.
const SPOKES: [f32; 11] =
    [0.0, -20.0, 20.0, -40.0, 40.0, -65.0, 65.0, -100.0, 100.0, -160.0, 160.0];
/// The share of her agility by which a habit may miss, and still explain a turn well.
const TOLERANCE: f32 = 0.3;
/// How well any habit explains any turn, since people change their minds.
const SURPRISE: f32 = 0.06;
/// What one turn counts for, against the one after it.
const FADING: f32 = 0.7;

/// One guess at what every enemy does.
pub struct Reply {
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
                / (TOLERANCE * most);
            FADING * evidence + libm::logf(SURPRISE + libm::expf(-miss * miss / 2.0))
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

    fn reply(&self, habits: Vec<(ShipId, Habit)>) -> Reply {
        let (now, scenario) = (&self.view.now, self.view.scenario());
        let mut orders = Orders::default().known_to(self.view.team, now, scenario);
        for &(id, habit) in habits.iter().filter(|(_, habit)| *habit != Habit::Holds) {
            orders.set_course(id, Course::Steer(self.heading(id, habit, self.states.len() - 1)));
            orders.set_drop_keg(id, habit == Habit::Flees && is_chased(now, scenario, id));
            if habit == Habit::Charges {
                orders.choose(id, Choice::Grapple(nearest_enemy(now, scenario, id)));
            }
        }
        // A line that is aboard stays there.
        for &(id, _) in &habits {
            now.ship(id)
                .condition
                .grapnel
                .iter()
                .for_each(|line| orders.choose(id, Choice::Grapple(Some(line.to))));
        }
        Reply { orders, habits }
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
        let trial = Trial::play(view.stage, state, &orders, Snapshot::rearming, cancel);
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
