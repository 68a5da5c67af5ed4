//! The score so far, and the match's result.

use crate::scenario::TeamId;
use crate::text::json::is_default;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// Lists are by team, and empty until something is counted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    /// The turns for which each team has held the zone.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) held: Vec<u32>,
    /// The turns for which each team has been beaten, and has harmed no enemy.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) fleeing: Vec<u32>,
    /// The turns that each team has ended too weak to have any hope.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) hopeless: Vec<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub struck: BTreeSet<TeamId>,
    #[serde(skip_serializing_if = "is_default")]
    pub outcome: Option<Outcome>,
    /// Whether the enemy has had the mishap that the map's second aim asks for.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) mishap_caused: bool,
    /// The teams that have harmed an enemy in the turn that is being played.
    #[serde(skip)]
    pub(super) fought: BTreeSet<TeamId>,
    /// The teams that have reached the goal in the turn that is being played.
    #[serde(skip)]
    pub(super) reached_goal: BTreeSet<TeamId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// `None` is a draw.
    pub winner: Option<TeamId>,
    pub by: Verdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    LastAfloat,
    Surrender,
    ZoneHeld,
    GoalReached,
    GoalDenied,
    TurnLimit,
    QuarryWrecked,
    QuarryTaken,
    Survived,
    /// A duellist gave up. No turn decides this, so no snapshot has it.
    Resigned,
}

impl Tally {
    pub fn held(&self, team: TeamId) -> u32 {
        self.held.get(team.0).copied().unwrap_or(0)
    }

    pub(super) fn hopeless(&self, team: TeamId) -> u32 {
        self.hopeless.get(team.0).copied().unwrap_or(0)
    }

    pub(super) fn fleeing(&self, team: TeamId) -> u32 {
        self.fleeing.get(team.0).copied().unwrap_or(0)
    }
}
