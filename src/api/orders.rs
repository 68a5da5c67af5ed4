//! Orders, as a program gives them.

use crate::geometry::Heading;
use crate::map::{FireEntry, ShipOrderEntry};
use crate::rules::{Load, Sail};
use crate::sim::{Course, OrdersEntry};
use crate::text::names;

/// One turn's new orders, by ship id. A ship that gets none keeps those that she had.
///
/// Ids and points are checked when the orders are given to a [`Match`].
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Orders(pub(super) OrdersEntry);

impl Orders {
    /// No new orders.
    pub fn new() -> Self {
        Self::default()
    }

    /// Steers straight for a point and stops there, avoiding nothing.
    pub fn sail_to(self, ship: &str, point: [f32; 2]) -> Self {
        self.sail_via(ship, &[], point)
    }

    /// Passes each waypoint in turn, then stops at the point.
    pub fn sail_via(self, ship: &str, via: &[[f32; 2]], point: [f32; 2]) -> Self {
        let via = via.iter().map(|&waypoint| waypoint.into()).collect();
        self.with(ship, |entry| entry.set_course(Course::SailTo { point: point.into(), via }))
    }

    /// Sails on along a compass heading.
    pub fn steer(self, ship: &str, heading_deg: f32) -> Self {
        self.with(ship, |entry| entry.set_course(Course::Steer(Heading::from_degrees(heading_deg))))
    }

    /// Keeps her present heading and speed.
    pub fn hold_course(self, ship: &str) -> Self {
        self.with(ship, |entry| entry.set_course(Course::Hold))
    }

    /// Fires at the best target that bears. Every ship starts with this order.
    pub fn fire_at_will(self, ship: &str) -> Self {
        self.with(ship, |entry| entry.fire = Some(FireEntry::Auto))
    }

    /// Holds her fire.
    pub fn hold_fire(self, ship: &str) -> Self {
        self.with(ship, |entry| entry.fire = Some(FireEntry::Hold))
    }

    /// Fires one broadside at a point as soon as a loaded side bears, and then holds her fire.
    pub fn fire_at(self, ship: &str, point: [f32; 2]) -> Self {
        self.with(ship, |entry| entry.fire = Some(FireEntry::At(point.into())))
    }

    /// Drops a powder keg astern as the turn begins, if she has one.
    pub fn drop_keg(self, ship: &str) -> Self {
        self.with(ship, |entry| entry.drop_keg = true)
    }

    /// Has her guns wait for one enemy ship or fort. With `None` they fire at any again.
    pub fn target(self, ship: &str, enemy: Option<&str>) -> Self {
        self.with(ship, |entry| entry.set_target(enemy))
    }

    /// Changes what her guns fire. Loaded guns must be loaded again.
    pub fn load(self, ship: &str, load: Load) -> Self {
        self.with(ship, |entry| entry.load = Some(load))
    }

    /// Trades speed against turning and the safety of her rigging.
    pub fn sail(self, ship: &str, sail: Sail) -> Self {
        self.with(ship, |entry| entry.sail = Some(sail))
    }

    /// Lets go an anchor as the turn begins, or cuts its cable. A course in a later turn also cuts it.
    pub fn anchor(self, ship: &str, down: bool) -> Self {
        self.with(ship, |entry| entry.anchor = Some(down))
    }

    /// Grapples and boards an enemy as soon as she is close enough. With `None` she lets go.
    pub fn grapple(self, ship: &str, enemy: Option<&str>) -> Self {
        self.with(ship, |entry| entry.set_grapple(enemy))
    }

    /// Lobs one shell as soon as her mortar is loaded. It falls in the turn after.
    pub fn mortar(self, ship: &str, point: [f32; 2]) -> Self {
        self.with(ship, |entry| entry.mortar = Some(point.into()))
    }

    /// Adds other orders, which replace any for the same ship.
    pub fn and(mut self, others: Self) -> Self {
        self.0.0.extend(others.0.0);
        self
    }

    fn with(mut self, ship: &str, change: impl FnOnce(&mut ShipOrderEntry)) -> Self {
        change(self.0.0.entry(names::folded(ship)).or_default());
        self
    }
}
