//! Choosing a map: a shipped one, one of the user's, a generated one, or any file.

use super::file_chooser::{FileAnswer, FileChooser};
use super::layout::{grid, main_and_side_buttons, page, scrolled, with_foot, with_sidebar, within};
use super::map_card::{MapCard, Origin};
use crate::app::screen::Destination;
use crate::app::settings::ChosenMap;
use crate::app::system::takes_dropped_files;
use crate::app::widgets::{self, Button};
use crate::game::Game;
use crate::generate::Waters;
use crate::import::{MapLocation, Shelf, list_maps};
use crate::session::fresh_seed;
use crate::text::Result;
use egui::{Rect, Ui};
use std::path::PathBuf;

/// The caption of each shelf, and then their indices.
const SHELVES: [&str; 3] = ["Charted waters", "Uncharted waters", "Your own"];
const SHIPPED: usize = 0;
const GENERATED: usize = 1;
const OWN: usize = 2;

#[derive(Clone, Copy, PartialEq)]
struct CardIndex {
    shelf: usize,
    place: usize,
}

pub struct Browser {
    /// The maps of each shelf, in the order of [`SHELVES`].
    shelves: [Vec<MapCard>; 3],
    chosen: CardIndex,
    files: Option<FileChooser>,
    purpose: BrowsingFor,
}

/// An invitation cannot name a part of the atlas, so a duel is offered none.
#[derive(Clone, Copy, PartialEq)]
pub enum BrowsingFor {
    Skirmish,
    Duel,
}

pub enum Answer {
    Map(Box<Game>),
    Go(Result<Destination>),
}

impl Browser {
    pub fn new(purpose: BrowsingFor) -> Self {
        let shipped =
            Shelf::Skirmishes.maps().iter().map(|&map| MapCard::new(Origin::Shipped(map)));
        let own = list_maps().into_iter().filter_map(|(_, location)| match location {
            MapLocation::File(path) => Some(MapCard::new(Origin::file(path))),
            MapLocation::Shipped { .. } => None,
        });
        Self {
            shelves: [shipped.collect(), generated(purpose), own.collect()],
            chosen: CardIndex { shelf: SHIPPED, place: 0 },
            files: None,
            purpose,
        }
    }

    pub fn chosen(&self) -> &MapCard {
        &self.shelves[self.chosen.shelf][self.chosen.place]
    }

    pub fn choice(&self) -> ChosenMap {
        match &self.chosen().origin {
            Origin::Shipped((name, _)) => ChosenMap::Shipped((*name).to_owned()),
            Origin::File(path, _) => ChosenMap::File(path.to_string_lossy().into_owned()),
            _ => ChosenMap::Generated(self.chosen.place),
        }
    }

    /// Chooses a map again, if it is still there.
    pub fn recall(&mut self, map: &ChosenMap) {
        match map {
            ChosenMap::Shipped(name) => {
                let is_named = |card: &MapCard| matches!(card.origin, Origin::Shipped((known, _)) if known == name);
                if let Some(place) = self.shelves[SHIPPED].iter().position(is_named) {
                    self.chosen = CardIndex { shelf: SHIPPED, place };
                }
            }
            &ChosenMap::Generated(place) if place < self.shelves[GENERATED].len() => {
                self.chosen = CardIndex { shelf: GENERATED, place };
            }
            ChosenMap::File(path) if crate::files::exists(path.as_ref()) => self.open(path.into()),
            _ => {}
        }
    }

    /// Puts a file first among the player's own maps, and chooses it.
    pub fn open(&mut self, path: PathBuf) {
        let entry = MapCard::new(Origin::file(path));
        self.shelves[OWN].retain(|other| other.path() != entry.path());
        self.shelves[OWN].insert(0, entry);
        self.chosen = CardIndex { shelf: OWN, place: 0 };
    }

