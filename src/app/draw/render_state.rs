//! One instant of a match, whether the sea stands still or a turn is playing.

use crate::geometry::{Pose, Vec2};
use crate::rules::ShipClass;
use crate::scenario::{BodyId, Joint, JointId, Scenario, ShipId, TeamId, Thing};
use crate::sim::{Condition, Event, EventKind, Line, Shell, Snapshot, Tick, Tracks, TurnLog};

/// A turn's smoke and spray outlast it by this many seconds, and all aboard is still by then.
pub const AFTERMATH: f32 = 3.0;

/// A wreck settles in this many seconds, and this many more for each metre of her length.
const SINKING_SECONDS: f32 = 1.7;
const SINKING_SECONDS_PER_METRE: f32 = 0.02;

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

    /// The last tick that has been played to its end. Nothing is shown before it has happened.
    fn tick(&self) -> Tick {
        let covering = Tick::covering(self.seconds);
        if covering.seconds() <= self.seconds {
            covering
        } else {
            Tick(covering.0.saturating_sub(1))
        }
    }

    pub fn past_events(&self) -> impl Iterator<Item = &'a Event> + use<'a> {
        let now = self.tick();
        self.events.iter().take_while(move |event| event.tick <= now)
    }

    /// Gives each event of the last [`AFTERMATH`], and its age in seconds.
    pub fn recent_events(self) -> impl Iterator<Item = (&'a Event, f32)> {
        let age = move |event: &Event| self.seconds - event.tick.seconds();
        let too_old = self.events.partition_point(|event| age(event) >= AFTERMATH);
        let recent = Self { events: &self.events[too_old..], ..self };
        recent.past_events().map(move |event| (event, age(event)))
    }
}

impl<'a> RenderState<'a> {
    /// A snapshot by itself, with no turn playing and none before it.
    pub fn still(scenario: &'a Scenario, start: &'a Snapshot) -> Self {
        Self { scenario, start, playing: None, before: None }
    }

