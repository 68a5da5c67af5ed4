//! One instant of a match, whether the sea stands still or a turn is playing.

use crate::geometry::Pose;
use crate::scenario::{BodyId, Joint, JointId, Scenario, ShipId, TeamId, Thing};
use crate::sim::{Condition, Event, EventKind, Shell, Snapshot, Tick, Tracks, TurnLog};

/// Seconds for which a turn's smoke and spray outlast it, and in which a wreck settles.
pub const AFTERMATH: f32 = 3.0;

/// Seconds that a mast takes to fall.
const FALLING: f32 = 0.9;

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

    /// The ropes that have not parted, nor lost what they were made fast to.
    pub fn ropes(&self) -> impl Iterator<Item = &Joint> {
        let has_parted = |id| {
            let mut events = self.playing.iter().flat_map(Playing::past_events);
            self.start.parted.contains(&id)
                || events.any(
                    |event| matches!(event.what, EventKind::Parted { joint, .. } if joint == id),
                )
        };
        let is_gone =
            |thing: &Thing| matches!(thing, Thing::Body(id) if self.start.gone.contains(id));
        let joints = self.scenario.joints.iter().enumerate();
        let ropes = joints.filter(move |&(index, joint)| {
            joint.rope.is_some()
                && !has_parted(JointId(index))
                && !joint.things().iter().any(is_gone)
        });
        ropes.map(|(_, joint)| joint)
    }

    /// How far a wreck has settled in the water, from 0 to 1.
    fn settled(&self, id: ShipId) -> f32 {
        let since = |turn: Playing<'_>| {
            let mut wrecks = turn.events.iter().filter(|event| matches!(event.what, EventKind::Wrecked { thing, .. } if thing == id.into()));
            Some(turn.seconds - wrecks.next()?.tick.seconds())
        };
        let seconds = [self.playing, self.before].into_iter().flatten().find_map(since);
        seconds.map_or(1.0, |seconds| (seconds / AFTERMATH).clamp(0.0, 1.0))
    }

    fn reeling(&self, id: ShipId) -> Option<(f32, f32)> {
        let now = self.playing?;
        let recent =
            now.past_events().skip_while(|event| event.tick.seconds() < now.seconds - FALLING);
        let mut blows =
            recent.filter(|event| event.what.harms().any(|(thing, ..)| thing == id.into()));
        let tick = blows.next()?.tick;
        let before = now.tracks.condition(
            id.into(),
            self.start.ship(id).condition,
            Tick(tick.0.saturating_sub(1)),
        );
        Some((before.rigging_lost, ((now.seconds - tick.seconds()) / FALLING).max(0.0)))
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
            team: condition.prize_of.unwrap_or(self.scenario.ship(id).first_team),
            reeling: (condition.rigging_lost > 0.0).then(|| self.reeling(id)).flatten(),
            settled,
            speed: velocity.dot(pose.forward),
            condition,
            struck: state.struck,
        }
    }

    /// Each shell in the air, and the share of its flight that it has made.
    pub fn shells(&self) -> impl Iterator<Item = (Shell, f32)> {
        let (shells, seconds) =
            self.playing.map_or((&self.start.shells, 0.0), |now| (&now.tracks.shells, now.seconds));
        let flying =
            shells.iter().map(move |shell| (*shell, shell.progress(seconds, &self.scenario.rules)));
        flying.filter(|&(_, progress)| progress < 1.0)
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
}

/// How one ship looks at one moment.
#[derive(Clone, Copy)]
pub struct ShipView {
    pub id: ShipId,
    pub team: TeamId,
    pub pose: Pose,
    /// Metres a second ahead.
    pub speed: f32,
    pub condition: Condition,
    pub struck: bool,
    /// How far a wreck has sunk towards lying awash, from 0 to 1.
    pub settled: f32,
    /// If she has just been struck: the rigging she had lost until then, and how far a mast has fallen since.
    pub reeling: Option<(f32, f32)>,
}

impl ShipView {
    /// With all that is falling or sinking come to rest.
    pub fn at_rest(self) -> Self {
        Self { settled: f32::from(self.condition.is_wrecked()), reeling: None, ..self }
    }

    pub fn is_fighting(&self) -> bool {
        !self.condition.is_wrecked() && !self.struck
    }
}
