//! A turn with every tick written down, for drawing and reporting.

use super::events::Event;
use super::orders::Orders;
use super::snapshot::Snapshot;
use super::stage::Stage;
use super::tick::Tick;
use super::tracks::Tracks;
use super::turn::Turn;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The whole story of one turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TurnLog {
    pub tracks: Tracks,
    pub events: Vec<Event>,
    #[serde(with = "crate::sim::portable::snapshot")]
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
        Self { tracks: Tracks::starting(&turn, snapshot), turn }
    }

    pub fn now(&self) -> Tick {
        self.turn.now()
    }

    pub fn tracks(&self) -> &Tracks {
        &self.tracks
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
