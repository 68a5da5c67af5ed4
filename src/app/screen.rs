//! What a screen is, and how it says where to go. It never builds another: the router does.

use super::camera::Camera;
use super::context::AppContext;
use super::draw::RenderState;
use super::sea::SeaSource;
use crate::editor::{self, EditedMap, OpenedForEditing, Tracing};
use crate::files;
use crate::game::{Carrier, Game};
use crate::import::atlas::Place;
use crate::import::{Art, ImportOptions};
use crate::link::LinkedInvitation;
use crate::map::Wind;
use crate::record::{SavedVoyage, is_record, is_voyage};
use crate::scenario::Scenario;
use crate::session::{Session, Whereabouts};
use crate::text::{Result, Warnings};
use egui::Ui;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub enum Destination {
    Title,
    /// It leads wherever the link in this text does. A bad link is told of over the title.
    Link(String),
    /// It goes on with the saved match or the voyage in this file.
    Resume(PathBuf),
    /// This is the page for setting out on a voyage.
    Voyages,
    /// It leads to wherever the voyage in this file stands, once any battle that is over has been settled.
    Voyage(PathBuf),
    /// It leads ashore, giving up the battle that the voyage in this file has under way.
    Retreat(PathBuf),
    Ashore(Box<SavedVoyage>),
    Missions,
    /// It opens the file, if one is given.
    Skirmish(Option<PathBuf>),
    /// This is a skirmish in which friends take turns at this screen.
    HotSeat,
    TwoPlayers,
    /// The inviter chooses a map.
    DuelMap(Carrier),
    /// The inviter looks for a place in the chart room.
    DuelChartRoom(Carrier),
    /// The inviter chooses her fleets for this place.
    DuelAt(Carrier, Place),
    /// The guest joins a duel, once its map has been made or found.
    Join(Carrier, Box<LinkedInvitation>),
    /// It opens the record in the file, if one is given.
    Replays(Option<PathBuf>),
    Settings,
    ChartRoom,
    /// The shelves hold every map that can be edited.
    MapsToEdit,
    /// It leads to the editor, or to settling the land, once a worker has read the file.
    EditUpload(PathBuf),
    Editor(Box<EditedMap>),
    /// Settles a file's land. It is then edited, or played in the usual way or in this one.
    Tracing(Box<Tracing>, Option<Launch>),
    /// From this battle the player goes back to the screen that she left.
    Try(Box<Session>),
    Battle(Box<Session>),
    /// The guest has come to this duel by a link, and is told what it is.
    Welcome(Box<Session>),
    /// The guest of this duel dials the host at once.
    Dial(Box<Session>),
    Replay(Box<Game>),
    /// From this replay the player goes back to the screen that she left.
    Watch(Box<Game>),
}

/// Begins a battle on a game, whose file was read with these options.
pub type Launch = Box<dyn FnMut(Game, ImportOptions) -> Result<Destination>>;

impl Destination {
    /// The editor on a map, by its path or its name.
    pub fn editing(map: &Path) -> Result<Self> {
        if files::is_upload(map) {
            Ok(Self::EditUpload(map.to_owned()))
        } else {
            Self::editing_now(map)
        }
    }

    pub(super) fn editing_now(map: &Path) -> Result<Self> {
        editor::open(map, ImportOptions::default(), &mut Warnings::default()).map(Self::from)
    }
}

impl From<OpenedForEditing> for Destination {
    fn from(opened: OpenedForEditing) -> Self {
        match opened {
            OpenedForEditing::Map(edited_map) => Self::Editor(edited_map),
            OpenedForEditing::Foreign(tracing) => Self::Tracing(tracing, None),
        }
    }
}

impl From<Session> for Destination {
    fn from(session: Session) -> Self {
        Self::Battle(Box::new(session))
    }
}

impl From<Whereabouts> for Destination {
    fn from(whereabouts: Whereabouts) -> Self {
        match whereabouts {
            Whereabouts::InBattle(session) => Self::Battle(session),
            Whereabouts::Ashore(saved) => Self::Ashore(saved),
        }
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
        if is_record(&path) {
            Some(Destination::Replays(Some(path)))
        } else if is_voyage(&path) {
            Some(Destination::Voyage(path))
        } else {
            Some(Destination::Skirmish(Some(path)))
        }
    }

    /// Takes a link that is this screen's own business, and says whether it has.
    fn take_link(&mut self, _text: &str) -> bool {
        false
    }

    /// Whether it can do with the little room that a phone has, if its controls are a finger's size.
    fn fits_a_phone(&self) -> bool {
        false
    }

    /// The file that [`Destination::Resume`] would lead back here with.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a page asks"))]
    fn bookmark(&self) -> Option<PathBuf> {
        None
    }

    /// The file in which the match is safe, once the screen has been left.
    fn saved_in(&self) -> Option<PathBuf> {
        None
    }

    /// The record of the match that is being played or watched.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a page asks"))]
    fn record(&self) -> Option<Vec<u8>> {
        None
    }

    /// Whether it shows an old forecast while it works on a new one. A benchmark times that.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a page asks"))]
    fn is_forecasting(&self) -> bool {
        false
    }

    /// Comes last, also when the window is closed.
    fn leave(&mut self, _context: &mut AppContext) {}
}

/// The sea that lies under a screen.
#[derive(Clone, Copy)]
pub struct Scenery<'a> {
    pub waters: SeaSource<'a>,
    pub wind: Wind,
    pub camera: &'a Camera,
}

impl<'a> Scenery<'a> {
    pub fn of(game: &'a Game, moment: RenderState<'_>, camera: &'a Camera) -> Self {
        Self::new(&game.stage.scenario, &game.assets.art, moment, camera)
    }

    pub fn new(
        scenario: &'a Arc<Scenario>,
        art: &'a Art,
        moment: RenderState<'_>,
        camera: &'a Camera,
    ) -> Self {
        let waters = SeaSource { scenario, art: Some(art), relief: None };
        Self { waters, wind: moment.start.wind(scenario), camera }
    }
}
