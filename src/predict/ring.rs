//! The helm ring: what a ship deals and takes on each heading.

use super::exchange::Exchange;
use super::outlook::Outlook;
use super::rollout::Lookahead;
use crate::geometry::{Heading, Segment, angle_between};
use crate::scenario::ShipId;
use crate::sim::{Course, Orders, Snapshot, Tick};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

const SPOKES: u16 = 36;
/// A coarse ring has one spoke in this many.
const COARSE_STEP: usize = 3;
/// A ring is flat unless its best heading beats its worst by this many hulls.
const LEAST_STAKE: f32 = 0.02;
/// Degrees off the line to our ship at which an enemy steers, to bring a broadside to bear.
const BROADSIDE_ON: f32 = 80.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ring {
    /// The spokes are evenly spaced, clockwise from north.
    pub spokes: Vec<Spoke>,
    pub detail: Detail,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spoke {
    pub heading: Heading,
    pub exchange: Exchange,
    /// The most that she takes if the enemy turns a broadside to her. It is an estimate.
    pub worst_taken: f32,
    /// She ends too near the shore ahead to turn away from it.
    pub has_shore_ahead: bool,
}

/// The stages in which a ring is worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Detail {
    /// The ring has 12 headings.
    Coarse,
    /// The ring has all 36 headings.
    Fine,
    /// Each heading has also been tried against enemies who turn.
    WithReplies,
}

/// The ship whose ring is wanted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RingQuestion {
    pub ship: ShipId,
    /// Ships that steer as she does.
    pub company: Vec<ShipId>,
}

impl RingQuestion {
    /// Asks about a ship that steers by herself.
    pub fn alone(ship: ShipId) -> Self {
        Self { ship, company: Vec::new() }
    }
}

impl Detail {
    pub fn finer(self) -> Self {
        if self == Self::Coarse { Self::Fine } else { Self::WithReplies }
    }
}

impl Ring {
    /// By how much the best heading beats the worst.
    pub fn stake(&self) -> f32 {
        let worths = || self.spokes.iter().map(|spoke| spoke.exchange.worth_to_her_side());
        worths().fold(f32::MIN, f32::max) - worths().fold(f32::MAX, f32::min)
    }

    /// Whether the heading makes no difference that is worth showing.
    pub fn is_flat(&self) -> bool {
        self.stake() < LEAST_STAKE
    }

    pub fn nearest(&self, heading: Heading) -> &Spoke {
        let nearer = |a: &&Spoke, b: &&Spoke| a.angle_to(heading).total_cmp(&b.angle_to(heading));
        self.spokes.iter().min_by(nearer).unwrap_or(&self.spokes[0])
    }
}

impl Spoke {
    /// The radians between this spoke and a heading, either way round.
    pub fn angle_to(&self, heading: Heading) -> f32 {
        angle_between(self.heading.direction(), heading.direction()).abs()
    }
}

impl Outlook {
    /// The ring in full.
    pub fn ring(&self, question: &RingQuestion) -> Ring {
        self.refine(question, &[], Detail::WithReplies)
    }

    /// The ring in so much detail. The spokes that are `known` are not played again.
    pub fn refine(&self, question: &RingQuestion, known: &[Spoke], detail: Detail) -> Ring {
        let step = if detail == Detail::Coarse { COARSE_STEP } else { 1 };
        let replies =
            if detail == Detail::WithReplies { self.replies(question.ship) } else { Vec::new() };
        let spoke = |index: u16| {
            let heading = Heading::from_degrees(f32::from(index * (360 / SPOKES)));
            let mut spoke = match known.iter().find(|spoke| spoke.heading == heading) {
                Some(&spoke) => Spoke { worst_taken: spoke.exchange.taken, ..spoke },
                None => self.try_heading(question, heading, &Orders::default()),
            };
            for reply in &replies {
                let taken = self.try_heading(question, heading, reply).exchange.taken;
                spoke.worst_taken = spoke.worst_taken.max(taken);
            }
            spoke
        };
        Ring { spokes: (0..SPOKES).into_par_iter().step_by(step).map(spoke).collect(), detail }
    }

    /// In one reply the enemy turns her port sides to the ship, and in the other her starboard.
    /// There are no replies if no enemy with sealed orders can come into range.
    fn replies(&self, ship: ShipId) -> Vec<Orders> {
        let replies = [BROADSIDE_ON, -BROADSIDE_ON].map(|degrees| self.reply(ship, degrees));
        replies.into_iter().filter(|orders| *orders != Orders::default()).collect()
    }

    /// Every enemy who can come into range in two turns steers so many degrees off the line to
    /// where the ship will be in one.
    fn reply(&self, ship: ShipId, degrees: f32) -> Orders {
        let scenario = &self.stage.scenario;
        let ours = self.snapshot.ship(ship).motion;
        let turn_seconds = Tick::LAST.seconds();
        let our_next_place = ours.position + ours.velocity * turn_seconds;
        let mut orders = Orders::default();
        for id in scenario.ship_ids().filter(|&id| self.snapshot.are_enemies(id, ship, scenario)) {
            let enemy = self.snapshot.ship(id);
            let class = &scenario.ship(id).class;
            let towards = our_next_place - enemy.motion.position;
            let closing = 2.0 * turn_seconds * (class.speed + scenario.ship(ship).class.speed);
            let may_turn = enemy.is_fighting() && !self.snapshot.has_open_orders(id, scenario);
            if may_turn && towards.length() < class.range + closing {
                orders.set_course(id, Course::Steer(Heading::along(towards).turned(degrees)));
            }
        }
        orders
    }

    /// The spoke for a heading, when `reply` changes the enemy's courses.
    fn try_heading(&self, question: &RingQuestion, heading: Heading, reply: &Orders) -> Spoke {
        let mut orders = self.orders.clone();
        orders.amend(reply);
        for &id in question.company.iter().chain([&question.ship]) {
            orders.set_course(id, Course::Steer(heading));
        }
        let rollout = self.roll_out(&orders, Lookahead::FIGURES);
        let exchange =
            Exchange::of(question.ship, &rollout.events, &self.snapshot, &self.stage.scenario);
        Spoke {
            heading,
            exchange,
            worst_taken: exchange.taken,
            has_shore_ahead: self.has_shore_ahead(question.ship, &rollout.end),
        }
    }

    /// Whether the shore lies dead ahead, within her length and the radius of her turn.
    fn has_shore_ahead(&self, id: ShipId, state: &Snapshot) -> bool {
        let scenario = &self.stage.scenario;
        let motion = state.ship(id).motion;
        let class = &scenario.ship(id).class;
        let room = class.length + motion.velocity.length() / class.turn_deg.to_radians();
        let ahead = motion.position + motion.heading.direction() * room;
        !scenario.bounds().contains(ahead)
            || scenario.land.coast.landfall(Segment::new(motion.position, ahead)).is_some()
    }
}
