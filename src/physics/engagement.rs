//! The short cut: the engine is given only the things that something may act on in this tick.
//!
//! Those are the things that may touch, those that a joint may pull, and whatever a knock could be
//! passed on to from them. The engine's order of solving depends on what is in it, so nothing but
//! the turn's own state may decide that.
//!
//! The engine knows nothing of the contacts of a thing that has just entered. So if one enters near
//! enough to lean on something, the engine first takes a step of no time, which finds them.

use super::closeness::{EARLY, NEARLY, PLAY};
use super::kinetics::Kinetics;
use super::piece::ThingSlot;
use super::settings::TICK_SECONDS;
use super::slot_set::SlotSet;
use super::tie::Tie;
use super::world::World;
use crate::geometry::Vec2;
use crate::map::Mobility;
use crate::scenario::Joint;

impl World {
    /// Puts into the engine what it needs for this tick, and takes out the rest. Says whether
    /// something that came in could lean on another thing at once.
    pub(super) fn engage(&mut self) -> bool {
        let mut engaged = std::mem::take(&mut self.engaged);
        self.gather(&mut engaged);
        self.engine.keep_only(&engaged);
        let may_lean = self.closeness.may_touch.iter().any(|&(pair, gap)| {
            pair.iter().any(|&slot| !self.engine.has(slot))
                && pair.iter().all(|&slot| self.blueprint[slot].mobility == Mobility::Dynamic)
                && gap < self.lean_stride(pair) + NEARLY
        });
        for &slot in engaged.members() {
            self.admit(slot);
        }
        self.engaged = engaged;
        may_lean
    }

    /// The most metres that two things can close in a tick, if their contact is to be a lean.
    fn lean_stride(&self, pair: [ThingSlot; 2]) -> f32 {
        let blocking =
            |slot: ThingSlot| self.blueprint.scenario.group(self.blueprint[slot].thing).blocking;
        let limits = pair.into_iter().filter_map(blocking).map(|limit| limit.metres_a_second());
        (limits.fold(0.0, f32::max) * TICK_SECONDS).min(self.bodies.strides(pair))
    }

    /// Fills the set with what the engine needs. The order of adding is the order of entering it.
    fn gather(&self, engaged: &mut SlotSet) {
        let blueprint = &*self.blueprint;
        let bodies = &self.bodies;
        engaged.clear(blueprint.models.len());
        if !blueprint.takes_short_cut {
            for &slot in &bodies.movers {
                engaged.add(slot);
            }
        }
        for &(pair, _) in &self.closeness.may_touch {
            engaged.add_both(pair);
        }
        for tie in self.ties() {
            if self.may_pull(tie) {
                engaged.add_both(self.ends(tie));
            }
        }

        // A knock can be passed on to whatever is close to a member or tied to it, and so on.
        let mut next = 0;
        while let Some(&slot) = engaged.members().get(next) {
            next += 1;
            if !blueprint[slot].can_move() {
                continue;
            }
            for piece in blueprint.pieces_of(slot) {
                for other in self.closeness.close_to(piece) {
                    engaged.add(blueprint[other].slot);
                }
            }
            for tie in self.ties_of(slot) {
                engaged.add_both(self.ends(tie));
            }
        }
        // The engine stops whatever is knocked towards a fixed thing, however hard.
        if !engaged.members().is_empty() {
            for [mover, other] in self.closeness.within_a_knock(bodies) {
                if engaged.has(mover) && !blueprint[other].can_move() {
                    engaged.add(other);
                }
            }
        }
    }

    /// Whether a tie is taut, or will be within this tick as its ends are moving.
    fn may_pull(&self, tie: Tie) -> bool {
        const SECONDS: f32 = TICK_SECONDS * EARLY;
        let Joint { ends, rope } = *self.joint(tie);
        let [(from, ours), (to, theirs)] = ends.map(|(thing, anchor)| {
            let kinetics = self.kinetics(thing);
            (kinetics.pose.to_map(anchor), kinetics)
        });
        let length = rope.unwrap_or(0.0);
        if self.bodies.strides(self.ends(tie)) == 0.0 {
            return from.distance(to) > length + PLAY;
        }
        let now = to - from;
        let soon = now + (theirs.velocity_at(to) - ours.velocity_at(from)) * SECONDS;
        // An end swings on an arc, which bends away from the line that is taken for it.
        let bend = |end: Vec2, of: &Kinetics| end.distance(of.centre) * (of.spin * SECONDS).powi(2);
        now.length().max(soon.length()) + bend(from, ours) + bend(to, theirs) > length - NEARLY
    }

    fn admit(&mut self, slot: ThingSlot) {
        if self.engine.has(slot) {
            return;
        }
        self.engine.admit(slot, &self.blueprint, &self.bodies);
        for tie in self.ties_of(slot).collect::<Vec<_>>() {
            let joint = *self.joint(tie);
            let ends = self.ends(tie);
            self.engine.join(tie, &joint, ends);
        }
    }
}
