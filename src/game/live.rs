//! The live world: the turn that counts, run at the pace of the clock.

use super::history::Game;
use crate::sim::{LoggedTurn, Orders, Tick, TurnLog};

/// A turn being played. It becomes part of its game when it is finished.
pub struct LiveTurn {
    turn: LoggedTurn,
    orders: Orders,
    seconds: f32,
}

impl LiveTurn {
    pub fn begin(game: &Game, orders: Orders) -> Self {
        Self {
            turn: LoggedTurn::begin(&game.stage, game.snapshot(), &orders),
            orders,
            seconds: 0.0,
        }
    }

    /// Plays the ticks that fall due in this much more time.
    pub fn elapse(&mut self, seconds: f32) {
        self.seconds = (self.seconds + seconds).min(Tick::LAST.seconds());
        self.turn.run_to(Tick::covering(self.seconds));
    }

    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    pub fn is_over(&self) -> bool {
        self.seconds >= Tick::LAST.seconds()
    }

    pub fn so_far(&self) -> &LoggedTurn {
        &self.turn
    }

    /// Plays any ticks that are left, and adds the turn to the game that it began from.
    pub fn finish(self, game: &mut Game) -> TurnLog {
        game.advance(self.orders)
    }
}
