//! The wind, and the turns in which it shifts.

use crate::geometry::{Heading, Vec2};
use crate::text::defect::{Defect, Field, ProblemSubject};
use crate::text::json::is_default;
use crate::text::limits::{self, field_within};
use crate::text::{Check, Checked, Problems, require};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// The speeds that a wind may have, in metres a second.
const SPEEDS: RangeInclusive<f32> = 0.0..=100.0;

/// The wind of one turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wind {
    /// The compass heading that it blows from.
    pub from: Heading,
    /// Metres a second.
    pub speed: f32,
}

/// The wind of a whole match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Weather {
    /// The compass heading that it blows from.
    #[serde(rename = "from_deg")]
    #[cfg_attr(test, schemars(with = "f32"))]
    pub from: Heading,
    /// Metres a second.
    pub speed: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub shifts: Vec<Shift>,
}

/// A change of wind. What it leaves out stays as it was.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Shift {
    /// The first turn that is played in the new wind.
    pub turn: u32,
    #[serde(default, rename = "from_deg", skip_serializing_if = "is_default")]
    #[cfg_attr(test, schemars(with = "Option<f32>"))]
    pub from: Option<Heading>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub speed: Option<f32>,
}

impl Wind {
    /// The unit vector along which the air moves.
    pub fn downwind(self) -> Vec2 {
        -self.from.direction()
    }
}

impl Weather {
    /// The wind in a turn. Turns are numbered from 1.
    pub fn in_turn(&self, turn: u32) -> Wind {
        Wind {
            from: self.latest(turn, |shift| shift.from).unwrap_or(self.from),
            speed: self.latest(turn, |shift| shift.speed).unwrap_or(self.speed),
        }
    }

    /// The first turn after this one that has another wind, and that wind.
    pub fn next_shift(&self, turn: u32) -> Option<(u32, Wind)> {
        let later = self.shifts.iter().map(|shift| shift.turn).filter(|&later| later > turn);
        let now = self.in_turn(turn);
        let next = later.filter(|&later| self.in_turn(later) != now).min()?;
        Some((next, self.in_turn(next)))
    }

    pub fn check(&self) -> Checked {
        limits::at_most(self.shifts.len(), limits::WIND_SHIFTS, "shifts").under("shifts")?;
        let mut problems = Problems::default();
        problems.note(field_within(Field::WindSpeed, self.speed, SPEEDS));
        for (index, shift) in self.shifts.iter().enumerate() {
            let subject = ProblemSubject::WindShift { turn: shift.turn };
            problems.note(self.check_shift(index).about(&subject).under(index).under("shifts"));
        }
        problems.finish()
    }

    fn check_shift(&self, index: usize) -> Checked {
        let Shift { turn, from, speed } = self.shifts[index];
        field_within(Field::ShiftTurn, turn as f32, 1.0..=limits::TURNS as f32)?;
        let is_first_in_turn = self.shifts[..index].iter().all(|earlier| earlier.turn != turn);
        require(is_first_in_turn, Defect::SecondShiftInTurn(turn))?;
        require(from.is_some() || speed.is_some(), Defect::ShiftChangesNothing)?;
        if let Some(speed) = speed {
            field_within(Field::WindSpeed, speed, SPEEDS)?;
        }
        Ok(())
    }

    /// The value from the latest shift, up to this turn, that gives one.
    fn latest<T>(&self, turn: u32, value: impl Fn(&Shift) -> Option<T>) -> Option<T> {
        let past = self.shifts.iter().filter(|shift| shift.turn <= turn);
        let values = past.filter_map(|shift| Some((shift.turn, value(shift)?)));
        values.max_by_key(|&(turn, _)| turn).map(|(_, value)| value)
    }
}

impl Default for Weather {
    fn default() -> Self {
        Self { from: Heading::default(), speed: 8.0, shifts: Vec::new() }
    }
}
