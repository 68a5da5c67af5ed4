//! All that decides a voyage on one of the shipped seas.

use super::error::LinkError;
use crate::ai::Level;
use crate::text::names;
use crate::voyage::{Commission, Rank, Sea, StartingFleet};
use serde::{Deserialize, Serialize};

/// A link stores these fields in this order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LinkedVoyage {
    sea: String,
    seed: u64,
    difficulty: Level,
    fleet: Option<String>,
    rank: usize,
}

impl LinkedVoyage {
    /// Gives nothing for a sea that is not shipped, since a friend would not have it.
    pub fn new(sea: &str, commission: &Commission) -> Option<Self> {
        let Commission { seed, difficulty, fleet, rank, .. } = commission.clone();
        Self { sea: sea.to_owned(), seed, difficulty, fleet, rank }.checked().ok()
    }

    /// The name of a shipped sea.
    pub fn sea(&self) -> &str {
        &self.sea
    }

    pub fn commission(&self) -> Commission {
        let Self { seed, difficulty, fleet, rank, .. } = self.clone();
        Commission { seed, difficulty, fleet, rank, day: None }
    }

    /// Refuses a sea, a fleet or a rank that this release does not have.
    pub(super) fn checked(self) -> Result<Self, LinkError> {
        let seas = Sea::SHIPPED.map(|(name, _)| name);
        if !seas.contains(&self.sea.as_str()) {
            return Err(LinkError::UnknownName(names::unknown("sea", &self.sea, seas)));
        }
        let fleets = StartingFleet::shipped();
        if let Some(fleet) = self.fleet.as_ref().filter(|fleet| !fleets.contains_key(*fleet)) {
            let known = fleets.keys().map(String::as_str);
            return Err(LinkError::UnknownName(names::unknown("fleet", fleet, known)));
        }
        if self.rank >= Rank::ladder().len() {
            return Err(LinkError::Newer);
        }
        Ok(self)
    }
}
