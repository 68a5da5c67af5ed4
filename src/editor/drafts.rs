//! Unsaved work. A draft is an ordinary map, with one more key that says whose draft it is.

use super::save_target::SaveTarget;
use crate::files::{self, Stamp};
use crate::predict::Job;
use crate::record::GuardedFile;
use crate::text::json::Document;
use crate::text::{Diagnostic, Result, Warnings};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

pub const KEY: &str = "_draft";

/// Where a map came from, and what saving it needs. A draft has this under [`KEY`].
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Provenance {
    pub home: Option<SaveTarget>,
    /// The text of the map's `.set` file.
    pub rules: Option<String>,
    /// Keys of the map's file which the draft had no place for.
    pub lost_keys: Vec<String>,
}

/// A draft that has been left behind.
#[derive(Clone)]
pub struct MapDraft {
    pub path: PathBuf,
    pub name: String,
    /// The file that it would be saved to.
    pub home: Option<PathBuf>,
}

impl Provenance {
    pub fn of(document: &Document) -> Option<Self> {
        document.read_node(document.root().child(KEY)?, &mut Warnings::default()).ok()
    }
}

impl MapDraft {
    pub fn folder() -> Option<PathBuf> {
        files::user_folder().map(|data| data.join("drafts"))
    }

    /// The drafts in a folder, the newest first. Each is read only when it is reached.
    pub fn all(folder: Option<&Path>) -> impl Iterator<Item = Self> + use<> {
        let listed = folder.and_then(|folder| files::list(folder).ok());
        let mut paths: Vec<_> =
            listed.into_iter().flatten().filter(|path| files::is_file(path)).collect();
        paths.sort_by_cached_key(|path| std::cmp::Reverse(Stamp::of(path)));
        paths.into_iter().filter_map(|path| {
            let document = Document::parse(files::read(&path).ok()?).ok()?;
            let home = Provenance::of(&document)?.home.map(|home| home.path);
            Some(Self { name: document.root().child("name")?.string(), home, path })
        })
    }
}

/// Writes one map's draft, off the drawing thread. Dropping it waits for that.
pub struct DraftWriter {
    path: Option<PathBuf>,
    /// The draft as it was opened or last written here. Another editor may have it open too.
    seen: Option<Stamp>,
    writing: Option<Job<Result<Stamp>>>,
}

impl DraftWriter {
    pub fn at(path: Option<PathBuf>) -> Self {
        Self { seen: path.as_deref().map(Stamp::of), path, writing: None }
    }

    pub fn fresh(folder: Option<&Path>) -> Self {
        Self::at(folder.map(|folder| folder.join(format!("draft-{}.json", files::fresh_stem()))))
    }

    pub fn folder(&self) -> Option<&Path> {
        self.path.as_deref()?.parent()
    }

    pub fn is_busy(&self) -> bool {
        self.writing.as_ref().is_some_and(|job| !job.is_done())
    }

    /// Says how the last writing went, once.
    pub fn wait(&mut self) -> Result<()> {
        if let Some(job) = self.writing.take() {
            self.seen = Some(job.result()?);
        }
        Ok(())
    }

    /// Starts writing the draft. The last writing must have been waited for.
    pub fn write(&mut self, text: impl FnOnce() -> String + Send + 'static) {
        self.part_from_other_editor();
        let path =
            self.path.clone().ok_or_else(|| Diagnostic::new("this user has no folder for drafts"));
        self.writing = Some(Job::start(move |_| {
            let path = path?;
            if let Some(folder) = path.parent() {
                files::make_folder(folder);
            }
            let mut file = GuardedFile::reopen(&path)?;
            file.write(text().as_bytes())?;
            Ok(Stamp::of(&path))
        }));
    }

    pub fn discard(&mut self) -> Result<()> {
        // It does not matter whether a draft that is to go could be written.
        let _ = self.wait();
        self.part_from_other_editor();
        match &self.path {
            Some(path) if files::exists(path) => GuardedFile::reopen(path)?.delete(),
            _ => Ok(()),
        }
    }

    /// Leaves a draft that another editor has written to that editor, and takes a new file.
    fn part_from_other_editor(&mut self) {
        let Some(path) = self.path.clone() else { return };
        let found = Stamp::of(&path);
        if found.exists() && Some(found) != self.seen {
            *self = Self::fresh(path.parent());
        }
    }
}

impl Drop for DraftWriter {
    fn drop(&mut self) {
        let _ = self.wait();
    }
}
