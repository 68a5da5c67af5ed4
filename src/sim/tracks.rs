//! Where everything was at each tick of a turn.

use super::condition::Condition;
use super::shell::Shell;
use super::snapshot::Snapshot;
use super::tick::Tick;
use super::turn::Turn;
use crate::geometry::{Pose, Vec3, angle_between};
use crate::physics::Contact;
use crate::rules::Load;
use crate::scenario::{BodyId, ShipId, Thing};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A whole path has one pose for the turn's start, and one for each tick.
const POSES: usize = Tick::LAST.0 as usize + 1;

/// Poses at the turn's start and after each tick played so far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tracks {
    ship_count: usize,
    last_tick: Tick,
    /// The ships' poses go tick by tick, and ship by ship within each.
    ships: Vec<Pose>,
    /// The poses of each body that can move.
    bodies: BTreeMap<BodyId, Vec<Pose>>,
    /// The shots that flew, in the order of firing.
    pub shots: Vec<ShotTrack>,
    /// The shells in the air, as they were when the first tick began.
    pub shells: Vec<Shell>,
    /// Each ship or fort after each tick in which something happened to it.
    conditions: Vec<ConditionChange>,
    /// The share of her rigging that each ship had lost before the turn.
    rigging_lost_before: Vec<f32>,
    pub contacts: Vec<(Tick, Contact)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct ConditionChange {
    tick: Tick,
    thing: Thing,
    condition: Condition,
}

/// One shot's flight within a turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShotTrack {
    pub id: u32,
    pub by: Thing,
    pub load: Load,
    /// The tick after which the shot was at the first point.
    pub first: Tick,
    pub points: Vec<Vec3>,
}

impl ShotTrack {
    /// Where the shot is at a moment of the turn, if it is in the air.
    pub fn at(&self, seconds: f32) -> Option<Vec3> {
        let ticks = (seconds - self.first.seconds()) / Tick(1).seconds();
        // A shot is shown at its first point from the start of the tick that takes it there.
        let has_been_fired = ticks > -1.001;
        if !has_been_fired {
            return None;
        }
        let before = *self.points.get(ticks.floor() as usize)?;
        let Some(&after) = self.points.get(ticks as usize + 1) else { return Some(before) };
        Some(before.lerp(after, ticks.fract().max(0.0)))
    }
}

impl Tracks {
    /// `start` is the state before the orders were given.
    pub(super) fn starting(turn: &Turn, start: &Snapshot) -> Self {
        let ship_count = turn.state.ships.len();
        let mut tracks = Self {
            ship_count,
            last_tick: Tick(0),
            ships: Vec::with_capacity(ship_count * POSES),
            bodies: BTreeMap::new(),
            shots: Vec::new(),
            conditions: Vec::new(),
            shells: turn.state.shells.clone(),
            rigging_lost_before: start
                .ships
                .iter()
                .map(|ship| ship.condition.rigging_lost)
                .collect(),
            contacts: Vec::new(),
        };
        for id in (0..ship_count).map(ShipId) {
            if turn.state.ship(id).condition != start.ship(id).condition {
                tracks.note_condition(Tick(0), id.into(), &turn.state);
            }
        }
        tracks.note(turn);
        tracks
    }

    /// Writes down the tick that the turn has just played.
    pub(super) fn note(&mut self, turn: &Turn) {
        let now = turn.now();
        self.last_tick = now;
        self.ships.extend((0..self.ship_count).map(|index| turn.kinetics(ShipId(index)).pose));
        for body in &turn.state.bodies {
            let path = self.bodies.entry(body.id).or_insert_with(|| Vec::with_capacity(POSES));
            path.push(turn.kinetics(body.id).pose);
        }
        self.note_shots(turn);
        for event in turn.events().iter().rev().take_while(|event| event.tick == now) {
            for thing in event.what.changes() {
                self.note_condition(now, thing, &turn.state);
            }
        }
        self.contacts.extend(turn.contacts().iter().map(|&contact| (now, contact)));
    }

    fn note_shots(&mut self, turn: &Turn) {
        // Both lists are in the order of firing, so one pass matches them up.
        let mut index = 0;
        for shot in &turn.flown {
            index += self.shots[index..].iter().take_while(|track| track.id != shot.id).count();
            if index == self.shots.len() {
                let points = Vec::with_capacity(POSES - turn.now().index());
                self.shots.push(ShotTrack {
                    id: shot.id,
                    by: shot.by,
                    load: shot.load,
                    first: turn.now(),
                    points,
                });
            }
            self.shots[index].points.push(shot.position);
        }
    }

