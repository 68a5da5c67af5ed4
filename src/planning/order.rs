//! An order beyond the helm, as a planner is given it or tries it out.

use crate::predict::Exchange;
use crate::sim::{Choice, Fire};

/// Any order but a course.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Choice(Choice),
    Fire(Fire),
    Keg,
}

/// An order that is being pointed at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trial {
    pub order: Order,
    /// What the selected ship gives and gets without it, if that was known.
    pub without: Option<Exchange>,
}

impl From<Choice> for Order {
    fn from(choice: Choice) -> Self {
        Self::Choice(choice)
    }
}

impl Order {
    pub fn choice(self) -> Option<Choice> {
        if let Self::Choice(choice) = self { Some(choice) } else { None }
    }
}
