//! Notices when something else changes a map's file, and reads that in the background.

use super::save_target::SaveTarget;
use crate::files::{self, Stamp};
use crate::predict::Job;
use crate::text::{Diagnostic, Result};

/// How a map's file differs from the one that was last read or written here.
pub enum FileNews<M> {
    /// It holds another map.
    Changed(M),
    /// It cannot be read as a map.
    Broken(Diagnostic),
    Gone,
}

/// `M` is what the file is read as.
pub struct FileWatch<M> {
    /// The file as it was at the last look, if there has been one.
    seen: Option<Stamp>,
    reading: Option<Job<Option<FileNews<M>>>>,
}

impl<M> Default for FileWatch<M> {
    fn default() -> Self {
        Self { seen: None, reading: None }
    }
}

impl<M: Send + 'static> FileWatch<M> {
    /// Starts to `read` the file if it has been written since the last look.
    pub fn look(&mut self, home: &SaveTarget, read: fn(&SaveTarget) -> Result<M>) {
        let stamp = Some(Stamp::of(&home.path));
        if stamp == self.seen {
            return;
        }
        self.seen = stamp;
        let home = home.clone();
        self.reading = Some(Job::start(move |_| {
            if !files::exists(&home.path) {
                return Some(FileNews::Gone);
            }
            home.has_changed().then(|| read(&home).map_or_else(FileNews::Broken, FileNews::Changed))
        }));
    }

    /// Gives what a reading has found, once. That is `None` if the file is as it was.
    pub fn collect(&mut self) -> Option<Option<FileNews<M>>> {
        Some(self.reading.take_if(|job| job.is_done())?.result())
    }

    /// Waits until any reading can be collected, and says whether there is one.
    #[cfg(test)]
    pub fn wait(&self) -> bool {
        self.reading.as_ref().inspect(|job| job.wait()).is_some()
    }
}
