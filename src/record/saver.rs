//! Saves a match off the drawing thread.

use super::saves::Saves;
use crate::files::{self, Stamp};
use crate::game::Game;
use crate::predict::Job;
use crate::text::{Diagnostic, Result};
use std::path::{Path, PathBuf};
use web_time::{Duration, Instant};

/// How soon a save that failed altogether is tried again.
const RETRY: Duration = Duration::from_secs(2);

/// Dropping a saver waits for the last save.
#[derive(Default)]
pub struct Saver {
    /// The files, unless the job is writing them.
    saves: Saves,
    writing: Option<Job<(Saves, Result<Option<Stamp>>)>>,
    /// Why a file could not be written in the last save.
    pub trouble: Option<Diagnostic>,
    /// The file that holds the match, or will once it is saved. There is none if it is not to be.
    pub latest_path: Option<PathBuf>,
    /// When a save last failed in every file.
    failed: Option<Instant>,
    /// The latest file as it was found, or last written here.
    stamp: Option<Stamp>,
}

impl Saver {
    /// A match that was read from a browser's memory may never have reached its storage.
    pub fn new(saves: Saves) -> Self {
        let unstored = files::storing_trouble().filter(|_| saves.latest_path().is_some());
        Self {
            latest_path: saves.latest_path(),
            stamp: saves.latest_path().as_deref().map(Stamp::of),
            saves,
            writing: None,
            failed: unstored.is_some().then(Instant::now),
            trouble: unstored,
        }
    }

    /// Saves are written in the order in which they are asked for.
    pub fn save(&mut self, game: &Game) {
        let idle = std::mem::take(&mut self.saves);
        let earlier = self.writing.take();
        let game = game.clone();
        self.writing = Some(Job::start(move |_| {
            let mut saves = match earlier {
                Some(job) => job.result().0,
                None => idle,
            };
            let saved = saves.save(&game).map(|()| saves.latest_path().as_deref().map(Stamp::of));
            (saves, saved)
        }));
    }

    /// Learns how the last save went. `game` is what was last saved, in case it must be tried again.
    pub fn poll(&mut self, game: &Game) {
        match &self.writing {
            Some(job) if job.is_done() => self.wait(),
            None if self.failed.is_some_and(|at| at.elapsed() > RETRY) => self.save(game),
            _ => {}
        }
    }

    pub fn wait(&mut self) {
        let Some(job) = self.writing.take() else { return };
        let (saves, saved) = job.result();
        let unstored = files::storing_trouble().filter(|_| self.has_files());
        self.failed = (saved.is_err() || unstored.is_some()).then(Instant::now);
        self.trouble = saves.trouble.clone().or(unstored);
        self.latest_path = saves.latest_path();
        self.stamp = saved.unwrap_or(self.stamp);
        self.saves = saves;
    }

    /// The match's file, if someone else has written it since.
    pub fn overtaken_file(&self) -> Option<&Path> {
        let path = self.latest_path.as_deref().filter(|_| !self.is_writing())?;
        let found = Stamp::of(path);
        (found.exists() && Some(found) != self.stamp).then_some(path)
    }

    pub fn has_files(&self) -> bool {
        self.latest_path.is_some()
    }

    pub fn is_writing(&self) -> bool {
        self.writing.is_some()
    }

    /// Whether all that was asked for is on the disk.
    pub fn is_safe(&self) -> bool {
        self.writing.is_none() && self.failed.is_none()
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        self.wait();
    }
}
