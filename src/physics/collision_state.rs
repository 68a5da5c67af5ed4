//! What the collision rules need to know about the state of the match.

use crate::scenario::Thing;
use std::collections::BTreeSet;

#[derive(Debug, Default)]
pub struct CollisionState {
    /// Pairs that pass through each other for now, in either order.
    pub passing: BTreeSet<[Thing; 2]>,
    pub broken: BTreeSet<Thing>,
}

impl CollisionState {
    pub(super) fn pass_through(&self, [a, b]: [Thing; 2]) -> bool {
        self.passing.contains(&[a, b]) || self.passing.contains(&[b, a])
    }

    pub(super) fn is_broken(&self, thing: Thing) -> bool {
        self.broken.contains(&thing)
    }
}
