//! A ship's named captain, and the habit that she sails by.

use crate::text::{Checked, ensure};
use serde::{Deserialize, Serialize};

/// A captain whom the players are told of. She leaves her ship if it is captured.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct NamedCaptain {
    /// Her name as it is shown, with any title.
    pub name: String,
    pub habit: Tactic,
}

/// How the computer sails a named captain's ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Tactic {
    /// She steers into the nearest enemy.
    Rams,
    /// She closes with the nearest enemy, and grapples.
    Boards,
    /// She keeps her enemies at long range.
    StandsOff,
    /// She makes for the stern of the nearest enemy.
    Rakes,
    /// She chases the enemy with the least hull left.
    HuntsTheWeakest,
    /// She chases the first ship of the enemy's fleet.
    HuntsTheLeader,
}

impl NamedCaptain {
    pub fn check(&self) -> Checked {
        ensure!(!self.name.trim().is_empty(), "the captain's \"name\" is empty");
        Ok(())
    }

    /// Tells a player of her, as in "Captain Varga rams whatever is nearest."
    pub fn sentence(&self) -> String {
        format!("{:.60} {}.", self.name.trim(), self.habit.words())
    }
}

impl Tactic {
    /// Finishes a sentence that begins with the captain's name.
    pub fn words(self) -> &'static str {
        match self {
            Self::Rams => "rams whatever is nearest",
            Self::Boards => "grapples and boards whatever is nearest",
            Self::StandsOff => "keeps away and fires from afar",
            Self::Rakes => "steers for your stern, to rake it",
            Self::HuntsTheWeakest => "hunts your weakest ship",
            Self::HuntsTheLeader => "hunts the first ship of your fleet",
        }
    }
}
