//! The window, and the only user of ggez. It turns input into orders and draws snapshots and
//! events, and decides nothing about the game.

mod battle;
mod camera;
mod draw;
mod hud;
mod navigator;
mod replay;
mod sea;
mod shell;
mod theme;

use crate::content::Result;
use crate::game::{Game, Session};

/// Opens the window on the planning of the game's next turn.
pub fn play(session: Session) -> Result<()> {
    shell::run(Box::new(battle::Battle::new(session)))
}

/// Opens the window on a replay of the game.
pub fn watch(game: Game) -> Result<()> {
    shell::run(Box::new(replay::Replay::new(game)))
}
