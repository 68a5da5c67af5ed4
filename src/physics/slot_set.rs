//! A set of things that is quick to fill anew at every tick.

use super::piece::ThingSlot;

#[derive(Default)]
pub struct SlotSet {
    members: Vec<ThingSlot>,
    /// Says for each slot whether it is a member.
    has: Vec<bool>,
}

impl SlotSet {
    pub fn clear(&mut self, slots: usize) {
        self.has.resize(slots, false);
        for slot in self.members.drain(..) {
            self.has[slot.0] = false;
        }
    }

    pub fn add(&mut self, slot: ThingSlot) {
        if !self.has[slot.0] {
            self.has[slot.0] = true;
            self.members.push(slot);
        }
    }

    pub fn add_both(&mut self, [first, second]: [ThingSlot; 2]) {
        self.add(first);
        self.add(second);
    }

    pub fn has(&self, slot: ThingSlot) -> bool {
        self.has[slot.0]
    }

    /// The members are in the order of their joining.
    pub fn members(&self) -> &[ThingSlot] {
        &self.members
    }
}
