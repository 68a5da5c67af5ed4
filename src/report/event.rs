//! One event as the report gives it. The type is part of the public API.

use super::news;
use crate::rules::Load;
use crate::scenario::{Scenario, Thing};
use crate::sim::{Event, EventKind, Feat, Line};
use serde::Serialize;

/// Something that happened at one tick.
///
/// Later releases may add kinds of event, so expect a `kind` that you do not know.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct EventReport {
    /// Ticks count from 1 to 180.
    pub tick: u16,
    /// The kind of event, such as `"collision"`.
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
    /// Per cent of rigging that each of `between` lost, to chain or by fouling.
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
        let name = |thing| scenario.name_of(thing).to_owned();
        let mut report = Self {
            tick: event.tick.0,
            kind: kind_name(&event.what).to_owned(),
            between: None,
            ship: None,
            shot: None,
            damage: None,
            crew: None,
            rigging: None,
            line: None,
            point: None,
            position: event.position.into(),
            speed: None,
            text: news::event(event, scenario),
        };
        if let Some((subject, other)) = things_in(&event.what) {
            report.between = other.map(|other| [name(subject), name(other)]);
            if scenario.is_armed(subject) {
                report.ship = Some(name(subject));
            }
        }
        report.add_details(&event.what);
        report
    }

    /// Fills in the fields that only some kinds of event have.
    fn add_details(&mut self, what: &EventKind) {
        let per_cents = |shares: [f32; 2]| Some(shares.map(|share| share * 100.0));
        match *what {
            EventKind::Collision { speed, damage, .. } => {
                self.speed = Some(speed);
                self.damage = per_cents(damage);
            }
            EventKind::Skip { shot, .. }
            | EventKind::Sink { shot, .. }
            | EventKind::Graze { shot, .. } => {
                self.shot = Some(shot);
            }
            EventKind::Hit { shot, damage, load, toll, .. } => {
                self.shot = Some(shot);
                self.damage = per_cents([0.0, damage]);
                match load {
                    Load::Round => {}
                    Load::Chain => self.rigging = per_cents([0.0, toll]),
                    Load::Grape => self.crew = per_cents([0.0, toll]),
                }
            }
            EventKind::Fouled { torn, .. } => self.rigging = per_cents(torn),
            EventKind::Blast { damage, .. } | EventKind::Effect { damage, .. } => {
                self.damage = per_cents([0.0, damage]);
            }
            EventKind::Boarding { lost, .. } => self.crew = per_cents(lost),
            EventKind::Anchor { line, .. } | EventKind::Grapple { line, .. } => {
                self.line = Some(line_name(line).to_owned());
            }
            EventKind::Lobbed { point, .. } => self.point = Some(point.into()),
            _ => {}
        }
    }
}

fn kind_name(what: &EventKind) -> &'static str {
    match what {
        EventKind::Collision { .. } => "collision",
        EventKind::Touch { .. } | EventKind::Graze { .. } => "touch",
        EventKind::Parted { .. } => "parted",
        EventKind::Fire { .. } => "fire",
        EventKind::Skip { .. } => "skip",
        EventKind::Sink { .. } => "sink",
        EventKind::Hit { target, .. } if target.is_shore() => "stopped",
        EventKind::Hit { .. } => "hit",
        EventKind::KegDropped { .. } => "keg",
        EventKind::Explosion { .. } => "explosion",
        EventKind::Blast { .. } => "blast",
        EventKind::Effect { feat, .. } => feat_name(*feat),
        EventKind::Lobbed { .. } => "mortar",
        EventKind::Burst { .. } => "shell",
        EventKind::Anchor { .. } => "anchor",
        EventKind::Grapple { .. } => "grapple",
        EventKind::Boarding { .. } => "boarding",
        EventKind::Captured { .. } => "captured",
        EventKind::Pickup { .. } => "pickup",
        EventKind::Wrecked { .. } => "wrecked",
        EventKind::Fouled { .. } => "fouled",
        EventKind::Struck { .. } => "struck",
        EventKind::ZoneHeld { .. } => "zone",
    }
}

fn feat_name(feat: Feat) -> &'static str {
    match feat {
        Feat::Shoved { .. } | Feat::Dragged { .. } | Feat::Recoiled { .. } => "pushed",
        Feat::Spun { .. } => "spun",
        Feat::Jammed => "jammed",
        Feat::Silenced => "silenced",
        Feat::Ignited | Feat::Spread { .. } => "ignited",
        Feat::Burned => "burned",
        Feat::BlownUp { .. } | Feat::SetOff { .. } => "set_off",
        Feat::Blasted => "blast",
        Feat::Reloaded => "reloaded",
    }
}

/// The thing that an event is about, and the other thing, for an event that has two.
fn things_in(what: &EventKind) -> Option<(Thing, Option<Thing>)> {
    Some(match *what {
        EventKind::Collision { between: [a, b], .. }
        | EventKind::Touch { between: [a, b] }
        | EventKind::Parted { between: [a, b], .. } => (a, Some(b)),
        EventKind::Fire { by, .. } | EventKind::Skip { by, .. } | EventKind::Sink { by, .. } => {
            (by, None)
        }
        EventKind::Graze { by, thing, .. } => (by, Some(thing)),
        EventKind::Hit { by, target, .. } => (by, Some(target)),
        EventKind::KegDropped { ship }
        | EventKind::Anchor { ship, .. }
        | EventKind::Struck { ship } => (ship.into(), None),
        EventKind::Explosion { body } => (body.into(), None),
        EventKind::Blast { source, target, .. } => (source, Some(target)),
        EventKind::Effect { by, target, .. } => (by.into(), Some(target)),
        EventKind::Lobbed { by, .. } | EventKind::Burst { by } => (by.into(), None),
        EventKind::Grapple { by, target, .. } => (by.into(), Some(target.into())),
        EventKind::Boarding { between: [a, b], .. } | EventKind::Fouled { between: [a, b], .. } => {
            (a.into(), Some(b.into()))
        }
        EventKind::Captured { ship, by, .. } => (ship.into(), Some(by.into())),
        EventKind::Pickup { ship, body, .. } => (ship.into(), Some(body.into())),
        EventKind::Wrecked { thing, .. } => (thing, None),
        EventKind::ZoneHeld { .. } => return None,
    })
}

fn line_name(line: Line) -> &'static str {
    match line {
        Line::Fast => "fast",
        Line::CastOff => "cast_off",
        Line::Parted => "parted",
    }
}
