//! The short cut: the engine is given only the things that something may act on in this tick.
//!
//! Those are the things that may touch, those that a joint may pull, and whatever a knock could be
//! passed on to from them. Nothing but the turn's own state decides it.

use super::closeness::{EARLY, NEARLY, PLAY};
use super::party::Party;
use super::piece::Slot;
use super::tie::Tie;
use super::world::World;
use crate::map::Mobility;

impl World {
    /// Puts into the engine what it needs for this tick, and takes out the rest. Says whether
    /// something that came in could lean on another thing at once.
    pub(super) fn engage(&mut self) -> bool {
        let mut party = std::mem::take(&mut self.party);
        self.gather(&mut party);
        self.engine.keep_only(&party);
        let may_lean = self.closeness.pressing.iter().any(|&(pair, gap)| {
            pair.iter().any(|&slot| !self.engine.has(slot))
                && pair.iter().all(|&slot| self.blueprint[slot].mobility == Mobility::Dynamic)
                && gap < self.bodies.strides(pair) + NEARLY
        });
        party.members().iter().for_each(|&slot| self.admit(slot));
        self.party = party;
        may_lean
    }

    fn gather(&self, party: &mut Party) {
        let (blueprint, bodies) = (&*self.blueprint, &self.bodies);
        party.clear(blueprint.models.len());
        if !blueprint.takes_short_cut {
            bodies.movers.iter().for_each(|&slot| party.add(slot));
        }
        let pulled = self.ties().filter(|&tie| self.may_pull(tie)).flat_map(|tie| self.ends(tie));
        let pressing = self.closeness.pressing.iter().flat_map(|&(pair, _)| pair);
        pressing.chain(pulled).for_each(|slot| party.add(slot));

        let mut next = 0;
        while let Some(&slot) = party.members().get(next) {
            next += 1;
            if blueprint[slot].can_move() {
                let close = blueprint.pieces_of(slot).flat_map(|id| self.closeness.close_to(id));
                let joined = self.ties_of(slot).flat_map(|tie| self.ends(tie));
                close.map(|id| blueprint[id].slot).chain(joined).for_each(|other| party.add(other));
            }
        }
        // The engine stops whatever is knocked towards a fixed thing, however hard.
        if !party.members().is_empty() {
            for [mover, other] in self.closeness.within_a_knock(bodies) {
                if party.has(mover) && !blueprint[other].can_move() {
                    party.add(other);
                }
            }
        }
    }

    fn may_pull(&self, tie: Tie) -> bool {
        let ends = self.ends(tie);
        let pace = |end: usize| {
            let (body, anchor) = (&self.bodies[ends[end]], self.joint(tie).ends[end].1);
            // A rope may be made fast outside its thing's shapes.
            let arm = anchor.distance(self.blueprint[ends[end]].mass.local_com);
            body.kinetics.stride(arm)
        };
        let slack = if self.bodies.strides(ends) > 0.0 {
            (pace(0) + pace(1)) * EARLY + NEARLY
        } else {
            -PLAY
        };
        self.stretch(tie) > -slack
    }

    fn admit(&mut self, slot: Slot) {
        if self.engine.has(slot) {
            return;
        }
        self.engine.admit(slot, &self.blueprint, &self.bodies);
        for tie in self.ties_of(slot).collect::<Vec<_>>() {
            let (joint, ends) = (*self.joint(tie), self.ends(tie));
            self.engine.join(tie, &joint, ends);
        }
    }
}
