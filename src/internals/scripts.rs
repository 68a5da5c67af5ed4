//! Plain players for the captains to meet. None shares any code with them.

use super::ring_follower::best_heading;
use crate::game::Game;
use crate::geometry::{Heading, Motion, Vec2};
use crate::predict::{Outlook, RingQuestion};
use crate::rules::{Load, Sail};
use crate::scenario::{ShipId, TeamId};
use crate::sim::{Course, Order, Orders};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Script {
    /// She turns 100° to starboard in each turn.
    Circling,
    /// She makes for the enemy, 45° to either side in turn.
    Weaving,
    Sitting,
    /// She lies broadside on at long range, and turns away if the enemy is nearer.
    Kiting,
    Ramming,
    FleeingWithKegs,
    RushingToBoard,
    /// She closes, and keeps her broadside on the nearest enemy.
    Brawling,
    /// She takes a heading at random.
    Wandering,
    /// She makes for the nearest enemy's stern, with chain.
    Raking,
    /// She closes, and anchors once in range.
    Anchoring,
    /// She takes the helm ring's best heading, or makes for the enemy while the ring is flat.
    TrustingTheRing,
}

impl Script {
    pub fn orders(self, game: &Game, team: TeamId, seed: u64) -> Orders {
        let now = game.snapshot();
        let mut random = Pcg32::seed_from_u64(seed * 1000 + u64::from(now.turn));
        let mut orders = Orders::default();
        for id in now.fleet(team, game.scenario()).filter(|&id| now.ship(id).is_fighting()) {
            let Some(pairing) = Pairing::with_nearest_foe(game, id) else { continue };
            orders.give_all(id, self.extra_orders(&pairing));
            let course = self.course(&pairing, &orders, &mut random);
            orders.set_course(id, course);
        }
        orders
    }

    /// Her orders other than her course.
    fn extra_orders(self, pairing: &Pairing<'_>) -> Vec<Order> {
        match self {
            Self::FleeingWithKegs if pairing.distance < 90.0 => vec![Order::Keg],
            Self::RushingToBoard => vec![
                Order::Grapple(Some(pairing.foe)),
                Order::Load(Load::Grape),
                Order::Sail(Sail::Full),
            ],
            Self::Raking => {
                let rigging_lost = pairing.game.snapshot().ship(pairing.foe).condition.rigging_lost;
                vec![Order::Load(if rigging_lost < 0.5 { Load::Chain } else { Load::Round })]
            }
            Self::Anchoring if pairing.can_anchor_in_range() => vec![Order::Anchor(true)],
            _ => Vec::new(),
        }
    }

    /// `given` has the orders of the ships that have chosen before her.
    fn course(self, pairing: &Pairing<'_>, given: &Orders, random: &mut Pcg32) -> Course {
        let Pairing { game, ship, ours, theirs, distance, range, .. } = *pairing;
        let towards = way_to(game, ours.position, theirs.position + theirs.velocity * 1.5);
        let straight = Heading::along(theirs.position - ours.position);
        // She turns away from the side on which the enemy lies.
        let away = if ours.pose().to_local(theirs.position).x < 0.0 { 1.0 } else { -1.0 };
        let heading = match self {
            // The first three do not look out for the shore.
            Self::Sitting => {
                return Course::sail_to(game.start.snapshot.ship(ship).motion.position + Vec2::X);
            }
            Self::Circling => return Course::Steer(ours.heading.turned(100.0)),
            Self::TrustingTheRing => {
                return Course::Steer(ring_heading(game, ship, given).unwrap_or(towards));
            }
            Self::Weaving if game.snapshot().turn.is_multiple_of(2) => towards.turned(45.0),
            Self::Weaving => towards.turned(-45.0),
            Self::Kiting if distance < 0.75 * range => straight.turned(away * 125.0),
            Self::Kiting if distance < 1.2 * range => straight.turned(away * 90.0),
            Self::FleeingWithKegs => straight.turned(180.0),
            Self::Brawling if distance < 0.8 * range => straight.turned(away * 75.0),
            Self::Wandering => ours.heading.turned(random.random_range(-110.0..110.0)),
            Self::Raking if distance < 70.0 => straight.turned(away * 90.0),
            Self::Raking => {
                way_to(game, ours.position, theirs.position - theirs.heading.direction() * 45.0)
            }
            Self::Anchoring if pairing.can_anchor_in_range() => straight,
            _ => towards,
        };
        Course::Steer(off_shore(game, ours.position, heading))
    }
}

/// One scripted ship and the enemy who is nearest to her.
struct Pairing<'a> {
    game: &'a Game,
    ship: ShipId,
    foe: ShipId,
    ours: Motion,
    theirs: Motion,
    distance: f32,
    /// The range of our ship's guns.
    range: f32,
}

impl<'a> Pairing<'a> {
    fn with_nearest_foe(game: &'a Game, ship: ShipId) -> Option<Self> {
        let now = game.snapshot();
        let scenario = game.scenario();
        let ours = now.ship(ship).motion;
        let distance = |other: ShipId| now.ship(other).motion.position.distance(ours.position);
        let foes = scenario.ship_ids().filter(|&other| now.is_foe_of(ship, other, scenario));
        let foe = foes.min_by_key(|&other| distance(other) as u32)?;
        Some(Self {
            game,
            ship,
            foe,
            ours,
            theirs: now.ship(foe).motion,
            distance: distance(foe),
            range: scenario.ship(ship).class.range,
        })
    }

    fn can_anchor_in_range(&self) -> bool {
        self.distance < 0.8 * self.range
            && self.game.snapshot().allows(self.ship, &Order::Anchor(true), self.game.scenario())
    }
}

fn way_to(game: &Game, from: Vec2, to: Vec2) -> Heading {
    let waterways = game.stage.waterways();
    let lead = if waterways.is_clear(from, to, 6.0) {
        to
    } else {
        waterways.cost_field([(to, 0.0)], 10.0).lead(from, 10.0)
    };
    Heading::along(lead - from)
}

/// The nearest heading that has open water for two turns.
fn off_shore(game: &Game, from: Vec2, heading: Heading) -> Heading {
    let turns = [0.0, -30.0, 30.0, -60.0, 60.0, -90.0, 90.0, -120.0, 120.0, -150.0, 150.0, -180.0];
    let is_open = |way: &Heading| {
        let ahead = |metres: f32| from + way.direction() * metres;
        game.stage.waterways().is_clear(ahead(15.0), ahead(85.0), 7.0)
    };
    turns.into_iter().map(|degrees| heading.turned(degrees)).find(is_open).unwrap_or(heading)
}

/// The best heading of her helm ring, unless the ring is flat.
fn ring_heading(game: &Game, ship: ShipId, given: &Orders) -> Option<Heading> {
    let now = game.snapshot();
    let team = now.owner(ship, game.scenario());
    let outlook = Outlook::new(&game.stage, now, given.clone()).known_to(team);
    let ring = outlook.ring(&RingQuestion::alone(ship));
    (!ring.is_flat()).then(|| best_heading(&ring, now.ship(ship).motion.heading))
}
