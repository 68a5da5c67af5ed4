//! What a captain means one ship to do.

use crate::geometry::Heading;
use crate::scenario::ShipId;
use crate::sim::{Choice, Course, Fire, Orders};

/// Orders for this turn, and a course for the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub course: Course,
    /// `None` follows the rule of thumb.
    pub then: Option<Course>,
    pub fire: Fire,
    pub drop_keg: bool,
    pub choices: Vec<Choice>,
}

impl Plan {
    pub fn new(course: Course, then: Option<Course>) -> Self {
        Self { course, then, fire: Fire::Auto, drop_keg: false, choices: Vec::new() }
    }

    pub fn steady(heading: Heading) -> Self {
        Self::new(Course::Steer(heading), Some(Course::Steer(heading)))
    }

    /// The choice replaces any other of its kind.
    pub fn with(mut self, choice: Choice) -> Self {
        self.choices.retain(|other| other.key() != choice.key());
        self.choices.push(choice);
        self
    }

    /// How many orders it has beyond the helm.
    pub fn frills(&self) -> usize {
        self.choices.len() + usize::from(self.drop_keg) + usize::from(self.fire != Fire::Auto)
    }

    pub fn give(&self, id: ShipId, orders: &mut Orders) {
        orders.set_course(id, self.course.clone());
        orders.set_fire(id, self.fire);
        orders.set_drop_keg(id, self.drop_keg);
        self.choices.iter().for_each(|&choice| orders.choose(id, choice));
    }
}
