//! Playing ahead: two turns, and then the fall of the shot that is still in the air.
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
    /// What counts after those turns. With `None`, the rollout ends with them.
    late_events: Option<LateEvents>,
}

/// Which events count while the shot falls, in an extra turn in which the ships hold their fire.
#[derive(Clone, Copy, Debug)]
enum LateEvents {
    /// The end of each shot that was in the air, and any wreck that it makes.
    Landings,
    /// Every hit until the air is clear, even by a fort that fires meanwhile, and the blast of
    /// every mortar shell.
    HitsAndShells,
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
    counted: LateEvents,
}

impl Lookahead {
    /// An order hardly changes the harm done in its own turn, and decides that of the next.
    pub const TURNS: usize = 2;

    /// This is the forecast that the window draws.
    pub const FORECAST: Self =
        Self { turns: Self::TURNS, is_logged: true, late_events: Some(LateEvents::Landings) };
    /// This has the same events as the forecast, and nothing to draw.
    pub const FIGURES: Self = Self { is_logged: false, ..Self::FORECAST };
    /// This has the same paths as the forecast, and does not wait for the shot.
    pub const PATHS: Self = Self { late_events: None, ..Self::FORECAST };
    /// This is the forecast where there are too many ships for more than one turn.
    pub const ONE_TURN: Self = Self { turns: 1, ..Self::PATHS };
    /// This is how a captain tries a plan.
    pub const CAPTAIN: Self =
        Self { late_events: Some(LateEvents::HitsAndShells), ..Self::FIGURES };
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
                slice.spend_on(&mut falling.turn, has_all_fallen, Turn::tick);
                if !has_all_fallen(&falling.turn) {
                    return progress.go_on_with(Running::ShotFalling(falling));
                }
                progress.add_events(falling.counted_events());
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
        match self.lookahead.late_events {
            Some(counted) if counted.are_to_come(&end) => {
                let turn = Turn::begin(&self.stage, &end, &end.orders_to_hold_fire());
                let falling = FallingShot { start: end, turn, counted };
                self.go_on_with(Running::ShotFalling(Box::new(falling)))
            }
            _ => self.finish(end),
        }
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

impl LateEvents {
    /// Whether there is anything in the air to wait for.
    fn are_to_come(self, state: &Snapshot) -> bool {
        match self {
            Self::Landings => !state.shots.is_empty(),
            Self::HitsAndShells => !state.shots.is_empty() || !state.shells.is_empty(),
        }
    }
}

impl FallingShot {
    fn counted_events(&self) -> Vec<&Event> {
        match self.counted {
            LateEvents::Landings => self.landings(),
            LateEvents::HitsAndShells => self.hits_and_shells(),
        }
    }

    fn landings(&self) -> Vec<&Event> {
        let in_air: BTreeSet<_> = self.start.shots.iter().map(|shot| shot.id).collect();
        let mut counted = Vec::new();
        let mut follows_landing = false;
        for event in self.turn.events() {
            let is_landing = event.what.spent_shot().is_some_and(|shot| in_air.contains(&shot));
            // A wreck is announced straight after the hit that makes it.
            let is_its_wreck = follows_landing
                && matches!(event.what, EventKind::Wrecked { cause: Some(Cause::Shot(_)), .. });
            if is_landing || is_its_wreck {
                counted.push(event);
            }
            follows_landing = is_landing;
        }
        counted
    }

    fn hits_and_shells(&self) -> Vec<&Event> {
        // A blast from a ship is her shell's. A keg's comes from the keg, which is a body.
        let counts = |event: &&Event| {
            matches!(
                event.what,
                EventKind::Hit { .. } | EventKind::Blast { source: Thing::Ship(_), .. }
            )
        };
        self.turn.events().iter().filter(counts).collect()
    }
}

/// Whether the extra turn is over, because the air is clear or its time is up.
fn has_all_fallen(turn: &Turn) -> bool {
    !turn.has_shot_in_the_air() || turn.now() == Tick::LAST
}
