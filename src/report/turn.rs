//! One turn as the report gives it. These types are part of the public API.

use super::words;
use crate::geometry::Pose;
use crate::scenario::{Scenario, ShipId};
use crate::sim::{Event, EventKind, ShotTrack, Side, Snapshot, SnapshotHash, Tick, TurnLog};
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
    /// Every ship, by id.
    pub ships: BTreeMap<String, ShipReport>,
    /// Every body that is still there, by id.
    pub bodies: BTreeMap<String, BodyReport>,
    /// Every shot that flew in this turn.
    pub shots: Vec<ShotReport>,
    /// What happened, in order of time.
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
    /// What is left of her rigging, in per cent.
    pub rigging: f32,
    /// The guns that still fire, to port and to starboard.
    pub guns: [u8; 2],
    /// Seconds until each side is loaded, port first.
    pub reload: [f32; 2],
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
    /// Counted from 1 at the match's start.
    pub id: u32,
    /// The id of the ship or fort that fired it.
    pub ship: String,
    /// `[x, y, height]` after each tick that it flew.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<[f32; 3]>,
}

/// Something that happened at one tick.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct EventReport {
    /// Ticks count from 1 to 180.
    pub tick: u16,
    /// `"collision"`, for one.
    pub kind: String,
    /// The ids of the two things that met, for an event that has two.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub between: Option<[String; 2]>,
    /// The id of the ship or fort that fired, picked up, was wrecked or the like.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ship: Option<String>,
    /// The id of the shot, for an event that has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shot: Option<u32>,
    /// Per cent of hull that each of `between` lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage: Option<[f32; 2]>,
    /// Where it happened.
    pub position: [f32; 2],
    /// How fast two things were closing, in m/s.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<f32>,
    /// The event in plain words, for people. The wording may change.
    pub text: String,
}

impl TurnReport {
    pub(crate) fn new(
        log: &TurnLog,
        hash: SnapshotHash,
        scenario: &Scenario,
        with_paths: bool,
    ) -> Self {
        let point = |pose: Pose| [pose.position.x, pose.position.y, pose.heading().degrees()];
        let ships = scenario.ship_ids().map(|id| {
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
            ship: scenario.name_of(track.by).to_owned(),
            path: track
                .points
                .iter()
                .filter(|_| with_paths)
                .map(|point| point.to_array())
                .collect(),
        };
        Self {
            turn: log.end.turn,
            hash: hash.to_string(),
            ships: ships.collect(),
            bodies: BodyReport::all(&log.end, scenario),
            shots: log.tracks.shots.iter().map(shot).collect(),
            events: log.events.iter().map(|event| EventReport::new(event, scenario)).collect(),
        }
    }
}

impl ShipReport {
    /// It has no path.
    pub(crate) fn new(state: &Snapshot, id: ShipId, scenario: &Scenario) -> Self {
        let (ship, motion, condition) =
            (scenario.ship(id), state.ship(id).motion, state.ship(id).condition);
        Self {
            team: scenario.teams[ship.team.0].clone(),
            position: motion.position.into(),
            heading_deg: motion.heading.degrees(),
            velocity: motion.velocity.into(),
            hull: condition.hull() * 100.0,
            rigging: (1.0 - condition.rigging_lost) * 100.0,
            guns: Side::BOTH.map(|side| condition.guns(side, ship.class.battery())),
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

impl EventReport {
    fn new(event: &Event, scenario: &Scenario) -> Self {
        let (kind, ship, other, shot) = match event.what {
            EventKind::Collision { between: [a, b], .. } => ("collision", Some(a), Some(b), None),
            EventKind::Touch { between: [a, b] } => ("touch", Some(a), Some(b), None),
            EventKind::Parted { between: [a, b], .. } => ("parted", Some(a), Some(b), None),
            EventKind::Fire { by, .. } => ("fire", Some(by), None, None),
            EventKind::Skip { shot, by } => ("skip", Some(by), None, Some(shot)),
            EventKind::Sink { shot, by } => ("sink", Some(by), None, Some(shot)),
            EventKind::Graze { shot, by, thing } => ("touch", Some(by), Some(thing), Some(shot)),
            EventKind::Hit { shot, by, target, .. } => (
                if target.is_shore() { "stopped" } else { "hit" },
                Some(by),
                Some(target),
                Some(shot),
            ),
            EventKind::KegDropped { ship } => ("keg", Some(ship.into()), None, None),
            EventKind::Explosion { body } => ("explosion", Some(body.into()), None, None),
            EventKind::Blast { body, target, .. } => {
                ("blast", Some(body.into()), Some(target), None)
            }
            EventKind::Pickup { ship, body, .. } => {
                ("pickup", Some(ship.into()), Some(body.into()), None)
            }
            EventKind::Wrecked { thing, .. } => ("wrecked", Some(thing), None, None),
            EventKind::Struck { ship } => ("struck", Some(ship.into()), None, None),
            EventKind::ZoneHeld { .. } => ("zone", None, None, None),
        };
        let (speed, damage) = match event.what {
            EventKind::Collision { speed, damage, .. } => (Some(speed), Some(damage)),
            EventKind::Hit { damage, .. } | EventKind::Blast { damage, .. } => {
                (None, Some([0.0, damage]))
            }
            _ => (None, None),
        };
        let name = |thing| scenario.name_of(thing).to_owned();
        Self {
            tick: event.tick.0,
            kind: kind.to_owned(),
            between: ship.zip(other).map(|pair| [pair.0, pair.1].map(name)),
            ship: ship.filter(|&thing| scenario.team_of(thing).is_some()).map(name),
            shot,
            damage: damage.map(|shares| shares.map(|share| share * 100.0)),
            position: event.position.into(),
            speed,
            text: words::event(event, scenario),
        }
    }
}
