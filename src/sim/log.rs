//! A turn with every tick written down, for drawing and reporting.

use super::{Event, Orders, Snapshot, Stage, Tick, Turn};
use crate::content::ShipId;
use crate::geometry::Pose;
use std::sync::Arc;

/// Where everything was at the turn's start and after each tick played so far.
#[derive(Clone, Debug, PartialEq)]
pub struct Tracks {
    ship_count: usize,
    /// Tick by tick, and ship by ship within each.
    poses: Vec<Pose>,
}

impl Tracks {
    pub fn last_tick(&self) -> Tick {
        Tick((self.poses.len() / self.ship_count - 1) as u16)
    }

    pub fn pose(&self, ship: ShipId, tick: Tick) -> Pose {
        self.poses[tick.index() * self.ship_count + ship.0]
    }

    /// Her pose at the start, then after each tick.
    pub fn path(&self, ship: ShipId) -> impl Iterator<Item = Pose> + '_ {
        self.poses[ship.0..].iter().step_by(self.ship_count).copied()
    }

    /// Her pose at any moment, between ticks too.
    pub fn pose_at(&self, ship: ShipId, seconds: f32) -> Pose {
        let after = Tick::covering(seconds).min(self.last_tick());
        let before = Tick(after.0.saturating_sub(1));
        let fraction = (seconds - before.seconds()) / Tick(1).seconds();
        self.pose(ship, before).lerp(self.pose(ship, after), fraction.clamp(0.0, 1.0))
    }

    fn note(&mut self, turn: &Turn) {
        self.poses.extend((0..self.ship_count).map(|index| turn.ship(ShipId(index)).pose));
    }
}

/// The whole story of one turn.
#[derive(Clone, Debug, PartialEq)]
pub struct TurnLog {
    pub tracks: Tracks,
    pub events: Vec<Event>,
    pub end: Snapshot,
}

/// A [`Turn`] that keeps its tracks.
pub struct LoggedTurn {
    turn: Turn,
    tracks: Tracks,
}

impl LoggedTurn {
    pub fn begin(stage: &Arc<Stage>, snapshot: &Snapshot, orders: &Orders) -> Self {
        let turn = Turn::begin(stage, snapshot, orders);
        let ship_count = snapshot.ships.len();
        let poses = Vec::with_capacity(ship_count * (Tick::LAST.index() + 1));
        let mut tracks = Tracks { ship_count, poses };
        tracks.note(&turn);
        Self { turn, tracks }
    }

    pub fn now(&self) -> Tick {
        self.turn.now()
    }

    pub fn tracks(&self) -> &Tracks {
        &self.tracks
    }

    pub fn events(&self) -> &[Event] {
        self.turn.events()
    }

    /// Plays up to and including a tick, or to the turn's end.
    pub fn run_to(&mut self, tick: Tick) {
        while self.now() < tick.min(Tick::LAST) {
            self.turn.tick();
            self.tracks.note(&self.turn);
        }
    }

    pub fn finish(mut self) -> TurnLog {
        self.run_to(Tick::LAST);
        let (end, events) = self.turn.finish();
        TurnLog { tracks: self.tracks, events, end }
    }
}
