//! "Always this" rules, to which a captain can be held.

use crate::game::Game;
use crate::rules::{Load, Sail};
use crate::scenario::{ShipId, TeamId};
use crate::sim::{Order, Orders};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Always {
    Chain,
    Grape,
    BattleSail,
    FullSail,
    /// Every ship's target is the enemy with the least hull left.
    Target,
    /// As soon as the nearest enemy is in range, while she has an anchor.
    Anchor,
    /// The nearest enemy.
    Board,
    /// Round shot and plain sail, with no target, anchor or grapnel.
    Plain,
}

impl Always {
    pub fn orders(self, game: &Game, team: TeamId) -> Orders {
        let (now, scenario, mut orders) = (game.snapshot(), game.scenario(), Orders::default());
        for id in now.fleet(team, scenario).filter(|&id| now.ship(id).is_fighting()) {
            let foes = || scenario.ship_ids().filter(|&other| now.is_foe_of(id, other, scenario));
            let distance = |other: ShipId| {
                now.ship(other).motion.position.distance(now.ship(id).motion.position)
            };
            let nearest = foes().min_by_key(|&other| distance(other) as u32);
            let weakest =
                foes().min_by_key(|&other| (100.0 * now.ship(other).condition.hull()) as u32);
            let is_in_range =
                nearest.is_some_and(|foe| distance(foe) < 0.7 * scenario.ship(id).class.range);
            let choices: &[_] = match self {
                Self::Chain => &[Order::Load(Load::Chain)],
                Self::Grape => &[Order::Load(Load::Grape)],
                Self::BattleSail => &[Order::Sail(Sail::Battle)],
                Self::FullSail => &[Order::Sail(Sail::Full)],
                Self::Target => &[Order::Target(weakest.map(Into::into))],
                Self::Anchor if is_in_range && now.ship(id).condition.cable.is_none() => {
                    &[Order::Anchor(true)]
                }
                Self::Anchor => &[],
                Self::Board => &[Order::Grapple(nearest)],
                Self::Plain => &[
                    Order::Load(Load::Round),
                    Order::Sail(Sail::Plain),
                    Order::Target(None),
                    Order::Anchor(false),
                    Order::Grapple(None),
                ],
            };
            let allowed = choices.iter().filter(|order| now.allows(id, order, scenario));
            for order in allowed {
                orders.give(id, order.clone());
            }
        }
        orders
    }
}
