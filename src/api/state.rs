//! The present state of a match, for people who write bots. It holds nobody's orders.

use crate::geometry::{Region, Vec2};
use crate::report::{BodyReport, ShipReport, WindInfo};
use crate::rules::{Mortar, Rules, ShipClass};
use crate::scenario::{Goal, Scenario, TeamId, Zone};
use crate::sim::{Shell, Snapshot};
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
    /// The winds to come after that, by the first turn of each.
    pub wind_shifts: BTreeMap<u32, WindInfo>,
    /// What wins the match, besides being the last fleet afloat.
    pub goal: Option<GoalInfo>,
    /// After this turn, the fleet that is ahead on points wins.
    pub turn_limit: u32,
    /// All the land, with islands that touch merged into one.
    pub land: Vec<IslandInfo>,
    /// Every ship that has arrived, wrecks included, by id.
    pub ships: BTreeMap<String, ShipInfo>,
    /// Everything else that is in the water or ashore, by id.
    pub bodies: BTreeMap<String, BodyReport>,
    /// The mortars' shells in the air.
    pub shells: Vec<ShellInfo>,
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
    /// The anchors that she still has aboard.
    pub anchors: u8,
    /// What kind of ship she is.
    pub class: ClassInfo,
}

/// A class of ship, with this match's numbers.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ClassInfo {
    /// The name of the class, such as `"sloop"`.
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
    /// Her men when she is whole.
    pub crew: f32,
    /// Metres a second that she can row.
    pub oars: f32,
    /// The guns that fire ahead.
    pub bow_guns: u8,
    /// Her mortar, if she has one.
    pub mortar: Option<MortarInfo>,
}

/// What a mortar can do.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MortarInfo {
    /// The fewest and the most metres that it throws.
    pub range: [f32; 2],
    /// Points of damage where its shell falls.
    pub damage: f32,
    /// Metres from there at which the damage has fallen to none.
    pub radius: f32,
    /// Seconds that its shell is in the air.
    pub flight: f32,
}

/// A mortar's shell in the air.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ShellInfo {
    /// The id of the ship that fired it.
    pub ship: String,
    /// Where it will fall.
    pub point: [f32; 2],
    /// Seconds until it falls.
    pub seconds: f32,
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
    /// A team wins when a ship or a fort is wrecked, or when it takes her.
    #[non_exhaustive]
    Wreck {
        /// The name of the team that hunts.
        team: String,
        /// The id of what is hunted.
        ship: String,
    },
    /// A team wins by boarding and taking a ship, and loses if she is wrecked.
    #[non_exhaustive]
    Capture {
        /// The name of the team that hunts.
        team: String,
        /// The id of the ship that is hunted.
        ship: String,
    },
    /// A team wins by having a ship in the fight when a turn ends.
    #[non_exhaustive]
    Survive {
        /// The team's name.
        team: String,
        /// The turn that the team must last to the end of.
        turns: u32,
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
            let ship = scenario.ship(id);
            let info = ShipInfo {
                now: ShipReport::new(now, id, scenario),
                fighting: now.ship(id).is_fighting(),
                kegs: now.kegs_left(id, scenario),
                anchors: now.anchors_left(id, scenario),
                class: ClassInfo::new(&ship.class, &scenario.rules),
            };
            (ship.id.clone(), info)
        };
        let Scenario { map, rules, .. } = scenario;
        let shifts = std::iter::successors(map.wind.next_shift(now.turn + 1), |&(turn, _)| {
            map.wind.next_shift(turn)
        });
        let shell = |shell: &Shell| ShellInfo {
            ship: scenario.ship(shell.by).id.clone(),
            point: shell.to.into(),
            seconds: (1.0 - shell.progress(0.0, rules)) * rules.choices.shell_flight,
        };
        Self {
            size: map.size.into(),
            wind: WindInfo::new(now.wind(scenario)),
            wind_shifts: shifts.map(|(turn, wind)| (turn, WindInfo::new(wind))).collect(),
            shells: now.shells.iter().map(shell).collect(),
            goal: scenario.goal.map(|goal| GoalInfo::new(goal, now, scenario)),
            turn_limit: map.turn_limit,
            land: scenario.land.coast.regions().iter().map(island).collect(),
            ships: now.reported_ships(scenario).map(ship).collect(),
            bodies: BodyReport::all(now, scenario),
        }
    }
}

impl ClassInfo {
    fn new(class: &ShipClass, rules: &Rules) -> Self {
        let mortar =
            class.mortar.map(|Mortar { damage, radius, min_range, range, .. }| MortarInfo {
                range: [min_range, range],
                damage,
                radius,
                flight: rules.choices.shell_flight,
            });
        Self {
            name: class.name.clone(),
            length: class.length,
            beam: class.beam,
            speed: class.speed,
            polar: class.polar.clone(),
            turn_deg: class.turn_deg,
            strength: class.strength,
            guns: class.guns,
            damage: class.damage,
            range: class.range,
            reload: class.reload,
            arc_deg: class.arc_deg,
            cost: class.cost,
            crew: class.crew,
            oars: class.oars,
            bow_guns: class.bow_guns,
            mortar,
        }
    }
}

impl GoalInfo {
    fn new(goal: Goal, now: &Snapshot, scenario: &Scenario) -> Self {
        let name = |team: TeamId| scenario.teams[team.0].clone();
        let id = |thing| scenario.name_of(thing).to_owned();
        match goal {
            Goal::Hold { zone: Zone { centre, radius }, turns } => {
                let left = |team| (name(team), turns.saturating_sub(now.tally.held(team)));
                Self::Hold {
                    center: centre.into(),
                    radius,
                    turns_left: scenario.fleets().map(left).collect(),
                }
            }
            Goal::Reach { zone: Zone { centre, radius }, .. } => {
                let ships =
                    now.reported_ships(scenario).filter(|&id| now.is_bound_for_zone(id, scenario));
                Self::Reach {
                    center: centre.into(),
                    radius,
                    ships: ships.map(|ship| id(ship.into())).collect(),
                }
            }
            Goal::Wreck { team, quarry } => Self::Wreck { team: name(team), ship: id(quarry) },
            Goal::Capture { team, quarry } => {
                Self::Capture { team: name(team), ship: id(quarry.into()) }
            }
            Goal::Survive { team, turns } => Self::Survive { team: name(team), turns },
        }
    }
}
