//! The short cut: the engines are given only the things that something may act on in this tick.
//!
//! Those are the things that may touch, those that a joint may pull, and whatever a knock could be
//! passed on to from them. An engine's order of solving depends on what is in it, so nothing but
//! the turn's own state may decide that.
//!
//! An engine knows nothing of the contacts of a thing that has just entered. So if one enters near
//! enough to lean on something, the engine first takes a step of no time, which finds them.

use super::closeness::{NEARLY, PLAY, SECONDS_AHEAD};
use super::clusters::Clusters;
use super::engines::EngineId;
use super::kinetics::Kinetics;
use super::model::LONGEST_STRIDE;
use super::piece::ThingSlot;
use super::settings::TICK_SECONDS;
use super::tie::Tie;
use super::world::World;
use crate::geometry::Vec2;
use crate::map::Mobility;

impl World {
    /// Puts into the engines what they need for this tick, and takes out the rest. Says whether
    /// something that came in could lean on another thing at once.
    pub(super) fn engage(&mut self) -> bool {
        let mut engaged = std::mem::take(&mut self.engaged);
        self.gather(&mut engaged);
        for engine in self.engines.busy() {
            engine.keep_only(&engaged);
        }
        let may_lean = self.may_a_newcomer_lean();
        for cluster in engaged.iter() {
            self.admit_cluster(cluster);
        }
        if !engaged.members().is_empty() {
            self.admit_fixed_things();
        }
        self.engaged = engaged;
        may_lean
    }

    /// This must be asked before the tick's newcomers are put into the engines.
    fn may_a_newcomer_lean(&self) -> bool {
        self.closeness.may_touch.iter().any(|&(pair, gap)| {
            let [ours, theirs] = pair.map(|slot| self.engines.home(slot));
            (ours.is_none() || ours != theirs)
                && pair.iter().all(|&slot| self.blueprint[slot].mobility == Mobility::Dynamic)
                && gap < self.lean_stride(pair) + NEARLY
        })
    }

    /// The most metres that two things can close in a tick, if their contact is to be a lean.
    fn lean_stride(&self, pair: [ThingSlot; 2]) -> f32 {
        let blocking =
            |slot: ThingSlot| self.blueprint.scenario.group(self.blueprint[slot].thing).blocking;
        let limits = pair.into_iter().filter_map(blocking).map(|limit| limit.metres_a_second());
        (limits.fold(0.0, f32::max) * TICK_SECONDS).min(self.bodies.strides(pair))
    }

    /// Finds the movers that the engines need, in the order in which they enter.
    fn gather(&self, engaged: &mut Clusters) {
        engaged.clear(self.blueprint.models.len());
        if !self.blueprint.takes_short_cut {
            engaged.begin_another();
            for &slot in &self.bodies.movers {
                engaged.add(slot);
            }
        }
        for &(pair, _) in &self.closeness.may_touch {
            for slot in pair {
                self.gather_cluster(slot, engaged);
            }
        }
        for tie in self.ties().filter(|&tie| self.may_pull(tie)) {
            for end in self.ends(tie) {
                self.gather_cluster(end, engaged);
            }
        }
    }

    /// A knock can be passed on to any mover that is close to this one or tied to it, and so on.
    fn gather_cluster(&self, first: ThingSlot, engaged: &mut Clusters) {
        let blueprint = &*self.blueprint;
        if engaged.has(first) || !blueprint[first].can_move() {
            return;
        }
        let mut next = engaged.members().len();
        engaged.begin_another();
        engaged.add(first);
        while let Some(&slot) = engaged.members().get(next) {
            next += 1;
            let pieces = blueprint.pieces_of(slot).flat_map(|ours| self.closeness.close_to(ours));
            let close = pieces.map(|piece| blueprint[piece].slot);
            let ties = self.ties_of(slot).filter(|&tie| self.may_be_knocked_taut(tie));
            let tied = ties.flat_map(|tie| self.ends(tie));
            for other in close.chain(tied).filter(|&other| blueprint[other].can_move()) {
                engaged.add(other);
            }
        }
    }

    fn may_be_knocked_taut(&self, tie: Tie) -> bool {
        self.stretch(tie) > -2.0 * LONGEST_STRIDE || self.may_pull(tie)
    }

    /// Whether a tie is taut, or will be within this tick as its ends are moving.
    fn may_pull(&self, tie: Tie) -> bool {
        let joint = self.joint(tie);
        let [from, to] = self.joint_points(joint);
        let length = joint.length();
        let ends = self.ends(tie);
        if self.bodies.strides(ends) == 0.0 {
            return from.distance(to) > length + PLAY;
        }
        let [ours, theirs] = ends.map(|end| &self.bodies[end].kinetics);
        let now = to - from;
        let soon = now + (theirs.velocity_at(to) - ours.velocity_at(from)) * SECONDS_AHEAD;
        // An end swings on an arc, which bends away from the line that is taken for it.
        let bend = |end: Vec2, of: &Kinetics| {
            let turned = of.spin * SECONDS_AHEAD;
            end.distance(of.centre) * (turned * turned)
        };
        now.length().max(soon.length()) + bend(from, ours) + bend(to, theirs) > length - NEARLY
    }

    /// A cluster goes into the engine that one of it is already in, or else into one near by.
    fn admit_cluster(&mut self, cluster: &[ThingSlot]) {
        let engine = match cluster.iter().find_map(|&slot| self.engines.home(slot)) {
            Some(engine) => engine,
            None => {
                let places = cluster.iter().map(|&slot| self.bodies[slot].kinetics.centre);
                let middle = places.sum::<Vec2>() / cluster.len() as f32;
                self.engines.near(middle, &self.blueprint)
            }
        };
        for &slot in cluster {
            if self.engines.home(slot) != Some(engine) {
                self.admit_with_ties(engine, slot);
            }
        }
    }

    /// A tie to another mover is made when the second of the two enters.
    fn admit_with_ties(&mut self, engine: EngineId, mover: ThingSlot) {
        self.engines.admit(engine, mover, &self.blueprint, &self.bodies);
        for tie in self.ties_of(mover).collect::<Vec<_>>() {
            let joint = *self.joint(tie);
            let ends = self.ends(tie);
            for end in ends.into_iter().filter(|&end| !self.blueprint[end].can_move()) {
                self.engines.admit(engine, end, &self.blueprint, &self.bodies);
            }
            self.engines.get_mut(engine).join(tie, &joint, ends);
        }
    }

    /// Gives each engine the fixed things that its movers could reach, however hard they are knocked.
    fn admit_fixed_things(&mut self) {
        for [mover, other] in self.closeness.within_a_knock(&self.bodies) {
            if !self.blueprint[other].can_move()
                && let Some(engine) = self.engines.home(mover)
            {
                self.engines.admit(engine, other, &self.blueprint, &self.bodies);
            }
        }
    }
}
