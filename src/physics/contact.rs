//! What pressed against what during a step.

use crate::geometry::Vec2;
use crate::scenario::{Scenario, Thing};
use serde::{Deserialize, Serialize};

/// One place where two things press on each other, or are about to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    pub between: [Thing; 2],
    pub point: Vec2,
    /// Unit vector from the first thing towards the second.
    pub normal: Vec2,
    /// How fast they were closing along the normal before the step, in m/s.
    pub speed: f32,
    /// The metres by which they overlap, which are negative while they are apart.
    pub depth: f32,
}

impl Contact {
    pub fn reversed(self) -> Self {
        Self { between: [self.between[1], self.between[0]], normal: -self.normal, ..self }
    }

    /// The contact as each of its two things has it, with that thing first.
    pub fn both_ways(self) -> [Self; 2] {
        [self, self.reversed()]
    }

    /// Whether the contact is slow and shallow enough, by the first thing's `blocking`, to be a
    /// lean.
    pub fn first_leans(&self, scenario: &Scenario) -> bool {
        scenario.group(self.between[0]).blocking.is_some_and(|b| b.covers(self.speed, self.depth))
    }

    /// Whether either thing leans: no bounce, and no harm.
    pub fn is_gentle(&self, scenario: &Scenario) -> bool {
        self.both_ways().iter().any(|contact| contact.first_leans(scenario))
    }
}
