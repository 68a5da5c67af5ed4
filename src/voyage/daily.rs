//! The voyage of the day. It follows from the date in UTC alone, so everyone has the same.

use super::commission::{Commission, StartingFleet};
use super::sea::Sea;
use super::state::Voyage;
use crate::ai::Level;
use crate::rules::embedded;
use crate::text::Checked;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use web_time::{SystemTime, UNIX_EPOCH};

const YEARS: RangeInclusive<u32> = 1970..=9999;
const SECONDS_IN_A_DAY: u64 = 24 * 60 * 60;
const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// A date of the calendar. It is written and read as in 2027-01-31.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Day {
    year: u32,
    month: u32,
    day: u32,
}

impl Day {
    fn new(year: u32, month: u32, day: u32) -> Result<Self, String> {
        if !YEARS.contains(&year) {
            return Err(format!("the years go from {} to {}", YEARS.start(), YEARS.end()));
        }
        if !(1..=12).contains(&month) {
            return Err("the months go from 01 to 12".to_owned());
        }
        let last = days_in_month(year, month);
        if !(1..=last).contains(&day) {
            return Err(format!("the days of that month go from 01 to {last}"));
        }
        Ok(Self { year, month, day })
    }

    /// The date in UTC. A clock that is set outside the calendar gives a date at its nearer end.
    pub fn at(time: SystemTime) -> Self {
        let seconds = time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        let mut days_left = seconds / SECONDS_IN_A_DAY;
        for year in YEARS {
            for month in 1..=12 {
                let length = u64::from(days_in_month(year, month));
                if days_left < length {
                    return Self { year, month, day: days_left as u32 + 1 };
                }
                days_left -= length;
            }
        }
        Self { year: *YEARS.end(), month: 12, day: 31 }
    }

    /// The date as a voyage keeps it, as in 20270131.
    pub fn number(self) -> u32 {
        self.year * 10_000 + self.month * 100 + self.day
    }

    /// The date as in "31 January 2027".
    pub fn words(self) -> String {
        format!("{} {} {}", self.day, MONTHS[self.month as usize - 1], self.year)
    }

    /// The shipped seas take turns.
    pub fn sea(self) -> Sea {
        let (_, text) = Sea::SHIPPED[self.days_since_1970() % Sea::SHIPPED.len()];
        embedded(text)
    }

    /// The sea's own first ships and the starting fleets take turns, whether or not they are earned.
    pub fn commission(self) -> Commission {
        let fleets = StartingFleet::shipped();
        let turn = self.days_since_1970() % (fleets.len() + 1);
        Commission {
            seed: self.number().into(),
            difficulty: Level::Normal,
            fleet: fleets.keys().nth(turn).cloned(),
            rank: 0,
            day: Some(self.number()),
        }
    }

    pub fn voyage(self) -> Checked<Voyage> {
        Voyage::new(self.sea(), &self.commission())
    }

    fn days_since_1970(self) -> usize {
        let mut days = self.day - 1;
        for year in *YEARS.start()..self.year {
            days += 365 + u32::from(is_leap_year(year));
        }
        for month in 1..self.month {
            days += days_in_month(self.year, month);
        }
        days as usize
    }
}

impl Voyage {
    /// Its date, if it is a voyage of the day.
    pub fn date(&self) -> Option<Day> {
        let number = self.day?;
        Day::new(number / 10_000, number / 100 % 100, number % 100).ok()
    }
}

fn is_leap_year(year: u32) -> bool {
    year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400))
}

fn days_in_month(year: u32, month: u32) -> u32 {
    match month {
        2 => 28 + u32::from(is_leap_year(year)),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

impl FromStr for Day {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts: Vec<_> = text.trim().split('-').map(str::parse::<u32>).collect();
        match parts[..] {
            [Ok(year), Ok(month), Ok(day)] => Self::new(year, month, day),
            _ => Err("a day is written YYYY-MM-DD, as in 2027-01-31".to_owned()),
        }
    }
}

impl fmt::Display for Day {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;
    use std::time::Duration;

    fn at(seconds: u64) -> Day {
        Day::at(UNIX_EPOCH + Duration::from_secs(seconds))
    }

    #[test]
    fn the_day_turns_at_midnight_in_utc() {
        for (seconds, date) in [
            (0, "1970-01-01"),
            (951_782_400, "2000-02-29"),
            (1_798_761_599, "2026-12-31"),
            (1_798_761_600, "2027-01-01"),
            (4_107_542_400, "2100-03-01"),
        ] {
            assert_eq!(at(seconds).to_string(), date);
            assert_eq!(date.parse(), Ok(at(seconds)));
            assert_eq!(at(seconds).days_since_1970() as u64, seconds / SECONDS_IN_A_DAY);
        }
        assert_eq!(at(400_000_000_000).words(), "31 December 9999");
    }

    #[test]
    fn what_is_no_date_is_refused_with_its_cause() {
        for (text, cause) in [
            ("2027-02-29", "01 to 28"),
            ("2027-04-00", "01 to 30"),
            ("2027-13-01", "01 to 12"),
            ("31-01-2027", "1970 to 9999"),
            ("20270131", "YYYY-MM-DD"),
            ("2027-01-99999999999", "YYYY-MM-DD"),
            ("", "YYYY-MM-DD"),
        ] {
            assert!(text.parse::<Day>().unwrap_err().contains(cause), "{text}");
        }
    }

    #[test]
    fn a_date_gives_one_voyage_at_the_first_rank_and_the_middle_difficulty() {
        let day: Day = "2027-01-30".parse().unwrap();
        let voyage = day.voyage().unwrap();
        assert_eq!((voyage.seed, voyage.rank, voyage.difficulty), (20_270_130, 0, Level::Normal));
        assert_eq!(voyage.sea.name, "The North");
        assert_eq!(voyage.first_fleet.as_deref(), Some("Lone frigate"));
        assert_eq!(voyage.date(), Some(day));
        assert!(voyage == day.voyage().unwrap());
    }

    #[test]
    fn every_fleet_sails_every_sea_in_fifteen_days() {
        let days = (20_000..20_015).map(|days| at(days * SECONDS_IN_A_DAY));
        let pairs: BTreeSet<_> = days.map(|day| (day.sea().name, day.commission().fleet)).collect();
        assert_eq!(pairs.len(), Sea::SHIPPED.len() * (StartingFleet::shipped().len() + 1));
    }
}
