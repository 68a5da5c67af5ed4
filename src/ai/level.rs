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
    /// Tries a few courses, expects you to sail straight on, and often misjudges.
    Easy,
    /// Looks one turn ahead.
    #[default]
    Normal,
    /// Looks two turns ahead, works out what you are likely to do, and saves her broadsides.
    Hard,
}

/// What a level spends its simulations on.
pub(super) struct Style {
    /// Degrees off her present heading to try, in this turn and then in the next.
    pub turns: &'static [(f32, f32)],
    /// Turns played in each trial.
    pub horizon: usize,
    /// Her guesses at the enemy, each with its weight. The first is also used to fit the fleet's orders together.
    pub guesses: &'static [(Guess, f32)],
    /// Each ship's next best plans that are tried again among her consorts' best.
    pub second_thoughts: usize,
    pub holds_fire: bool,
    /// The most by which she misjudges a plan, for each unit of her ship's cost.
    pub error: f32,
}

impl Level {
    pub(crate) const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    pub(super) fn style(self) -> Style {
        match self {
            Self::Easy => Style {
                turns: &[(0.0, 0.0), (-60.0, 0.0), (60.0, 0.0)],
                horizon: 1,
                guesses: &[(Guess::HoldsCourse, 1.0)],
                second_thoughts: 0,
                holds_fire: false,
                error: 0.8,
            },
            Self::Normal => Style {
                turns: &[
                    (0.0, 0.0),
                    (-22.0, 0.0),
                    (22.0, 0.0),
                    (-48.0, 0.0),
                    (48.0, 0.0),
                    (-95.0, 0.0),
                    (95.0, 0.0),
                ],
                horizon: 1,
                guesses: &[(Guess::Engages, 0.5), (Guess::HoldsCourse, 0.5)],
                second_thoughts: 1,
                holds_fire: false,
                error: 0.01,
            },
            Self::Hard => Style {
                turns: &[
                    (0.0, 0.0),
                    (0.0, -60.0),
                    (0.0, 60.0),
                    (-35.0, 0.0),
                    (-35.0, 60.0),
                    (-35.0, -60.0),
                    (35.0, 0.0),
                    (35.0, -60.0),
                    (35.0, 60.0),
                    (-80.0, 0.0),
                    (-80.0, -70.0),
                    (-80.0, 60.0),
                    (80.0, 0.0),
                    (80.0, 70.0),
                    (80.0, -60.0),
                ],
                horizon: 2,
                guesses: &[(Guess::Thinks, 0.7), (Guess::Engages, 0.3)],
                second_thoughts: 2,
                holds_fire: true,
                error: 0.002,
            },
        }
    }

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

/// What the other teams might do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guess {
    HoldsCourse,
    /// Follows the rule of thumb.
    Engages,
    /// Does what a `normal` captain would, seeing what we see.
    Thinks,
}
