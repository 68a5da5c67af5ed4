//! What follows when things meet: events, harm, and passing through each other.

use super::events::{Cause, EventKind, Line};
use super::passage::{Passage, PassageKind};
use super::turn::Turn;
use crate::map::Mobility;
use crate::physics::{Contact, TICK_SECONDS, Tie};

/// Metres that a kinematic body must be about to sink into something for that to count as pinned.
const PINCH: f32 = 0.04;

impl Turn {
    pub(super) fn resolve_collisions(&mut self, contacts: &[Contact]) {
        self.state.meetings.age();
        for contact in contacts {
            if self.state.meetings.note(contact, &self.stage.scenario) {
                let Contact { between, speed, point, .. } = *contact;
                let damage = self.collision_damage(contact);
                self.announce(point, EventKind::Collision { between, speed, damage });
                self.harm(between[0], damage[0], Cause::Collision(between[1]));
                self.harm(between[1], damage[1], Cause::Collision(between[0]));
                self.foul_friends(contact);
                self.deal_ram_blows(contact);
            }
        }
    }

    pub(super) fn part_ties(&mut self, contacts: &[Contact]) {
        while let Some(tie) = self.world.overstrained(contacts) {
            let [from, to] = self.world.tie_points(tie);
            match tie {
                Tie::Cable(ship) => self.part_cable(ship, from.midpoint(to)),
                Tie::Grapnel(ship) => self.lose_grapnel(ship, Line::Parted),
                Tie::Joint(joint) => {
                    self.world.untie(tie);
                    self.state.parted.insert(joint);
                    let between = self.stage.scenario.joint(joint).things();
                    self.announce(from.midpoint(to), EventKind::Parted { joint, between });
                }
            }
        }
    }

    pub(super) fn report_touches(&mut self) {
        if self.world.touching().eq(self.state.touching.iter().copied()) {
            return;
        }
        let touches: Vec<_> = self.world.touches().collect();
        let before = std::mem::replace(&mut self.state.touching, self.world.touching().collect());
        for (between, point) in touches.into_iter().filter(|(pair, _)| !before.contains(pair)) {
            self.announce(point, EventKind::Touch { between });
        }
    }

    /// Tells the physics which pairs pass through each other in this tick.
    pub(super) fn open_passages(&mut self) {
        if self.state.passages.is_empty() && self.collision_state.passing.is_empty() {
            return;
        }
        let open = self.state.passages.iter().filter(|passage| passage.is_open(&self.world));
        self.collision_state.passing = open.map(Passage::pair).collect();
    }

    /// Ends the passages that are over, and lets a kinematic body pass over whatever it has pinned.
    pub(super) fn update_passages(&mut self, contacts: &[Contact]) {
        let scenario = &self.stage.scenario;
        self.state.passages.retain(|passage| passage.lasts(&self.world, scenario));
        let pressures = || contacts.iter().flat_map(|contact| contact.both_ways());
        let pinches = pressures().filter(|&contact| {
            let outer = contact.between[1];
            scenario.mobility(outer) == Mobility::Kinematic
                && self.world.kinetics(outer).velocity_at(contact.point).dot(contact.normal) < 0.0
                && contact.depth + self.world.remeasured(contact).speed * TICK_SECONDS > PINCH
        });
        for Contact { between: [inner, outer], normal, .. } in pinches {
            let opposes =
                |other: Contact| other.between[0] == inner && other.normal.dot(normal) < -0.1;
            let overrun = Passage { inner, outer, why: PassageKind::Overrun };
            if !self.state.passages.contains(&overrun) && pressures().any(opposes) {
                self.state.passages.push(overrun);
            }
        }
    }
}
