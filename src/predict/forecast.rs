//! What a player is shown of the future: two turns. Shot that is in the air after them has no fall.

use super::broadside::Broadside;
use super::certainty::Certainty;
use super::exchange::{Tolls, hull_lost, meets_end};
use super::fixed_turn::FixedTurn;
use super::rollout::{Lookahead, RolloutResult};
use crate::geometry::Pose;
use crate::scenario::{Scenario, ShipId, Thing};
use crate::sim::{Cause, End, Event, EventKind, Prospect, Snapshot, Tick, TurnLog};
use std::sync::Arc;

/// Whatever does this share of the harm to a wreck is one of its causes.
const GOOD_SHARE: f32 = 0.25;

#[derive(Debug, PartialEq)]
pub struct Forecast {
    start: Arc<Snapshot>,
    /// These are all the turns that were played ahead.
    logs: Arc<[TurnLog]>,
    /// The forecast covers so many of them, and always at least one.
    turn_count: usize,
    /// A forecast of two turns keeps that of its first alone.
    shorter: Option<Box<Self>>,
    /// The ticks of these events run on from the first turn's start.
    pub events: Vec<Event>,
    pub broadsides: Vec<Broadside>,
}

/// The shares of hull that something will lose.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Loss {
    /// The share that is lost in the first turn, which orders hardly change.
    pub first: f32,
    pub later: f32,
    pub wrecked: bool,
    pub toll: Tolls,
    pub captured: bool,
    pub surrenders: bool,
    /// A forecast takes itself to be true. Only [`super::Doubts`] finds a loss to be a guess.
    pub certainty: Certainty,
}

/// How and when something is lost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fate {
    pub end: End,
    pub tick: Tick,
}

impl Forecast {
    /// The most whole turns that a forecast has.
    pub const TURNS: usize = Lookahead::TURNS;

    /// The rollout must have been logged.
    pub(super) fn new(start: &Snapshot, rollout: RolloutResult) -> Self {
        let start = Arc::new(start.clone());
        let logs: Arc<[TurnLog]> = rollout.logs.into();
        let covering = |turn_count, events: Vec<Event>, shorter| Self {
            broadsides: Broadside::gather(&start.shots, &events),
            start: start.clone(),
            logs: logs.clone(),
            turn_count,
            shorter,
            events,
        };
        let shorter = (logs.len() > 1).then(|| Box::new(covering(1, logs[0].events.clone(), None)));
        covering(logs.len(), rollout.events, shorter)
    }

    /// The same forecast, cut off at the end of its first turn.
    pub fn first_turn_only(&self) -> &Self {
        self.shorter.as_deref().unwrap_or(self)
    }

    pub fn first(&self) -> &TurnLog {
        &self.logs[0]
    }

    /// There is no second turn if the first decides the match.
    pub fn turns(&self) -> &[TurnLog] {
        &self.logs[..self.turn_count]
    }

    pub fn end(&self) -> &Snapshot {
        &self.logs[self.turn_count - 1].end
    }

