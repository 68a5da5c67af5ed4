//! What a screen is, and how it says where to go. It never builds another: the router does.

use super::camera::Camera;
use super::context::AppContext;
use super::draw::RenderState;
use crate::duel::Invitation;
use crate::game::{Carrier, Game};
use crate::map::Wind;
use crate::session::{MapWatch, Session};
use crate::text::Result;
use egui::Ui;
use std::path::PathBuf;

pub enum Destination {
    Title,
    Missions,
    /// It opens the file, if one is given.
    Skirmish(Option<PathBuf>),
    TwoPlayers,
    /// The inviter chooses a map, and a guest with an invitation looks for hers.
    DuelMap(Carrier, Option<Invitation>),
    Replays,
    Settings,
    /// A choice among these layers of a Tiled map.
    Layers(Vec<String>, OpenWithLayers),
    /// With a watch, the battle takes up its map whenever that is saved.
    Battle(Box<Session>, Option<Box<MapWatch>>),
    /// A duel whose guest dials the host at once.
    Dial(Box<Session>),
    Replay(Box<Game>),
}

/// Opens a map with these layers as its land.
pub type OpenWithLayers = Box<dyn FnMut(Vec<String>) -> Result<Destination>>;

impl From<Session> for Destination {
    fn from(session: Session) -> Self {
        Self::Battle(Box::new(session), None)
    }
}

/// One full-window view of the game.
pub trait Screen {
    /// Takes this frame's input, moves on, and draws everything that lies over the chart.
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination>;

    /// The chart to draw underneath. A menu has none, and lies over a battle that fights itself.
    fn backdrop(&self) -> Option<Scenery<'_>> {
        None
    }

    /// Takes a file that has been dropped on a menu.
    fn take_file(&mut self, path: PathBuf) -> Option<Destination> {
        Some(Destination::Skirmish(Some(path)))
    }

    /// Comes last, also when the window is closed.
    fn leave(&mut self, _context: &mut AppContext) {}
}

/// The sea that lies under a screen.
#[derive(Clone, Copy)]
pub struct Scenery<'a> {
    pub game: &'a Game,
    pub wind: Wind,
    pub camera: &'a Camera,
}

impl<'a> Scenery<'a> {
    pub fn of(game: &'a Game, moment: RenderState<'_>, camera: &'a Camera) -> Self {
        Self { game, wind: moment.start.wind(moment.scenario), camera }
    }
}
