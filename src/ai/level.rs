//! How hard a captain thinks.

use crate::text::{Diagnostic, names};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// The skill of a computer captain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Level {
    /// Tries a few courses, expects you to sail straight on, and sometimes forgets a ship.
    Easy,
    /// Learns your habits, and uses every order.
    #[default]
    Normal,
    /// Tries far more, and reads a player who trusts the helm ring.
    Hard,
}

impl Level {
    pub(crate) const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let found = Self::ALL.into_iter().find(|level| names::same(level.name(), text));
        found
            .ok_or_else(|| Self::Err::new(names::unknown("level", text, Self::ALL.map(Self::name))))
    }
}