    fn note_condition(&mut self, tick: Tick, thing: Thing, state: &Snapshot) {
        if let Some(&condition) = state.condition(thing) {
            self.conditions.push(ConditionChange { tick, thing, condition });
        }
    }

    /// Spreads the gap between each thing's last pose and its pose in `end` over the whole turn.
    pub(super) fn bend_to(&mut self, end: &Snapshot) {
        let ticks = Tick::LAST.index();
        for (thing, motion) in end.motions() {
            let mut path: Vec<_> = match thing {
                Thing::Ship(id) => self.ships[id.0..].iter_mut().step_by(self.ship_count).collect(),
                Thing::Body(id) if let Some(path) = self.bodies.get_mut(&id) => {
                    path.resize(ticks + 1, path[path.len() - 1]);
                    path.iter_mut().collect()
                }
                _ => continue,
            };
            let gap = motion.position - path[ticks].position;
            let turn = angle_between(path[ticks].forward, motion.heading.direction()).to_degrees();
            for (tick, pose) in path.iter_mut().enumerate().skip(1) {
                let share = tick as f32 / ticks as f32;
                **pose =
                    Pose::new(pose.position + gap * share, pose.heading().turned(turn * share));
            }
            *path[ticks] = motion.pose();
        }
        let ends_wrecked = |thing| end.condition(thing).is_some_and(Condition::is_wrecked);
        self.conditions
            .retain(|change| !change.condition.is_wrecked() || ends_wrecked(change.thing));
        for index in 0..self.ship_count {
            self.note_condition(Tick::LAST, ShipId(index).into(), end);
        }
        for &(fort, _) in &end.forts {
            self.note_condition(Tick::LAST, fort.into(), end);
        }
    }

    pub fn last_tick(&self) -> Tick {
        self.last_tick
    }

    pub fn pose(&self, ship: ShipId, tick: Tick) -> Pose {
        self.ships[tick.index() * self.ship_count + ship.0]
    }

    /// Her pose at the start, then after each tick.
    pub fn path(&self, ship: ShipId) -> impl Iterator<Item = Pose> + '_ {
        self.ships[ship.0..].iter().step_by(self.ship_count).copied()
    }

    /// The condition after a tick of a ship or fort that began the turn in `at_start`.
    pub fn condition(&self, thing: Thing, at_start: Condition, tick: Tick) -> Condition {
        let latest = self
            .conditions
            .iter()
            .rev()
            .find(|change| change.tick <= tick && change.thing == thing);
        let (since, mut condition) = match latest {
            Some(change) => (change.tick, change.condition),
            None => (Tick(0), at_start),
        };
        condition.wait(tick.0 - since.0);
        condition
    }

    /// The tick in which a ship came to have lost more than this share of her rigging, if she did
    /// so in this turn.
    pub fn rigging_loss_passes(&self, ship: ShipId, share: f32) -> Option<Tick> {
        if self.rigging_lost_before[ship.0] > share {
            return None;
        }
        let mut hers = self.conditions.iter().filter(|change| change.thing == ship.into());
        Some(hers.find(|change| change.condition.rigging_lost > share)?.tick)
    }

    pub fn body_paths(&self) -> impl Iterator<Item = (BodyId, &[Pose])> {
        self.bodies.iter().map(|(&id, path)| (id, &path[..]))
    }

    /// The pose of a thing that can move, at any moment until it is gone.
    pub fn pose_at(&self, thing: Thing, seconds: f32) -> Option<Pose> {
        let after = Tick::covering(seconds).min(self.last_tick());
        let before = Tick(after.0.saturating_sub(1));
        let at = |tick: Tick| match thing {
            Thing::Ship(id) => Some(self.pose(id, tick)),
            Thing::Body(id) => self.bodies.get(&id)?.get(tick.index()).copied(),
            Thing::Land | Thing::Edge => None,
        };
        let fraction = (seconds - before.seconds()) / Tick(1).seconds();
        Some(at(before)?.lerp(at(after)?, fraction.clamp(0.0, 1.0)))
    }
}
