//! The one way in which a file is written or deleted.
//!
//! Whatever is at a path is taken for someone's work, of which a copy is kept before it is replaced.
//! A new format therefore needs nothing here to be safe. The exceptions are in `replaceable`.

use super::file::RECORD_KIND;
use super::open::{open_record, read_source};
use super::replaceable::loses_nothing;
use crate::files::{self, StagedWrite, WriteClaim};
use crate::text::json::Document;
use crate::text::limits::RECORD_BYTES;
use crate::text::{Diagnostic, Result, Warnings};
use serde::de::DeserializeOwned;
use std::path::{Path, PathBuf};

/// A copy has this label in its name: `a.json` is kept as `a.kept-1.json`.
pub const KEPT: &str = "kept";

/// A file that nobody else can write while this lasts.
pub struct GuardedFile {
    claim: WriteClaim,
    /// Whether the writer has read what is there, and goes on from it.
    continues: bool,
    /// This is given a notice of any copy that is kept.
    notify: fn(Diagnostic),
}

impl GuardedFile {
    /// Takes a file for new contents, which owe nothing to what is there.
    pub fn claim(path: &Path) -> Result<Self> {
        Ok(Self { claim: WriteClaim::take(path)?, continues: false, notify: drop })
    }

    /// Takes a file for a writer that now reads it, and writes only later states of what it has read.
    pub fn reopen(path: &Path) -> Result<Self> {
        Ok(Self { continues: true, ..Self::claim(path)? })
    }

    /// Does as [`Self::reopen`] does, for JSON that is read as a `T` and written from one. If it has comments
    /// or other keys, which that would drop, a copy of it is kept.
    pub fn reopen_as<T: DeserializeOwned>(path: &Path) -> Result<Self> {
        let file = Self::claim(path)?;
        Ok(Self { continues: is_wholly_read_as::<T>(path), ..file })
    }

    /// Does as [`Self::reopen`] does, for a file that every window writes, and none holds for long.
    pub fn reopen_shared(path: &Path) -> Result<Self> {
        Ok(Self { claim: WriteClaim::take_patiently(path)?, continues: true, notify: drop })
    }

    /// `notify` is given a notice of any copy that is kept.
    pub fn with_notices(self, notify: fn(Diagnostic)) -> Self {
        Self { notify, ..self }
    }

    pub fn path(&self) -> &Path {
        self.claim.path()
    }

    pub fn check_writable(&mut self) -> Result<()> {
        self.claim.check_writable()
    }

    /// Prepares new contents, which replace the old only once the draft is committed. First it
    /// keeps a copy of anything that would be lost.
    pub fn draft(&mut self, contents: &[u8]) -> Result<StagedWrite<'_>> {
        let draft = self.claim.draft(contents)?;
        let claim = draft.claim();
        let path = claim.path();
        if self.continues || claim.has_nothing_to_lose() || !files::is_file(path) {
            return Ok(draft);
        }
        if files::read_bytes(path, RECORD_BYTES).is_some_and(|old| loses_nothing(&old, contents)) {
            return Ok(draft);
        }
        let notice = if holds_unfinished_duel(path) {
            let kept = claim.keep_copy("unfinished")?;
            format!("it held an unfinished duel, which is kept as {}", kept.display())
        } else {
            format!("what it held is kept as {}", claim.keep_copy(KEPT)?.display())
        };
        (self.notify)(Diagnostic::in_file(path.display(), notice));
        Ok(draft)
    }

    pub fn write(&mut self, contents: &[u8]) -> Result<()> {
        self.draft(contents)?.commit()
    }

    /// Keeps a copy for a writer that has found in the file something that it cannot carry on.
    pub fn keep_copy(&self, label: &str) -> Result<PathBuf> {
        self.claim.keep_copy(label)
    }

    /// This is only for what the user has asked to be rid of, or what is safe elsewhere.
    pub fn delete(self) -> Result<()> {
        self.claim.remove()
    }
}

/// Whether a file is JSON with no comments, and with no keys that a `T` would leave unread.
fn is_wholly_read_as<T: DeserializeOwned>(path: &Path) -> bool {
    // A pipe can be read only once.
    if !files::is_file(path) {
        return false;
    }
    let Ok(document) = read_source(path).and_then(Document::parse) else { return false };
    !document.has_comments() && document.root().unread_keys::<T>().is_empty()
}

/// A duel that this release cannot open is taken to be unfinished.
fn holds_unfinished_duel(path: &Path) -> bool {
    let Ok(source) = read_source(path) else { return false };
    let is_duel = source.text.contains("\"duel\"") && source.text.contains(RECORD_KIND);
    if !is_duel {
        return false;
    }
    match open_record(source, &mut Warnings::default()) {
        Ok(game) => game.duellist().is_some(),
        Err(_) => true,
    }
}
