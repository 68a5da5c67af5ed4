//! A hint: the smallest part of a strong captain's plan that clearly beats the player's own.

use super::approach::courses_to_board;
use super::planner::Planner;
use super::stakes::{Effect, Stakes};
use crate::ai::{ComputerPlayers, Level, RecentTurns};
use crate::geometry::Vec2;
use crate::predict::{Forecast, Job, Outlook};
use crate::scenario::{ShipId, TeamId, Thing};
use crate::sim::{Course, Fire, Order, OrderKind, Orders};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::ops::ControlFlow;

/// The captain who gives hints has a seed of her own, so that she cannot repeat the enemy's choices.
const SEED: u64 = 0x6869_6e74;
/// An idea is worth a hint if it gains so many hulls.
const LEAST_GAIN: f32 = 0.08;
/// An effect is worth telling if it gains so many hulls.
const LEAST_EFFECT: f32 = 0.03;
/// An idea is for at most three ships, of the few whose orders gain most by themselves.
const MOST_SHIPS: u32 = 3;
const SHIPS_TRIED: usize = 5;
/// Besides the captain's plan, a few boardings are tried, of enemies within so many metres.
const BOARDING_DISTANCE: f32 = 150.0;
const BOARDINGS_TRIED: usize = 4;
const MOST_EFFECTS: usize = 3;
/// An idea for fewer ships is preferred if it has this share of the best one's gain.
const SHARE_FOR_FEWER_SHIPS: f32 = 0.6;
/// An order is left out, or put in round figures, if the idea keeps this share of its gain.
const SHARE_FOR_SIMPLER_ORDERS: f32 = 0.85;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    /// The changes to the player's plan, ship by ship.
    pub changes: Vec<(ShipId, OrderChange)>,
    /// The few best things that come of them, with causes before their results.
    pub gains: Vec<Effect>,
    /// The worst thing that they cost the player's ships.
    pub price: Option<Effect>,
    /// Some enemy's orders are sealed, so what comes of the changes is not certain.
    pub is_guess: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum OrderChange {
    Give(Order),
    TakeBack(OrderKind),
}

/// A hint on its way. Dropping it ends the work.
pub enum HintSearch {
    /// The captain is making her plan.
    Reading(Job<Orders>),
    /// Parts of her plan are being tried against the player's.
    Weighing(Job<Option<Hint>>),
}

impl HintSearch {
    /// The captain is told only what the team may know.
    pub fn start(mut known: RecentTurns, team: TeamId) -> Self {
        for state in &mut known.states {
            *state = state.seen_by(team, &known.stage.scenario);
        }
        Self::Reading(ComputerPlayers::one(team, Level::Hard, SEED).think(known))
    }

    /// Breaks with the hint once that is known, or with `None` if nothing beats the player's plan.
    pub fn advance(self, planner: &Planner) -> ControlFlow<Option<Hint>, Self> {
        match self {
            Self::Reading(job) if job.is_done() => {
                let changes = planner.changes_to(&job.result());
                let outlook = Outlook::new(&planner.stage, &planner.seen, planner.planned());
                let job = Job::compute(
                    (changes, outlook, planner.team),
                    |(changes, outlook, team), cancel| {
                        Hint::among(&changes, &outlook.within(cancel), team)
                    },
                );
                ControlFlow::Continue(Self::Weighing(job))
            }
            Self::Weighing(job) if job.is_done() => ControlFlow::Break(job.result()),
            unfinished => ControlFlow::Continue(unfinished),
        }
    }
}

impl Hint {
    /// The ships that it gives orders to, whatever they are to board or target, and those who gain or lose.
    pub fn subjects(&self) -> Vec<Thing> {
        let mut subjects = Vec::new();
        for (ship, change) in &self.changes {
            subjects.push(Thing::Ship(*ship));
            match change {
                OrderChange::Give(Order::Grapple(Some(prey))) => subjects.push(Thing::Ship(*prey)),
                OrderChange::Give(Order::Target(Some(target))) => subjects.push(*target),
                _ => {}
            }
        }
        let effects = self.gains.iter().chain(&self.price);
        subjects.extend(effects.filter_map(|effect| effect.stake.victim()));
        subjects
    }

