//! The entries of the logbook, and reading them in the background.

use super::start_fleets::USUAL_FLEET;
use crate::app::context::AppContext;
use crate::predict::Job;
use crate::record::{VoyagesFolder, load_voyage};
use crate::text::{Result, Warnings};
use crate::voyage::{Day, Rank, Voyage};
use egui::Ui;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

pub struct LogbookEntry {
    pub path: PathBuf,
    pub last_played: Option<Day>,
    pub voyage: Result<Voyage>,
}

impl LogbookEntry {
    /// The voyage's sea, fleet and rank.
    pub fn title(&self) -> String {
        let Ok(voyage) = &self.voyage else { return "A voyage that cannot be read".to_owned() };
        let fleet = voyage.first_fleet.as_deref().unwrap_or(USUAL_FLEET);
        format!("{}, {fleet}, {}", voyage.sea.name, Rank::ladder()[voyage.rank].name)
    }

    pub fn date(&self) -> String {
        match self.voyage.as_ref().ok().and_then(Voyage::date) {
            Some(day) => format!("Voyage of the day, {}", day.words()),
            None => self.last_played.map(Day::words).unwrap_or_default(),
        }
    }

    /// The officers who are with the fleet, or who were taken as it was lost.
    pub fn officers(&self) -> String {
        let Ok(voyage) = &self.voyage else { return String::new() };
        let officers = voyage.our_officers().chain(&voyage.officers.prisoners);
        officers.map(String::as_str).collect::<Vec<_>>().join(", ")
    }
}

pub fn how_far(voyage: &Voyage) -> String {
    let battles = voyage.route.len();
    match voyage.result() {
        Some(true) => "Won".to_owned(),
        Some(false) => format!("Lost at battle {} of {battles}", voyage.stage()),
        None => format!("At battle {} of {battles}", voyage.stage() + 1),
    }
}

/// Reads every voyage of the user's, the last played first.
pub struct LogbookReader {
    reading: Job<()>,
    entries: Receiver<LogbookEntry>,
    is_done: bool,
}

impl LogbookReader {
    pub fn start(voyages: Option<VoyagesFolder>) -> Self {
        let (sender, entries) = mpsc::channel();
        let reading = Job::start(move |_| {
            for (stamp, path) in voyages.iter().flat_map(VoyagesFolder::all) {
                let voyage = load_voyage(&path, &mut Warnings::default());
                let last_played = stamp.written_at().map(Day::at);
                if sender.send(LogbookEntry { path, last_played, voyage }).is_err() {
                    return;
                }
            }
        });
        Self { reading, entries, is_done: false }
    }

    /// Whether every entry has been taken.
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// Takes the entries that have been read since the last frame, and credits what they earned.
    /// So a voyage of an earlier release counts, and none can be deleted before it has.
    pub fn take(&mut self, ui: &Ui, context: &mut AppContext) -> Vec<LogbookEntry> {
        if self.is_done {
            return Vec::new();
        }
        self.is_done = self.reading.is_done();
        let entries: Vec<_> = self.entries.try_iter().collect();
        if self.is_done || !entries.is_empty() {
            context.credit(entries.iter().filter_map(|entry| entry.voyage.as_ref().ok()));
        }
        ui.ctx().request_repaint_after(Duration::from_millis(50));
        entries
    }
}
