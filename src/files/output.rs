//! Files that are replaced whole or not at all.

use crate::text::{Diagnostic, Result};
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// A file being written. Until it is committed, whatever is at its path stays as it was.
pub struct Output {
    name: PathBuf,
    sink: Sink,
}

enum Sink {
    /// A file beside the target, which takes its place in one step.
    Draft { draft: NamedTempFile, target: PathBuf },
    /// A device or a pipe, which must not be replaced by a file.
    Stream(File),
}

impl Output {
    /// Fails at once if the path cannot be written, so that no work is done for nothing.
    pub fn create(path: &Path) -> Result<Self> {
        let sink = Sink::open(path).map_err(|error| unwritable(path, error))?;
        Ok(Self { name: path.to_owned(), sink })
    }

    pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
        let mut output = Self::create(path)?;
        output.write(contents)?;
        output.commit()
    }

    /// Writes the contents and waits until they are on the disk.
    pub fn write(&mut self, contents: &[u8]) -> Result<()> {
        let written = match &mut self.sink {
            Sink::Draft { draft, .. } => {
                let file = draft.as_file_mut();
                file.write_all(contents).and_then(|()| file.sync_all())
            }
            Sink::Stream(stream) => stream.write_all(contents),
        };
        written.map_err(|error| self.error(error))
    }

    pub fn commit(self) -> Result<()> {
        let Sink::Draft { draft, target } = self.sink else { return Ok(()) };
        draft.persist(target).map(drop).map_err(|error| unwritable(&self.name, error.error))
    }

    pub fn error(&self, cause: impl Display) -> Diagnostic {
        unwritable(&self.name, cause)
    }
}

fn unwritable(path: &Path, cause: impl Display) -> Diagnostic {
    Diagnostic::in_file(path.display(), format!("cannot be written: {cause}"))
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return File::options().write(true).open(path).map(Self::Stream);
        }
        // A link stays a link, and the file that it leads to is replaced.
        let target = fs::canonicalize(path).or_else(|_| {
            let destination = fs::read_link(path).map(|link| path.with_file_name("").join(link));
            std::path::absolute(destination.as_deref().unwrap_or(path))
        })?;
        let folder = target.parent().ok_or(io::ErrorKind::InvalidInput)?;
        // Opened by hand: the crate's own files are private, and its errors name the draft.
        let draft = tempfile::Builder::new()
            .prefix(".dead-reckoning-")
            .make_in(folder, |path| File::create_new(path))?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self::Draft { draft, target })
    }
}
