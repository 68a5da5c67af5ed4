//! Compiling a map's joints.

use super::compiled::Scenario;
use super::things::{Joint, Thing};
use crate::geometry::Vec2;
use crate::map::{JointEntry, JointKind};
use crate::text::limits::{self, within};
use crate::text::{Check, Checked, ValidationError, both, ensure};

impl Joint {
    pub fn new(entry: &JointEntry, scenario: &Scenario) -> Checked<Self> {
        let find =
            |index: usize| scenario.find_thing(&entry.between[index]).under(index).under("between");
        let length = entry.length.map(|length| within("length", length, 0.1..=limits::MAP_SIDE));
        let things = <[Thing; 2]>::from(both(find(0), find(1)).also(length.transpose())?);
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