    /// The page of maps, or of files while one is being chosen. `sidebar` fills the room beside the
    /// maps, and is told its height.
    pub fn show(
        &mut self,
        ui: &Ui,
        [title, verb]: [&str; 2],
        sidebar: impl FnOnce(&mut Ui, &mut Self, f32),
    ) -> Option<Answer> {
        if let Some(files) = &mut self.files {
            let answer = files.show(ui)?;
            self.files = None;
            if let FileAnswer::Picked(path) = answer {
                self.open(path);
            }
            ui.ctx().request_repaint();
            return None;
        }
        let mut answer = None;
        let back = page(ui, title, 660.0, |ui, body| {
            let [maps, column] = with_sidebar(body);
            let [about, foot] = with_foot(column, 40.0);
            let [shelves, buttons] = with_foot(maps, 34.0);
            scrolled(ui, shelves, "maps", |ui| self.show_shelves(ui));
            let elsewhere = within(ui, buttons, |ui| self.show_other_sources(ui));
            scrolled(ui, about, "about", |ui| sidebar(ui, self, about.height()));
            answer = self.show_foot(ui, foot, verb);
            elsewhere
        });
        answer.or(back.map(|page| Answer::Go(Ok(page))))
    }

    /// A map that will not open can still be mended in the editor.
    fn show_foot(&self, ui: &mut Ui, room: Rect, verb: &str) -> Option<Answer> {
        let card = self.chosen();
        let Ok(loaded) = card.loaded.as_ref()? else {
            let words = if card.is_unclear() { "Choose its land" } else { "Open it in the editor" };
            let edits = within(ui, room, |ui| Button::brass(words).first().show(ui));
            return if edits { card.editor().map(Answer::Go) } else { None };
        };
        let main = Button::brass(verb).first();
        // The game's own maps are edited from the chart room, which lists them.
        let [goes, edits] = if matches!(card.origin, Origin::Shipped(_)) {
            [within(ui, room, |ui| main.show(ui)), false]
        } else {
            main_and_side_buttons(ui, room, main, "Edit")
        };
        if edits {
            return card.editor().map(Answer::Go);
        }
        goes.then(|| Answer::Map(Box::new(loaded.game.clone())))
    }

    fn show_shelves(&mut self, ui: &mut Ui) {
        for shelf in [OWN, SHIPPED, GENERATED] {
            let cards = &mut self.shelves[shelf];
            if cards.is_empty() {
                continue;
            }
            widgets::caption(ui, SHELVES[shelf]);
            grid(ui, cards.len(), 138.0, |ui, place, width| {
                let index = CardIndex { shelf, place };
                let chart = egui::vec2(width, width * 0.6);
                let response = cards[place].card(ui, chart, 0.0, index == self.chosen);
                if response.clicked() {
                    self.chosen = index;
                    response.surrender_focus();
                }
            });
        }
    }

    /// Shows the buttons that lead to maps which are on no shelf yet.
    fn show_other_sources(&mut self, ui: &mut Ui) -> Option<Destination> {
        let has_atlas = self.purpose == BrowsingFor::Skirmish;
        ui.columns(2 + usize::from(has_atlas), |columns| {
            if Button::paper("New uncharted waters").show(&mut columns[0]) {
                self.shelves[GENERATED] = generated(self.purpose);
                if self.chosen.shelf != GENERATED {
                    self.chosen = CardIndex { shelf: GENERATED, place: 0 };
                }
            }
            let mut help =
                "A map, a Tiled map, a real coast, a PNG picture or a record.".to_owned();
            if takes_dropped_files() {
                help += " You can also drop one on the window.";
            }
            if Button::paper("Open a file").help(&help).show(&mut columns[1]) {
                self.files = Some(FileChooser::new());
            }
            let wants_atlas = has_atlas && Button::paper("Anywhere on Earth").show(&mut columns[2]);
            wants_atlas.then_some(Destination::ChartRoom)
        })
    }

    /// Shows the chosen map large, with the ships of `battle` and what is said of the map.
    pub fn describe(&mut self, ui: &mut Ui, height: f32, battle: Option<&Game>) {
        self.shelves[self.chosen.shelf][self.chosen.place].describe(ui, height, battle);
    }
}

fn generated(purpose: BrowsingFor) -> Vec<MapCard> {
    let mut origins =
        Vec::from(Waters::ALL.map(|waters| Origin::Generated(fresh_seed() % 10_000, waters)));
    if purpose == BrowsingFor::Skirmish {
        origins.push(Origin::Coast(fresh_seed()));
    }
    origins.into_iter().map(MapCard::new).collect()
}
