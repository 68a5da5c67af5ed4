//! The files that one command may name as its outputs.

use super::guard::GuardedFile;
use crate::files::{self, Stamp};
use crate::import::{Assets, FileFormat};
use crate::text::{Diagnostic, Result};
use std::path::{Path, PathBuf};

/// The files that one command has read, and those that it means to write.
pub struct Outputs {
    /// The map or record that was opened.
    origin: Option<(PathBuf, FileFormat)>,
    /// The origin as it was before it was read, if that is known.
    origin_stamp: Option<Stamp>,
    inputs: Vec<PathBuf>,
    claimed: Vec<PathBuf>,
    notify: fn(Diagnostic),
}

impl Outputs {
    /// `read` is what the command read to open its map or record. `notify` is given any notice for the user.
    pub fn new(read: &Assets, notify: fn(Diagnostic)) -> Self {
        Self {
            origin: read.origin.clone(),
            origin_stamp: None,
            inputs: read.files.clone(),
            claimed: Vec::new(),
            notify,
        }
    }

    /// Notes how a record stood when the command read it, which was before it held it. If another
    /// command has written the record in between, this one must not go on from what it read.
    pub fn read_at(self, stamp: Stamp) -> Self {
        Self { origin_stamp: stamp.exists().then_some(stamp), ..self }
    }

    /// Names another file that the command has read.
    pub fn also_read(mut self, input: Option<&Path>) -> Self {
        if let Some(input) = input {
            self.inputs.push(input.to_owned());
        }
        self
    }

    /// Refuses a path that is an input or another output, or cannot be written. The map or record
    /// that was opened may be replaced only by itself: `copy_as` is the format of such an output.
    pub fn claim(&mut self, path: &Path, copy_as: Option<FileFormat>) -> Result<GuardedFile> {
        let is_same_file = |other: &PathBuf| files::is_same_file(path, other);
        let origin = self.origin.as_ref().filter(|(origin, _)| is_same_file(origin));
        let is_other_format = origin.is_some_and(|&(_, format)| copy_as != Some(format));
        if is_other_format || self.inputs.iter().any(is_same_file) {
            return Err(files::unwritable(path, "it is also an input; name another file"));
        }
        if self.claimed.iter().any(is_same_file) {
            return Err(files::unwritable(path, "it is named for two outputs; name another file"));
        }
        let mut file = GuardedFile::claim(path)?.with_notices(self.notify);
        if origin.is_some() && self.origin_stamp.is_some_and(|stamp| stamp != Stamp::of(path)) {
            return Err(files::unwritable(path, "another window or command has just written it"));
        }
        file.check_writable()?;
        self.claimed.push(path.to_owned());
        Ok(file)
    }
}
