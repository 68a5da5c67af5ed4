//! One turn as the report gives it. These types are part of the public API.

use super::event::EventReport;
use crate::geometry::Pose;
use crate::map::Wind;
use crate::rules::{Load, Sail};
use crate::scenario::{Scenario, ShipId};
use crate::sim::{ShotTrack, Side, Snapshot, SnapshotHash, Tick, TurnLog};
use crate::text::json::is_default;
use serde::Serialize;
use std::collections::BTreeMap;

/// What happened, or will happen, in one turn. Values are those at the turn's end.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TurnReport {
    /// The turn's number, counted from 1 at the match's start.
    pub turn: u32,
    /// A fingerprint of the whole state of the match.
    pub hash: String,
    /// The wind that it was played in.
    pub wind: WindInfo,
    /// Every ship that has arrived, by id.
    pub ships: BTreeMap<String, ShipReport>,
    /// Every body that is still there, by id.
    pub bodies: BTreeMap<String, BodyReport>,
    /// Every shot that flew in this turn.
    pub shots: Vec<ShotReport>,
    /// What happened, in order of time.
    pub events: Vec<EventReport>,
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

/// One ship in one turn.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ShipReport {
    /// The name of the team that holds her now.
    pub team: String,
    /// Metres east and south of the map's north-west corner.
    pub position: [f32; 2],
    /// A compass heading in [0, 360).
    pub heading_deg: f32,
    /// Metres a second, east and south.
    pub velocity: [f32; 2],
    /// What is left of her hull, in per cent.
    pub hull: f32,
    /// What is left of her rigging, in per cent.
    pub rigging: f32,
    /// What is left of her crew, in per cent.
    pub crew: f32,
    /// The sail that she carries.
    pub sail: Sail,
    /// Where her anchor lies, if she rides to one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub anchor: Option<[f32; 2]>,
    /// Whether she lies at the mooring at which her map put her.
    #[serde(skip_serializing_if = "is_default")]
    pub moored: bool,
    /// The id of the ship that her grapnel holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grappling: Option<String>,
    /// The guns that still fire, to port and to starboard.
    pub guns: [u8; 2],
    /// Seconds until each side is loaded, port first.
    pub reload: [f32; 2],
    /// Seconds until her bow guns are loaded, if she has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bow_reload: Option<f32>,
    /// Seconds until her mortar is loaded, if she has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mortar_reload: Option<f32>,
    /// `[x, y, heading_deg]` after each of the turn's 180 ticks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<[f32; 3]>,
}

/// One body at a turn's end.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BodyReport {
    /// The point that its shapes are placed from.
    pub position: [f32; 2],
    /// A compass heading in [0, 360).
    pub heading_deg: f32,
    /// The velocity of its centre of mass, in m/s.
    pub velocity: [f32; 2],
    /// Degrees a second, clockwise.
    pub spin_deg: f32,
    /// What is left of a fort, in per cent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hull: Option<f32>,
}

/// One shot's flight within a turn.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ShotReport {
    /// The shot's number, counted from 1 at the match's start.
    pub id: u32,
    /// The id of the ship or fort that fired it.
    pub ship: String,
    /// What kind of shot it is.
    pub load: Load,
    /// `[x, y, height]` after each tick that it flew.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<[f32; 3]>,
}

impl TurnReport {
    pub(crate) fn new(
        log: &TurnLog,
        hash: SnapshotHash,
        scenario: &Scenario,
        with_paths: bool,
    ) -> Self {
        let point = |pose: Pose| [pose.position.x, pose.position.y, pose.heading().degrees()];
        let ships = log.end.reported_ships(scenario).map(|id| {
            let mut report = ShipReport::new(&log.end, id, scenario);
            if with_paths {
                let last = [report.position[0], report.position[1], report.heading_deg];
                let before = log.tracks.path(id).take(Tick::LAST.index()).skip(1).map(point);
                report.path = before.chain([last]).collect();
            }
            (scenario.ship(id).id.clone(), report)
        });

        let shot = |track: &ShotTrack| ShotReport {
            id: track.id,
            load: track.load,
            ship: scenario.name_of(track.by).to_owned(),
            path: if with_paths {
                track.points.iter().map(|point| point.to_array()).collect()
            } else {
                Vec::new()
            },
        };
        Self {
            turn: log.end.turn,
            hash: hash.to_string(),
            wind: WindInfo::new(scenario.map.wind.in_turn(log.end.turn)),
            ships: ships.collect(),
            bodies: BodyReport::all(&log.end, scenario),
            shots: log.tracks.shots.iter().map(shot).collect(),
            events: log.events.iter().map(|event| EventReport::new(event, scenario)).collect(),
        }
    }
}

impl WindInfo {
    pub(crate) fn new(wind: Wind) -> Self {
        Self { from_deg: wind.from.degrees(), speed: wind.speed }
    }
}

impl ShipReport {
    /// The report has no path.
    pub(crate) fn new(state: &Snapshot, id: ShipId, scenario: &Scenario) -> Self {
        let ship = scenario.ship(id);
        let motion = state.ship(id).motion;
        let condition = state.ship(id).condition;
        Self {
            team: scenario.teams[state.owner(id, scenario).0].clone(),
            position: motion.position.into(),
            heading_deg: motion.heading.degrees(),
            velocity: motion.velocity.into(),
            hull: condition.hull() * 100.0,
            rigging: (1.0 - condition.rigging_lost) * 100.0,
            crew: condition.crew() * 100.0,
            sail: condition.sail,
            anchor: condition.cable.map(|cable| cable.place.into()),
            moored: condition.moored,
            grappling: condition.grapnel.map(|line| scenario.ship(line.to).id.clone()),
            bow_reload: (ship.class.bow_guns > 0).then(|| Tick(condition.bow_reloading).seconds()),
            mortar_reload: ship.class.mortar.map(|_| Tick(condition.mortar_reloading).seconds()),
            guns: [Side::Port, Side::Starboard]
                .map(|side| condition.guns(side, ship.class.battery())),
            reload: condition.reloading.map(|ticks| Tick(ticks).seconds()),
            path: Vec::new(),
        }
    }
}

impl BodyReport {
    pub(crate) fn all(state: &Snapshot, scenario: &Scenario) -> BTreeMap<String, Self> {
        let bodies = state.present_bodies(scenario).map(|id| {
            let motion = state.motion(id.into(), scenario);
            let report = Self {
                position: motion.position.into(),
                heading_deg: motion.heading.degrees(),
                velocity: motion.velocity.into(),
                spin_deg: motion.spin.to_degrees(),
                hull: state.condition(id.into()).map(|fort| fort.hull() * 100.0),
            };
            (scenario.body(id).id.clone(), report)
        });
        bodies.collect()
    }
}
