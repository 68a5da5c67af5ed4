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
    /// Every ship anchors as soon as the nearest enemy is in range, while she has an anchor.
    Anchor,
    /// Every ship grapples the nearest enemy.
    Board,
    /// Every ship has round shot and plain sail, with no target, anchor or grapnel.
    Plain,
}

impl Always {
    pub fn orders(self, game: &Game, team: TeamId) -> Orders {
        let now = game.snapshot();
        let scenario = game.scenario();
        let mut orders = Orders::default();
        for id in now.fleet(team, scenario).filter(|&id| now.ship(id).is_fighting()) {
            for order in self.orders_for(id, game) {
                if now.allows(id, &order, scenario) {
                    orders.give(id, order);
                }
            }
        }
        orders
    }

    /// The orders that the rule has for one ship, whether or not she can carry them out.
    fn orders_for(self, id: ShipId, game: &Game) -> Vec<Order> {
        let now = game.snapshot();
        let scenario = game.scenario();
        let foes = || scenario.ship_ids().filter(|&other| now.is_foe_of(id, other, scenario));
        let distance =
            |other: ShipId| now.ship(other).motion.position.distance(now.ship(id).motion.position);
        let nearest = foes().min_by_key(|&other| distance(other) as u32);
        let weakest = foes().min_by_key(|&other| (100.0 * now.ship(other).condition.hull()) as u32);
        let is_in_range =
            nearest.is_some_and(|foe| distance(foe) < 0.7 * scenario.ship(id).class.range);
        let is_anchored = now.ship(id).condition.cable.is_some();
        match self {
            Self::Chain => vec![Order::Load(Load::Chain)],
            Self::Grape => vec![Order::Load(Load::Grape)],
            Self::BattleSail => vec![Order::Sail(Sail::Battle)],
            Self::FullSail => vec![Order::Sail(Sail::Full)],
            Self::Target => vec![Order::Target(weakest.map(Into::into))],
            Self::Anchor if is_in_range && !is_anchored => vec![Order::Anchor(true)],
            Self::Anchor => Vec::new(),
            Self::Board => vec![Order::Grapple(nearest)],
            Self::Plain => vec![
                Order::Load(Load::Round),
                Order::Sail(Sail::Plain),
                Order::Target(None),
                Order::Anchor(false),
                Order::Grapple(None),
            ],
        }
    }
}
