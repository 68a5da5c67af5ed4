//! Changing a file. A tab takes no lock, since the one that has a match open may be asleep behind
//! the one that a link has just opened. Whichever writes first goes on, and the other is refused.

use super::paths::{is_file, key};
use super::storage;
use crate::files::copies::{copy_path, copy_paths};
use crate::files::stamp::Stamp;
use crate::files::unwritable::{changed_elsewhere, unwritable};
use crate::text::{Diagnostic, Result};
use std::path::{Path, PathBuf};

/// The right to change one file, until another tab does. Only `record::guard` takes one.
pub struct WriteClaim {
    path: PathBuf,
    /// The file as it was found, or last written here.
    stamp: Stamp,
    /// Whether the file was found empty, or has since been written through this claim.
    has_nothing_to_lose: bool,
}

/// New contents for a file. Until they are committed, whatever is at its path stays as it was.
pub struct StagedWrite<'a> {
    claim: &'a mut WriteClaim,
    contents: Vec<u8>,
}

impl WriteClaim {
    pub fn take(path: &Path) -> Result<Self> {
        let stamp = Stamp::of(path);
        Ok(Self { path: path.to_owned(), stamp, has_nothing_to_lose: stamp.length() == Some(0) })
    }

    pub fn take_patiently(path: &Path) -> Result<Self> {
        Self::take(path)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn has_nothing_to_lose(&self) -> bool {
        self.has_nothing_to_lose
    }

    pub fn check_writable(&mut self) -> Result<()> {
        let found = Stamp::of(&self.path);
        if found.exists() && found != self.stamp {
            return Err(changed_elsewhere(&self.path));
        }
        Ok(())
    }

    pub fn draft(&mut self, contents: &[u8]) -> Result<StagedWrite<'_>> {
        self.check_writable()?;
        Ok(StagedWrite { claim: self, contents: contents.to_vec() })
    }

    /// Copies the file to the next name that is free under this label, and gives that path.
    pub fn keep_copy(&self, label: &str) -> Result<PathBuf> {
        let free = copy_path(&self.path, label, copies(&self.path, label).len() + 1);
        let gone = || unwritable(&self.path, "it has gone, so no copy of it could be kept");
        storage::write(&key(&free), &storage::read(&key(&self.path)).ok_or_else(gone)?);
        Ok(free)
    }

    pub fn remove(self) -> Result<()> {
        storage::remove(&key(&self.path));
        Ok(())
    }
}

impl StagedWrite<'_> {
    pub fn claim(&self) -> &WriteClaim {
        self.claim
    }

    /// The browser may yet refuse it, which [`storing_trouble`] then tells.
    pub fn commit(self) -> Result<()> {
        let Self { claim, contents } = self;
        storage::write(&key(&claim.path), &contents);
        claim.stamp = Stamp::of(&claim.path);
        claim.has_nothing_to_lose = true;
        Ok(())
    }
}

/// The copies of a file that have been kept under a label, the oldest first.
pub fn copies(path: &Path, label: &str) -> Vec<PathBuf> {
    copy_paths(path, label).take_while(|name| is_file(name)).collect()
}

/// Why something that was committed has not been stored.
pub fn storing_trouble() -> Option<Diagnostic> {
    storage::trouble().map(Diagnostic::new)
}
