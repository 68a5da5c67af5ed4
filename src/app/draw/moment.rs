//! One instant of a match, whether the sea stands still or a turn is playing.

use super::ship::Look;
use super::{Pen, body, gunfire, marks, ship};
use crate::content::{BodyId, Scenario, ShipId, Thing};
use crate::geometry::Pose;
use crate::sim::{Condition, Event, Happening, Snapshot, Tick, Tracks};

#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub scenario: &'a Scenario,
    /// The state when the turn began.
    pub start: &'a Snapshot,
    pub playing: Option<Playing<'a>>,
}

/// A turn, so many seconds in.
#[derive(Clone, Copy)]
pub struct Playing<'a> {
    pub tracks: &'a Tracks,
    pub events: &'a [Event],
    pub seconds: f32,
}

impl Playing<'_> {
    pub fn past_events(&self) -> impl Iterator<Item = &Event> {
        self.events.iter().take_while(|event| event.tick <= Tick::covering(self.seconds))
    }
}

impl Moment<'_> {
    pub fn pose(&self, thing: impl Into<Thing>) -> Pose {
        let thing = thing.into();
        let tracked = self.playing.and_then(|now| now.tracks.pose_at(thing, now.seconds));
        tracked.unwrap_or_else(|| self.start.motion(thing, self.scenario).pose())
    }

    pub fn condition(&self, thing: Thing) -> Option<Condition> {
        let at_start = *self.start.condition(thing)?;
        Some(self.playing.map_or(at_start, |now| {
            now.tracks.condition(thing, at_start, Tick::covering(now.seconds))
        }))
    }

    pub fn look(&self, id: ShipId) -> Look {
        let (pose, state) = (self.pose(id), self.start.ship(id));
        let velocity = match self.playing {
            Some(Playing { tracks, seconds, .. })
                if seconds > 0.0 && tracks.last_tick() > Tick(0) =>
            {
                let tick = Tick::covering(seconds).min(tracks.last_tick());
                (tracks.pose(id, tick).position - tracks.pose(id, Tick(tick.0 - 1)).position)
                    / Tick(1).seconds()
            }
            _ => state.motion.velocity,
        };
        let condition = self.condition(id.into()).unwrap_or_default();
        Look { id, pose, speed: velocity.dot(pose.forward), condition, struck: state.struck }
    }

    /// The bodies that are in the water.
    pub fn bodies(&self) -> Vec<BodyId> {
        let mut bodies: Vec<_> = self.start.present_bodies(self.scenario).collect();
        let Some(now) = self.playing else { return bodies };
        let dropped = now
            .tracks
            .body_paths()
            .map(|(id, _)| id)
            .filter(|&id| !self.start.has(id, self.scenario));
        bodies.extend(dropped);
        for event in now.past_events() {
            if let Happening::Pickup { body, .. } | Happening::Explosion { body } = event.what {
                bodies.retain(|&id| id != body);
            }
        }
        bodies
    }

    /// Draws what lies on the water, under the paths.
    pub fn draw_waters(&self, pen: &Pen<'_>) {
        self.bodies().into_iter().for_each(|id| body::waters(pen, id, self.pose(id)));
        marks::goal(pen);
        body::labels(pen);
    }

    /// Draws the figures, with each ship's name or a pointer to her.
    pub fn draw_things(&self, pen: &Pen<'_>, selected: Option<ShipId>) {
        for look in self.scenario.ship_ids().map(|id| self.look(id)) {
            ship::name(pen, look, Some(look.id) == selected);
            ship::pointer(pen, look);
        }
        self.draw_figures(pen);
    }

    /// Draws the bodies, the ships and the shot.
    pub fn draw_figures(&self, pen: &Pen<'_>) {
        for joint in self.scenario.joints.iter().filter(|joint| joint.rope.is_some()) {
            body::rope(pen, joint.ends.map(|(thing, at)| self.pose(thing).to_map(at)));
        }
        for id in self.bodies() {
            body::solids(pen, id, self.pose(id));
            body::emblem(pen, id, self.pose(id), self.condition(id.into()));
        }
        self.scenario.ship_ids().for_each(|id| ship::draw(pen, self.look(id)));
        match self.playing {
            Some(now) => {
                now.tracks.shots.iter().for_each(|track| gunfire::flying(pen, track, now.seconds))
            }
            None => self.start.shots.iter().for_each(|shot| gunfire::ball(pen, shot.position)),
        }
    }
}
