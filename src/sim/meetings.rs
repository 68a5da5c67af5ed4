//! Which things are in contact, so that one bump is one event, also across a turn's end.

use crate::physics::Contact;
use crate::scenario::Thing;
use serde::{Deserialize, Serialize};

/// Ticks without contact after which two things have parted.
const PARTED_AFTER: u16 = 45;
/// While two things scrape along each other, a blow of this many m/s is a new collision...
const FRESH_BLOW_SPEED: f32 = 3.0;
/// ...if the last one was at least this many ticks ago.
const FRESH_BLOW_AFTER: u16 = 20;

/// Sorted by the things that meet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Meetings(Vec<Meeting>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Meeting {
    between: [Thing; 2],
    /// Ticks since the two last pressed on each other.
    apart: u16,
    /// Ticks until another blow can count.
    settling: u16,
}

impl Meetings {
    pub fn things(&self) -> impl Iterator<Item = Thing> + '_ {
        self.0.iter().flat_map(|meeting| meeting.between)
    }

    /// Ages every meeting by a tick, and forgets those that are over.
    pub(super) fn age(&mut self) {
        self.0.retain_mut(|meeting| {
            meeting.apart = meeting.apart.saturating_add(1);
            meeting.settling = meeting.settling.saturating_sub(1);
            meeting.apart < PARTED_AFTER
        });
    }

    /// Notes a contact, and says whether it is news.
    pub(super) fn note(&mut self, contact: &Contact, gentle: bool) -> bool {
        let fresh = Meeting { between: contact.between, apart: 0, settling: FRESH_BLOW_AFTER };
        match self.0.binary_search_by_key(&contact.between, |meeting| meeting.between) {
            Ok(index)
                if self.0[index].settling > 0 || gentle || contact.speed < FRESH_BLOW_SPEED =>
            {
                self.0[index].apart = 0;
                return false;
            }
            Ok(index) => self.0[index] = fresh,
            Err(index) => self.0.insert(index, fresh),
        }
        true
    }
}
