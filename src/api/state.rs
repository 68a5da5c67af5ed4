//! The present state of a match, for people who write bots. It holds nobody's orders.

use crate::geometry::{Region, Vec2};
use crate::report::{BodyReport, ShipReport};
use crate::rules::ShipClass;
use crate::scenario::{Goal, Scenario, Task, TeamId};
use crate::sim::Snapshot;
use serde::Serialize;
use std::collections::BTreeMap;

/// What every player can see between two turns.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct State {
    /// The map's width and height, in metres.
    pub size: [f32; 2],
    /// The wind in the next turn.
    pub wind: WindInfo,
    /// What wins the match, besides being the last fleet afloat.
    pub goal: Option<GoalInfo>,
    /// After this turn, the fleet that is ahead on points wins.
    pub turn_limit: u32,
    /// All the land, with islands that touch merged into one.
    pub land: Vec<IslandInfo>,
    /// Every ship, wrecks included, by id.
    pub ships: BTreeMap<String, ShipInfo>,
    /// Everything else that is in the water or ashore, by id.
    pub bodies: BTreeMap<String, BodyReport>,
}

/// One ship between two turns.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ShipInfo {
    /// Her team, place, motion and harm, as a turn's report has them, but with no path.
    pub now: ShipReport,
    /// Whether she is neither wrecked nor surrendered.
    pub fighting: bool,
    /// The powder kegs that she still has aboard.
    pub kegs: u8,
    /// What kind of ship she is.
    pub class: ClassInfo,
}

/// A class of ship, with this match's numbers.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ClassInfo {
    /// `"sloop"`, for one.
    pub name: String,
    /// Metres from stem to stern.
    pub length: f32,
    /// Metres from side to side.
    pub beam: f32,
    /// Metres a second on her best point of sail, in a standard wind.
    pub speed: f32,
    /// Pairs of degrees off the wind and the share of `speed` that she makes there.
    pub polar: Vec<[f32; 2]>,
    /// Degrees a second with full way on.
    pub turn_deg: f32,
    /// The points of damage that wreck her.
    pub strength: f32,
    /// The guns on each side when she is whole.
    pub guns: u8,
    /// Points of damage for each ball.
    pub damage: f32,
    /// The most metres to a ball's first splash.
    pub range: f32,
    /// Seconds to load a side.
    pub reload: f32,
    /// How many degrees her guns train fore and aft of the beam.
    pub arc_deg: f32,
    /// Her weight in the score.
    pub cost: f32,
}

/// The wind, which is the same all over the map.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WindInfo {
    /// The compass heading that it blows from.
    pub from_deg: f32,
    /// Metres a second.
    pub speed: f32,
}

/// One piece of land.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct IslandInfo {
    /// Its shore. The last point joins the first.
    pub outline: Vec<[f32; 2]>,
    /// The shores of the lakes within it.
    pub holes: Vec<Vec<[f32; 2]>>,
}

/// A map's goal. Later releases may add kinds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum GoalInfo {
    /// A team wins by ending enough turns as the only one in a ring.
    #[non_exhaustive]
    Hold {
        /// The middle of the ring.
        center: [f32; 2],
        /// Its radius in metres.
        radius: f32,
        /// How many more turns each team must hold it, by name.
        turns_left: BTreeMap<String, u32>,
    },
    /// A team wins when one of its ships enters a ring.
    #[non_exhaustive]
    Reach {
        /// The middle of the ring.
        center: [f32; 2],
        /// Its radius in metres.
        radius: f32,
        /// The ids of the ships that can win so.
        ships: Vec<String>,
    },
}

impl State {
    pub(super) fn new(now: &Snapshot, scenario: &Scenario) -> Self {
        let ring = |points: &Vec<Vec2>| points.iter().map(Vec2::to_array).collect();
        let island = |land: &Region| IslandInfo {
            outline: ring(&land.outline),
            holes: land.holes.iter().map(ring).collect(),
        };
        let ship = |id| {
            let (ship, state) = (scenario.ship(id), now.ship(id));
            let info = ShipInfo {
                now: ShipReport::new(now, id, scenario),
                fighting: state.is_fighting(),
                kegs: ship.class.kegs.saturating_sub(state.condition.kegs_dropped),
                class: ClassInfo::new(&ship.class),
            };
            (ship.id.clone(), info)
        };
        let map = &scenario.map;
        Self {
            size: map.size.into(),
            wind: WindInfo { from_deg: map.wind.from.degrees(), speed: map.wind.speed },
            goal: scenario.goal.map(|goal| GoalInfo::new(goal, now, scenario)),
            turn_limit: map.turn_limit,
            land: scenario.land.coast.regions().iter().map(island).collect(),
            ships: scenario.ship_ids().map(ship).collect(),
            bodies: BodyReport::all(now, scenario),
        }
    }
}

impl ClassInfo {
    fn new(class: &ShipClass) -> Self {
        let ShipClass { name, length, beam, speed, polar, turn_deg, strength, cost, .. } =
            class.clone();
        let ShipClass { guns, damage, range, reload, arc_deg, .. } = *class;
        Self {
            name,
            length,
            beam,
            speed,
            polar,
            turn_deg,
            strength,
            guns,
            damage,
            range,
            reload,
            arc_deg,
            cost,
        }
    }
}

impl GoalInfo {
    fn new(goal: Goal, now: &Snapshot, scenario: &Scenario) -> Self {
        let (center, radius) = (goal.centre.into(), goal.radius);
        if let Task::Hold { turns } = goal.task {
            let left = |team: TeamId| {
                (scenario.teams[team.0].clone(), turns.saturating_sub(now.tally.held(team)))
            };
            return Self::Hold {
                center,
                radius,
                turns_left: scenario.fleets().map(left).collect(),
            };
        }
        let ships = scenario.ship_ids().filter(|&id| goal.is_for(id, scenario));
        Self::Reach {
            center,
            radius,
            ships: ships.map(|id| scenario.ship(id).id.clone()).collect(),
        }
    }
}
