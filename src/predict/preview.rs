//! The forecast on screen, kept up to date while orders change.

use super::forecast::Forecast;
use super::predictor::Slice;
use super::rollout::{Lookahead, Rollout};
use crate::sim::{Orders, Snapshot, Stage, Tracks};
use std::ops::ControlFlow;
use std::sync::Arc;

/// With more ships than this, a forecast is of one turn only.
const CROWD: usize = 64;

/// Forecasts the coming turns again whenever the orders change.
///
/// A forecast is always finished before the newest request is begun, and the last whole one stays
/// up meanwhile. So a drag that changes the orders every frame still gets whole paths.
pub struct Preview {
    stage: Arc<Stage>,
    snapshot: Snapshot,
    wanted: Orders,
    /// The last whole forecast, and the orders that it is for.
    whole: Option<(Orders, Forecast)>,
    running: Option<Unfinished>,
}

/// A forecast that is being worked out.
struct Unfinished {
    orders: Orders,
    rollout: Rollout,
}

impl Preview {
    pub fn new(stage: &Arc<Stage>, snapshot: &Snapshot, orders: Orders) -> Self {
        Self {
            stage: stage.clone(),
            snapshot: snapshot.clone(),
            wanted: orders,
            whole: None,
            running: None,
        }
    }

    /// Another preview of the same turns, for other orders.
    pub fn twin(&self) -> Self {
        Self::new(&self.stage, &self.snapshot, self.wanted.clone())
    }

    /// Takes whatever a twin has worked out for the orders that are wanted here.
    pub fn take_over_from(&mut self, twin: &mut Self) {
        if self.is_complete() {
            return;
        }
        if let Some(whole) = twin.whole.take_if(|(orders, _)| *orders == self.wanted) {
            self.whole = Some(whole);
            self.running = None;
        } else if let Some(running) = twin.running.take_if(|running| running.orders == self.wanted)
        {
            self.running = Some(running);
        }
    }

    pub fn request(&mut self, orders: Orders) {
        self.wanted = orders;
    }

    /// Whether there are too many ships to look further than one turn.
    pub fn is_crowded(&self) -> bool {
        self.snapshot.ships.len() > CROWD
    }

    /// Whether the forecast that is shown is for the newest orders.
    pub fn is_complete(&self) -> bool {
        self.whole.as_ref().is_some_and(|(orders, _)| *orders == self.wanted)
    }

    /// Works on the forecast. A slice of time may last through several turns, and a slice of ticks
    /// is for one.
    pub fn work(&mut self, slice: Slice) {
        while !self.is_complete() {
            let Unfinished { orders, rollout } =
                self.running.take().unwrap_or_else(|| self.begin());
            match rollout.advance(slice, Snapshot::orders_to_resume_fire) {
                ControlFlow::Break(result) => {
                    self.whole = Some((orders, Forecast::new(&self.snapshot, result)));
                }
                ControlFlow::Continue(rollout) => {
                    self.running = Some(Unfinished { orders, rollout });
                }
            }
            if slice.is_spent() {
                return;
            }
        }
        self.running = None;
    }

    /// Finishes the forecast for the newest orders.
    pub fn catch_up(&mut self) {
        while !self.is_complete() {
            self.work(Slice::WHOLE_TURN);
        }
    }

    /// The last whole forecast.
    pub fn forecast(&self) -> Option<&Forecast> {
        self.whole.as_ref().map(|(_, forecast)| forecast)
    }

    /// As much as there is of the first turn of the forecast that will replace it.
    pub fn growing(&self) -> Option<&Tracks> {
        self.running.as_ref()?.rollout.first_tracks()
    }

    fn begin(&self) -> Unfinished {
        let lookahead = if self.is_crowded() { Lookahead::ONE_TURN } else { Lookahead::FORECAST };
        let rollout = Rollout::begin(&self.stage, &self.snapshot, &self.wanted, lookahead);
        Unfinished { orders: self.wanted.clone(), rollout }
    }
}
