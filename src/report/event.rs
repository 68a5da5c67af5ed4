//! One event as the report gives it. The type is part of the public API.

use super::words;
use crate::rules::Load;
use crate::scenario::Scenario;
use crate::sim::{Event, EventKind, Line};
use serde::Serialize;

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
    /// Per cent of crew that each of `between` lost, to grape or in a boarding.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub crew: Option<[f32; 2]>,
    /// Per cent of rigging that each of `between` lost to chain.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rigging: Option<[f32; 2]>,
    /// For a cable or a grapnel's line: `"fast"`, `"cast_off"` or `"parted"`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<String>,
    /// Where a mortar's shell will fall.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub point: Option<[f32; 2]>,
    /// Where it happened.
    pub position: [f32; 2],
    /// How fast two things were closing, in m/s.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<f32>,
    /// The event in plain words, for people. The wording may change.
    pub text: String,
}

impl EventReport {
    pub(super) fn new(event: &Event, scenario: &Scenario) -> Self {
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
            EventKind::Blast { source, target, .. } => ("blast", Some(source), Some(target), None),
            EventKind::Lobbed { by, .. } => ("mortar", Some(by.into()), None, None),
            EventKind::Burst { by } => ("shell", Some(by.into()), None, None),
            EventKind::Anchor { ship, .. } => ("anchor", Some(ship.into()), None, None),
            EventKind::Grapple { by, target, .. } => {
                ("grapple", Some(by.into()), Some(target.into()), None)
            }
            EventKind::Boarding { between: [a, b], .. } => {
                ("boarding", Some(a.into()), Some(b.into()), None)
            }
            EventKind::Captured { ship, by, .. } => {
                ("captured", Some(ship.into()), Some(by.into()), None)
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
        let (crew, rigging) = match event.what {
            EventKind::Hit { load: Load::Grape, toll, .. } => (Some([0.0, toll]), None),
            EventKind::Hit { load: Load::Chain, toll, .. } => (None, Some([0.0, toll])),
            EventKind::Boarding { lost, .. } => (Some(lost), None),
            _ => (None, None),
        };
        let (line, point) = match event.what {
            EventKind::Anchor { line, .. } | EventKind::Grapple { line, .. } => (Some(line), None),
            EventKind::Lobbed { point, .. } => (None, Some(point.into())),
            _ => (None, None),
        };
        let line = line.map(|line| match line {
            Line::Fast => "fast",
            Line::CastOff => "cast_off",
            Line::Parted => "parted",
        });
        let per_cents = |shares: [f32; 2]| shares.map(|share| share * 100.0);
        let name = |thing| scenario.name_of(thing).to_owned();
        Self {
            tick: event.tick.0,
            kind: kind.to_owned(),
            between: ship.zip(other).map(|pair| [pair.0, pair.1].map(name)),
            ship: ship.filter(|&thing| scenario.is_armed(thing)).map(name),
            shot,
            damage: damage.map(per_cents),
            crew: crew.map(per_cents),
            rigging: rigging.map(per_cents),
            line: line.map(str::to_owned),
            point,
            position: event.position.into(),
            speed,
            text: words::event(event, scenario),
        }
    }
}
