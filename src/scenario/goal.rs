//! Compiling a map's goal.

use super::compiled::Scenario;
use super::things::{Goal, ShipId, Task};
use crate::geometry::Vec2;
use crate::map::{GoalEntry, GoalKind};
use crate::text::limits::{self, within};
use crate::text::{Check, Checked, both, ensure};

impl Goal {
    pub fn new(entry: &GoalEntry, scenario: &Scenario) -> Checked<Self> {
        let team = entry.team.as_deref().map(|name| scenario.find_team(name)).transpose();
        let ship = entry.ship.as_deref().map(|name| scenario.find_ship(name)).transpose();
        let (team, ship) = both(team.under("team"), ship.under("ship"))
            .also(limits::check_point(entry.center).under("center"))
            .also(within("radius", entry.radius, 1.0..=limits::MAP_SIDE))?;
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
