//! Telling whether a file has been written since it was last looked at.

use serde::{Deserialize, Serialize};
use std::time::Duration;
use web_time::{SystemTime, UNIX_EPOCH};

/// When a file was last written and how long it is, if it is there. The older sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Stamp(Option<(Duration, u64)>);

impl Stamp {
    /// This is the stamp of a file that is not there.
    pub(super) const NONE: Self = Self(None);

    pub(super) fn new(written_at: SystemTime, length: u64) -> Self {
        Self(Some((written_at.duration_since(UNIX_EPOCH).unwrap_or_default(), length)))
    }

    pub fn written_at(self) -> Option<SystemTime> {
        self.0.map(|(since_epoch, _)| UNIX_EPOCH + since_epoch)
    }

    /// The file's length in bytes.
    pub(super) fn length(self) -> Option<u64> {
        self.0.map(|(_, length)| length)
    }

    pub fn exists(self) -> bool {
        self.0.is_some()
    }
}
