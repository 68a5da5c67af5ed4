//! One instant of a match, whether the sea stands still or a turn is playing.

use super::ship::Look;
use super::{Pen, body, ship};
use crate::content::{Scenario, ShipId, Thing};
use crate::geometry::Pose;
use crate::sim::{Snapshot, Tick, Tracks};

#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub scenario: &'a Scenario,
    /// The state when the turn began.
    pub start: &'a Snapshot,
    /// The turn that is playing, and the seconds into it.
    pub playing: Option<(&'a Tracks, f32)>,
}

impl Moment<'_> {
    pub fn pose(&self, thing: impl Into<Thing>) -> Pose {
        let thing = thing.into();
        let tracked = self.playing.and_then(|(tracks, seconds)| tracks.pose_at(thing, seconds));
        tracked.unwrap_or_else(|| self.start.motion(thing, self.scenario).pose())
    }

    pub fn look(&self, id: ShipId) -> Look {
        let pose = self.pose(id);
        let velocity = match self.playing {
            Some((tracks, seconds)) if seconds > 0.0 && tracks.last_tick() > Tick(0) => {
                let tick = Tick::covering(seconds).min(tracks.last_tick());
                (tracks.pose(id, tick).position - tracks.pose(id, Tick(tick.0 - 1)).position)
                    / Tick(1).seconds()
            }
            _ => self.start.ship(id).motion.velocity,
        };
        Look { id, pose, speed: velocity.dot(pose.forward) }
    }

    /// Draws what lies on the water, under the paths.
    pub fn draw_waters(&self, pen: &Pen<'_>) {
        self.scenario.body_ids().for_each(|id| body::waters(pen, id, self.pose(id)));
        body::labels(pen);
    }

    /// Draws the bodies and the ships.
    pub fn draw_things(&self, pen: &Pen<'_>, selected: Option<ShipId>) {
        for joint in self.scenario.joints.iter().filter(|joint| joint.rope.is_some()) {
            body::rope(pen, joint.ends.map(|(thing, at)| self.pose(thing).to_map(at)));
        }
        self.scenario.body_ids().for_each(|id| body::solids(pen, id, self.pose(id)));
        let looks: Vec<_> = self.scenario.ship_ids().map(|id| self.look(id)).collect();
        looks.iter().for_each(|&look| ship::name(pen, look, Some(look.id) == selected));
        looks.iter().for_each(|&look| ship::draw(pen, look));
    }
}
