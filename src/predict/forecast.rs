//! What a player is shown of the future: two turns, and the fall of the shot that is then in the air.

use super::broadside::Broadside;
use super::rollout::{Lookahead, RolloutResult};
use crate::geometry::Pose;
use crate::scenario::{Scenario, ShipId, Thing};
use crate::sim::{Cause, Event, EventKind, Prospect, Snapshot, Tick, Toll, TurnLog};

#[derive(Debug, PartialEq)]
pub struct Forecast {
    start: Snapshot,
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
    pub toll: Tolls,
    pub captured: bool,
}

/// What one ship gives and gets, in shares of hull.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Exchange {
    /// By her guns, kegs and shells, to all her enemies but one that must be captured.
    pub dealt: f32,
    pub taken: f32,
    /// What her friends lose by running into her.
    pub fouled: f32,
    pub wrecked: bool,
    pub toll_dealt: Tolls,
    pub toll_taken: Tolls,
    pub prizes: u8,
    /// The ship that her side must capture is wrecked.
    pub spoils_the_prize: bool,
    pub captured: bool,
}

/// The share of rigging that chain cuts, and of crew that grape and boarders fell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolls {
    pub rigging: f32,
    pub crew: f32,
}

impl Forecast {
    /// The most whole turns that a forecast has.
    pub const TURNS: usize = Lookahead::TURNS;

    /// The rollout must have been logged.
    pub(super) fn new(start: &Snapshot, rollout: RolloutResult) -> Self {
        Self {
            broadsides: Broadside::gather(&start.shots, &rollout.events),
            start: start.clone(),
            turns: rollout.logs,
            events: rollout.events,
        }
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
            toll: toll(&self.events, |toll| toll.of == thing),
            captured: captures(&self.events).any(|[_, prize]| thing == prize.into()),
        }
    }

    /// What harms something, and by how much, the worst first.
    pub fn harmers(&self, thing: Thing) -> Vec<(Cause, f32)> {
        let mut harmers = Vec::<(Cause, f32)>::new();
        for what in self.events.iter().map(|event| event.what) {
            for (_, share, agent) in what.harms().filter(|harm| harm.0 == thing) {
                let cause = match what {
                    EventKind::Collision { .. } => Cause::Collision(agent),
                    EventKind::Blast { .. } => Cause::Blast(agent),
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
        Exchange::of(ship, &self.events, &self.start, scenario)
    }

    /// Whether she has a line aboard another ship at any time.
    pub fn grapples(&self, ship: ShipId) -> bool {
        let throws = |what| matches!(what, EventKind::Grapple { by, .. } if by == ship);
        self.end().ship(ship).condition.grapnel.is_some()
            || self.events.iter().any(|event| throws(event.what))
    }

    /// How each boarding will end, with its seconds counted from now.
    pub fn boardings(&self, scenario: &Scenario) -> Vec<Prospect> {
        let seen = self.events.iter().filter_map(|event| match event.what {
            EventKind::Captured { by, ship, .. } => {
                Some(Prospect { winner: by, loser: ship, seconds: event.tick.seconds() })
            }
            _ => None,
        });
        let end = self.end();
        let beyond = end.prospects(scenario).into_iter().filter(|_| end.outcome().is_none());
        let span = Tick(0).after_turns(self.turns.len()).seconds();
        seen.chain(beyond.map(|later| Prospect { seconds: span + later.seconds, ..later }))
            .collect()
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

impl Tolls {
    /// What all her rigging or her whole crew counts for, in hulls.
    const WORTH: f32 = 0.35;

    pub fn in_hulls(self) -> f32 {
        Self::WORTH * (self.rigging + self.crew)
    }
}

impl Exchange {
    /// Her enemies are those that she had at `start`.
    pub fn of(id: ShipId, events: &[Event], start: &Snapshot, scenario: &Scenario) -> Self {
        let ship = Thing::from(id);
        let prize = scenario.prize_for(start.owner(id, scenario)).map(Thing::Ship);
        let dealt = events.iter().map(|event| match event.what {
            EventKind::Hit { by, target, damage, .. }
            | EventKind::Blast { source: by, target, damage }
                if scenario.ship_behind(by) == Some(id)
                    && start.are_enemies(ship, target, scenario)
                    && prize != Some(target) =>
            {
                damage
            }
            _ => 0.0,
        });
        let collisions = events.iter().filter(|it| matches!(it.what, EventKind::Collision { .. }));
        let fouled = collisions.flat_map(|event| event.what.harms()).filter(|&(friend, _, by)| {
            by == ship && start.team_of(friend, scenario) == Some(start.owner(id, scenario))
        });
        Self {
            fouled: fouled.fold(0.0, |sum, harm| sum + harm.1),
            dealt: dealt.fold(0.0, |sum, share| sum + share),
            taken: lost(events, ship),
            wrecked: wrecks(events, ship),
            spoils_the_prize: prize.is_some_and(|prize| wrecks(events, prize)),
            toll_dealt: toll(events, |toll| {
                toll.by == ship && start.are_enemies(ship, toll.of, scenario)
            }),
            toll_taken: toll(events, |toll| toll.of == ship),
            prizes: captures(events).filter(|&[by, _]| by == id).count() as u8,
            captured: captures(events).any(|[_, prize]| prize == id),
        }
    }

    /// All that she does to the enemy, in hulls.
    pub fn gain(self) -> f32 {
        self.dealt + self.toll_dealt.in_hulls() + f32::from(self.prizes)
    }

    /// All that is done to her, in hulls.
    pub fn cost(self) -> f32 {
        self.taken + self.toll_taken.in_hulls() + f32::from(self.captured || self.spoils_the_prize)
    }

    /// Gain less cost. Being wrecked counts as half a hull more.
    pub fn worth(self) -> f32 {
        self.gain() - self.cost() - 0.5 * f32::from(self.wrecked)
    }

    pub fn worth_to_her_side(self) -> f32 {
        self.worth() - self.fouled
    }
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

fn toll(events: &[Event], counts: impl Fn(&Toll) -> bool) -> Tolls {
    let tolls = events.iter().flat_map(|event| event.what.tolls()).filter(counts);
    tolls.fold(Tolls::default(), |mut sum, toll| {
        *if toll.is_crew { &mut sum.crew } else { &mut sum.rigging } += toll.share;
        sum
    })
}

/// Each captor, and her prize.
fn captures(events: &[Event]) -> impl Iterator<Item = [ShipId; 2]> {
    events.iter().filter_map(|event| match event.what {
        EventKind::Captured { by, ship, .. } => Some([by, ship]),
        _ => None,
    })
}
