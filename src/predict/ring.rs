//! The helm ring: what a ship deals and takes on each heading.

use super::forecast::Exchange;
use super::rollout::Lookahead;
use super::what_if::Outlook;
use crate::geometry::{Heading, Segment, angle_between};
use crate::scenario::ShipId;
use crate::sim::{Course, Orders, Snapshot};
use rayon::prelude::*;

const SPOKES: u16 = 36;
/// A coarse ring has one in this many of them.
const COARSE: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Ring {
    /// Evenly spaced, clockwise from north.
    pub spokes: Vec<Spoke>,
    pub detail: Detail,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spoke {
    pub heading: Heading,
    pub exchange: Exchange,
    /// The most that she takes if the enemy turns a broadside to her. It is an estimate.
    pub worst_taken: f32,
    /// She ends too near the shore ahead to turn away from it.
    pub is_embayed: bool,
}

/// The stages in which a ring is worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    Coarse,
    Fine,
    WithReplies,
}

/// The ship whose ring is wanted.
#[derive(Clone, Debug, PartialEq)]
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

impl Spoke {
    /// What it counts against her to be about to run aground, in hulls.
    const EMBAYED: f32 = 0.25;

    pub fn peril(&self) -> f32 {
        Self::EMBAYED * f32::from(self.is_embayed)
    }

    pub fn worth(&self) -> f32 {
        self.exchange.worth_to_her_side() - self.peril()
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
        self.stake() < 0.02
    }

    /// Of the headings that are as good as any, the safest if the enemy turns, and of those the one
    /// that is the least turn from `present`.
    pub fn best(&self, present: Heading) -> &Spoke {
        /// Less than shows as one per cent.
        const AS_GOOD: f32 = 0.005;
        /// Less than is worth a longer turn.
        const AS_SAFE: f32 = 0.05;
        let most = self.spokes.iter().map(Spoke::worth).fold(f32::MIN, f32::max);
        let good = self.spokes.iter().filter(|spoke| spoke.worth() >= most - AS_GOOD);
        let safest = good.clone().map(|spoke| spoke.worst_taken).fold(f32::MAX, f32::min);
        let safe = good.filter(|spoke| spoke.worst_taken <= safest + AS_SAFE);
        nearest(safe, present).unwrap_or(&self.spokes[0])
    }

    pub fn nearest(&self, heading: Heading) -> &Spoke {
        nearest(self.spokes.iter(), heading).unwrap_or(&self.spokes[0])
    }
}

fn nearest<'a>(spokes: impl Iterator<Item = &'a Spoke>, to: Heading) -> Option<&'a Spoke> {
    let off = |spoke: &Spoke| angle_between(spoke.heading.direction(), to.direction()).abs();
    spokes.min_by(|a, b| off(a).total_cmp(&off(b)))
}

impl Outlook {
    /// The ring in full.
    pub fn ring(&self, question: &RingQuestion) -> Ring {
        self.refine(question, &[], Detail::WithReplies)
    }

    /// The ring in so much detail. The spokes that are `known` are not played again.
    pub fn refine(&self, question: &RingQuestion, known: &[Spoke], detail: Detail) -> Ring {
        let step = if detail == Detail::Coarse { COARSE } else { 1 };
        let headings = (0..SPOKES).into_par_iter().step_by(step);
        let replies =
            if detail == Detail::WithReplies { self.replies(question.ship) } else { Vec::new() };
        let spoke = |index: u16| {
            let heading = Heading::from_degrees(f32::from(index * (360 / SPOKES)));
            let known = known.iter().find(|spoke| spoke.heading == heading);
            let (exchange, is_embayed) = known.map_or_else(
                || self.steer(question, heading, &Orders::default()),
                |spoke| (spoke.exchange, spoke.is_embayed),
            );
            let taken = replies.iter().map(|reply| self.steer(question, heading, reply).0.taken);
            Spoke {
                heading,
                exchange,
                is_embayed,
                worst_taken: taken.fold(exchange.taken, f32::max),
            }
        };
        Ring { spokes: headings.map(spoke).collect(), detail }
    }

    /// Every enemy who can come into range turns her port side to the ship, or else her starboard.
    fn replies(&self, ship: ShipId) -> Vec<Orders> {
        let (scenario, ours) = (&self.stage.scenario, self.snapshot.ship(ship).motion);
        let reply = |off: f32| {
            let mut orders = Orders::default();
            for id in
                scenario.ship_ids().filter(|&id| self.snapshot.are_enemies(id, ship, scenario))
            {
                let (theirs, class) = (self.snapshot.ship(id), &scenario.ship(id).class);
                let towards = ours.position + ours.velocity * 3.0 - theirs.motion.position;
                let closing = 6.0 * (class.speed + scenario.ship(ship).class.speed);
                if theirs.is_fighting() && towards.length() < class.range + closing {
                    orders.set_course(id, Course::Steer(Heading::along(towards).turned(off)));
                }
            }
            orders
        };
        [80.0, -80.0].map(reply).into_iter().filter(|orders| *orders != Orders::default()).collect()
    }

    /// What comes of steering so, when `reply` changes the enemy's courses, and whether she ends embayed.
    fn steer(&self, question: &RingQuestion, heading: Heading, reply: &Orders) -> (Exchange, bool) {
        let mut orders = self.orders.clone();
        orders.amend(reply);
        for &id in question.company.iter().chain([&question.ship]) {
            orders.set_course(id, Course::Steer(heading));
        }
        let rollout = self.roll_out(&orders, Lookahead::FIGURES);
        let exchange =
            Exchange::of(question.ship, &rollout.events, &self.snapshot, &self.stage.scenario);
        (exchange, self.is_embayed(question.ship, &rollout.end))
    }

    /// Whether the shore lies dead ahead, within her length and the radius of her turn.
    fn is_embayed(&self, id: ShipId, state: &Snapshot) -> bool {
        let (scenario, motion) = (&self.stage.scenario, state.ship(id).motion);
        let class = &scenario.ship(id).class;
        let room = class.length + motion.velocity.length() / class.turn_deg.to_radians();
        let ahead = motion.position + motion.heading.direction() * room;
        !scenario.bounds().contains(ahead)
            || scenario.land.coast.landfall(Segment::new(motion.position, ahead)).is_some()
    }
}
