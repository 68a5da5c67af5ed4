//! Choosing a map to edit. One click opens it.

use super::file_chooser::FileChooser;
use super::layout::{grid, page, scrolled, with_foot, within};
use super::map_card::{MapCard, Origin};
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Screen};
use crate::app::widgets::{self, Button};
use crate::editor::Draft;
use crate::import::{MapLocation, list_maps};
use egui::Ui;
use std::path::PathBuf;

pub struct Shelves {
    shelves: [(&'static str, Vec<MapCard>); 3],
    files: Option<FileChooser>,
    picked: Option<PathBuf>,
}

impl Shelves {
    pub fn new() -> Self {
        let drafts = Draft::all(Draft::folder().as_deref())
            .map(|draft| MapCard::new(Origin::file(draft.path)).named(draft.name));
        let (mut own, mut shipped) = (Vec::new(), Vec::new());
        for (_, location) in list_maps() {
            match location {
                MapLocation::File(path) => own.push(MapCard::new(Origin::file(path))),
                MapLocation::Shipped { name, text } => {
                    shipped.push(MapCard::new(Origin::Shipped((name, text))))
                }
            }
        }
        let shelves = [
            ("Unsaved work", drafts.collect()),
            ("Your own", own),
            ("The game's, as copies", shipped),
        ];
        Self { shelves, files: None, picked: None }
    }
}

impl Screen for Shelves {
    fn take_file(&mut self, path: PathBuf) -> Option<Destination> {
        self.picked = Some(path);
        None
    }

    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        if let Some(files) = &mut self.files {
            let is_left = files.show(ui, &mut self.picked).is_some();
            self.files.take_if(|_| is_left);
        }
        if self.picked.is_some() || self.files.is_some() {
            return context.or_tell(Destination::editing(&self.picked.take()?));
        }
        let mut opened = None;
        let back = page(ui, "Edit a map", 660.0, |ui, body| {
            let [maps, foot] = with_foot(body, 34.0);
            scrolled(ui, maps, "maps", |ui| {
                for (caption, cards) in
                    self.shelves.iter_mut().filter(|(_, cards)| !cards.is_empty())
                {
                    widgets::caption(ui, caption);
                    grid(ui, cards.len(), 138.0, |ui, index, width| {
                        if cards[index]
                            .card(ui, egui::vec2(width, width * 0.6), 0.0, false)
                            .clicked()
                        {
                            opened = cards[index].editor();
                        }
                    });
                }
            });
            let button =
                Button::paper("Open a file").fit().help("A map, a Tiled map, GeoJSON or a record");
            self.files = within(ui, foot, |ui| button.show(ui)).then(FileChooser::new);
            None
        });
        back.map(|_| Destination::ChartRoom).or_else(|| context.or_tell(opened?))
    }
}
