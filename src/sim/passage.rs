//! The two cases in which solid things pass through each other, until they are clear.

use crate::geometry::outline;
use crate::physics::World;
use crate::scenario::{Scenario, Thing};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passage {
    pub inner: Thing,
    pub outer: Thing,
    pub why: PassageKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PassageKind {
    /// The inner thing started inside the outer, and is free while it moves away from its centre.
    Leaving,
    /// The outer is kinematic and pinned the inner against something, so it passes over.
    Overrun,
}

impl Passage {
    pub fn leaving([inner, outer]: [Thing; 2]) -> Self {
        Self { inner, outer, why: PassageKind::Leaving }
    }

    pub fn pair(&self) -> [Thing; 2] {
        [self.inner, self.outer]
    }

    /// Whether the two pass through each other in this tick.
    pub(super) fn is_open(&self, world: &World) -> bool {
        let [inner, outer] = self.pair().map(|thing| world.kinetics(thing));
        self.why == PassageKind::Overrun
            || (inner.velocity - outer.velocity).dot(inner.centre - outer.centre) >= 0.0
    }

    /// Whether the two have yet to get clear of each other.
    pub(super) fn lasts(&self, world: &World, scenario: &Scenario) -> bool {
        let [inner, outer] = self.pair().map(|thing| world.kinetics(thing).pose);
        let footprint = outline::edges(&scenario.build(self.outer).footprint);
        let is_still_inside = self.why == PassageKind::Leaving
            && outline::encloses(footprint, outer.to_local(inner.position));
        is_still_inside || world.interpenetrate(self.pair())
    }
}
