//! Whose side each thing is on, and what each side knows of the others' orders.
//!
//! A prize changes sides, so only a snapshot knows.

use super::course::Course;
use super::order::Order;
use super::orders::Orders;
use super::snapshot::Snapshot;
use crate::scenario::{Scenario, ShipId, TeamId, Thing};
use std::borrow::Cow;

impl Snapshot {
    pub fn owner(&self, id: ShipId, scenario: &Scenario) -> TeamId {
        self.ship(id).condition.prize_of.unwrap_or(scenario.ship(id).first_team)
    }

    /// Only a ship or a fort has a team.
    pub fn team_of(&self, thing: Thing, scenario: &Scenario) -> Option<TeamId> {
        match thing {
            Thing::Ship(id) => Some(self.owner(id, scenario)),
            _ => scenario.first_team(thing),
        }
    }

    /// The ships that a team holds, with its wrecks but without any that are still to come.
    pub fn fleet<'a>(
        &'a self,
        team: TeamId,
        scenario: &'a Scenario,
    ) -> impl Iterator<Item = ShipId> + Clone + 'a {
        scenario
            .ship_ids()
            .filter(move |&id| self.owner(id, scenario) == team && !self.ship(id).to_come)
    }

    /// Whether both are of some team, and not of the same.
    pub fn are_enemies(
        &self,
        a: impl Into<Thing>,
        b: impl Into<Thing>,
        scenario: &Scenario,
    ) -> bool {
        let [a, b] = [a.into(), b.into()].map(|thing| self.team_of(thing, scenario));
        a.zip(b).is_some_and(|(a, b)| a != b)
    }

    /// Whether a thing is her enemy, and still in the fight.
    pub fn is_foe_of(&self, ship: ShipId, other: impl Into<Thing>, scenario: &Scenario) -> bool {
        let other = other.into();
        self.is_fighting(other) && self.are_enemies(ship, other, scenario)
    }

    /// The ships and forts that are still in the fight, with their teams.
    pub fn fighting<'a>(
        &'a self,
        scenario: &'a Scenario,
    ) -> impl Iterator<Item = (Thing, TeamId)> + Clone + 'a {
        let all =
            scenario.ship_ids().map(Thing::Ship).chain(self.forts.iter().map(|&(id, _)| id.into()));
        all.filter(|&thing| self.is_fighting(thing))
            .filter_map(|thing| Some((thing, self.team_of(thing, scenario)?)))
    }

    /// All that one team can see of this state: everything but the others' sealed standing
    /// orders. Each ship that has those is taken to be loaded with what she last fired.
    pub fn seen_by(&self, team: TeamId, scenario: &Scenario) -> Self {
        let mut seen = self.clone();
        for id in scenario.ship_ids().filter(|&id| self.is_sealed_from(id, team, scenario)) {
            let ship = &mut seen.ships[id.0];
            ship.clear_orders();
            ship.load = ship.condition.last_fired;
        }
        seen
    }

    /// Whether a ship's orders are a secret from a team.
    pub fn is_sealed_from(&self, ship: ShipId, team: TeamId, scenario: &Scenario) -> bool {
        self.owner(ship, scenario) != team && !self.has_open_orders(ship, scenario)
    }

    /// Whether her team has fixed the coming turn, so that she takes no other orders in it.
    pub fn has_open_orders(&self, ship: ShipId, scenario: &Scenario) -> bool {
        self.open.is_open(self.owner(ship, scenario))
    }

    /// Whether every other fleet that is in the fight has open orders. A forecast from this team's own
    /// orders is then the future.
    pub fn is_foreseen_by(&self, team: TeamId, scenario: &Scenario) -> bool {
        let is_known = |id| {
            self.owner(id, scenario) == team
                || self.has_open_orders(id, scenario)
                || self.is_lost(id.into())
        };
        scenario.ship_ids().all(is_known)
    }

    /// The orders with which the coming turn is played. An open team's ships get what was fixed for
    /// them, whatever `orders` says.
    pub fn with_open_orders<'a>(&self, orders: &'a Orders, scenario: &Scenario) -> Cow<'a, Orders> {
        if self.open.teams().next().is_none() {
            return Cow::Borrowed(orders);
        }
        let mut played = orders.clone();
        played.ships.retain(|&id, _| !self.has_open_orders(id, scenario));
        for team in self.open.teams() {
            played.merge(self.open.turns(team)[0].only(team, self, scenario));
        }
        Cow::Owned(played)
    }

    /// Takes back every order against something that is no longer a foe.
    pub(super) fn clear_stale_targets(&mut self, scenario: &Scenario) {
        for id in scenario.ship_ids() {
            let ship = self.ship(id);
            let target = ship.target.filter(|&other| self.is_foe_of(id, other, scenario));
            let grapple = ship.grapple.filter(|&other| self.is_foe_of(id, other, scenario));
            self.ships[id.0].target = target;
            self.ships[id.0].grapple = grapple;
        }
    }
}

impl Orders {
    /// The orders for one team's ships.
    pub fn only(&self, team: TeamId, snapshot: &Snapshot, scenario: &Scenario) -> Self {
        let mut ships = self.ships.clone();
        ships.retain(|&id, _| snapshot.owner(id, scenario) == team);
        Self { ships }
    }

    /// These orders as one team knows them: its own, with each ship whose orders are sealed holding
    /// course or lying at anchor. They go with [`Snapshot::seen_by`], which hides the others' standing orders.
    pub fn known_to(&self, team: TeamId, snapshot: &Snapshot, scenario: &Scenario) -> Self {
        let mut known = self.only(team, snapshot, scenario);
        for id in scenario.ship_ids().filter(|&id| snapshot.is_sealed_from(id, team, scenario)) {
            // A ship at anchor gets an empty list, which replaces any orders that it is merged over.
            let orders = known.ships.entry(id).or_default();
            if !snapshot.ship(id).condition.is_anchored() {
                orders.give(Order::Course(Course::Hold));
            }
        }
        known
    }
}
