//! Choosing a map to edit. One click opens it.

use super::file_chooser::{FileAnswer, FileChooser};
use super::layout::{LESSER_FOOT, PAGE_HEIGHT, grid, page, scrolled, with_foot, within};
use super::map_card::{MapCard, Origin};
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Screen};
use crate::app::widgets::{self, Button};
use crate::editor::MapDraft;
use crate::import::{Shelf, own_maps};
use crate::text::Result;
use egui::Ui;
use std::path::PathBuf;

pub struct MapsToEdit {
    /// Each group of maps, with its caption.
    shelves: [(&'static str, Vec<MapCard>); 3],
    files: Option<FileChooser>,
    /// A file that was chosen or dropped, and has yet to be opened.
    picked: Option<PathBuf>,
}

impl MapsToEdit {
    pub fn new() -> Self {
        let drafts = MapDraft::all(MapDraft::folder().as_deref())
            .map(|draft| MapCard::new(Origin::file(draft.path)).named(draft.name));
        let own = own_maps().into_iter().map(Origin::file).map(MapCard::new);
        let shipped = Shelf::all_maps().map(Origin::Shipped).map(MapCard::new);
        let shelves = [
            ("Unsaved work", drafts.collect()),
            ("Your own", own.collect()),
            ("The game's, as copies", shipped.collect()),
        ];
        Self { shelves, files: None, picked: None }
    }

    /// Gives the editor on the map that was clicked.
    fn show_maps(&mut self, ui: &mut Ui) -> Option<Result<Destination>> {
        let mut opened = None;
        for (caption, cards) in self.shelves.iter_mut().filter(|(_, cards)| !cards.is_empty()) {
            widgets::caption(ui, caption);
            grid(ui, cards.len(), 138.0, |ui, index, width| {
                let card = &mut cards[index];
                if card.show(ui, egui::vec2(width, width * 0.6), 0.0, false).clicked() {
                    opened = card.editor();
                }
            });
        }
        opened
    }
}

impl Screen for MapsToEdit {
    fn take_file(&mut self, path: PathBuf) -> Option<Destination> {
        self.picked = Some(path);
        None
    }

    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        if let Some(files) = &mut self.files {
            match files.show(ui) {
                Some(FileAnswer::Picked(path)) => self.picked = Some(path),
                Some(FileAnswer::Cancelled) => self.files = None,
                None => {}
            }
        }
        if let Some(path) = self.picked.take() {
            return context.or_tell(Destination::editing(&path));
        }
        if self.files.is_some() {
            return None;
        }
        let mut opened = None;
        let back = page(ui, "Edit a map", PAGE_HEIGHT, |ui, body| {
            let [maps, foot] = with_foot(body, LESSER_FOOT);
            opened = scrolled(ui, maps, "maps", |ui| self.show_maps(ui));
            let button = Button::paper("Open a file")
                .fit()
                .help("A map, a Tiled map, a real coast, a PNG picture or a record");
            if within(ui, foot, |ui| button.show(ui)) {
                self.files = FileChooser::open();
            }
            None
        });
        if back.is_some() {
            return Some(Destination::ChartRoom);
        }
        context.or_tell(opened?)
    }
}
