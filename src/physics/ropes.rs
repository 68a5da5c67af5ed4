//! Joints and lines that still hold, and the parting of one that would drag something into the
//! shore.
//!
//! Left to itself, the engine would let a rope pull a thing through any wall.

use super::closeness::PLAY;
use super::contact::Contact;
use super::piece::ThingSlot;
use super::tie::Tie;
use super::world::World;
use crate::geometry::Vec2;
use crate::map::Mobility;
use crate::scenario::{Joint, JointId, Thing};
use std::collections::BTreeSet;

/// Once a thing is pressed this many metres into something fixed, a taut rope that may be the cause
/// parts.
const DRAGGED_IN: f32 = 0.06;
/// A rope parts at this many metres of stretch, if what it pulls is held fast.
const OVERSTRETCHED: f32 = 0.3;

/// Every contact is deeper than this.
const ANY_DEPTH: f32 = f32::MIN;

impl World {
    /// Makes a ship's line fast.
    pub fn tie(&mut self, tie: Tie, line: Joint) {
        self.lines.push((tie, line));
        self.release_ends(self.ends(tie));
    }

    pub fn untie(&mut self, tie: Tie) {
        self.release_ends(self.ends(tie));
        match tie {
            Tie::Joint(id) => {
                self.parted.insert(id);
            }
            _ => self.lines.retain(|&(other, _)| other != tie),
        }
    }

    /// Gives a ship's line another length.
    pub fn haul(&mut self, tie: Tie, length: f32) {
        for (_, line) in self.lines.iter_mut().filter(|(other, _)| *other == tie) {
            line.rope = Some(length);
        }
        for engine in self.engines.busy() {
            engine.set_length(tie, length);
        }
    }

    /// Whether a grapnel's line has this thing at either end.
    pub fn is_grappled(&self, thing: Thing) -> bool {
        self.lines
            .iter()
            .any(|(tie, line)| matches!(tie, Tie::Grapnel(_)) && line.things().contains(&thing))
    }

    /// Where a tie's two ends are on the map.
    pub fn tie_points(&self, tie: Tie) -> [Vec2; 2] {
        self.joint_points(self.joint(tie))
    }

    pub(super) fn joint_points(&self, joint: &Joint) -> [Vec2; 2] {
        joint.ends.map(|(thing, at)| self.kinetics(thing).pose.to_map(at))
    }

    /// The tie that is most to blame, if one is dragging something against what cannot give.
    pub fn overstrained(&self, contacts: &[Contact]) -> Option<Tie> {
        if self.engaged.members().is_empty() {
            return None;
        }
        let may_be_taut = |&tie: &Tie| self.ends(tie).iter().any(|&end| self.engaged.has(end));
        let ties = self.ties().filter(may_be_taut).filter(|&tie| self.can_part(tie));
        let stretches = ties.map(|tie| (tie, self.stretch(tie)));
        let to_blame = |&(tie, stretch): &(Tie, f32)| {
            let ends = self.ends(tie);
            let is_rigid = ends.iter().all(|&end| !self.can_give_way(end));
            if stretch > OVERSTRETCHED {
                is_rigid || self.is_held_fast(ends, contacts, ANY_DEPTH)
            } else {
                stretch > -PLAY && self.is_held_fast(ends, contacts, DRAGGED_IN)
            }
        };
        stretches.filter(to_blame).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(tie, _)| tie)
    }

    pub(super) fn ties(&self) -> impl Iterator<Item = Tie> {
        let joints = (0..self.blueprint.scenario.joints.len()).map(JointId);
        let joints = joints.filter(|&id| self.holds(id)).map(Tie::Joint);
        joints.chain(self.lines.iter().map(|&(tie, _)| tie))
    }

    pub(super) fn ties_of(&self, slot: ThingSlot) -> impl Iterator<Item = Tie> {
        let joints = self.blueprint[slot].joints.iter().copied();
        let lines = self.lines.iter().map(|&(tie, _)| tie);
        let joints = joints.filter(|&id| self.holds(id)).map(Tie::Joint);
        joints.chain(lines.filter(move |&tie| self.ends(tie).contains(&slot)))
    }

    pub(super) fn joint(&self, tie: Tie) -> &Joint {
        match tie {
            Tie::Joint(id) => self.blueprint.scenario.joint(id),
            _ => {
                let found = self.lines.iter().find(|(other, _)| *other == tie);
                let (_, line) = found.expect("the line is fast");
                line
            }
        }
    }

    pub(super) fn ends(&self, tie: Tie) -> [ThingSlot; 2] {
        self.joint(tie).ends.map(|(thing, _)| self.blueprint.slot(thing))
    }

    /// The metres by which a tie's ends are further apart than it allows; negative for a slack
    /// rope.
    pub fn stretch(&self, tie: Tie) -> f32 {
        let joint = self.joint(tie);
        let [from, to] = self.joint_points(joint);
        from.distance(to) - joint.length()
    }

    /// Takes both ends out of the engine, which they will enter again with the ties they then have.
    fn release_ends(&mut self, ends: [ThingSlot; 2]) {
        for end in ends.into_iter().filter(|&end| self.blueprint[end].can_move()) {
            self.engines.release(end);
        }
    }

    fn holds(&self, id: JointId) -> bool {
        !self.parted.contains(&id)
            && self.blueprint.ends(id).iter().all(|&end| self.bodies[end].is_present)
    }

    /// A hinge gives way only to a kinematic body, which nothing else could stop.
    fn can_part(&self, tie: Tie) -> bool {
        let is_kinematic = |&end: &ThingSlot| self.blueprint[end].mobility == Mobility::Kinematic;
        !self.joint(tie).is_hinge() || self.ends(tie).iter().any(is_kinematic)
    }

    /// Whether these things, or any that they pull or push, are deeper than this in something
    /// fixed.
    fn is_held_fast(&self, ends: [ThingSlot; 2], contacts: &[Contact], depth: f32) -> bool {
        let blueprint = &self.blueprint;
        let pressures = || {
            let both_ways = contacts.iter().flat_map(|contact| contact.both_ways());
            both_ways
                .map(|contact| (contact.between.map(|thing| blueprint.slot(thing)), contact.depth))
        };
        // A point is through a surface as soon as it is in it.
        let is_point = |slot: ThingSlot| blueprint.scenario.group(blueprint[slot].thing).is_point;
        let aground = pressures().filter(|&([slot, on], deep)| {
            (deep > depth || is_point(slot))
                && (!blueprint[on].can_move() || self.bodies[on].is_pinned)
        });
        let mut to_visit: Vec<_> = aground.map(|([slot, _], _)| slot).collect();
        let mut seen = BTreeSet::new();
        while let Some(slot) = to_visit.pop() {
            if self.can_give_way(slot) && seen.insert(slot) {
                to_visit.extend(self.ties_of(slot).flat_map(|tie| self.ends(tie)));
                for ([first, second], _) in pressures() {
                    if first == slot {
                        to_visit.push(second);
                    }
                }
            }
        }
        ends.iter().any(|end| seen.contains(end))
    }
}
