//! What wins a match, besides being the last fleet afloat.

use super::diagnostic::{ValidationError, ensure};
use super::json::is_default;
use super::limits::{self, within};
use super::scenario::Scenario;
use super::things::{ShipId, TeamId};
use crate::geometry::Vec2;
use serde::{Deserialize, Serialize};

/// A goal as it is written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GoalEntry {
    pub kind: GoalKind,
    #[serde(alias = "centre")]
    pub center: Vec2,
    pub radius: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub turns: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub team: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ship: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GoalKind {
    Hold,
    Reach,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    pub centre: Vec2,
    pub radius: f32,
    pub task: Task,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    /// End this many turns as the only team in the zone.
    Hold { turns: u32 },
    /// Enter the zone. It may be for one team alone, or for one ship.
    Reach { team: Option<TeamId>, ship: Option<ShipId> },
}

impl Goal {
    pub fn new(entry: &GoalEntry, scenario: &Scenario) -> Result<Self, ValidationError> {
        limits::check_point(entry.center).map_err(|error| error.under("center"))?;
        within("radius", entry.radius, 1.0..=limits::MAP_SIDE)?;
        let team = entry
            .team
            .as_deref()
            .map(|name| scenario.find_team(name).map_err(|f| f.under("team")))
            .transpose()?;
        let ship = entry
            .ship
            .as_deref()
            .map(|name| scenario.find_ship(name).map_err(|f| f.under("ship")))
            .transpose()?;
        let task = match entry.kind {
            GoalKind::Hold => {
                ensure!(team.is_none() && ship.is_none(), "a zone to hold is for every team");
                ensure!(entry.turns != Some(0), "a zone must be held for at least 1 turn");
                Task::Hold { turns: entry.turns.unwrap_or(5) }
            }
            GoalKind::Reach => {
                ensure!(
                    entry.turns.is_none(),
                    "a goal to reach has no \"turns\"; use the map's \"turn_limit\""
                );
                Task::Reach { team: ship.map(|id| scenario.ship(id).team).or(team), ship }
            }
        };
        Ok(Self { centre: entry.center, radius: entry.radius, task })
    }

    pub fn contains(&self, point: Vec2) -> bool {
        point.distance(self.centre) <= self.radius
    }

    /// Whether this ship can do the task.
    pub fn is_for(&self, id: ShipId, scenario: &Scenario) -> bool {
        match self.task {
            Task::Hold { .. } => true,
            Task::Reach { team, ship } => {
                team.is_none_or(|team| team == scenario.ship(id).team)
                    && ship.is_none_or(|ship| ship == id)
            }
        }
    }
}
