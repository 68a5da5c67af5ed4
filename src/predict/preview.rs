//! The forecast on screen, kept up to date while orders change.

use super::{Predictor, Slice};
use crate::sim::{Event, Orders, Snapshot, Stage, Tracks, TurnLog};
use std::ops::ControlFlow;
use std::sync::Arc;

/// Forecasts one turn again whenever its orders change.
///
/// A forecast under way is always finished before the newest request is begun, and the last whole
/// one stays up meanwhile. So a drag that changes the orders every frame still gets whole paths.
pub struct Preview {
    stage: Arc<Stage>,
    snapshot: Snapshot,
    whole: Option<TurnLog>,
    running: Option<Predictor>,
    /// The orders of the newest forecast that has been begun.
    begun: Option<Orders>,
    wanted: Orders,
}

impl Preview {
    pub fn new(stage: &Arc<Stage>, snapshot: &Snapshot, orders: Orders) -> Self {
        let (stage, snapshot) = (stage.clone(), snapshot.clone());
        Self { stage, snapshot, whole: None, running: None, begun: None, wanted: orders }
    }

    pub fn request(&mut self, orders: Orders) {
        self.wanted = orders;
    }

    /// Whether what is shown is the whole forecast for the newest orders.
    pub fn is_current(&self) -> bool {
        self.running.is_none() && self.begun.as_ref() == Some(&self.wanted)
    }

    pub fn work(&mut self, slice: Slice) {
        if self.is_current() {
            return;
        }
        let predictor = self.running.take().unwrap_or_else(|| {
            self.begun = Some(self.wanted.clone());
            Predictor::new(&self.stage, &self.snapshot, &self.wanted)
        });
        match predictor.advance(slice) {
            ControlFlow::Break(forecast) => self.whole = Some(forecast),
            ControlFlow::Continue(rest) => self.running = Some(rest),
        }
    }

    /// The last whole forecast.
    pub fn whole(&self) -> Option<(&Tracks, &[Event])> {
        self.whole.as_ref().map(|log| (&log.tracks, &log.events[..]))
    }

    /// As much as there is of the forecast that will replace it.
    pub fn growing(&self) -> Option<(&Tracks, &[Event])> {
        self.running.as_ref().map(Predictor::so_far).map(|turn| (turn.tracks(), turn.events()))
    }
}