    /// Finds the best idea among some changes to the outlook's orders, and the boardings that are
    /// within reach, if any is good enough.
    pub(super) fn among(
        changes: &[(ShipId, OrderChange)],
        outlook: &Outlook,
        team: TeamId,
    ) -> Option<Self> {
        let scenario = &outlook.stage.scenario;
        let stakes = Stakes { team, start: &outlook.snapshot, scenario };
        let scales = Scales { outlook, stakes, present: outlook.forecast(&outlook.orders) };
        let ideas = scales.best_for_few_ships(changes).into_iter().chain(scales.boardings());
        let best = ideas.max_by(|a, b| a.gain.total_cmp(&b.gain))?;
        if best.gain < LEAST_GAIN {
            return None;
        }
        let idea = scales.simplified(best);
        let gains = most_telling(&idea.effects);
        let price = worst_loss(&idea.effects);
        let is_guess = !outlook.snapshot.is_foreseen_by(team, scenario);
        (!gains.is_empty()).then_some(Self { changes: idea.changes, gains, price, is_guess })
    }

    /// The place on the chart that one of the orders is aimed at.
    pub fn point(&self) -> Option<Vec2> {
        self.changes.iter().find_map(|(_, change)| match *change {
            OrderChange::Give(
                Order::Mortar(point)
                | Order::Fire(Fire::At(point))
                | Order::Course(Course::SailTo { point, .. }),
            ) => Some(point),
            _ => None,
        })
    }
}

/// The loss of a ship counts as worse than any harm.
fn worst_loss(effects: &[Effect]) -> Option<Effect> {
    let is_loss = |effect: &&Effect| {
        let is_worth_telling = effect.stake.is_fatal() || effect.gain <= -LEAST_EFFECT;
        let grows = effect.after > effect.before;
        effect.stake.victim().is_some() && effect.gain < 0.0 && grows && is_worth_telling
    };
    let worse = |a: &&Effect, b: &&Effect| {
        a.stake.is_fatal().cmp(&b.stake.is_fatal()).then(b.gain.total_cmp(&a.gain))
    };
    effects.iter().filter(is_loss).max_by(worse).copied()
}

impl OrderChange {
    pub(super) fn apply(&self, ship: ShipId, orders: &mut Orders) {
        match self {
            Self::Give(order) => orders.give(ship, order.clone()),
            Self::TakeBack(kind) => orders.withdraw(ship, *kind),
        }
    }

    /// The same change, with any heading rounded to a multiple of so many degrees.
    fn rounded(&self, step: f32) -> Self {
        let Self::Give(Order::Course(Course::Steer(heading))) = self else { return self.clone() };
        let degrees = (heading.degrees() / step).round() * step;
        Self::Give(Order::Course(Course::Steer(degrees.into())))
    }
}

impl Planner {
    /// What the player would have to change for her fleet to have these orders.
    pub(super) fn changes_to(&self, wanted: &Orders) -> Vec<(ShipId, OrderChange)> {
        let mut changes = Vec::new();
        for ship in self.seen.fleet(self.team, &self.stage.scenario) {
            for order in wanted.of(ship).iter() {
                let is_in_force = match order {
                    Order::Course(course) => self.course(ship) == Some(course),
                    Order::Fire(fire) => self.fire(ship) == *fire,
                    // A new course cuts her cable, unless she is told again to keep it.
                    Order::Anchor(true) => self.draft.of(ship).contains(order),
                    _ => self.orders_in_force(ship).any(|had| had == *order),
                };
                if !is_in_force {
                    changes.push((ship, OrderChange::Give(order.clone()).rounded(1.0)));
                }
            }
            for order in self.draft.of(ship).iter() {
                // Guns that have fired an aimed broadside are meant to fire at will again.
                if wanted.of(ship).get(order.kind()).is_some() || *order == Order::Fire(Fire::Auto)
                {
                    continue;
                }
                let cuts_cable = *order == Order::Anchor(true)
                    && self.seen.ship(ship).condition.is_anchored()
                    && wanted.of(ship).course().is_some();
                if cuts_cable {
                    changes.push((ship, OrderChange::Give(Order::Anchor(false))));
                } else {
                    changes.push((ship, OrderChange::TakeBack(order.kind())));
                }
            }
        }
        changes
    }
}

/// Some changes, and what comes of them.
struct Idea {
    changes: Vec<(ShipId, OrderChange)>,
    effects: Vec<Effect>,
    gain: f32,
}

/// Weighs changes against the present plan.
struct Scales<'a> {
    outlook: &'a Outlook,
    stakes: Stakes<'a>,
    present: Forecast,
}

