//! What a captain means one ship to do.

use crate::geometry::Heading;
use crate::scenario::ShipId;
use crate::sim::{Course, Fire, Order, OrderKind, Orders, ShipOrders};

/// A plan is the orders for this turn, and a course for the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub course: Course,
    /// With no course for the next turn, she follows the rule of thumb.
    pub then: Option<Course>,
    /// These are her orders other than the course. She fires at will unless they say otherwise.
    pub extra: ShipOrders,
}

impl Plan {
    pub fn new(course: Course, then: Option<Course>) -> Self {
        Self { course, then, extra: ShipOrders::default() }
    }

    pub fn steady(heading: Heading) -> Self {
        Self::new(Course::Steer(heading), Some(Course::Steer(heading)))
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
