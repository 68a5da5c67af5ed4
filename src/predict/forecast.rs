//! What a player is shown of the future: two turns, and the fall of the shot that is then in the air.

use super::broadside::Broadside;
use crate::geometry::Pose;
use crate::scenario::{Scenario, ShipId, Thing};
use crate::sim::{Cause, Event, EventKind, Orders, Snapshot, Tick, TurnLog};
use std::collections::BTreeSet;

#[derive(Debug, PartialEq)]
pub struct Forecast {
    /// Never empty.
    turns: Vec<TurnLog>,
    /// Their ticks run on from the first turn's start.
    pub events: Vec<Event>,
    pub broadsides: Vec<Broadside>,
}

/// The shares of hull that something will lose.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Loss {
    /// In the first turn, which orders hardly change.
    pub first: f32,
    pub later: f32,
    pub wrecked: bool,
}

/// What one ship gives and gets, in shares of hull.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Exchange {
    /// By her guns, to all her enemies together.
    pub dealt: f32,
    pub taken: f32,
    pub wrecked: bool,
}

impl Forecast {
    /// An order hardly changes the harm done in its own turn, and decides that of the next.
    pub const TURNS: usize = 2;

    /// `turns` are those that [`next_orders`] asked for.
    pub(super) fn new(start: &Snapshot, mut turns: Vec<TurnLog>) -> Self {
        let events = run_together(turns.iter().map(|log| (&log.end, &log.events[..])));
        turns.truncate(Self::TURNS);
        Self { broadsides: Broadside::gather(&start.shots, &events), turns, events }
    }

    pub fn first(&self) -> &TurnLog {
        &self.turns[0]
    }

    /// There is no second if the first decides the match.
    pub fn turns(&self) -> &[TurnLog] {
        &self.turns
    }

    pub fn end(&self) -> &Snapshot {
        &self.turns[self.turns.len() - 1].end
    }

    /// Where a ship is at the start and after every tick.
    pub fn path(&self, ship: ShipId) -> impl Iterator<Item = Pose> + '_ {
        let turns = self.turns.iter().enumerate();
        turns.flat_map(move |(index, log)| log.tracks.path(ship).skip(index.min(1)))
    }

    pub fn loss(&self, thing: Thing) -> Loss {
        let (first, later) =
            self.events.split_at(self.events.partition_point(|event| event.tick <= Tick::LAST));
        Loss {
            first: lost(first, thing),
            later: lost(later, thing),
            wrecked: wrecks(&self.events, thing),
        }
    }

    /// What harms something, and by how much, the worst first.
    pub fn harmers(&self, thing: Thing) -> Vec<(Cause, f32)> {
        let mut harmers = Vec::<(Cause, f32)>::new();
        for what in self.events.iter().map(|event| event.what) {
            for (_, share, agent) in what.harms().filter(|harm| harm.0 == thing) {
                let cause = match what {
                    EventKind::Collision { .. } => Cause::Collision(agent),
                    EventKind::Blast { body, .. } => Cause::Blast(body),
                    _ => Cause::Shot(agent),
                };
                match harmers.iter_mut().find(|(known, _)| *known == cause) {
                    Some((_, sum)) => *sum += share,
                    None => harmers.push((cause, share)),
                }
            }
        }
        harmers.sort_by(|a, b| b.1.total_cmp(&a.1));
        harmers
    }

    pub fn exchange(&self, ship: ShipId, scenario: &Scenario) -> Exchange {
        Exchange::of(ship, &self.events, scenario)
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

impl Exchange {
    pub(super) fn of(ship: ShipId, events: &[Event], scenario: &Scenario) -> Self {
        let (kegs, ship) = (&scenario.ship(ship).kegs, Thing::from(ship));
        let dealt = events.iter().map(|event| match event.what {
            EventKind::Hit { by, target, damage, .. }
                if by == ship && scenario.are_enemies(ship, target) =>
            {
                damage
            }
            EventKind::Blast { body, target, damage }
                if kegs.contains(&body) && scenario.are_enemies(ship, target) =>
            {
                damage
            }
            _ => 0.0,
        });
        Self {
            dealt: dealt.fold(0.0, |sum, share| sum + share),
            taken: lost(events, ship),
            wrecked: wrecks(events, ship),
        }
    }

    /// Dealt less taken. Being wrecked counts as half a hull more.
    pub fn worth(self) -> f32 {
        self.dealt - self.taken - 0.5 * f32::from(self.wrecked)
    }
}

/// The orders for a forecast's next turn, after so many have led to `end`. One turn more than is
/// shown is played with no guns firing, if there is shot to come down.
pub(super) fn next_orders(played: usize, end: &Snapshot) -> Option<Orders> {
    match played {
        _ if end.outcome().is_some() => None,
        ..Forecast::TURNS => Some(end.rearming()),
        Forecast::TURNS if !end.shots.is_empty() => Some(end.ceasing_fire()),
        _ => None,
    }
}

/// The events of a forecast's turns, each given with its end, on one clock.
pub(super) fn run_together<'a>(
    turns: impl Iterator<Item = (&'a Snapshot, &'a [Event])>,
) -> Vec<Event> {
    let (mut all, mut in_air) = (Vec::<Event>::new(), BTreeSet::new());
    for (index, (end, events)) in turns.enumerate() {
        // A wreck is announced straight after the hit that makes it.
        let mut follows_hit = false;
        for event in events {
            let is_landing = event.what.spent_shot().is_some_and(|shot| in_air.contains(&shot));
            let is_its_wreck = std::mem::replace(&mut follows_hit, is_landing)
                && matches!(event.what, EventKind::Wrecked { cause: Some(Cause::Shot(_)), .. });
            if index < Forecast::TURNS || is_landing || is_its_wreck {
                all.push(Event { tick: event.tick.after_turns(index), ..*event });
            }
        }
        in_air = end.shots.iter().map(|shot| shot.id).collect();
    }
    all
}

fn lost(events: &[Event], thing: Thing) -> f32 {
    let harms = events.iter().flat_map(|event| event.what.harms());
    harms.filter(|harm| harm.0 == thing).fold(0.0, |sum, harm| sum + harm.1)
}

fn wrecks(events: &[Event], wreck: Thing) -> bool {
    events
        .iter()
        .any(|event| matches!(event.what, EventKind::Wrecked { thing, .. } if thing == wreck))
}
