//! What things are worth to a captain. The unit is cost: losing a whole sloop is about -3.

use super::tuning::Weights;
use super::view::{TeamView, is_key};
use crate::scenario::{Scenario, ShipId, Thing};
use crate::sim::Snapshot;

/// Weighs one trial, which ended in `end`.
pub struct Scorer<'a> {
    pub view: &'a TeamView<'a>,
    pub scenario: &'a Scenario,
    pub end: &'a Snapshot,
    pub weights: &'a Weights,
}

impl<'a> Scorer<'a> {
    pub fn new(view: &'a TeamView<'a>, end: &'a Snapshot) -> Self {
        Self { view, scenario: view.scenario(), end, weights: view.weights }
    }

    pub fn cost(&self, thing: Thing) -> f32 {
        thing.ship().map_or(self.weights.fort, |id| self.scenario.ship(id).class.cost)
    }

    /// What a whole hull of this thing is worth. A hurt ship is nearer to being silenced.
    pub fn hull_worth(&self, thing: Thing) -> f32 {
        let now = &self.view.now;
        let is_key = thing.ship().is_some_and(|id| is_key(id, now, self.scenario));
        let hurt = now.condition(thing).map_or(0.0, |condition| condition.hull_lost);
        let importance = if is_key { self.weights.key_ship } else { 1.0 };
        self.cost(thing) * (1.0 + self.weights.hurt * hurt) * importance
    }

    /// What a ship's whole crew, or else all her rigging, is worth in hulls. It is less in a ship
    /// that is nearly wrecked.
    pub fn toll_weight(&self, of: Thing, is_crew: bool) -> f32 {
        let hull = self.view.now.condition(of).map_or(1.0, |condition| condition.hull());
        hull * if is_crew { self.weights.crew } else { self.weights.rigging }
    }

    /// What it is worth for a ship to change sides, in hulls.
    pub fn prize_worth(&self, ship: ShipId) -> f32 {
        self.weights.prize * self.end.ship(ship).condition.hull() + self.weights.kill
    }

    /// The share of its worth that is left to something that is so many seconds off.
    pub fn discount(&self, seconds: f32) -> f32 {
        1.0 / (1.0 + (seconds / self.weights.patience).powi(2))
    }

    /// A factor of 1 or more. The longer nothing has happened, the less a captain minds the enemy's
    /// guns.
    pub fn boldness(&self) -> f32 {
        1.0 + self.weights.impatience * self.view.quiet_turns as f32
    }
}
