//! How a ship's or a fort's guns are placed against another, by the rules that will fire them.

use super::condition::Side;
use super::snapshot::Snapshot;
use super::tick::Tick;
use crate::geometry::{Pose, angle_between};
use crate::rules::Load;
use crate::scenario::{Scenario, Thing};

/// One battery against one target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bearing {
    pub load: Load,
    /// The points of a broadside whose every shot strikes, with any rake.
    pub points: f32,
    /// The distance, as a share of the load's range.
    pub reach: f32,
    /// Degrees that she must turn before the battery bears.
    pub turn_deg: f32,
    /// Seconds until the battery is loaded.
    pub wait: f32,
}

impl Snapshot {
    /// Gives one bearing for each battery of `by`, as if it and its target had these poses.
    pub fn bearings<'a>(
        &'a self,
        by: Thing,
        [ours, theirs]: [Pose; 2],
        scenario: &'a Scenario,
    ) -> impl Iterator<Item = Bearing> + 'a {
        let offset = theirs.position - ours.position;
        let along_her_keel = offset.normalize_or_zero().dot(theirs.forward);
        let rake = scenario.rules.battle.rake(along_her_keel).unwrap_or(1.0);
        Side::ALL.into_iter().filter_map(move |side| {
            let (battery, load) = self.battery(by, side, scenario)?;
            let condition = self.condition(by)?;
            let off_deg = angle_between(side.outward(ours), offset).abs().to_degrees();
            let turn_deg = match by.ship() {
                Some(id) => (off_deg - scenario.ship(id).class.arc_deg).max(0.0),
                None => 0.0,
            };
            Some(Bearing {
                load,
                points: f32::from(condition.guns(side, battery)) * battery.damage * rake,
                reach: offset.length() / battery.range,
                turn_deg,
                wait: Tick(condition.reloading(side)).seconds(),
            })
        })
    }
}
