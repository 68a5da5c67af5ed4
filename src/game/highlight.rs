//! What is worth watching in a turn, and in a whole match.

use super::history::Game;
use super::ramming::is_struck_by_second;
use crate::predict::{Broadside, Cancel, Fall};
use crate::scenario::{Scenario, TeamId, Thing};
use crate::sim::{Event, EventKind, Feat, Snapshot, Tick, TurnLog};
use serde::{Deserialize, Serialize};

/// Anything that weighs less than this is not a highlight.
const LEAST_WEIGHT: f32 = 0.12;
/// A ship's loss weighs this much, and [`WEIGHT_OF_COST`] more for each point of her cost.
const LOSS_WEIGHT: f32 = 1.0;
const WEIGHT_OF_COST: f32 = 0.05;
/// A capture is less of a sight than a sinking, and weighs this share of one.
const CAPTURE_SHARE: f32 = 0.85;
/// No blow that a ship outlives weighs more than this.
const HEAVIEST_BLOW: f32 = 0.8;
const BOARDING_WEIGHT: f32 = 0.35;
const FOULING_WEIGHT: f32 = 0.4;
/// A rake or a ram counts for so many times its harm.
const DARING: f32 = 1.4;
/// As a match's best moment, the player's own doing counts so many times, and so does a loss of hers.
const OWN_DOING: f32 = 1.6;
const OWN_LOSS: f32 = 0.4;
/// A moment of the last turn counts for this share more than one of the first.
const LATENESS: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Highlight {
    pub deed: Deed,
    /// What did it. That may be the land, or the victim herself if nobody knows.
    pub by: Thing,
    /// The victim is a ship or a fort.
    pub victim: Thing,
    pub tick: Tick,
    /// How much it matters. A blow weighs about the share of a hull that it takes.
    pub weight: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deed {
    Wreck,
    Capture,
    Rake,
    Broadside,
    Blast,
    Collision,
    Boarding,
    Fouling,
}

impl Highlight {
    /// Lists the highlights of a turn that began at `start`, with the heaviest first.
    pub fn all(start: &Snapshot, log: &TurnLog, scenario: &Scenario) -> Vec<Self> {
        let broadsides = Broadside::gather(&start.shots, &log.events);
        let mut all: Vec<_> = broadsides.iter().filter_map(Self::of_broadside).collect();
        for event in &log.events {
            let Some(new) = Self::of_event(event, start, log, scenario) else { continue };
            let is_another_round =
                |old: &Self| (old.deed, old.by, old.victim) == (Deed::Boarding, new.by, new.victim);
            if !(new.deed == Deed::Boarding && all.iter().any(is_another_round)) {
                all.push(new);
            }
        }
        all.retain(|one| one.weight >= LEAST_WEIGHT && scenario.is_armed(one.victim));
        all.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        all
    }

    pub fn is_loss(&self) -> bool {
        matches!(self.deed, Deed::Wreck | Deed::Capture)
    }

    fn of_broadside(fired: &Broadside) -> Option<Self> {
        let Fall::Hits { share, toll, rakes } = fired.fall else { return None };
        let harm = share + toll / 2.0;
        let (deed, weight) =
            if rakes { (Deed::Rake, harm * DARING) } else { (Deed::Broadside, harm) };
        let weight = weight.min(HEAVIEST_BLOW);
        Some(Self { deed, by: fired.by, victim: fired.target?, tick: fired.lands?, weight })
    }

    fn of_event(
        event: &Event,
        start: &Snapshot,
        log: &TurnLog,
        scenario: &Scenario,
    ) -> Option<Self> {
        let loss = |victim: Thing| {
            let cost = victim.ship().map_or(0.0, |id| scenario.ship(id).class.cost);
            LOSS_WEIGHT + WEIGHT_OF_COST * cost
        };
        let (deed, by, victim, weight) = match event.what {
            EventKind::Wrecked { thing, cause } => {
                (Deed::Wreck, cause.map_or(thing, |cause| cause.agent()), thing, loss(thing))
            }
            EventKind::Captured { ship, by, .. } => {
                (Deed::Capture, by.into(), ship.into(), loss(ship.into()) * CAPTURE_SHARE)
            }
            EventKind::Blast { source, target, damage } => {
                (Deed::Blast, source, target, damage.min(HEAVIEST_BLOW))
            }
            EventKind::Effect { by, target, feat: Feat::Blasted, damage } => {
                (Deed::Blast, by.into(), target, damage.min(HEAVIEST_BLOW))
            }
            EventKind::Collision { between: [first, second], damage, .. } => {
                let weight = ((damage[0] + damage[1]) * DARING).min(HEAVIEST_BLOW);
                if !scenario.is_armed(second) || is_struck_by_second(event, start, &log.tracks) {
                    (Deed::Collision, second, first, weight)
                } else {
                    (Deed::Collision, first, second, weight)
                }
            }
            EventKind::Boarding { between: [by, prey], .. } => {
                (Deed::Boarding, by.into(), prey.into(), BOARDING_WEIGHT)
            }
            EventKind::Fouled { between: [first, second], .. } => {
                (Deed::Fouling, first.into(), second.into(), FOULING_WEIGHT)
            }
            _ => return None,
        };
        Some(Self { deed, by, victim, tick: event.tick, weight })
    }

    /// How gladly a player would see it again. Of her own side's harm, only a loss is worth that.
    fn appeal(&self, player: Option<TeamId>, start: &Snapshot, scenario: &Scenario) -> f32 {
        let is_hers = |thing| player.is_some() && start.team_of(thing, scenario) == player;
        if is_hers(self.victim) {
            if self.is_loss() { self.weight * OWN_LOSS } else { 0.0 }
        } else if scenario.ship_behind(self.by).is_some_and(|id| is_hers(id.into())) {
            self.weight * OWN_DOING
        } else {
            self.weight
        }
    }
}

impl Game {
    /// Finds the match's best highlight and the index of its turn, by playing the match again.
    pub fn best_highlight(&self, cancel: &Cancel) -> Option<(usize, Highlight)> {
        let scenario = self.scenario();
        let mut best = None;
        let mut best_appeal = 0.0;
        for index in 0..self.turns_played() {
            cancel.check();
            let start = &self.after(index).snapshot;
            let lateness = 1.0 + LATENESS * index as f32 / self.turns_played() as f32;
            for highlight in Highlight::all(start, &self.replay(index), scenario) {
                let appeal = highlight.appeal(self.only_player(), start, scenario) * lateness;
                if appeal > best_appeal {
                    best = Some((index, highlight));
                    best_appeal = appeal;
                }
            }
        }
        best
    }
}
