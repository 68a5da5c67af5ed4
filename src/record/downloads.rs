//! Handing the user a copy of a match or a voyage.

use super::guard::GuardedFile;
use super::open::{is_voyage, read_source};
use super::voyage::SavedVoyage;
use crate::files;
use crate::text::{Diagnostic, Result, Warnings};
use std::path::Path;

/// A voyage brings the record of any battle that it has under way.
pub fn copy_to_downloads(path: &Path) -> Result<()> {
    if is_voyage(path) {
        let saved = SavedVoyage::open(path, &mut Warnings::default())?;
        let voyage = saved.voyage();
        if voyage.under_way().is_some() {
            copy(&saved.record_of(voyage.stage()))?;
        }
    }
    copy(path)
}

fn copy(path: &Path) -> Result<()> {
    let folder =
        files::downloads_folder().ok_or_else(|| Diagnostic::new("this user has no home folder"))?;
    let copy = folder.join(path.file_name().unwrap_or_default());
    GuardedFile::claim(&copy)?.write(read_source(path)?.bytes())
}
