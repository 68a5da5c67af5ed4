//! Choosing a map: a shipped one, one of the user's, a generated one, or any file.

use super::Choice;
use super::file_chooser::FileChooser;
use super::layout::{grid, scrolled, with_foot, within};
use super::map_card::{MapCard, Origin};
use crate::app::launch::fresh_seed;
use crate::app::picker::Layers;
use crate::app::widgets::{self, Button};
use crate::import::generate::Waters;
use crate::import::{ImportOptions, MapLocation, Shelf, list_maps};
use egui::{Rect, Ui};
use std::path::PathBuf;

const SHELVES: [&str; 3] = ["Charted waters", "Uncharted waters", "Your own"];
const GENERATED: usize = 1;
const OWN: usize = 2;

pub struct Browser {
    /// As in [`SHELVES`].
    shelves: [Vec<MapCard>; 3],
    /// A shelf, and a place on it.
    chosen: (usize, usize),
    files: Option<FileChooser>,
    layers: Option<Layers>,
    /// Goes up whenever another map is chosen.
    pub changes: u32,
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
            changes: 0,
        }
    }

    pub fn chosen(&self) -> &MapCard {
        &self.shelves[self.chosen.0][self.chosen.1]
    }

    pub fn open(&mut self, origin: Origin) {
        let entry = MapCard::new(origin);
        self.shelves[OWN].retain(|other| other.path() != entry.path());
        self.shelves[OWN].insert(0, entry);
        self.choose((OWN, 0));
    }

    /// Says whether a file is being chosen, which takes the whole page.
    pub fn show_files(&mut self, ui: &Ui) -> bool {
        let Some(files) = &mut self.files else { return false };
        let mut picked: Option<PathBuf> = None;
        if matches!(files.show(ui, &mut picked), Some(Choice::Back)) || picked.is_some() {
            self.files = None;
            picked.into_iter().for_each(|path| self.open(Origin::file(path)));
            ui.ctx().request_repaint();
        }
        true
    }

    pub fn show_shelves(&mut self, ui: &mut Ui, room: Rect) {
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
        (self.chosen, self.layers, self.changes) = (chosen, None, self.changes + 1);
    }
}

fn generated() -> Vec<MapCard> {
    Waters::ALL.map(|waters| MapCard::new(Origin::Generated(fresh_seed() % 10_000, waters))).into()
}
