//! Waiting, with a way back.

use crate::app::context::AppContext;
use crate::app::keys::pressed;
use crate::app::screen::{Destination, Screen};
use crate::app::widgets::{self, Button};
use crate::editor::Tracing;
use crate::import::{ImportOptions, Input, atlas};
use crate::predict::Job;
use crate::record;
use crate::text::Result;
use egui::{Key, Ui};
use std::path::PathBuf;
use std::time::Duration;

/// Says whether the player has given up.
pub fn show_wait(ui: &Ui, words: &str) -> bool {
    ui.ctx().request_repaint_after(Duration::from_millis(30));
    widgets::sheet(ui, "waiting", 320.0, |ui| {
        widgets::heading(ui, words, 22.0);
        Button::small("Back").key("Esc").show(ui) || pressed(ui, Key::Escape)
    })
}

/// Stands before a screen that cannot do without the atlas, until that has come.
pub struct AtlasWait(Option<Destination>);

impl AtlasWait {
    pub fn before(destination: Destination) -> Self {
        Self(Some(destination))
    }
}

impl Screen for AtlasWait {
    fn frame(&mut self, ui: &mut Ui, _: &mut AppContext) -> Option<Destination> {
        if show_wait(ui, "Unrolling the atlas…") {
            return Some(Destination::Title);
        }
        atlas::send_for();
        self.0.take_if(|_| atlas::is_at_hand())
    }

    fn bookmark(&self) -> Option<PathBuf> {
        match &self.0 {
            Some(Destination::Voyage(path) | Destination::Retreat(path)) => Some(path.clone()),
            _ => None,
        }
    }
}

/// Stands before the editor while a file is imported, which may take seconds.
pub struct ImportWait {
    path: PathBuf,
    /// It gives nothing for a file in the game's own format, or one that cannot be read at all.
    importing: Option<Job<Option<Result<Tracing>>>>,
}

impl ImportWait {
    pub fn of(path: PathBuf) -> Self {
        let importing = Job::compute(path.clone(), |path, _| {
            match record::read_source(&path).and_then(Input::of) {
                Ok(Input::Foreign(file)) => Some(Tracing::of(file, ImportOptions::default())),
                Ok(Input::Own(_)) | Err(_) => None,
            }
        });
        Self { path, importing: Some(importing) }
    }
}

impl Screen for ImportWait {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        if show_wait(ui, "Opening the map…") {
            return Some(Destination::MapsToEdit);
        }
        let opened = match self.importing.take_if(|job| job.is_done())?.result() {
            Some(traced) => traced.map(|tracing| Destination::Tracing(Box::new(tracing), None)),
            None => Destination::editing_now(&self.path),
        };
        context.or_tell(opened).or(Some(Destination::MapsToEdit))
    }
}
