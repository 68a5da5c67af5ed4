//! The forecast on screen, kept up to date while orders change.

use super::predictor::{Predictor, Slice};
use crate::sim::{Event, Orders, Snapshot, Stage, Tracks, TurnLog};
use std::ops::ControlFlow;
use std::sync::Arc;

/// Forecasts the coming turns again whenever the orders change.
///
/// A forecast of the first turn is always finished before the newest request is begun, and the last
/// whole one stays up meanwhile. So a drag that changes the orders every frame still gets whole
/// paths. Later turns, in which every order stands, are worked out when there is time.
pub struct Preview {
    stage: Arc<Stage>,
    snapshot: Snapshot,
    horizon: usize,
    whole: Vec<TurnLog>,
    /// The index of a turn, and its forecast so far.
    running: Option<(usize, Predictor)>,
    /// The orders of the newest forecast that has been begun.
    begun: Option<Orders>,
    wanted: Orders,
}

impl Preview {
    pub fn new(stage: &Arc<Stage>, snapshot: &Snapshot, orders: Orders, horizon: usize) -> Self {
        let (stage, snapshot) = (stage.clone(), snapshot.clone());
        Self {
            stage,
            snapshot,
            horizon,
            whole: Vec::new(),
            running: None,
            begun: None,
            wanted: orders,
        }
    }

    /// Another preview of the same turns, for other orders.
    pub fn twin(&self) -> Self {
        Self::new(&self.stage, &self.snapshot, self.wanted.clone(), self.horizon)
    }

    pub fn request(&mut self, orders: Orders) {
        self.wanted = orders;
    }

    /// Whether the first turn that is shown is the whole forecast for the newest orders.
    pub fn is_current(&self) -> bool {
        self.growing().is_none() && self.begun.as_ref() == Some(&self.wanted)
    }

    /// Whether the later turns are there too.
    pub fn is_complete(&self) -> bool {
        self.is_current()
            && (self.whole.len() >= self.horizon
                || self.whole.last().is_some_and(|log| log.end.outcome().is_some()))
    }

    /// A slice of time may see it through several turns, and a slice of ticks is for one.
    pub fn work(&mut self, slice: Slice) {
        while let Some((index, predictor)) = self.next_task() {
            match predictor.advance(slice) {
                ControlFlow::Break(forecast) => {
                    self.whole.truncate(index);
                    self.whole.push(forecast);
                }
                ControlFlow::Continue(rest) => return self.running = Some((index, rest)),
            }
            if slice.is_spent() {
                return;
            }
        }
    }

    /// Finishes the first turn's forecast for the newest orders.
    pub fn catch_up(&mut self) {
        while !self.is_current() {
            self.work(Slice::WHOLE_TURN);
        }
    }

    /// The last whole forecast of the first turn.
    pub fn whole(&self) -> Option<(&Tracks, &[Event])> {
        self.whole.first().map(|log| (&log.tracks, &log.events[..]))
    }

    /// The turns that follow it.
    pub fn later(&self) -> &[TurnLog] {
        self.whole.get(1..).unwrap_or_default()
    }

    /// As much as there is of the forecast that will replace it.
    pub fn growing(&self) -> Option<(&Tracks, &[Event])> {
        let (_, predictor) = self.running.as_ref().filter(|(index, _)| *index == 0)?;
        Some((predictor.so_far().tracks(), predictor.so_far().events()))
    }

    fn next_task(&mut self) -> Option<(usize, Predictor)> {
        let is_outdated = self.begun.as_ref() != Some(&self.wanted);
        if let Some(task) = self.running.take().filter(|(index, _)| *index == 0 || !is_outdated) {
            return Some(task);
        }
        if is_outdated {
            self.begun = Some(self.wanted.clone());
            return Some((0, Predictor::new(&self.stage, &self.snapshot, &self.wanted)));
        }
        let last = self.whole.last().filter(|_| !self.is_complete())?;
        Some((self.whole.len(), Predictor::new(&self.stage, &last.end, &last.end.rearming())))
    }
}