    /// Where a ship is at the start and after every tick.
    pub fn path(&self, ship: ShipId) -> impl Iterator<Item = Pose> + '_ {
        // A later turn's path starts with the pose in which the one before it ends.
        let later = self.turns()[1..].iter().flat_map(move |log| log.tracks.path(ship).skip(1));
        self.first().tracks.path(ship).chain(later)
    }

    /// What an open ship has fixed for this turn and for the next, where she is there to do it.
    pub fn fixed_turns(&self, ship: ShipId, scenario: &Scenario) -> [Option<FixedTurn>; 2] {
        [&*self.start, &self.first().end].map(|state| match state.outcome() {
            None => FixedTurn::of(ship, state, scenario),
            Some(_) => None,
        })
    }

    pub fn loss(&self, thing: Thing) -> Loss {
        let in_first_turn = self.events.partition_point(|event| event.tick <= Tick::LAST);
        let (first, later) = self.events.split_at(in_first_turn);
        Loss {
            first: hull_lost(first, thing),
            later: hull_lost(later, thing),
            wrecked: meets_end(&self.events, thing, End::Wrecked),
            toll: Tolls::sum(&self.events, |toll| toll.of == thing),
            captured: meets_end(&self.events, thing, End::Captured),
            surrenders: meets_end(&self.events, thing, End::Surrenders),
            certainty: Certainty::Sure,
        }
    }

    /// The first way in which something is lost, if it is.
    pub fn fate(&self, thing: Thing) -> Option<Fate> {
        self.events.iter().find_map(|event| {
            let (lost, end) = event.what.loss()?;
            (lost == thing).then_some(Fate { end, tick: event.tick })
        })
    }

    /// Where something is at a tick, counted from the first turn's start.
    pub fn pose(&self, thing: Thing, tick: Tick) -> Option<Pose> {
        match self.turns() {
            [_, second] if tick > Tick::LAST => {
                second.tracks.pose_at(thing, tick.seconds() - Tick::LAST.seconds())
            }
            _ => self.first().tracks.pose_at(thing, tick.seconds()),
        }
    }

    /// What harms something, and by how much, the worst first.
    pub fn harmers(&self, thing: Thing) -> Vec<(Cause, f32)> {
        let mut harmers = Vec::<(Cause, f32)>::new();
        for what in self.events.iter().map(|event| event.what) {
            for (_, share, agent) in what.harms().filter(|&(victim, ..)| victim == thing) {
                let cause = what.cause(agent);
                match harmers.iter_mut().find(|(known, _)| *known == cause) {
                    Some((_, sum)) => *sum += share,
                    None => harmers.push((cause, share)),
                }
            }
        }
        harmers.sort_by(|a, b| b.1.total_cmp(&a.1));
        harmers
    }

    /// What wrecks something: the last blow's cause, and any other that does a good share of the harm.
    /// The worst comes first.
    pub fn causes_of_wreck(&self, wreck: Thing) -> Vec<Cause> {
        let last_blow = self.events.iter().find_map(|event| match event.what {
            EventKind::Wrecked { thing, cause } if thing == wreck => cause,
            _ => None,
        });
        let least = GOOD_SHARE * hull_lost(&self.events, wreck);
        let mut harmers = self.harmers(wreck);
        harmers.retain(|&(cause, share)| share >= least || Some(cause) == last_blow);
        harmers.into_iter().map(|(cause, _)| cause).collect()
    }

    /// Whether she has a line aboard another ship at any time.
    pub fn grapples(&self, ship: ShipId) -> bool {
        let throws = |what| matches!(what, EventKind::Grapple { by, .. } if by == ship);
        self.end().ship(ship).condition.grapnel.is_some()
            || self.events.iter().any(|event| throws(event.what))
    }

    /// How each boarding will end, with its seconds counted from now.
    pub fn boardings(&self, scenario: &Scenario) -> Vec<Prospect> {
        let mut boardings = Vec::new();
        for event in &self.events {
            if let EventKind::Captured { by, ship, .. } = event.what {
                boardings.push(Prospect { winner: by, loser: ship, seconds: event.tick.seconds() });
            }
        }
        if self.end().outcome().is_none() {
            let seconds_to_end = Tick(0).after_turns(self.turn_count).seconds();
            for later in self.end().prospects(scenario) {
                boardings.push(Prospect { seconds: seconds_to_end + later.seconds, ..later });
            }
        }
        boardings
    }

    /// Whether a ship is losing a boarding that outlasts the forecast.
    pub fn is_overmatched(&self, ship: Thing, scenario: &Scenario) -> bool {
        self.fate(ship).is_none()
            && self.boardings(scenario).iter().any(|end| ship == end.loser.into())
    }

    /// Whether a broadside strikes the blow that wrecks its target.
    pub fn is_last_blow(&self, broadside: &Broadside) -> bool {
        let Some(target) = broadside.target else { return false };
        let mut blows = self.events.iter().rev();
        let last_blow = blows.find(|event| event.what.harms().any(|(victim, ..)| victim == target));
        let last_shot = last_blow.and_then(|event| event.what.spent_shot());
        meets_end(&self.events, target, End::Wrecked)
            && last_shot.is_some_and(|shot| broadside.shots.contains(&shot))
    }

    /// Each time that a ship runs into something, and what that is.
    pub fn collisions(&self, ship: ShipId) -> impl Iterator<Item = (&Event, Thing)> {
        self.events.iter().filter_map(move |event| match event.what {
            EventKind::Collision { between: [a, b], .. } if a == ship.into() => Some((event, b)),
            EventKind::Collision { between: [a, b], .. } if b == ship.into() => Some((event, a)),
            _ => None,
        })
    }
}

impl Loss {
    pub fn total(self) -> f32 {
        self.first + self.later
    }
}
