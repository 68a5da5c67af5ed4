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
    /// Degrees that she must turn before it bears.
    pub turn_deg: f32,
    /// Seconds until it is loaded.
    pub wait: f32,
}

impl Snapshot {
    /// One for each battery, if the two lay so.
    pub fn bearings<'a>(
        &'a self,
        by: Thing,
        [ours, theirs]: [Pose; 2],
        scenario: &'a Scenario,
    ) -> impl Iterator<Item = Bearing> + 'a {
        let offset = theirs.position - ours.position;
        let rake = scenario
            .rules
            .battle
            .rake(offset.normalize_or_zero().dot(theirs.forward))
            .unwrap_or(1.0);
        Side::ALL.into_iter().filter_map(move |side| {
            let ((battery, load), condition) =
                (self.battery(by, side, scenario)?, self.condition(by)?);
            let off = angle_between(side.outward(ours), offset).abs().to_degrees();
            Some(Bearing {
                load,
                points: f32::from(condition.guns(side, battery)) * battery.damage * rake,
                reach: offset.length() / battery.range,
                turn_deg: by
                    .ship()
                    .map_or(0.0, |id| (off - scenario.ship(id).class.arc_deg).max(0.0)),
                wait: Tick(condition.reloading(side)).seconds(),
            })
        })
    }
}
