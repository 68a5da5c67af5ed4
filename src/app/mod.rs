//! The window, and the only user of ggez. It turns input into orders and draws snapshots and
//! events, and decides nothing about the game.

mod battle;
mod camera;
mod camera_controller;
mod chance;
mod clock;
mod context;
mod draw;
mod hud;
mod keys;
mod launch;
mod menu;
mod picker;
mod playback;
mod replay;
mod sea;
mod settings;
mod shell;
mod signals;
mod sound;
mod theme;
#[cfg(feature = "internals")]
pub mod trial;
mod widgets;

use crate::game::Game;
use crate::session::{MapWatch, Session, Station};
use crate::text::Result;

/// A match that is ready to be shown.
pub enum Opened {
    /// With the files that it should follow.
    Here(Box<Session>, Option<MapWatch>),
    Duel(Box<Station>),
}

/// Opens a map with these layers as its land.
pub type Start = Box<dyn FnMut(Vec<String>) -> Result<Opened>>;

impl Opened {
    fn into_screen(self) -> Box<dyn shell::Screen> {
        match self {
            Self::Here(session, watch) => Box::new(battle::Battle::new(*session).watching(watch)),
            Self::Duel(station) => launch::duel(*station),
        }
    }
}

/// Opens the window on the title screen.
pub fn title() -> Result<()> {
    shell::run(Box::new(menu::Menu::title()))
}

/// Opens the window on the planning of the match's next turn.
pub fn play(opened: Opened) -> Result<()> {
    shell::run(opened.into_screen())
}

/// Opens the window on a choice of layers, and then on the match.
pub fn pick_layers(layers: &[String], start: Start) -> Result<()> {
    shell::run(Box::new(picker::Picker { layers: picker::Layers::new(layers), start, error: None }))
}

/// Opens the window on a replay of the game.
pub fn watch(game: Game) -> Result<()> {
    shell::run(Box::new(replay::Replay::new(game)))
}
