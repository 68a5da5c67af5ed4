//! Playing ahead: two turns, and then perhaps the fall of the shot that is still in the air.
//!
//! The forecast, the helm ring, what-ifs and the captains all look ahead with a [`Rollout`].

use super::job::Cancel;
use super::predictor::{Predictor, Slice};
use crate::scenario::Thing;
use crate::sim::{Cause, Event, EventKind, Orders, Snapshot, Stage, Tick, Tracks, Turn, TurnLog};
use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;

/// How far a rollout goes, and what it keeps.
#[derive(Clone, Copy, Debug)]
pub struct Lookahead {
    /// The most whole turns that are played. A turn that decides the match is the last.
    turns: usize,
    /// Whether every tick of those turns is written down, so that they can be drawn.
    is_logged: bool,
    /// Whether the shot and shells that are then in the air are flown on, with everyone on her standing
    /// orders. What they do is a guess, since nobody's orders for that turn are known.
    counts_late_shot: bool,
}

/// Turns that are being played ahead. The caller gives the first turn's orders as it begins, and
/// the second turn's once the first has ended, so that they may depend on how it ended.
pub struct Rollout {
    running: Running,
    progress: TurnsSoFar,
}

/// What a finished rollout found.
pub struct RolloutResult {
    /// The state after the last whole turn, with any shot still in the air.
    pub end: Snapshot,
    /// The ticks of these events run on from the first turn's start.
    pub events: Vec<Event>,
    /// There is one log for each whole turn if the lookahead is logged, and otherwise none.
    pub logs: Vec<TurnLog>,
}

/// The turn that a rollout is in the middle of.
enum Running {
    Logged(Box<Predictor>),
    Unlogged(Box<Turn>),
    ShotFalling(Box<FallingShot>),
}

/// All that a rollout carries from one turn to the next.
struct TurnsSoFar {
    stage: Arc<Stage>,
    lookahead: Lookahead,
    turns_played: usize,
    events: Vec<Event>,
    logs: Vec<TurnLog>,
}

/// The extra turn, which is played only for as long as something is in the air.
struct FallingShot {
    start: Snapshot,
    turn: Turn,
}

impl Lookahead {
    /// An order hardly changes the harm done in its own turn, and decides that of the next.
    pub const TURNS: usize = 2;

    /// This is the forecast that the window draws.
    pub const FORECAST: Self =
        Self { turns: Self::TURNS, is_logged: true, counts_late_shot: false };
    /// This is the forecast where there are too many ships for more than one turn.
    pub const ONE_TURN: Self = Self { turns: 1, ..Self::FORECAST };
    /// This is how the helm ring and the captains weigh a plan. It has nothing to draw.
    pub const FIGURES: Self = Self { turns: Self::TURNS, is_logged: false, counts_late_shot: true };
}

impl Rollout {
    pub fn begin(
        stage: &Arc<Stage>,
        start: &Snapshot,
        first_orders: &Orders,
        lookahead: Lookahead,
    ) -> Self {
        let progress = TurnsSoFar {
            stage: stage.clone(),
            lookahead,
            turns_played: 0,
            events: Vec::new(),
            logs: Vec::new(),
        };
        Self { running: progress.begin_turn(start, first_orders), progress }
    }

    /// Works for one slice, or to the end of the present turn if that comes sooner. Breaks with the
    /// result once there is nothing more to play. `second_orders` is given the first turn's end.
    pub fn advance(
        self,
        slice: Slice,
        second_orders: impl FnOnce(&Snapshot) -> Orders,
    ) -> ControlFlow<RolloutResult, Self> {
        let Self { running, mut progress } = self;
        let end = match running {
            Running::Logged(mut predictor) => {
                predictor.play(slice);
                if !predictor.is_at_end() {
                    return progress.go_on_with(Running::Logged(predictor));
                }
                let log = predictor.complete(slice);
                let end = log.end.clone();
                progress.add_turn(&log.events);
                progress.logs.push(log);
                end
            }
            Running::Unlogged(mut turn) => {
                slice.spend_on(&mut *turn, |turn| turn.now() == Tick::LAST, Turn::tick);
                if turn.now() < Tick::LAST {
                    return progress.go_on_with(Running::Unlogged(turn));
                }
                let (end, events) = turn.finish();
                progress.add_turn(&events);
                end
            }
            Running::ShotFalling(mut falling) => {
                slice.spend_on(&mut *falling, FallingShot::is_over, |late| late.turn.tick());
                if !falling.is_over() {
                    return progress.go_on_with(Running::ShotFalling(falling));
                }
                progress.add_events(falling.landings());
                return progress.finish(falling.start);
            }
        };
        progress.after_turn(end, second_orders)
    }

