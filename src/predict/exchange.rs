//! What one ship gives and gets in a run of events, and what that is worth.

use crate::scenario::{Scenario, ShipId, Thing};
use crate::sim::{End, Event, EventKind, Snapshot, Toll};
use serde::{Deserialize, Serialize};

/// What one ship gives and gets, in shares of hull.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Exchange {
    /// What her guns, kegs, shells and fires do to her enemies, but for one that must be captured.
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tolls {
    pub rigging: f32,
    pub crew: f32,
}

impl Tolls {
    /// What all her rigging or her whole crew counts for, in hulls.
    pub(super) const WORTH: f32 = 0.35;

    /// Adds up those of the events' tolls that count.
    pub(super) fn sum(events: &[Event], counts: impl Fn(&Toll) -> bool) -> Self {
        let mut sum = Self::default();
        for toll in events.iter().flat_map(|event| event.what.tolls()).filter(counts) {
            if toll.is_crew {
                sum.crew += toll.share;
            } else {
                sum.rigging += toll.share;
            }
        }
        sum
    }

    pub fn in_hulls(self) -> f32 {
        Self::WORTH * (self.rigging + self.crew)
    }
}

impl Exchange {
    /// Her enemies are those that she had at `start`.
    pub fn of(id: ShipId, events: &[Event], start: &Snapshot, scenario: &Scenario) -> Self {
        let ship = Thing::from(id);
        let team = start.owner(id, scenario);
        let prize = scenario.prize_for(team).map(Thing::Ship);
        let is_enemy = |thing| start.are_enemies(ship, thing, scenario);
        let mut exchange = Self {
            taken: hull_lost(events, ship),
            wrecked: meets_end(events, ship, End::Wrecked),
            captured: meets_end(events, ship, End::Captured),
            spoils_the_prize: prize.is_some_and(|prize| meets_end(events, prize, End::Wrecked)),
            toll_dealt: Tolls::sum(events, |toll| toll.by == ship && is_enemy(toll.of)),
            toll_taken: Tolls::sum(events, |toll| toll.of == ship),
            ..Self::default()
        };
        for event in events {
            match event.what {
                EventKind::Hit { by, target, damage, .. }
                | EventKind::Blast { source: by, target, damage }
                    if scenario.ship_behind(by) == Some(id)
                        && is_enemy(target)
                        && prize != Some(target) =>
                {
                    exchange.dealt += damage;
                }
                EventKind::Effect { by, target, damage, .. }
                    if by == id && is_enemy(target) && prize != Some(target) =>
                {
                    exchange.dealt += damage;
                }
                EventKind::Collision { .. } => {
                    for (victim, share, by) in event.what.harms() {
                        if by == ship && start.team_of(victim, scenario) == Some(team) {
                            exchange.fouled += share;
                        }
                    }
                }
                EventKind::Captured { by, .. } if by == id => exchange.prizes += 1,
                _ => {}
            }
        }
        exchange
    }

    /// All that she does to the enemy, in hulls.
    pub fn gain(self) -> f32 {
        self.dealt + self.toll_dealt.in_hulls() + f32::from(self.prizes)
    }

    /// All that is done to her, in hulls.
    pub fn cost(self) -> f32 {
        self.taken + self.toll_taken.in_hulls() + f32::from(self.captured || self.spoils_the_prize)
    }

    /// Her gain less her cost. Being wrecked counts as half a hull more.
    pub fn worth(self) -> f32 {
        self.gain() - self.cost() - 0.5 * f32::from(self.wrecked)
    }

    pub fn worth_to_her_side(self) -> f32 {
        self.worth() - self.fouled
    }
}

/// The share of its hull that a thing loses in these events.
pub(super) fn hull_lost(events: &[Event], thing: Thing) -> f32 {
    let mut lost = 0.0;
    for (victim, share, _) in events.iter().flat_map(|event| event.what.harms()) {
        if victim == thing {
            lost += share;
        }
    }
    lost
}

/// Whether a thing is lost in this way in these events.
pub(super) fn meets_end(events: &[Event], thing: Thing, end: End) -> bool {
    events.iter().any(|event| event.what.loss() == Some((thing, end)))
}
