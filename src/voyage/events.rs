//! What happens between battles. Each event is a trade, whose terms are all stated: nothing is left to chance.

use crate::text::{Checked, ensure};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub text: String,
    /// Whether it comes after a defeat that cost a ship, and at no other time.
    #[serde(default)]
    pub after_defeat: bool,
    pub answers: Vec<Answer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub words: String,
    #[serde(default)]
    pub terms: Vec<Term>,
}

/// One thing that an answer gains or costs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Term {
    Money(i16),
    /// The days that are added to the lead over the pursuer.
    Days(i8),
    /// A ship of this class joins the fleet.
    Ship(String),
    Officer,
    /// The last of the player's officers leaves.
    LoseOfficer,
    /// The first ship with room gets a refit.
    Refit,
    Next(Handicap),
}

/// Something that weighs on a battle to come. Each number is in per cent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Handicap {
    /// The next enemy is so much stronger, or weaker.
    Enemy(i8),
    /// Our ships begin the next battle with so much less.
    Ours(Part, u8),
    Theirs(Part, u8),
    /// The flagship has so much less hull. This lasts until she is met.
    Flagship(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Hull,
    Rigging,
    Crew,
}

impl Event {
    pub(super) fn check(&self) -> Checked {
        ensure!(!self.answers.is_empty(), "an event needs an answer");
        Ok(())
    }
}

impl Term {
    pub fn is_gain(&self) -> bool {
        match *self {
            Self::Money(money) => money > 0,
            Self::Days(days) => days > 0,
            Self::Ship(_) | Self::Officer | Self::Refit => true,
            Self::LoseOfficer | Self::Next(Handicap::Ours(..)) => false,
            Self::Next(Handicap::Enemy(percent)) => percent < 0,
            Self::Next(Handicap::Theirs(..) | Handicap::Flagship(_)) => true,
        }
    }
}

impl Handicap {
    pub fn words(self) -> String {
        match self {
            Self::Enemy(percent) if percent < 0 => {
                format!("The next enemy is {}% weaker", percent.unsigned_abs())
            }
            Self::Enemy(percent) => format!("The next enemy is {percent}% stronger"),
            Self::Ours(part, percent) => format!("You next fight with {percent}% less {part}"),
            Self::Theirs(part, percent) => format!("The next enemy has {percent}% less {part}"),
            Self::Flagship(percent) => format!("The flagship has {percent}% less hull"),
        }
    }
}

impl std::fmt::Display for Part {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Hull => "hull",
            Self::Rigging => "rigging",
            Self::Crew => "crew",
        })
    }
}
