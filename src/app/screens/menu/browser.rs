//! Choosing a map: a shipped one, one of the user's, a generated one, or any file.

use super::file_chooser::FileChooser;
use super::layers::Layers;
use super::layout::{grid, page, scrolled, with_foot, with_sidebar, within};
use super::map_card::{MapCard, Origin};
use crate::app::settings::ChosenMap;
use crate::app::widgets::{self, Button};
use crate::game::Game;
use crate::import::generate::Waters;
use crate::import::{ImportOptions, MapLocation, Shelf, list_maps};
use crate::session::fresh_seed;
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
    layers: Option<Layers>,
}

pub enum Answer {
    Map(Box<Game>),
    Back,
}

impl Browser {
    pub fn new() -> Self {
        let shipped =
            Shelf::Skirmishes.maps().iter().map(|&map| MapCard::new(Origin::Shipped(map)));
        let own = list_maps().into_iter().filter_map(|(_, location)| match location {
            MapLocation::File(path) => Some(MapCard::new(Origin::file(path))),
            MapLocation::Shipped { .. } => None,
        });
        Self {
            shelves: [shipped.collect(), generated(), own.collect()],
            chosen: (0, 0),
            files: None,
            layers: None,
        }
    }

    pub fn chosen(&self) -> &MapCard {
        &self.shelves[self.chosen.0][self.chosen.1]
    }

    pub fn choice(&self) -> ChosenMap {
        match &self.chosen().origin {
            Origin::Shipped((name, _)) => ChosenMap::Shipped((*name).to_owned()),
            Origin::Generated(..) => ChosenMap::Generated(self.chosen.1),
            Origin::File(path, _) => ChosenMap::File(path.to_string_lossy().into_owned()),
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
            ChosenMap::Shipped(name) if let Some(place) = is_named(name) => self.choose((0, place)),
            &ChosenMap::Generated(place) if place < self.shelves[GENERATED].len() => {
                self.choose((GENERATED, place))
            }
            ChosenMap::File(path) if crate::files::exists(path.as_ref()) => self.open(path.into()),
            _ => {}
        }
    }

    pub fn open(&mut self, path: PathBuf) {
        let entry = MapCard::new(Origin::file(path));
        self.shelves[OWN].retain(|other| other.path() != entry.path());
        self.shelves[OWN].insert(0, entry);
        self.choose((OWN, 0));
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
        let mut chosen = None;
        let back = page(ui, title, 660.0, |ui, body| {
            let [maps, column] = with_sidebar(body);
            let [about, foot] = with_foot(column, 40.0);
            self.show_shelves(ui, maps);
            scrolled(ui, about, "about", |ui| sidebar(ui, self, about.height()));
            let game = self.chosen().game()?;
            chosen =
                within(ui, foot, |ui| Button::brass(verb).first().show(ui)).then(|| game.clone());
            None
        });
        chosen.map(|game| Answer::Map(Box::new(game))).or(back.map(|_| Answer::Back))
    }

    fn show_shelves(&mut self, ui: &mut Ui, room: Rect) {
        let ([room, foot], mut chosen) = (with_foot(room, 34.0), self.chosen);
        scrolled(ui, room, "maps", |ui| {
            for (shelf, entries) in
                self.shelves.iter_mut().enumerate().filter(|(_, entries)| !entries.is_empty())
            {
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
        if chosen != self.chosen {
            self.choose(chosen);
        }
        within(ui, foot, |ui| {
            ui.columns_const(|[first, second]| {
                if Button::paper("New uncharted waters").show(first) {
                    self.shelves[GENERATED] = generated();
                    self.choose((
                        GENERATED,
                        if self.chosen.0 == GENERATED { self.chosen.1 } else { 0 },
                    ));
                }
                let help =
                    "A map, a Tiled map, GeoJSON or a record. You can also drop one on the window.";
                if Button::paper("Open a file").help(help).show(second) {
                    self.files = Some(FileChooser::new());
                }
            });
        });
    }

    /// The chosen map, large, and a choice of its layers if its land is unclear.
    pub fn describe(&mut self, ui: &mut Ui, height: f32) {
        let entry = &mut self.shelves[self.chosen.0][self.chosen.1];
        if let Some(Err(error)) = &entry.loaded
            && !error.choices().is_empty()
        {
            self.layers.get_or_insert_with(|| Layers::new(error.choices()));
        }
        if entry.game().is_some() || self.layers.is_none() {
            return entry.describe(ui, height);
        }
        entry.poll(ui);
        let error = entry
            .loaded
            .as_ref()
            .and_then(|loaded| loaded.as_ref().err())
            .filter(|error| error.choices().is_empty());
        if let Some(solid) = self.layers.as_mut().and_then(|layers| layers.show(ui, error))
            && let Origin::File(path, options) = &entry.origin
        {
            *entry = MapCard::new(Origin::File(
                path.clone(),
                ImportOptions { solid, ..options.clone() },
            ));
        }
    }

    fn choose(&mut self, chosen: (usize, usize)) {
        (self.chosen, self.layers) = (chosen, None);
    }
}

fn generated() -> Vec<MapCard> {
    Waters::ALL.map(|waters| MapCard::new(Origin::Generated(fresh_seed() % 10_000, waters))).into()
}
