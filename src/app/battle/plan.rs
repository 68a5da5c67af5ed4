//! One team's orders for the coming turn, and their preview.

use crate::content::{ShipId, TeamId};
use crate::game::Game;
use crate::predict::Preview;
use crate::sim::{Course, Fire, Orders};

pub struct Plan {
    pub team: TeamId,
    orders: Orders,
    pub preview: Preview,
}

impl Plan {
    /// Starts from those of `orders` that are for this team.
    pub fn new(game: &Game, team: TeamId, orders: Orders) -> Self {
        let mut orders = orders.only(team, game.scenario());
        // A player who has laid one broadside by hand does not mean the guns to stay silent.
        for id in
            game.scenario().fleet(team).filter(|&id| game.snapshot().ship(id).fire == Fire::Spent)
        {
            orders.set_fire(id, orders.of(id).and_then(|order| order.fire).unwrap_or_default());
        }
        let known = orders.known_to(team, game.scenario());
        Self { team, orders, preview: Preview::new(&game.stage, game.snapshot(), known) }
    }

    pub fn orders(&self) -> &Orders {
        &self.orders
    }

    pub fn change(&mut self, game: &Game, change: impl FnOnce(&mut Orders)) {
        change(&mut self.orders);
        self.preview.request(self.orders.known_to(self.team, game.scenario()));
    }

    /// The first of the team's ships that is still in the fight, if any is.
    pub fn first_ship(&self, game: &Game) -> ShipId {
        let fleet = game.scenario().fleet(self.team);
        fleet.min_by_key(|&id| !game.snapshot().ship(id).is_fighting()).unwrap_or(ShipId(0))
    }

    /// The new or standing course of one of this team's ships. Those of others are secret.
    pub fn course<'a>(&'a self, game: &'a Game, ship: ShipId) -> Option<&'a Course> {
        let standing = game.snapshot().ship(ship).helm.course.as_ref();
        self.orders
            .course(ship)
            .or(standing)
            .filter(|_| game.scenario().ship(ship).team == self.team)
    }

    /// The new or standing fire order of one of this team's ships.
    pub fn fire(&self, game: &Game, ship: ShipId) -> Fire {
        self.orders.of(ship).and_then(|order| order.fire).unwrap_or(game.snapshot().ship(ship).fire)
    }

    pub fn drops_keg(&self, ship: ShipId) -> bool {
        self.orders.of(ship).is_some_and(|order| order.drop_keg)
    }
}
