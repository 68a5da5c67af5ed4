//! Joints that still hold, and the parting of one that would drag something into the shore.

use super::closeness::PLAY;
use super::contact::Contact;
use super::piece::Slot;
use super::world::World;
use crate::geometry::Vec2;
use crate::map::Mobility;
use crate::scenario::JointId;
use std::collections::BTreeSet;

/// Metres that a thing is pressed into something fixed before a taut rope that may be the cause parts.
const DRAGGED_IN: f32 = 0.06;
/// Metres of stretch at which a rope parts, if what it pulls is held fast.
const OVERSTRETCHED: f32 = 0.3;

/// A depth that every contact has.
const TOUCHING: f32 = f32::MIN;

impl World {
    /// Parts the joint that is most to blame, if one is dragging something against what cannot give.
    /// Gives it, and the place.
    pub fn part_a_joint(&mut self, contacts: &[Contact]) -> Option<(JointId, Vec2)> {
        if self.blueprint.scenario.joints.is_empty() || self.party.members().is_empty() {
            return None;
        }
        let taut = self.joints().filter(|&id| self.can_part(id)).map(|id| (id, self.stretch(id)));
        let to_blame = |&(id, stretch): &(JointId, f32)| {
            let ends = self.blueprint.ends(id);
            let is_rigid =
                ends.iter().all(|&end| self.blueprint[end].mobility != Mobility::Dynamic);
            match stretch > OVERSTRETCHED {
                true => is_rigid || self.is_aground(ends, contacts, TOUCHING),
                false => stretch > -PLAY && self.is_aground(ends, contacts, DRAGGED_IN),
            }
        };
        let (id, _) = taut.filter(to_blame).max_by(|a, b| a.1.total_cmp(&b.1))?;
        self.parted.insert(id);
        for end in self.blueprint.ends(id).into_iter().filter(|&end| self.blueprint[end].can_move())
        {
            self.engine.release(end);
        }
        let [from, to] = self.anchors(id);
        Some((id, from.midpoint(to)))
    }

    pub(super) fn joints(&self) -> impl Iterator<Item = JointId> {
        (0..self.blueprint.scenario.joints.len()).map(JointId).filter(|&id| self.holds(id))
    }

    pub(super) fn joints_of(&self, slot: Slot) -> impl Iterator<Item = JointId> {
        self.blueprint[slot].joints.iter().copied().filter(|&id| self.holds(id))
    }

    /// Metres by which its ends are further apart than it allows; negative for a slack rope.
    pub(super) fn stretch(&self, id: JointId) -> f32 {
        let [from, to] = self.anchors(id);
        from.distance(to) - self.blueprint.scenario.joint(id).rope.unwrap_or(0.0)
    }

    fn holds(&self, id: JointId) -> bool {
        !self.parted.contains(&id)
            && self.blueprint.ends(id).iter().all(|&end| self.bodies[end].is_present)
    }

    fn anchors(&self, id: JointId) -> [Vec2; 2] {
        self.blueprint
            .scenario
            .joint(id)
            .ends
            .map(|(thing, at)| self.kinetics(thing).pose.to_map(at))
    }

    /// A hinge gives way only to a kinematic body, which nothing else could stop.
    fn can_part(&self, id: JointId) -> bool {
        let is_kinematic = |&end: &Slot| self.blueprint[end].mobility == Mobility::Kinematic;
        self.blueprint.scenario.joint(id).rope.is_some()
            || self.blueprint.ends(id).iter().any(is_kinematic)
    }

    /// Whether these things, or any that they pull or push, are deeper than this in something fixed.
    fn is_aground(&self, ends: [Slot; 2], contacts: &[Contact], depth: f32) -> bool {
        let blueprint = &self.blueprint;
        let pressures = || {
            let both_ways = contacts.iter().flat_map(|contact| contact.both_ways());
            both_ways
                .map(|contact| (contact.between.map(|thing| blueprint.slot(thing)), contact.depth))
        };
        // A point is through a surface as soon as it is in it.
        let is_point = |slot: Slot| blueprint.scenario.group(blueprint[slot].thing).is_point;
        let aground = pressures().filter(|&([slot, on], deep)| {
            (deep > depth || is_point(slot)) && !blueprint[on].can_move()
        });
        let mut unseen: Vec<_> = aground.map(|([slot, _], _)| slot).collect();
        let mut seen = BTreeSet::new();
        while let Some(slot) = unseen.pop() {
            if blueprint[slot].mobility == Mobility::Dynamic && seen.insert(slot) {
                unseen.extend(self.joints_of(slot).flat_map(|id| blueprint.ends(id)));
                unseen.extend(
                    pressures().filter(|(pair, _)| pair[0] == slot).map(|(pair, _)| pair[1]),
                );
            }
        }
        ends.iter().any(|end| seen.contains(end))
    }
}
