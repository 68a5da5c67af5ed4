//! Compiling a map's goal.

use super::compiled::Scenario;
use super::things::{Goal, ShipId, TeamId, Thing, Zone};
use crate::geometry::Vec2;
use crate::map::{GoalEntry, GoalKind};
use crate::text::limits::{self, within};
use crate::text::{Check, Checked, ValidationError, both, ensure};

impl Goal {
    pub fn new(entry: &GoalEntry, scenario: &Scenario) -> Checked<Self> {
        let team = entry.team.as_deref().map(|name| scenario.find_team(name)).transpose();
        let team = team.under("team");
        if !matches!(entry.kind, GoalKind::Hold | GoalKind::Reach) {
            return Self::without_a_zone(entry, team?, scenario);
        }
        let ship = entry.ship.as_deref().map(|name| scenario.find_ship(name)).transpose();
        let ((team, ship), zone) = both(both(team, ship.under("ship")), Zone::new(entry))?;
        if entry.kind == GoalKind::Hold {
            ensure!(team.is_none() && ship.is_none(), "a zone to hold is for every team");
            ensure!(entry.turns != Some(0), "a zone must be held for at least 1 turn");
            return Ok(Self::Hold { zone, turns: entry.turns.unwrap_or(5) });
        }
        ensure!(
            entry.turns.is_none(),
            "a goal to reach has no \"turns\"; use the map's \"turn_limit\""
        );
        Ok(Self::Reach { zone, team: ship.map(|id| scenario.ship(id).first_team).or(team), ship })
    }

    fn without_a_zone(
        entry: &GoalEntry,
        team: Option<TeamId>,
        scenario: &Scenario,
    ) -> Checked<Self> {
        ensure!(
            entry.center.is_none() && entry.radius.is_none(),
            "only a zone to hold or to reach has a \"center\" and a \"radius\"; leave them out"
        );
        let team = needed(team, "team", "the team that wins by it")?;
        ensure!(
            scenario.fleets().any(|fleet| fleet == team),
            "the team \"{}\" has no ships; name one that has",
            scenario.teams[team.0]
        );
        if entry.kind == GoalKind::Survive {
            let (turns, limit) =
                (needed(entry.turns, "turns", "the turns to last")?, scenario.map.turn_limit);
            ensure!(entry.ship.is_none(), "a whole team survives; leave out \"ship\"");
            ensure!(
                (1..=limit).contains(&turns),
                "\"turns\" must be from 1 to the map's \"turn_limit\", which is {limit}"
            );
            return Ok(Self::Survive { team, turns });
        }
        ensure!(entry.turns.is_none(), "a hunt has no \"turns\"; use the map's \"turn_limit\"");
        let name = needed(entry.ship.as_deref(), "ship", "the id of the one that is hunted")?;
        let goal = match entry.kind {
            GoalKind::Capture => {
                scenario.find_ship(name).map(|quarry| Self::Capture { team, quarry })
            }
            _ => scenario.find_armed(name).map(|quarry| Self::Wreck { team, quarry }),
        };
        let goal = goal.under("ship")?;
        ensure!(
            goal.quarry().and_then(|quarry| scenario.first_team(quarry)) != Some(team),
            "\"{name}\" is on that same team; \"team\" names the one that hunts her"
        );
        Ok(goal)
    }

    pub fn zone(&self) -> Option<Zone> {
        match *self {
            Self::Hold { zone, .. } | Self::Reach { zone, .. } => Some(zone),
            _ => None,
        }
    }

    /// The one team whose goal it is, unless it is open to all.
    pub fn team(&self) -> Option<TeamId> {
        match *self {
            Self::Hold { .. } => None,
            Self::Reach { team, .. } => team,
            Self::Wreck { team, .. } | Self::Capture { team, .. } | Self::Survive { team, .. } => {
                Some(team)
            }
        }
    }

    /// Whether this ship of this team gains by being in its zone.
    pub fn is_bound_for_zone(&self, id: ShipId, owner: TeamId) -> bool {
        match *self {
            Self::Hold { .. } => true,
            Self::Reach { team, ship, .. } => {
                team.is_none_or(|team| team == owner) && ship.is_none_or(|ship| ship == id)
            }
            _ => false,
        }
    }

    /// What is to be wrecked or captured.
    pub fn quarry(&self) -> Option<Thing> {
        match *self {
            Self::Wreck { quarry, .. } => Some(quarry),
            Self::Capture { quarry, .. } => Some(quarry.into()),
            _ => None,
        }
    }

    /// The one thing that it is about: its quarry, or the ship that must reach its ring.
    pub fn subject(&self) -> Option<Thing> {
        if let Self::Reach { ship, .. } = *self { ship.map(Thing::Ship) } else { self.quarry() }
    }
}

impl Scenario {
    /// The ship that a team must capture, and so must not wreck.
    pub fn prize_for(&self, team: TeamId) -> Option<ShipId> {
        match self.goal? {
            Goal::Capture { team: hunter, quarry } if hunter == team => Some(quarry),
            _ => None,
        }
    }
}

impl Zone {
    fn new(entry: &GoalEntry) -> Checked<Self> {
        let (centre, radius) = both(
            needed(entry.center, "center", "the middle of the zone, as [x, y]"),
            needed(entry.radius, "radius", "the zone's, in metres"),
        )?;
        (limits::check_point(centre).under("center")).also(within(
            "radius",
            radius,
            1.0..=limits::MAP_SIDE,
        ))?;
        Ok(Self { centre, radius })
    }

    pub fn contains(&self, point: Vec2) -> bool {
        point.distance(self.centre) <= self.radius
    }
}

fn needed<T>(value: Option<T>, key: &str, meaning: &str) -> Checked<T> {
    value.ok_or_else(|| ValidationError::new(format!("\"{key}\" is missing; give {meaning}")))
}
