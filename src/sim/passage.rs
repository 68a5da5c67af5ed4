//! The two cases in which solid things pass through each other, until they are clear.

use super::turn::Turn;
use crate::geometry::outline;
use crate::map::Mobility;
use crate::physics::{Contact, World};
use crate::scenario::{Scenario, Thing};
use serde::{Deserialize, Serialize};

/// Metres that a kinematic body must sink into something for that thing to count as pinned.
const PINCH: f32 = 0.04;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passage {
    pub inner: Thing,
    pub outer: Thing,
    pub why: Why,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Why {
    /// The inner thing started inside the outer, and is free while it moves away from its centre.
    Leaving,
    /// The outer is kinematic and pinned the inner against something, so it passes over.
    Overrun,
}

impl Passage {
    pub fn leaving([inner, outer]: [Thing; 2]) -> Self {
        Self { inner, outer, why: Why::Leaving }
    }

    pub fn pair(&self) -> [Thing; 2] {
        [self.inner, self.outer]
    }

    fn is_open(&self, world: &World) -> bool {
        let [inner, outer] = self.pair().map(|thing| world.kinetics(thing));
        self.why == Why::Overrun
            || (inner.velocity - outer.velocity).dot(inner.centre - outer.centre) >= 0.0
    }

    fn lasts(&self, world: &World, scenario: &Scenario) -> bool {
        let [inner, outer] = self.pair().map(|thing| world.kinetics(thing).pose);
        let footprint = outline::edges(&scenario.build(self.outer).footprint);
        (self.why == Why::Leaving && outline::encloses(footprint, outer.to_local(inner.position)))
            || world.interpenetrate(self.pair())
    }
}

impl Turn {
    /// Tells the physics which pairs pass through each other in this tick.
    pub(super) fn open_passages(&mut self) {
        if self.state.passages.is_empty() && self.collision_state.passing.is_empty() {
            return;
        }
        let open = self.state.passages.iter().filter(|passage| passage.is_open(&self.world));
        self.collision_state.passing = open.map(Passage::pair).collect();
    }

    pub(super) fn update_passages(&mut self, contacts: &[Contact]) {
        let scenario = &self.stage.scenario;
        self.state.passages.retain(|passage| passage.lasts(&self.world, scenario));
        let pressures = || contacts.iter().flat_map(|contact| contact.both_ways());
        let pinches = pressures()
            .filter(|c| c.depth > PINCH && scenario.mobility(c.between[1]) == Mobility::Kinematic);
        for Contact { between: [inner, outer], normal, .. } in pinches {
            let opposes =
                |other: Contact| other.between[0] == inner && other.normal.dot(normal) < -0.1;
            let overrun = Passage { inner, outer, why: Why::Overrun };
            if !self.state.passages.contains(&overrun) && pressures().any(opposes) {
                self.state.passages.push(overrun);
            }
        }
    }
}