    /// Plays all that is left, unless the work is cancelled.
    pub fn complete(
        mut self,
        second_orders: impl Fn(&Snapshot) -> Orders,
        cancel: &Cancel,
    ) -> RolloutResult {
        loop {
            cancel.check();
            match self.advance(Slice::WHOLE_TURN, &second_orders) {
                ControlFlow::Break(result) => return result,
                ControlFlow::Continue(rest) => self = rest,
            }
        }
    }

    /// As much as has been played of the first turn, if the lookahead is logged.
    pub fn first_tracks(&self) -> Option<&Tracks> {
        match (self.progress.logs.first(), &self.running) {
            (Some(log), _) => Some(&log.tracks),
            (None, Running::Logged(predictor)) => Some(predictor.tracks()),
            (None, _) => None,
        }
    }
}

impl TurnsSoFar {
    fn begin_turn(&self, start: &Snapshot, orders: &Orders) -> Running {
        if self.lookahead.is_logged {
            Running::Logged(Box::new(Predictor::new(&self.stage, start, orders)))
        } else {
            Running::Unlogged(Box::new(Turn::begin(&self.stage, start, orders)))
        }
    }

    /// Decides what follows a whole turn: another, the fall of the shot, or nothing.
    fn after_turn(
        self,
        end: Snapshot,
        second_orders: impl FnOnce(&Snapshot) -> Orders,
    ) -> ControlFlow<RolloutResult, Rollout> {
        if end.outcome().is_some() {
            return self.finish(end);
        }
        if self.turns_played < self.lookahead.turns {
            let next = self.begin_turn(&end, &second_orders(&end));
            return self.go_on_with(next);
        }
        if !self.lookahead.counts_late_shot || (end.shots.is_empty() && end.shells.is_empty()) {
            return self.finish(end);
        }
        let turn = Turn::begin(&self.stage, &end, &Orders::default());
        self.go_on_with(Running::ShotFalling(Box::new(FallingShot { start: end, turn })))
    }

    fn add_turn(&mut self, events: &[Event]) {
        self.add_events(events);
        self.turns_played += 1;
    }

    /// Puts events of the present turn on the rollout's one clock.
    fn add_events<'a>(&mut self, events: impl IntoIterator<Item = &'a Event>) {
        let on_one_clock =
            |event: &Event| Event { tick: event.tick.after_turns(self.turns_played), ..*event };
        self.events.extend(events.into_iter().map(on_one_clock));
    }

    fn go_on_with(self, running: Running) -> ControlFlow<RolloutResult, Rollout> {
        ControlFlow::Continue(Rollout { running, progress: self })
    }

    fn finish(self, end: Snapshot) -> ControlFlow<RolloutResult, Rollout> {
        ControlFlow::Break(RolloutResult { end, events: self.events, logs: self.logs })
    }
}

impl FallingShot {
    /// The extra turn is over when all that was in the air is down, or its time is up.
    fn is_over(&self) -> bool {
        !self.turn.has_earlier_shot_in_the_air(&self.start) || self.turn.now() == Tick::LAST
    }

    /// The end of each shot and shell that was in the air, and any wreck that it makes.
    fn landings(&self) -> Vec<&Event> {
        let in_air: BTreeSet<_> = self.start.shots.iter().map(|shot| shot.id).collect();
        let mut counted = Vec::new();
        let mut follows_landing = false;
        for event in self.turn.events() {
            let is_landing = match event.what {
                // A blast from a ship is her shell's. A keg's comes from the keg, which is a body.
                EventKind::Blast { source: Thing::Ship(_), .. } => true,
                what => what.spent_shot().is_some_and(|shot| in_air.contains(&shot)),
            };
            // A wreck is announced straight after the hit that makes it.
            let is_its_wreck = follows_landing
                && matches!(
                    event.what,
                    EventKind::Wrecked { cause: Some(Cause::Shot(_) | Cause::Blast(_)), .. }
                );
            if is_landing || is_its_wreck {
                counted.push(event);
            }
            follows_landing = is_landing;
        }
        counted
    }
}
