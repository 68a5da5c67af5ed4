//! Plays a turn ahead of time, a slice at a time.

use crate::sim::{LoggedTurn, Orders, Snapshot, Stage, Tick, Tracks, TurnLog};
use std::num::NonZeroU32;
use std::sync::Arc;
use web_time::{Duration, Instant};

/// How much work to do before handing back. It decides when ticks run, never what they do.
#[derive(Clone, Copy, Debug)]
pub enum Slice {
    Ticks(NonZeroU32),
    /// The work stops when one more tick would pass this moment, but one tick is always played.
    Until(Instant),
}

impl Slice {
    /// The predictor's share of each frame in the window.
    pub const FRAME_SHARE: Duration = Duration::from_millis(6);
    pub const WHOLE_TURN: Self = Self::Ticks(NonZeroU32::MAX);

    /// Whether no more work may be begun. A slice of ticks is for one turn only.
    pub fn is_spent(self) -> bool {
        match self {
            Self::Ticks(_) => true,
            Self::Until(deadline) => Instant::now() >= deadline,
        }
    }

    pub fn lasting(budget: Duration) -> Self {
        Self::Until(Instant::now() + budget)
    }

    /// Plays ticks of a turn until the turn is over or the slice is used up.
    pub(super) fn spend_on<T>(
        self,
        turn: &mut T,
        is_over: impl Fn(&T) -> bool,
        play_tick: impl Fn(&mut T),
    ) {
        match self {
            Self::Ticks(count) => {
                let mut ticks_left = count.get();
                while ticks_left > 0 && !is_over(turn) {
                    play_tick(turn);
                    ticks_left -= 1;
                }
            }
            Self::Until(deadline) => {
                let mut before = Instant::now();
                while !is_over(turn) {
                    play_tick(turn);
                    let after = Instant::now();
                    let tick_time = after - before;
                    if after + tick_time > deadline {
                        break;
                    }
                    before = after;
                }
            }
        }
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

    /// Works slice after slice until the turn is whole.
    pub fn complete(mut self, slice: Slice) -> TurnLog {
        while !self.is_at_end() {
            self.play(slice);
        }
        self.turn.finish()
    }

    /// Works for one slice.
    pub(super) fn play(&mut self, slice: Slice) {
        let play_tick = |turn: &mut LoggedTurn| turn.run_to(Tick(turn.now().0 + 1));
        slice.spend_on(&mut self.turn, |turn| turn.now() == Tick::LAST, play_tick);
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.turn.now() == Tick::LAST
    }
}
