//! Which things are in contact, so that one bump is one event, also across a turn's end.

use crate::map::Mobility;
use crate::physics::Contact;
use crate::scenario::{Scenario, Thing};
use serde::{Deserialize, Serialize};

/// Ticks without contact after which two things have parted.
const PARTED_AFTER: u16 = 45;
/// While two things scrape along each other, a blow of this many m/s is a new collision...
const FRESH_BLOW_SPEED: f32 = 3.0;
/// ...if the last one was at least this many ticks ago.
const FRESH_BLOW_AFTER: u16 = 20;

/// Things that close at less than this many m/s only come to rest against each other.
const RESTING_SPEED: f32 = 0.05;

/// A scrape goes on to the next piece of a wall at less than this many m/s towards it.
const SCRAPE_SPEED: f32 = 1.0;

/// The meetings are sorted by the things that meet.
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
    pub(super) fn note(&mut self, contact: &Contact, scenario: &Scenario) -> bool {
        let is_slight = contact.speed < FRESH_BLOW_SPEED || contact.is_gentle(scenario);
        let fresh = Meeting { between: contact.between, apart: 0, settling: FRESH_BLOW_AFTER };
        match self.0.binary_search_by_key(&contact.between, |meeting| meeting.between) {
            Ok(index) if self.0[index].settling > 0 || is_slight => {
                self.0[index].apart = 0;
                false
            }
            Ok(index) => {
                self.0[index] = fresh;
                true
            }
            Err(index) if contact.speed < RESTING_SPEED => {
                self.0.insert(index, Meeting { settling: 0, ..fresh });
                false
            }
            Err(index) => {
                let goes_on = self.continues_a_scrape(contact, scenario);
                self.0.insert(index, fresh);
                !goes_on
            }
        }
    }

    /// Things that nothing can push are one wall to whatever scrapes from one to the next.
    fn continues_a_scrape(&self, contact: &Contact, scenario: &Scenario) -> bool {
        let is_pushable = |thing| scenario.mobility(thing) == Mobility::Dynamic;
        // The scraper is the only one of a pair that can be pushed.
        let scraper = |[a, b]: [Thing; 2]| match (is_pushable(a), is_pushable(b)) {
            (true, false) => Some(a),
            (false, true) => Some(b),
            _ => None,
        };
        let ours = scraper(contact.between);
        contact.speed < SCRAPE_SPEED
            && ours.is_some()
            && self.0.iter().any(|meeting| scraper(meeting.between) == ours)
    }
}
