//! A set of things that is quick to fill anew at every tick.

use super::piece::Slot;

#[derive(Default)]
pub struct Party {
    members: Vec<Slot>,
    /// By slot.
    has: Vec<bool>,
}

impl Party {
    pub fn clear(&mut self, slots: usize) {
        self.has.resize(slots, false);
        self.members.drain(..).for_each(|slot| self.has[slot.0] = false);
    }

    pub fn add(&mut self, slot: Slot) {
        if !std::mem::replace(&mut self.has[slot.0], true) {
            self.members.push(slot);
        }
    }

    pub fn has(&self, slot: Slot) -> bool {
        self.has[slot.0]
    }

    /// In the order of their joining.
    pub fn members(&self) -> &[Slot] {
        &self.members
    }
}
