//! Plays a turn ahead of time, a slice at a time.

use crate::sim::{LoggedTurn, Orders, Snapshot, Stage, Tick, Tracks, TurnLog};
use std::num::NonZeroU32;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// How much work to do before handing back. It decides when ticks run, never what they do.
#[derive(Clone, Copy, Debug)]
pub enum Slice {
    Ticks(NonZeroU32),
    /// Stops when one more tick would pass this moment, but always plays one.
    Until(Instant),
}

impl Slice {
    /// The predictor's share of each frame in the window.
    pub const FRAME_SHARE: Duration = Duration::from_millis(6);
    pub const WHOLE_TURN: Self = Self::Ticks(NonZeroU32::MAX);

    pub fn is_spent(self) -> bool {
        !matches!(self, Self::Until(deadline) if Instant::now() < deadline)
    }

    pub fn lasting(budget: Duration) -> Self {
        Self::Until(Instant::now() + budget)
    }
}

/// One turn in a world of its own.
pub struct Predictor {
    turn: LoggedTurn,
}

impl Predictor {
    pub fn new(stage: &Arc<Stage>, snapshot: &Snapshot, orders: &Orders) -> Self {
        Self { turn: LoggedTurn::begin(stage, snapshot, orders) }
    }

    /// The turn as far as it has been worked out.
    pub fn tracks(&self) -> &Tracks {
        self.turn.tracks()
    }

    /// Works for one slice, and breaks with the forecast once it is whole.
    pub fn advance(mut self, slice: Slice) -> ControlFlow<TurnLog, Self> {
        match slice {
            Slice::Ticks(count) => self.play(u16::try_from(count.get()).unwrap_or(u16::MAX)),
            Slice::Until(deadline) => self.play_until(deadline),
        }
        match self.turn.now() {
            Tick::LAST => ControlFlow::Break(self.turn.finish()),
            _ => ControlFlow::Continue(self),
        }
    }

    /// Works slice after slice until the forecast is whole.
    pub fn complete(mut self, slice: Slice) -> TurnLog {
        loop {
            match self.advance(slice) {
                ControlFlow::Break(forecast) => return forecast,
                ControlFlow::Continue(rest) => self = rest,
            }
        }
    }

    fn play(&mut self, ticks: u16) {
        self.turn.run_to(Tick(self.turn.now().0.saturating_add(ticks)));
    }

    fn play_until(&mut self, deadline: Instant) {
        let mut before = Instant::now();
        while self.turn.now() < Tick::LAST {
            self.play(1);
            let after = Instant::now();
            if after + (after - before) > deadline {
                break;
            }
            before = after;
        }
    }
}
