//! Compiling a map's goal.

use super::compiled::Scenario;
use super::things::{Goal, ShipId, TeamId, Thing, Zone};
use crate::geometry::Vec2;
use crate::map::{GoalEntry, GoalKind};
use crate::text::defect::{Defect, Field, GoalDefect};
use crate::text::limits::{self, field_within};
use crate::text::{Check, Checked, both, require};

/// The turns that a zone must be held for, unless its map says otherwise.
const USUAL_TURNS_TO_HOLD: u32 = 5;

impl Goal {
    pub fn new(entry: &GoalEntry, scenario: &Scenario) -> Checked<Self> {
        let team = entry.team.as_deref().map(|name| scenario.find_team(name)).transpose();
        let team = team.under("team");
        match entry.kind {
            GoalKind::Hold | GoalKind::Reach => Self::with_a_zone(entry, team, scenario),
            GoalKind::Survive => Self::survival(entry, team?, scenario),
            GoalKind::Wreck | GoalKind::Capture => Self::hunt(entry, team?, scenario),
        }
    }

    /// A problem with the team is listed together with those of the ship and the zone.
    fn with_a_zone(
        entry: &GoalEntry,
        team: Checked<Option<TeamId>>,
        scenario: &Scenario,
    ) -> Checked<Self> {
        let ship = entry.ship.as_deref().map(|name| scenario.find_ship(name)).transpose();
        let ((team, ship), zone) = both(both(team, ship.under("ship")), Zone::new(entry))?;
        if entry.kind == GoalKind::Hold {
            require(team.is_none() && ship.is_none(), Defect::Goal(GoalDefect::HoldHasOwner))?;
            require(entry.turns != Some(0), Defect::Goal(GoalDefect::HoldForNoTurns))?;
            return Ok(Self::Hold { zone, turns: entry.turns.unwrap_or(USUAL_TURNS_TO_HOLD) });
        }
        require(entry.turns.is_none(), Defect::Goal(GoalDefect::ReachHasTurns))?;
        let ships_team = ship.map(|id| scenario.ship(id).first_team);
        Ok(Self::Reach { zone, team: ships_team.or(team), ship })
    }

    fn survival(entry: &GoalEntry, team: Option<TeamId>, scenario: &Scenario) -> Checked<Self> {
        let team = check_zoneless(entry, team, scenario)?;
        let turns = needed(entry.turns, GoalDefect::NoTurns)?;
        require(entry.ship.is_none(), Defect::Goal(GoalDefect::SurvivalHasShip))?;
        let limit = scenario.map.turn_limit;
        let is_in_time = (1..=limit).contains(&turns);
        require(is_in_time, Defect::Goal(GoalDefect::SurvivalPastTurnLimit { limit }))?;
        Ok(Self::Survive { team, turns })
    }

    fn hunt(entry: &GoalEntry, team: Option<TeamId>, scenario: &Scenario) -> Checked<Self> {
        let team = check_zoneless(entry, team, scenario)?;
        require(entry.turns.is_none(), Defect::Goal(GoalDefect::HuntHasTurns))?;
        let name = needed(entry.ship.as_deref(), GoalDefect::NoTarget)?;
        let goal = if entry.kind == GoalKind::Capture {
            Self::Capture { team, quarry: scenario.find_ship(name).under("ship")? }
        } else {
            Self::Wreck { team, quarry: scenario.find_armed(name).under("ship")? }
        };
        let quarrys_team = goal.quarry().and_then(|quarry| scenario.first_team(quarry));
        require(
            quarrys_team != Some(team),
            Defect::Goal(GoalDefect::TargetOnSameTeam(name.to_owned())),
        )?;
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
        let centre = needed(entry.center, GoalDefect::NoCentre);
        let radius = needed(entry.radius, GoalDefect::NoRadius);
        let (centre, radius) = both(centre, radius)?;
        let radius_check = field_within(Field::ZoneRadius, radius, 1.0..=limits::MAP_SIDE);
        limits::check_point(centre).under("center").also(radius_check)?;
        Ok(Self { centre, radius })
    }

    pub fn contains(&self, point: Vec2) -> bool {
        point.distance(self.centre) <= self.radius
    }
}

/// Checks what all goals without a zone have in common, and gives the team whose goal it is.
fn check_zoneless(entry: &GoalEntry, team: Option<TeamId>, scenario: &Scenario) -> Checked<TeamId> {
    let has_zone = entry.center.is_some() || entry.radius.is_some();
    require(!has_zone, Defect::Goal(GoalDefect::NeedlessZone))?;
    let team = needed(team, GoalDefect::NoTeam)?;
    let has_ships = scenario.fleets().any(|fleet| fleet == team);
    require(has_ships, Defect::Goal(GoalDefect::TeamHasNoShips(scenario.teams[team.0].clone())))?;
    Ok(team)
}

fn needed<T>(value: Option<T>, if_missing: GoalDefect) -> Checked<T> {
    value.ok_or_else(|| Defect::Goal(if_missing).into())
}
