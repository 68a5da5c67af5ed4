//! What the player has earned: stars by missions, and starting fleets and ranks by voyages.

use crate::game::{Game, Stars};
use crate::import::{Shipped, missions};
use crate::text::json::{Format, Migration};
use crate::voyage::{Deed, Rank, StartingFleet, Voyage};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

pub const PROGRESS: Format = Format {
    noun: "progress file",
    migrations: &[Migration { at: &[], apply: add_deeds_and_rank, raises_version: true }],
};

/// Format 1 had only stars.
fn add_deeds_and_rank(progress: &mut Value) {
    let Some(progress) = progress.as_object_mut() else { return };
    progress.entry("deeds").or_insert(json!([]));
    progress.entry("rank").or_insert(json!(0));
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The most stars that each mission has earned, by its id.
    stars: BTreeMap<String, Stars>,
    deeds: BTreeSet<Deed>,
    /// The highest rank that has been earned, as an index in [`Rank::ladder`].
    rank: usize,
}

impl Progress {
    pub fn stars(&self, id: &str) -> Stars {
        self.stars.get(id).copied().unwrap_or_default()
    }

    /// The first lesson or mission that has not been won.
    pub fn next_mission(&self) -> Option<Shipped> {
        missions().find(|(id, _)| self.stars(id) == Stars(0))
    }

    /// Takes the stars that a finished mission has earned, if they are its best.
    pub fn award(&mut self, game: &Game) {
        if let Some(mission) = game.mission()
            && let Some(stars) = game.stars()
            && stars > self.stars(&mission.id)
        {
            self.stars.insert(mission.id.clone(), stars);
        }
    }

    pub fn has_earned(&self, fleet: &StartingFleet) -> bool {
        self.deeds.contains(&fleet.earned_by)
    }

    /// The highest rank that the player may sail at, as an index in [`Rank::ladder`].
    pub fn highest_rank(&self) -> usize {
        self.rank.min(Rank::ladder().len() - 1)
    }

    /// Takes what a voyage has earned so far. To do so again changes nothing.
    pub fn credit(&mut self, voyage: &Voyage) {
        if voyage.is_computer_sailed {
            return;
        }
        self.deeds.extend(&voyage.deeds);
        if voyage.result() == Some(true) {
            // A voyage that was won in format 1 has no deeds of its own.
            self.deeds.insert(Deed::VoyageWon);
        }
        self.rank = self.rank.max(voyage.rank_earned().unwrap_or(0));
    }
}