    /// The ships that are on the map, which those that have yet to arrive are not.
    pub fn ships(&self) -> impl Iterator<Item = ShipId> + use<'a> {
        let start = self.start;
        self.scenario.ship_ids().filter(move |&id| start.is_at_sea(id))
    }

    pub fn pose(&self, thing: impl Into<Thing>) -> Pose {
        let thing = thing.into();
        let tracked = self.playing.and_then(|now| now.tracks.pose_at(thing, now.seconds));
        tracked.unwrap_or_else(|| self.start.motion(thing, self.scenario).pose())
    }

    /// Where a ship was so many seconds of sailing ago. Before the match she held her course.
    pub fn pose_ago(&self, id: ShipId, seconds: f32) -> Option<Pose> {
        let then = self.playing.map_or(0.0, |now| now.seconds) - seconds;
        if let Some(now) = self.playing
            && then >= 0.0
        {
            return now.tracks.pose_at(id.into(), then);
        }
        if let Some(before) = self.before {
            return before.tracks.pose_at(id.into(), (Tick::LAST.seconds() + then).max(0.0));
        }
        let motion = self.start.ship(id).motion;
        Some(Pose { position: motion.position + motion.velocity * then, ..motion.pose() })
    }

    /// The ropes that have not parted, nor lost what they were made fast to.
    pub fn ropes(&self) -> impl Iterator<Item = &Joint> {
        let is_gone =
            |thing: &Thing| matches!(thing, Thing::Body(id) if self.start.gone.contains(id));
        let joints = self.scenario.joints.iter().enumerate();
        let ropes = joints.filter(move |&(index, joint)| {
            !joint.is_hinge()
                && !self.has_parted(JointId(index))
                && !joint.things().iter().any(is_gone)
        });
        ropes.map(|(_, joint)| joint)
    }

    fn has_parted(&self, id: JointId) -> bool {
        let parts_it =
            |event: &Event| matches!(event.what, EventKind::Parted { joint, .. } if joint == id);
        self.start.parted.contains(&id)
            || self.playing.is_some_and(|now| now.past_events().any(parts_it))
    }

    /// The turn before and the turn that is playing, as far as there are any.
    pub fn turns(&self) -> impl Iterator<Item = Playing<'a>> + use<'a> {
        [self.before, self.playing].into_iter().flatten()
    }

    /// Gives each event of the last [`AFTERMATH`] and its age in seconds, the oldest first.
    pub fn recent_events(&self) -> impl Iterator<Item = (&'a Event, f32)> + use<'a> {
        self.turns().flat_map(Playing::recent_events)
    }

    /// How far a wreck has settled in the water, from 0 to 1.
    fn settled(&self, id: ShipId) -> f32 {
        let wrecks_her =
            |what| matches!(what, EventKind::Wrecked { thing, .. } if thing == id.into());
        let length = self.scenario.ship(id).class.length;
        let seconds = (SINKING_SECONDS + SINKING_SECONDS_PER_METRE * length).min(AFTERMATH);
        let wrecking = self.recent_events().find(|(event, _)| wrecks_her(event.what));
        wrecking.map_or(1.0, |(_, age)| (age / seconds).min(1.0))
    }

    /// The seconds since she came to have lost more than this share of her rigging, if that was in
    /// one of the turns on screen.
    pub fn since_rigging_loss(&self, id: ShipId, share: f32) -> Option<f32> {
        let since = |turn: Playing<'_>| {
            Some(turn.seconds - turn.tracks.rigging_loss_passes(id, share)?.seconds())
        };
        self.turns().filter_map(since).last()
    }

    /// Whether a grapnel's line joins her to any other ship.
    pub fn is_grappled(&self, id: ShipId) -> bool {
        let mut lines = self.ships().filter(|&other| self.start.are_bound(id, other)).count();
        for event in self.playing.iter().flat_map(Playing::past_events) {
            if let EventKind::Grapple { by, target, line } = event.what
                && (by == id || target == id)
            {
                lines = if line == Line::Fast { lines + 1 } else { lines.saturating_sub(1) };
            }
        }
        lines > 0
    }

    /// Colours are struck only as a turn ends.
    fn has_struck(&self, id: ShipId) -> bool {
        if self.start.ship(id).struck {
            return true;
        }
        let Some(now) = self.playing.filter(|now| now.tick() == Tick::LAST) else { return false };
        let mut last_events = now.events.iter().rev().take_while(|event| event.tick == Tick::LAST);
        last_events.any(|event| event.what == EventKind::Struck { ship: id })
    }

    fn velocity(&self, id: ShipId) -> Vec2 {
        if let Some(Playing { tracks, seconds, .. }) = self.playing
            && seconds > 0.0
            && tracks.last_tick() > Tick(0)
        {
            let tick = Tick::covering(seconds).min(tracks.last_tick());
            let moved = tracks.pose(id, tick).position - tracks.pose(id, Tick(tick.0 - 1)).position;
            return moved / Tick(1).seconds();
        }
        self.start.ship(id).motion.velocity
    }

    pub fn condition(&self, thing: Thing) -> Option<Condition> {
        let at_start = *self.start.condition(thing)?;
        let Some(now) = self.playing else { return Some(at_start) };
        Some(now.tracks.condition(thing, at_start, now.tick()))
    }

    pub fn ship_view(&self, id: ShipId) -> ShipView {
        let pose = self.pose(id);
        let condition = self.condition(id.into()).unwrap_or_default();
        ShipView {
            id,
            pose,
            team: condition.prize_of.unwrap_or(self.scenario.ship(id).first_team),
            settled: if condition.is_wrecked() { self.settled(id) } else { 0.0 },
            speed: self.velocity(id).dot(pose.forward),
            condition,
            struck: self.has_struck(id),
        }
    }

    /// Gives each shell in the air, and the share of its flight that it has made.
    pub fn shells(&self) -> impl Iterator<Item = (Shell, f32)> {
        let (shells, seconds) = match self.playing {
            Some(now) => (&now.tracks.shells, now.seconds),
            None => (&self.start.shells, 0.0),
        };
        let flying =
            shells.iter().map(move |shell| (*shell, shell.progress(seconds, &self.scenario.rules)));
        flying.filter(|&(_, progress)| progress < 1.0)
    }

    /// The bodies that are in the water.
    pub fn bodies(&self) -> Vec<BodyId> {
        let mut bodies: Vec<_> = self.start.present_bodies(self.scenario).collect();
        let Some(now) = self.playing else { return bodies };
        for (id, _) in now.tracks.body_paths() {
            let was_dropped_this_turn = !self.start.has(id, self.scenario);
            if was_dropped_this_turn {
                bodies.push(id);
            }
        }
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
    /// Her speed ahead, in m/s.
    pub speed: f32,
    pub condition: Condition,
    pub struck: bool,
    /// How far a wreck has sunk towards lying awash, from 0 to 1.
    pub settled: f32,
}

impl ShipView {
    /// Her speed ahead as a share of her best, from 0 to 1.
    pub fn speed_share(&self, class: &ShipClass) -> f32 {
        (self.speed / class.speed).clamp(0.0, 1.0)
    }

    pub fn is_fighting(&self) -> bool {
        !self.condition.is_wrecked() && !self.struck
    }
}
