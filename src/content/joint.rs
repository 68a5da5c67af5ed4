//! Hinges and ropes: the links of a boom, or a buoy's mooring.

use super::diagnostic::{ValidationError, ensure};
use super::json::is_default;
use super::limits::{self, within};
use super::scenario::Scenario;
use super::things::Thing;
use crate::geometry::Vec2;
use serde::{Deserialize, Serialize};

/// A joint as it is written. Its points are on the map, as things lie at the start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JointEntry {
    pub kind: JointKind,
    pub between: [String; 2],
    /// A hinge's pin, or a rope's end on the first thing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<Vec2>,
    /// A rope's end on the second.
    #[serde(default, skip_serializing_if = "is_default")]
    pub to: Option<Vec2>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub length: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum JointKind {
    Hinge,
    Rope,
}

#[derive(Clone, Copy, Debug)]
pub struct Joint {
    /// Each thing, and the joint's place in that thing's own frame.
    pub ends: [(Thing, Vec2); 2],
    /// Metres of rope; `None` for a hinge.
    pub rope: Option<f32>,
}

impl Joint {
    pub fn new(entry: &JointEntry, scenario: &Scenario) -> Result<Self, ValidationError> {
        let find = |index: usize| {
            scenario
                .find_thing(&entry.between[index])
                .map_err(|error| error.under(index).under("between"))
        };
        let things = [find(0)?, find(1)?];
        ensure!(things[0] != things[1], "a joint needs two different things");
        let poses = things.map(|thing| scenario.start(thing).pose());
        let place = |given: Option<Vec2>, end: usize| {
            let point = given.or((!things[end].is_shore()).then_some(poses[end].position));
            let point = point.ok_or_else(|| {
                ValidationError::new("an end on land needs its place, in \"at\" or \"to\"")
            })?;
            limits::check_point(point).map(|()| point)
        };
        let at = place(entry.at, 0)?;
        let (to, rope) = match entry.kind {
            JointKind::Hinge => {
                ensure!(
                    entry.to.is_none() && entry.length.is_none(),
                    "a hinge has only \"at\"; use a rope for a length"
                );
                (at, None)
            }
            JointKind::Rope => {
                let to = place(entry.to, 1)?;
                let length = entry.length.unwrap_or(at.distance(to));
                within("length", length, 0.1..=limits::MAP_SIDE)?;
                ensure!(
                    at.distance(to) <= length + 0.1,
                    "the rope is {length} m long, but its ends start {:.1} m apart",
                    at.distance(to)
                );
                (to, Some(length))
            }
        };
        Ok(Self {
            ends: [(things[0], poses[0].to_local(at)), (things[1], poses[1].to_local(to))],
            rope,
        })
    }
}
