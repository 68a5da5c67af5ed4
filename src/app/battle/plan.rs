//! One team's orders for the coming turn, and their preview.

use crate::content::{ShipId, TeamId};
use crate::game::Game;
use crate::predict::Preview;
use crate::sim::{Course, Orders};

pub struct Plan {
    team: TeamId,
    orders: Orders,
    pub preview: Preview,
}

impl Plan {
    pub fn new(game: &Game, team: TeamId) -> Self {
        let orders = Orders::default();
        let known = orders.known_to(team, game.scenario());
        Self { team, orders, preview: Preview::new(&game.stage, game.snapshot(), known) }
    }

    pub fn orders(&self) -> &Orders {
        &self.orders
    }

    pub fn set_course(&mut self, game: &Game, ship: ShipId, course: Course) {
        self.orders.set_course(ship, course);
        self.preview.request(self.orders.known_to(self.team, game.scenario()));
    }

    /// The new or standing course of one of this team's ships. Those of others are secret.
    pub fn course<'a>(&'a self, game: &'a Game, ship: ShipId) -> Option<&'a Course> {
        let standing = game.snapshot().ship(ship).helm.course.as_ref();
        self.orders
            .course(ship)
            .or(standing)
            .filter(|_| game.scenario().ship(ship).team == self.team)
    }
}
