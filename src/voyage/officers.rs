//! Gaining officers, posting them to ships, and losing them.

use super::random::{Purpose, random_for, shuffled};
use super::state::{Step, Voyage};
use crate::text::{Checked, ensure};

impl Voyage {
    /// The officers who are aboard the fleet's ships.
    pub fn serving_officers(&self) -> impl Iterator<Item = &String> {
        self.fleet.iter().flat_map(|ship| &ship.officers)
    }

    /// The officers who can be posted to a ship.
    pub fn our_officers(&self) -> impl Iterator<Item = &String> {
        self.serving_officers().chain(&self.officers.waiting)
    }

    /// One of ours with whom this officer makes a named pair.
    pub fn partner_of(&self, officer: &str) -> Option<&String> {
        let pairs_with = &self.tables.officers.get(officer)?.pairs_with;
        self.our_officers().find(|ours| pairs_with.contains(ours))
    }

    /// Says why a ship cannot take another officer, if she cannot.
    pub fn check_berth(&self, ship: usize) -> Checked {
        let berths = self.tables.numbers.berths;
        self.check_armed(ship)?;
        ensure!(self.fleet[ship].officers.len() < berths, "she has no berth free");
        Ok(())
    }

    /// The ship that a new officer is best off in: her partner's, or else the first with a berth free.
    pub fn berth_for(&self, officer: &str) -> Option<usize> {
        let free = || (0..self.fleet.len()).filter(|&ship| self.check_berth(ship).is_ok());
        let partner = self.partner_of(officer);
        let has_partner =
            |&ship: &usize| partner.is_some_and(|it| self.fleet[ship].officers.contains(it));
        free().find(has_partner).or(free().next())
    }

    /// Takes one of the officers who are offered. With no ship, she waits for a berth.
    pub fn choose_officer(&mut self, officer: &str, ship: Option<usize>) -> Checked {
        let is_offered = self.officers.offered.iter().any(|offered| offered == officer);
        ensure!(self.step() == Step::ChoosingOfficer && is_offered, "that officer is not offered");
        if let Some(ship) = ship {
            self.check_berth(ship)?;
        }
        self.officers.passed_over.append(&mut self.officers.offered);
        self.post(officer, ship);
        self.add_news(format!("The {officer} joined you."));
        Ok(())
    }

    /// Moves an officer from wherever she is to a ship, or with none, to wait for a berth.
    pub(super) fn post(&mut self, officer: &str, ship: Option<usize>) {
        self.unpost(officer);
        match ship {
            Some(ship) => self.fleet[ship].officers.push(officer.to_owned()),
            None => self.officers.waiting.push(officer.to_owned()),
        }
    }

    pub(super) fn swap_officers(&mut self, one: &str, other: &str) {
        let serving = self.fleet.iter_mut().flat_map(|ship| &mut ship.officers);
        for place in serving.chain(&mut self.officers.waiting) {
            if place == one {
                other.clone_into(place);
            } else if place == other {
                one.clone_into(place);
            }
        }
    }

    pub(super) fn unpost(&mut self, officer: &str) {
        self.officers.waiting.retain(|waiting| waiting != officer);
        for ship in &mut self.fleet {
            ship.officers.retain(|serving| serving != officer);
        }
    }

    /// The officers of beaten captains come first among those whom a win offers.
    pub(super) fn offer_officers(&mut self, won_over: Vec<String>) {
        let mut drawn = self.shuffled_officers(Purpose::OfficersOffered { stage: self.stage() });
        drawn.sort_by_key(|officer| self.officers.passed_over.contains(officer));
        let mut offered = Vec::new();
        for officer in won_over.into_iter().chain(drawn) {
            if self.is_stranger(&officer) && !offered.contains(&officer) {
                offered.push(officer);
            }
        }
        offered.truncate(self.tables.numbers.officers_offered);
        self.officers.offered = offered;
    }

    /// The officers who can be hired in this port. One who has been hired is not replaced.
    pub fn officers_for_hire(&self) -> Vec<String> {
        let mut officers = self.shuffled_officers(Purpose::OfficersForHire { stage: self.stage() });
        officers.truncate(self.port_kind().officers);
        officers.retain(|officer| self.is_stranger(officer));
        officers
    }

    pub(super) fn shuffled_officers(&self, purpose: Purpose) -> Vec<String> {
        shuffled(self.tables.officers.keys().cloned(), &mut random_for(self.seed, purpose))
    }

    /// Whether an officer has never been the player's.
    pub(super) fn is_stranger(&self, officer: &str) -> bool {
        let lost = self.officers.prisoners.iter().chain(&self.officers.departed);
        !self.our_officers().chain(lost).any(|known| known == officer)
    }
}
