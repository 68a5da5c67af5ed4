//! Movers, grouped so that no knock can pass from one group to another. They are found anew at
//! every tick.

use super::piece::ThingSlot;

#[derive(Default)]
pub struct Clusters {
    /// The members are in the order of their joining, one cluster after another.
    members: Vec<ThingSlot>,
    /// The place among the members at which each cluster starts.
    starts: Vec<usize>,
    /// Says for each slot whether it is a member.
    has: Vec<bool>,
}

impl Clusters {
    pub fn clear(&mut self, slots: usize) {
        self.has.resize(slots, false);
        self.starts.clear();
        for slot in self.members.drain(..) {
            self.has[slot.0] = false;
        }
    }

    pub fn begin_another(&mut self) {
        self.starts.push(self.members.len());
    }

    /// Adds a thing to the last cluster, unless it is in one.
    pub fn add(&mut self, slot: ThingSlot) {
        if !self.has[slot.0] {
            self.has[slot.0] = true;
            self.members.push(slot);
        }
    }

    pub fn has(&self, slot: ThingSlot) -> bool {
        self.has[slot.0]
    }

    pub fn members(&self) -> &[ThingSlot] {
        &self.members
    }

    pub fn iter(&self) -> impl Iterator<Item = &[ThingSlot]> {
        let ends = self.starts.iter().skip(1).copied().chain([self.members.len()]);
        self.starts.iter().zip(ends).map(|(&start, end)| &self.members[start..end])
    }
}
