//! Telling whether a file has been written since it was last looked at.

use std::path::Path;
use std::time::SystemTime;

/// When a file was last written and how long it is, if it is there. The older sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stamp(Option<(SystemTime, u64)>);

impl Stamp {
    pub fn of(path: &Path) -> Self {
        let metadata = path.metadata().ok().filter(|metadata| metadata.is_file());
        Self(metadata.and_then(|metadata| Some((metadata.modified().ok()?, metadata.len()))))
    }

    pub fn written_at(self) -> Option<SystemTime> {
        self.0.map(|(time, _)| time)
    }

    pub fn exists(self) -> bool {
        self.0.is_some()
    }
}
