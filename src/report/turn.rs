//! One turn as the report gives it. These types are part of the public API.

use super::words;
use crate::content::Scenario;
use crate::geometry::Pose;
use crate::sim::{Event, Happening, TurnLog};
use serde::Serialize;
use std::collections::BTreeMap;

/// What happened, or will happen, in one turn. Values are those at the turn's end.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TurnReport {
    /// Counted from 1 at the match's start.
    pub turn: u32,
    /// A fingerprint of the whole state of the match.
    pub hash: String,
    /// By id.
    pub ships: BTreeMap<String, ShipReport>,
    /// By id.
    pub bodies: BTreeMap<String, BodyReport>,
    shots: Vec<()>,
    /// In order of time.
    pub events: Vec<EventReport>,
}

/// One ship in one turn.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ShipReport {
    /// Her team's name.
    pub team: String,
    /// Metres east and south of the map's north-west corner.
    pub position: [f32; 2],
    /// A compass heading in [0, 360).
    pub heading_deg: f32,
    /// Metres a second, east and south.
    pub velocity: [f32; 2],
    /// What is left of her hull, in per cent.
    pub hull: f32,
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
    /// Of its centre of mass, in m/s.
    pub velocity: [f32; 2],
    /// Degrees a second, clockwise.
    pub spin_deg: f32,
}

/// Something that happened at one tick.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct EventReport {
    /// From 1 to 180.
    pub tick: u16,
    /// `"collision"`, for one.
    pub kind: &'static str,
    /// The ids of the two things that met, for an event that has two.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub between: Option<[String; 2]>,
    /// Where it happened.
    pub position: [f32; 2],
    /// How fast two things were closing, in m/s.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<f32>,
    /// The event in plain words, for people. The wording may change.
    pub text: String,
}

impl TurnReport {
    pub(crate) fn new(log: &TurnLog, scenario: &Scenario, with_paths: bool) -> Self {
        let point = |pose: Pose| [pose.position.x, pose.position.y, pose.heading().degrees()];
        let ships = scenario.ship_ids().map(|id| {
            let (ship, motion) = (scenario.ship(id), log.end.ship(id).motion);
            let path = with_paths.then(|| log.tracks.path(id).skip(1).map(point).collect());
            let report = ShipReport {
                team: scenario.teams[ship.team.0].clone(),
                position: motion.position.into(),
                heading_deg: motion.heading.degrees(),
                velocity: motion.velocity.into(),
                hull: 100.0,
                path: path.unwrap_or_default(),
            };
            (ship.id.clone(), report)
        });
        let bodies = scenario.body_ids().map(|id| {
            let motion = log.end.motion(id.into(), scenario);
            let report = BodyReport {
                position: motion.position.into(),
                heading_deg: motion.heading.degrees(),
                velocity: motion.velocity.into(),
                spin_deg: motion.spin.to_degrees(),
            };
            (scenario.body(id).id.clone(), report)
        });
        Self {
            turn: log.end.turn,
            hash: log.end.hash().to_string(),
            ships: ships.collect(),
            bodies: bodies.collect(),
            shots: Vec::new(),
            events: log.events.iter().map(|event| EventReport::new(event, scenario)).collect(),
        }
    }
}

impl EventReport {
    fn new(event: &Event, scenario: &Scenario) -> Self {
        let (kind, between, speed) = match event.what {
            Happening::Collision { between, speed } => ("collision", between, Some(speed)),
            Happening::Touch { between } => ("touch", between, None),
        };
        Self {
            tick: event.tick.0,
            kind,
            between: Some(between.map(|thing| scenario.name_of(thing).to_owned())),
            position: event.position.into(),
            speed,
            text: words::event(event, scenario),
        }
    }
}