impl Scales<'_> {
    fn weigh(&self, changes: Vec<(ShipId, OrderChange)>) -> Idea {
        let mut orders = self.outlook.orders.clone();
        for (ship, change) in &changes {
            change.apply(*ship, &mut orders);
        }
        let effects = self.stakes.effects(&self.present, &self.outlook.forecast(&orders));
        Idea { gain: effects.iter().map(|effect| effect.gain).sum(), changes, effects }
    }

    /// Tries each ship's changes alone, and the most promising ships' together.
    fn best_for_few_ships(&self, changes: &[(ShipId, OrderChange)]) -> Option<Idea> {
        let by_ship: Vec<_> = changes.chunk_by(|a, b| a.0 == b.0).collect();
        let mut alone: Vec<_> = by_ship.par_iter().map(|hers| self.weigh(hers.to_vec())).collect();
        alone.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        alone.truncate(SHIPS_TRIED);
        // Each bit of a group's number says whether one of those ships is in it.
        let groups = (1..1_u32 << alone.len()).filter(|group| group.count_ones() <= MOST_SHIPS);
        let weigh_group = |group: u32| {
            let members = alone.iter().enumerate().filter(|(bit, _)| group & (1 << bit) != 0);
            let changes = members.flat_map(|(_, idea)| idea.changes.iter().cloned()).collect();
            (group.count_ones(), self.weigh(changes))
        };
        let ideas: Vec<_> = groups.collect::<Vec<_>>().into_par_iter().map(weigh_group).collect();
        let most = ideas.iter().map(|(_, idea)| idea.gain).fold(0.0, f32::max);
        let enough = LEAST_GAIN.max(SHARE_FOR_FEWER_SHIPS * most);
        let good = ideas.into_iter().filter(|(_, idea)| idea.gain >= enough);
        let (_, best) = good.min_by(|a, b| a.0.cmp(&b.0).then(b.1.gain.total_cmp(&a.1.gain)))?;
        Some(best)
    }

    /// Tries the nearest boardings that our crews would win, each with the course that Board gives.
    fn boardings(&self) -> Vec<Idea> {
        let Stakes { team, start, scenario } = self.stakes;
        let position = |id| start.ship(id).motion.position;
        let mut near = Vec::new();
        for ours in start.fleet(team, scenario).filter(|&id| start.ship(id).is_fighting()) {
            for prey in scenario.ship_ids().filter(|&id| start.is_foe_of(ours, id, scenario)) {
                let metres = position(ours).distance(position(prey));
                let wins =
                    || start.prospect(ours, prey, scenario).is_some_and(|end| end.winner == ours);
                if metres < BOARDING_DISTANCE && wins() {
                    near.push((metres, ours, prey));
                }
            }
        }
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut ideas = Vec::new();
        for &(_, ours, prey) in near.iter().take(BOARDINGS_TRIED) {
            let board = Order::Grapple(Some(prey));
            let mut outlook = self.outlook.clone();
            outlook.orders.give(ours, board.clone());
            let courses = courses_to_board(&outlook, &[ours], prey);
            let orders = courses.of(ours).iter().cloned().chain([board]);
            ideas.push(self.weigh(orders.map(|order| (ours, OrderChange::Give(order))).collect()));
        }
        ideas
    }

    /// Leaves out each order that adds little, and puts headings on the helm ring's spokes.
    fn simplified(&self, mut idea: Idea) -> Idea {
        let enough = LEAST_GAIN.max(SHARE_FOR_SIMPLER_ORDERS * idea.gain);
        for index in (0..idea.changes.len()).rev() {
            let mut without = idea.changes.clone();
            without.remove(index);
            let mut rounded = idea.changes.clone();
            rounded[index].1 = rounded[index].1.rounded(10.0);
            let others = [without, rounded].into_iter().filter(|other| *other != idea.changes);
            let simpler = others.map(|other| self.weigh(other)).find(|other| other.gain >= enough);
            if let Some(simpler) = simpler {
                idea = simpler;
            }
        }
        idea
    }
}

/// The effects that gain most. Harm to a ship goes without saying if her end is told.
fn most_telling(effects: &[Effect]) -> Vec<Effect> {
    let mut gains: Vec<_> =
        effects.iter().copied().filter(|effect| effect.gain >= LEAST_EFFECT).collect();
    let fatal = effects.iter().filter(|effect| effect.stake.is_fatal());
    let fated: Vec<_> = fatal.map(|effect| effect.stake.victim()).collect();
    gains.retain(|effect| effect.stake.is_fatal() || !fated.contains(&effect.stake.victim()));
    // A ship that is spared one end and meets another is not saved.
    gains.retain(|gain| {
        let ends = |other: &Effect| {
            other.stake.is_fatal()
                && other.stake.victim() == gain.stake.victim()
                && other.after > 0.0
        };
        gain.after > gain.before || !effects.iter().any(ends)
    });
    gains.sort_by(|a, b| b.gain.total_cmp(&a.gain));
    gains.truncate(MOST_EFFECTS);
    gains.sort_by_key(|effect| effect.stake);
    gains
}
