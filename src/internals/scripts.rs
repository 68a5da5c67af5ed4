//! Plain players for the captains to meet. None shares any code with them.

use crate::game::Game;
use crate::geometry::{Heading, Vec2};
use crate::predict::{Outlook, RingQuestion};
use crate::rules::{Load, Sail};
use crate::scenario::{ShipId, TeamId};
use crate::sim::{Course, Order, Orders};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Script {
    /// Her heading and 100° more, each turn.
    Circling,
    /// Towards the enemy, 45° to either side in turn.
    Weaving,
    Sitting,
    /// Broadside on at long range, and away if the enemy is nearer.
    Kiting,
    Ramming,
    FleeingWithKegs,
    RushingToBoard,
    /// Closes, and keeps her broadside on the nearest enemy.
    Brawling,
    /// A heading at random.
    Wandering,
    /// Makes for the nearest enemy's stern, with chain.
    Raking,
    /// Closes, and anchors once in range.
    Anchoring,
    /// The helm ring's best heading, or towards the enemy while the ring is flat.
    TrustingTheRing,
}

impl Script {
    pub fn orders(self, game: &Game, team: TeamId, seed: u64) -> Orders {
        let (now, scenario, mut orders) = (game.snapshot(), game.scenario(), Orders::default());
        let mut random = Pcg32::seed_from_u64(seed * 1000 + u64::from(now.turn));
        for id in now.fleet(team, scenario).filter(|&id| now.ship(id).is_fighting()) {
            let ours = now.ship(id).motion;
            let foes = scenario.ship_ids().filter(|&other| now.is_foe_of(id, other, scenario));
            let Some(foe) = foes.min_by_key(|&other| {
                now.ship(other).motion.position.distance(ours.position) as u32
            }) else {
                continue;
            };
            let theirs = now.ship(foe).motion;
            let (distance, range) =
                (theirs.position.distance(ours.position), scenario.ship(id).class.range);
            let way = |to: Vec2| way_to(game, ours.position, to);
            let (towards, straight) = (
                way(theirs.position + theirs.velocity * 1.5),
                Heading::along(theirs.position - ours.position),
            );
            let side = if ours.pose().to_local(theirs.position).x < 0.0 { 1.0 } else { -1.0 };
            let heading = match self {
                Self::Circling => ours.heading.turned(100.0),
                Self::Weaving => towards.turned(if now.turn % 2 == 0 { 45.0 } else { -45.0 }),
                Self::Sitting => {
                    orders.set_course(
                        id,
                        Course::sail_to(game.start.snapshot.ship(id).motion.position + Vec2::X),
                    );
                    continue;
                }
                Self::Kiting if distance < 1.2 * range => {
                    straight.turned(side * if distance < 0.75 * range { 125.0 } else { 90.0 })
                }
                Self::FleeingWithKegs => {
                    if distance < 90.0 {
                        orders.give(id, Order::Keg);
                    }
                    straight.turned(180.0)
                }
                Self::RushingToBoard => {
                    [Order::Grapple(Some(foe)), Order::Load(Load::Grape), Order::Sail(Sail::Full)]
                        .into_iter()
                        .for_each(|choice| orders.give(id, choice));
                    towards
                }
                Self::Brawling if distance < 0.8 * range => straight.turned(side * 75.0),
                Self::Wandering => ours.heading.turned(random.random_range(-110.0..110.0)),
                Self::Raking => {
                    orders.give(
                        id,
                        Order::Load(if now.ship(foe).condition.rigging_lost < 0.5 {
                            Load::Chain
                        } else {
                            Load::Round
                        }),
                    );
                    if distance < 70.0 {
                        straight.turned(side * 90.0)
                    } else {
                        way(theirs.position - theirs.heading.direction() * 45.0)
                    }
                }
                Self::Anchoring
                    if distance < 0.8 * range && now.allows(id, &Order::Anchor(true), scenario) =>
                {
                    orders.give(id, Order::Anchor(true));
                    straight
                }
                Self::TrustingTheRing => ring_heading(game, id, team, &orders).unwrap_or(towards),
                _ => towards,
            };
            let is_blind = matches!(self, Self::Circling | Self::TrustingTheRing);
            orders.set_course(
                id,
                Course::Steer(if is_blind {
                    heading
                } else {
                    off_shore(game, ours.position, heading)
                }),
            );
        }
        orders
    }
}

fn way_to(game: &Game, from: Vec2, to: Vec2) -> Heading {
    let waterways = game.stage.waterways();
    let lead = if waterways.is_clear(from, to, 6.0) {
        to
    } else {
        waterways.approach([(to, 0.0)], 10.0).lead(from, 10.0)
    };
    Heading::along(lead - from)
}

/// The nearest heading that has open water for two turns.
fn off_shore(game: &Game, from: Vec2, heading: Heading) -> Heading {
    let mut headings = (0..12_u8).map(|step| {
        heading.turned(30.0 * f32::from(step.div_ceil(2)) * if step % 2 == 0 { 1.0 } else { -1.0 })
    });
    headings
        .find(|way| {
            game.stage.waterways().is_clear(
                from + way.direction() * 15.0,
                from + way.direction() * 85.0,
                7.0,
            )
        })
        .unwrap_or(heading)
}

fn ring_heading(game: &Game, ship: ShipId, team: TeamId, given: &Orders) -> Option<Heading> {
    let outlook = Outlook::new(&game.stage, game.snapshot(), given.clone()).known_to(team);
    let ring = outlook.ring(&RingQuestion::alone(ship));
    (!ring.is_flat()).then(|| ring.best(game.snapshot().ship(ship).motion.heading).heading)
}
