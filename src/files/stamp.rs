//! Telling whether a file has been written since it was last looked at.

use crate::text::{Diagnostic, Result};
use std::path::Path;
use std::time::SystemTime;

/// When a file was last written and how long it is, if it is there. The older sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stamp(Option<(SystemTime, u64)>);

impl Stamp {
    /// That of a file which is not there.
    pub const NONE: Self = Self(None);

    pub fn of(path: &Path) -> Self {
        let metadata = path.metadata().ok().filter(|metadata| metadata.is_file());
        Self(metadata.and_then(|metadata| Some((metadata.modified().ok()?, metadata.len()))))
    }

    pub fn exists(self) -> bool {
        self.0.is_some()
    }

    /// That the file is gone, or is as it was.
    pub fn require_unchanged(self, path: &Path) -> Result<()> {
        let found = Self::of(path);
        let cause = "another window or program has written it, so it is left as it is";
        if found.exists() && found != self {
            Err(Diagnostic::in_file(path.display(), cause))
        } else {
            Ok(())
        }
    }
}
