//! Where everything was at each tick of a turn.

use super::{Tick, Turn};
use crate::content::{BodyId, ShipId, Thing};
use crate::geometry::Pose;
use crate::physics::Contact;
use std::collections::BTreeMap;

/// Poses at the turn's start and after each tick played so far.
#[derive(Clone, Debug, PartialEq)]
pub struct Tracks {
    ship_count: usize,
    /// Tick by tick, and ship by ship within each.
    ships: Vec<Pose>,
    /// Those that can move.
    bodies: BTreeMap<BodyId, Vec<Pose>>,
    pub contacts: Vec<(Tick, Contact)>,
}

impl Tracks {
    pub(super) fn starting(turn: &Turn) -> Self {
        let ship_count = turn.state.ships.len();
        let ships = Vec::with_capacity(ship_count * (Tick::LAST.index() + 1));
        let mut tracks = Self { ship_count, ships, bodies: BTreeMap::new(), contacts: Vec::new() };
        tracks.note(turn);
        tracks
    }

    pub(super) fn note(&mut self, turn: &Turn) {
        self.ships.extend((0..self.ship_count).map(|index| turn.kinetics(ShipId(index)).pose));
        for body in &turn.state.bodies {
            self.bodies.entry(body.id).or_default().push(turn.kinetics(body.id).pose);
        }
        self.contacts.extend(turn.contacts().iter().map(|&contact| (turn.now(), contact)));
    }

    pub fn last_tick(&self) -> Tick {
        Tick((self.ships.len() / self.ship_count - 1) as u16)
    }

    pub fn pose(&self, ship: ShipId, tick: Tick) -> Pose {
        self.ships[tick.index() * self.ship_count + ship.0]
    }

    /// Her pose at the start, then after each tick.
    pub fn path(&self, ship: ShipId) -> impl Iterator<Item = Pose> + '_ {
        self.ships[ship.0..].iter().step_by(self.ship_count).copied()
    }

    pub fn body_paths(&self) -> impl Iterator<Item = (BodyId, &[Pose])> {
        self.bodies.iter().map(|(&id, path)| (id, &path[..]))
    }

    /// The pose of a thing that can move, at any moment, between ticks too.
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
