//! What a captain means one ship to do.

use super::rule_of_thumb::engage;
use crate::geometry::Heading;
use crate::scenario::{Scenario, ShipId};
use crate::sim::{Course, Fire, Order, OrderKind, Orders, ShipOrders, Snapshot};

/// A plan is the orders for this turn, and a course for the next.
#[derive(Clone, Debug, PartialEq)]
pub struct ShipPlan {
    pub course: Course,
    /// With no course for the next turn, she follows the rule of thumb.
    pub second_course: Option<Course>,
    /// These are her orders other than the course. She fires at will unless they say otherwise.
    pub extra: ShipOrders,
}

impl ShipPlan {
    pub fn new(course: Course, second_course: Option<Course>) -> Self {
        Self { course, second_course, extra: ShipOrders::default() }
    }

    /// She keeps the same course for both turns.
    pub fn keeping(course: Course) -> Self {
        Self::new(course.clone(), Some(course))
    }

    pub fn steady(heading: Heading) -> Self {
        Self::keeping(Course::Steer(heading))
    }

    /// She follows the rule of thumb in both turns.
    pub fn engaging(state: &Snapshot, scenario: &Scenario, id: ShipId) -> Self {
        Self::new(Course::Steer(engage(state, scenario, id)), None)
    }

    /// The order replaces any other of its kind.
    pub fn with(mut self, order: Order) -> Self {
        self.extra.give(order);
        self
    }

    pub fn extra_order_count(&self) -> usize {
        self.extra.iter().count()
    }

    pub fn give(&self, id: ShipId, orders: &mut Orders) {
        orders.set_course(id, self.course.clone());
        orders.give(id, Order::Fire(Fire::Auto));
        orders.withdraw(id, OrderKind::Keg);
        orders.give_all(id, self.extra.iter().cloned());
    }
}
