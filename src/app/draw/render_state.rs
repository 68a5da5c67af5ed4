//! One instant of a match, whether the sea stands still or a turn is playing.

use super::ship::{self, ShipView};
use super::tags::Tags;
use super::{Pen, body, effects, gunfire, marks, wake};
use crate::geometry::{Pose, Vec2};
use crate::scenario::{BodyId, Scenario, ShipId, Thing};
use crate::sim::{Condition, Event, EventKind, Snapshot, Tick, Tracks, TurnLog};

#[derive(Clone, Copy)]
pub struct RenderState<'a> {
    pub scenario: &'a Scenario,
    /// The state when the turn began.
    pub start: &'a Snapshot,
    pub playing: Option<Playing<'a>>,
    /// The turn before. Its seconds run on past its end, so that its smoke clears.
    pub before: Option<Playing<'a>>,
}

/// A turn, so many seconds in.
#[derive(Clone, Copy)]
pub struct Playing<'a> {
    pub tracks: &'a Tracks,
    pub events: &'a [Event],
    pub seconds: f32,
}

impl<'a> Playing<'a> {
    pub fn of(log: &'a TurnLog, seconds: f32) -> Self {
        Self { tracks: &log.tracks, events: &log.events, seconds }
    }

    pub fn past_events(&self) -> impl Iterator<Item = &Event> {
        self.events.iter().take_while(|event| event.tick <= Tick::covering(self.seconds))
    }
}

impl RenderState<'_> {
    pub fn pose(&self, thing: impl Into<Thing>) -> Pose {
        let thing = thing.into();
        let tracked = self.playing.and_then(|now| now.tracks.pose_at(thing, now.seconds));
        tracked.unwrap_or_else(|| self.start.motion(thing, self.scenario).pose())
    }

    /// Where a ship was so many seconds of sailing ago. Before the match she held her course.
    pub fn pose_ago(&self, id: ShipId, seconds: f32) -> Option<Pose> {
        let then = self.playing.map_or(0.0, |now| now.seconds) - seconds;
        match self.playing.filter(|_| then >= 0.0) {
            Some(now) => now.tracks.pose_at(id.into(), then),
            None => match self.before {
                Some(before) => {
                    before.tracks.pose_at(id.into(), (Tick::LAST.seconds() + then).max(0.0))
                }
                None => {
                    let motion = self.start.ship(id).motion;
                    Some(Pose {
                        position: motion.position + motion.velocity * then,
                        ..motion.pose()
                    })
                }
            },
        }
    }

    /// How far a wreck has settled in the water, from 0 to 1.
    fn settled(&self, id: ShipId) -> f32 {
        let since = |turn: Playing<'_>| {
            let mut wrecks = turn.events.iter().filter(|event| matches!(event.what, EventKind::Wrecked { thing, .. } if thing == id.into()));
            Some(turn.seconds - wrecks.next()?.tick.seconds())
        };
        let seconds = [self.playing, self.before].into_iter().flatten().find_map(since);
        seconds.map_or(1.0, |seconds| (seconds / effects::LONGEST).clamp(0.0, 1.0))
    }

    pub fn condition(&self, thing: Thing) -> Option<Condition> {
        let at_start = *self.start.condition(thing)?;
        Some(self.playing.map_or(at_start, |now| {
            now.tracks.condition(thing, at_start, Tick::covering(now.seconds))
        }))
    }

    pub fn ship_view(&self, id: ShipId) -> ShipView {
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
        let settled = if condition.is_wrecked() { self.settled(id) } else { 0.0 };
        ShipView {
            id,
            pose,
            settled,
            speed: velocity.dot(pose.forward),
            condition,
            struck: state.struck,
        }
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
            if let EventKind::Pickup { body, .. } | EventKind::Explosion { body } = event.what {
                bodies.retain(|&id| id != body);
            }
        }
        bodies
    }

    /// Draws what lies on the water, under the paths.
    pub fn draw_waters(&self, pen: &Pen<'_>) {
        self.bodies().into_iter().for_each(|id| body::waters(pen, id, self.pose(id)));
        self.scenario.ship_ids().for_each(|id| wake::draw(pen, self, id));
        marks::goal(pen);
        body::labels(pen);
    }

    /// Draws the figures, their smoke and spray, and each ship's name or a pointer to her.
    /// Names keep off the points of `path`.
    pub fn draw_things(&self, pen: &Pen<'_>, selected: Option<ShipId>, path: &[Vec2]) -> Tags {
        self.scenario.ship_ids().for_each(|id| ship::pointer(pen, self.ship_view(id)));
        self.draw_figures(pen);
        self.draw_effects(pen);
        Tags::name_all(pen, self, selected, path)
    }

    pub fn draw_effects(&self, pen: &Pen<'_>) {
        self.scenario.ship_ids().for_each(|id| effects::fire_aboard(pen, self.ship_view(id)));
        for turn in [self.before, self.playing].into_iter().flatten() {
            effects::draw(pen, turn.events, turn.seconds);
        }
    }

    /// Draws the bodies, the ships and the shot.
    pub fn draw_figures(&self, pen: &Pen<'_>) {
        let holds =
            |end: &(Thing, _)| !matches!(end.0, Thing::Body(id) if self.start.gone.contains(&id));
        for joint in self
            .scenario
            .joints
            .iter()
            .filter(|joint| joint.rope.is_some() && joint.ends.iter().all(holds))
        {
            body::rope(pen, joint.ends.map(|(thing, at)| self.pose(thing).to_map(at)));
        }
        for id in self.bodies() {
            body::solids(pen, id, self.pose(id));
            body::emblem(pen, id, self.pose(id), self.condition(id.into()));
        }
        self.scenario.ship_ids().for_each(|id| ship::draw(pen, self.ship_view(id)));
        match self.playing {
            Some(now) => {
                now.tracks.shots.iter().for_each(|track| gunfire::flying(pen, track, now.seconds))
            }
            None => self.start.shots.iter().for_each(|shot| gunfire::ball(pen, shot.position)),
        }
    }
}
