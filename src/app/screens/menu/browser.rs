//! Choosing a map: a shipped one, one of the user's, a generated one, or any file.

use super::file_chooser::FileChooser;
use super::layout::{grid, page, scrolled, two_verbs, with_foot, with_sidebar, within};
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

const SHELVES: [&str; 3] = ["Charted waters", "Uncharted waters", "Your own"];
const GENERATED: usize = 1;
const OWN: usize = 2;

pub struct Browser {
    /// The maps of each shelf, in the order of [`SHELVES`].
    shelves: [Vec<MapCard>; 3],
    /// A shelf, and a place on it.
    chosen: (usize, usize),
    files: Option<FileChooser>,
    purpose: Purpose,
}

/// An invitation cannot name a part of the atlas, so a duel is offered none.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Skirmish,
    Duel,
}

pub enum Answer {
    Map(Box<Game>),
    Go(Result<Destination>),
}

impl Browser {
    pub fn new(purpose: Purpose) -> Self {
        let shipped =
            Shelf::Skirmishes.maps().iter().map(|&map| MapCard::new(Origin::Shipped(map)));
        let own = list_maps().into_iter().filter_map(|(_, location)| match location {
            MapLocation::File(path) => Some(MapCard::new(Origin::file(path))),
            MapLocation::Shipped { .. } => None,
        });
        Self {
            shelves: [shipped.collect(), generated(purpose), own.collect()],
            chosen: (0, 0),
            files: None,
            purpose,
        }
    }

    pub fn chosen(&self) -> &MapCard {
        &self.shelves[self.chosen.0][self.chosen.1]
    }

    pub fn choice(&self) -> ChosenMap {
        match &self.chosen().origin {
            Origin::Shipped((name, _)) => ChosenMap::Shipped((*name).to_owned()),
            Origin::File(path, _) => ChosenMap::File(path.to_string_lossy().into_owned()),
            _ => ChosenMap::Generated(self.chosen.1),
        }
    }

    /// Chooses a map again, if it is still there.
    pub fn recall(&mut self, map: &ChosenMap) {
        let is_named = |name: &str| {
            self.shelves[0].iter().position(
                |card| matches!(card.origin, Origin::Shipped((known, _)) if known == name),
            )
        };
        match map {
            ChosenMap::Shipped(name) if let Some(place) = is_named(name) => {
                self.chosen = (0, place)
            }
            &ChosenMap::Generated(place) if place < self.shelves[GENERATED].len() => {
                self.chosen = (GENERATED, place)
            }
            ChosenMap::File(path) if crate::files::exists(path.as_ref()) => self.open(path.into()),
            _ => {}
        }
    }

    pub fn open(&mut self, path: PathBuf) {
        let entry = MapCard::new(Origin::file(path));
        self.shelves[OWN].retain(|other| other.path() != entry.path());
        self.shelves[OWN].insert(0, entry);
        self.chosen = (OWN, 0);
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
            let mut picked = None;
            if files.show(ui, &mut picked).is_some() || picked.is_some() {
                self.files = None;
                picked.into_iter().for_each(|path| self.open(path));
                ui.ctx().request_repaint();
            }
            return None;
        }
        let mut answer = None;
        let back = page(ui, title, 660.0, |ui, body| {
            let [maps, column] = with_sidebar(body);
            let [about, foot] = with_foot(column, 40.0);
            let elsewhere = self.show_shelves(ui, maps);
            scrolled(ui, about, "about", |ui| sidebar(ui, self, about.height()));
            answer = self.show_foot(ui, foot, verb);
            elsewhere
        });
        answer.or(back.map(|page| Answer::Go(Ok(page))))
    }

    /// A map that will not open can still be mended in the editor.
    fn show_foot(&self, ui: &mut Ui, room: Rect, verb: &str) -> Option<Answer> {
        let card = self.chosen();
        let edit = || card.editor().map(Answer::Go);
        match card.loaded.as_ref()? {
            Err(_) => {
                let words =
                    if card.is_unclear() { "Choose its land" } else { "Open it in the editor" };
                within(ui, room, |ui| Button::brass(words).first().show(ui)).then(edit)?
            }
            Ok(loaded) => {
                let [goes, edits] = two_verbs(ui, room, Button::brass(verb).first(), "Edit");
                edits
                    .then(edit)
                    .flatten()
                    .or(goes.then(|| Answer::Map(Box::new(loaded.game.clone()))))
            }
        }
    }

    fn show_shelves(&mut self, ui: &mut Ui, room: Rect) -> Option<Destination> {
        let ([room, foot], mut chosen) = (with_foot(room, 34.0), self.chosen);
        scrolled(ui, room, "maps", |ui| {
            for shelf in [OWN, 0, GENERATED] {
                let entries = &mut self.shelves[shelf];
                if entries.is_empty() {
                    continue;
                }
                widgets::caption(ui, SHELVES[shelf]);
                grid(ui, entries.len(), 138.0, |ui, index, width| {
                    let response = entries[index].card(
                        ui,
                        egui::vec2(width, width * 0.6),
                        0.0,
                        (shelf, index) == chosen,
                    );
                    if response.clicked() {
                        chosen = (shelf, index);
                        response.surrender_focus();
                    }
                });
            }
        });
        self.chosen = chosen;
        let has_atlas = self.purpose == Purpose::Skirmish;
        within(ui, foot, |ui| {
            ui.columns(2 + usize::from(has_atlas), |columns| {
                if Button::paper("New uncharted waters").show(&mut columns[0]) {
                    self.shelves[GENERATED] = generated(self.purpose);
                    self.chosen =
                        (GENERATED, if self.chosen.0 == GENERATED { self.chosen.1 } else { 0 });
                }
                let dropping =
                    takes_dropped_files().then_some(" You can also drop one on the window.");
                let help =
                    &format!("A map, a Tiled map, GeoJSON or a record.{}", dropping.unwrap_or(""));
                if Button::paper("Open a file").help(help).show(&mut columns[1]) {
                    self.files = Some(FileChooser::new());
                }
                Button::paper("Anywhere on Earth")
                    .show(columns.get_mut(2)?)
                    .then_some(Destination::ChartRoom)
            })
        })
    }

    /// The chosen map, large.
    pub fn describe(&mut self, ui: &mut Ui, height: f32) {
        self.shelves[self.chosen.0][self.chosen.1].describe(ui, height);
    }
}

fn generated(purpose: Purpose) -> Vec<MapCard> {
    let made_up = Waters::ALL.map(|waters| Origin::Generated(fresh_seed() % 10_000, waters));
    let real = (purpose == Purpose::Skirmish).then(|| Origin::Coast(fresh_seed()));
    made_up.into_iter().chain(real).map(MapCard::new).collect()
}
